import type {Car} from '../domain/car.js';
import {renderValidationReport} from '../report/validation-report.js';
import {type Validation, VALIDATION_FILE, VALIDATION_REPORT_FILE} from '../validate/validation.js';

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
