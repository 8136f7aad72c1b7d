import type {Car} from '../domain/car.js';
import {hintsOf, type SessionLog, type SignalHints} from '../domain/session.js';
import {readRecording} from '../recording/read-recording.js';
import {renderValidationReport} from '../report/validation-report.js';
import type {HeldOutLog} from '../validate/validate-car.js';
import {type ReadWith, VALIDATION_FILE, VALIDATION_REPORT_FILE, type Validation} from '../validate/validation.js';

/** Reads a log for `validateCar`, and keeps how it was read. `hints` may be a whole session. */
export async function readHeldOut(log: SessionLog, hints: SignalHints, jobs?: number): Promise<HeldOutLog> {
  const wanted: ReadWith = {...hintsOf(hints), trim: log.trim, exclude: log.exclude};
  // As validation.json will hold it: with no absent keys, and a number for a stretch that has no end.
  const readWith: ReadWith = JSON.parse(
    JSON.stringify(wanted, (_, value) => (value === Infinity ? Number.MAX_SAFE_INTEGER : value)),
  );
  const recording = await readRecording(log.path, readWith, jobs);
  // Kept, so that the same sensor is scored when the run is replayed.
  if (recording.pose?.sensor === 'scan') readWith.scans = true;
  return {...recording, readWith, ballastMass: log.ballastMass};
}

/** The report and its scores, by their names in a car directory. */
export async function validationFiles(
  car: Car,
  validation: Validation,
  omitSamples = false,
): Promise<Map<string, string>> {
  return new Map([
    [VALIDATION_REPORT_FILE, await renderValidationReport({car, validation, omitSamples})],
    [VALIDATION_FILE, `${JSON.stringify(validation.scores, null, 2)}\n`],
  ]);
}
