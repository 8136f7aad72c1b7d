import path from 'node:path';
import {locateCar} from '../documents/open-car.js';
import type {Progress} from '../domain/progress.js';
import {Refusal} from '../domain/refusal.js';
import {nodeHost} from '../node/host.js';
import {prepareFolder, type Destination} from '../node/output.js';
import {realPath} from '../node/paths.js';
import {renderPage} from '../report/page.js';
import {validationPage} from '../report/validation-report.js';
import type {Limits} from '../validate/thresholds.js';
import {validateCar} from '../validate/validate-car.js';
import {VALIDATION_FILE, VALIDATION_REPORT_FILE, type ValidationScores} from '../validate/validation.js';
import {prepareAttachment} from './attach-validation.js';
import {heldOutLogs, type HeldOutRequest} from './held-out-logs.js';

/** `out` is a folder for the report. With none, it goes into the car directory, and the car's provenance names it. */
export interface ValidateRequest extends HeldOutRequest, Partial<Destination> {
  car: string;
  /** Keeps the logs' samples out of the report. */
  omitSamples?: boolean;
  limits?: Limits;
  progress?: Progress;
}

/** Judges a car by held-out logs, and writes the report whatever the verdict. */
export async function validateLogs(request: ValidateRequest): Promise<ValidationScores & {report: string}> {
  const {force, omitSamples = false, progress} = request;
  const {car, directory} = locateCar(nodeHost, request.car);
  const logs = await heldOutLogs(car, directory, request);
  if (logs.paths.length === 0) {
    const remedy =
      'Name a log that was not used in the fit, or give --session a file that lists some under validation.';
    throw new Refusal('usage', 'There is no log to validate on.', remedy);
  }
  const out = request.out ?? directory;
  const write =
    out !== '' && realPath(out) === realPath(directory)
      ? prepareAttachment(directory, car, force)
      : prepareFolder({out, force}, 'validation report', [directory, ...logs.paths]);

  const recordings = await logs.read(progress);
  progress?.(recordings.length / (recordings.length + 2), 'Replaying');
  const validation = validateCar(car, recordings, {limits: request.limits});
  progress?.((recordings.length + 1) / (recordings.length + 2), 'Writing the report');
  const files = new Map([
    [VALIDATION_REPORT_FILE, renderPage(validationPage({car, validation, omitSamples}))],
    [VALIDATION_FILE, `${JSON.stringify(validation.scores, null, 2)}\n`],
  ]);
  await write(files);
  return {...validation.scores, report: path.join(out, VALIDATION_REPORT_FILE)};
}
