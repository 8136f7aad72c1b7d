import type {Car} from '../domain/car.js';
import {renderPage} from '../report/page.js';
import {validationPage} from '../report/validation-report.js';
import {type Validation, VALIDATION_FILE, VALIDATION_REPORT_FILE} from '../validate/validation.js';

/** The report and its scores, by their names in a car directory. */
export function validationFiles(car: Car, validation: Validation, omitSamples = false): Map<string, string> {
  return new Map([
    [VALIDATION_REPORT_FILE, renderPage(validationPage({car, validation, omitSamples}))],
    [VALIDATION_FILE, `${JSON.stringify(validation.scores, null, 2)}\n`],
  ]);
}
