import path from 'node:path';
import {IDENTIFICATION_FILE} from '../documents/car-documents.js';
import {loadCar} from '../documents/load-car.js';
import {sessionOfManifest} from '../documents/manifest.js';
import {carDirectory} from '../documents/open-car.js';
import {loadSession} from '../documents/session.js';
import type {Car} from '../domain/car.js';
import type {Progress} from '../domain/progress.js';
import {Refusal} from '../domain/refusal.js';
import {emptySession, type Session, type SessionLog} from '../domain/session.js';
import {nodeHost} from '../node/host.js';
import {requireFreeOutput, writeOutputDirectory} from '../node/output.js';
import {realPath} from '../node/paths.js';
import {readHeldOut, withNames} from '../pipeline/read-logs.js';
import {validationFiles} from '../pipeline/validation-files.js';
import {layeredOptions, type ReadOptions} from '../recording/read-options.js';
import {fittedLogs, requireHeldOut} from '../validate/held-out.js';
import type {Limits} from '../validate/thresholds.js';
import {type HeldOutLog, validateCar} from '../validate/validate-car.js';
import {VALIDATION_REPORT_FILE, type ValidationScores} from '../validate/validation.js';
import {prepareAttachment} from './attach-validation.js';

export interface ValidateRequest {
  car: string;
  /** With none, those that the session holds out. */
  logs: readonly string[];
  /** A session file, for how to read the logs. With none, they are read as the fit's were. */
  session?: string;
  /** Laid over the session's. */
  read?: ReadOptions;
  /** A folder for the report. With none, it goes into the car directory, and the car's provenance names it. */
  out?: string;
  force?: boolean;
  /** Keeps the logs' samples out of the report. */
  omitSamples?: boolean;
  /** The logs are simulated, although they do not say so. */
  simulated?: boolean;
  limits?: Limits;
  progress?: Progress;
}

/** A car's logs are read as those of its fit were. A manifest has no paths, so its lists of logs are of no use here. */
function fittedSession({identification}: Car, directory: string): Session {
  if (!identification?.manifest) return emptySession();
  return {
    ...sessionOfManifest(nodeHost, identification.manifest, path.join(directory, IDENTIFICATION_FILE)),
    validation: [],
  };
}

/** A log that the session lists keeps its cuts and its ballast. */
function chosenLogs(paths: readonly string[], session: Session): SessionLog[] {
  const listed = (file: string): SessionLog | undefined =>
    session.validation.find(entry => realPath(entry.path) === realPath(file));
  const logs = paths.length > 0 ? paths.map(file => listed(file) ?? {path: file}) : session.validation;
  if (logs.length > 0) return logs;
  const remedy = 'Name a log that the fit has not seen, or give --session a file that lists some under validation.';
  throw new Refusal('usage', 'There is no log to validate on.', remedy);
}

function prepareFolder(out: string, inputs: string[], force?: boolean): (files: Map<string, string>) => Promise<void> {
  const output = {force, inputs, kind: 'validation report'} as const;
  requireFreeOutput(out, output);
  return files => writeOutputDirectory(out, files, output);
}

/** Judges a car by held-out logs, and writes the report whatever the verdict. */
export async function validateLogs(request: ValidateRequest): Promise<ValidationScores & {report: string}> {
  const {force, omitSamples, progress} = request;
  const directory = carDirectory(nodeHost, request.car);
  const car = loadCar(nodeHost, directory);
  const session =
    request.session === undefined ? fittedSession(car, directory) : loadSession(nodeHost, request.session);
  const logs = withNames(nodeHost, chosenLogs(request.logs, session));
  const out = request.out ?? directory;
  const write =
    out !== '' && realPath(out) === realPath(directory)
      ? prepareAttachment(directory, car, force)
      : prepareFolder(out, [directory, ...logs.map(log => log.path)], force);

  const recordings: HeldOutLog[] = [];
  for (const log of logs) {
    progress?.(recordings.length / (logs.length + 2), `Reading ${log.name}`);
    const options = layeredOptions(session, log, request.read);
    const recording = await readHeldOut(nodeHost, {...log, trim: options.trim, exclude: options.exclude}, options);
    recordings.push(request.simulated ? {...recording, simulated: true} : recording);
    requireHeldOut(fittedLogs(car), recordings);
  }
  progress?.(logs.length / (logs.length + 2), 'Replaying');
  const validation = validateCar(car, recordings, {limits: request.limits});
  progress?.((logs.length + 1) / (logs.length + 2), 'Writing the report');
  await write(await validationFiles(car, validation, omitSamples));
  return {...validation.scores, report: path.join(out, VALIDATION_REPORT_FILE)};
}
