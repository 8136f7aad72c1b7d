import {carFiles} from '../documents/car-files.js';
import {VALIDATION_FILE, VALIDATION_REPORT_FILE} from '../validate/validation.js';
import {type CandidateSet, ENTRY_FILE, ENTRY_FORMAT, ENTRY_README, type EntryRecord, digestText} from './entry.js';
import {modelTrace} from './model-trace.js';
import {entryReadme} from './readme.js';

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** All the files of a registry entry. `report` is the validation page, which a set with scores needs. */
export function entryFiles(candidate: CandidateSet, report?: string): Map<string, string> {
  const {car, claims, scores} = candidate;
  const provenance = {...car.provenance, validation_report: report && VALIDATION_REPORT_FILE};
  const files = carFiles({...car, provenance}).set(ENTRY_README, entryReadme(candidate));
  if (scores) files.set(VALIDATION_FILE, json(scores));
  if (report) files.set(VALIDATION_REPORT_FILE, report);
  const record: EntryRecord = {
    format: ENTRY_FORMAT,
    ...claims,
    files: Object.fromEntries([...files].map(([name, text]) => [name, digestText(text)])),
    model_trace: modelTrace(car),
  };
  return files.set(ENTRY_FILE, json(record));
}
