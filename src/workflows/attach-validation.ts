import fs from 'node:fs';
import path from 'node:path';
import {isDeepStrictEqual} from 'node:util';
import {parseDocument} from 'yaml';
import {type CarDocument, REPORT_FILE} from '../documents/car-documents.js';
import {readYamlDocument} from '../documents/read-document.js';
import {readTextFile} from '../documents/text-file.js';
import type {Car} from '../domain/car.js';
import {Refusal} from '../domain/refusal.js';
import {fileInside} from '../host/paths.js';
import {nodeHost} from '../node/host.js';
import {requireFreeOutput, writeOutputFile} from '../node/output.js';
import {ENTRY_FILE} from '../registry/entry.js';
import {VALIDATION_FILE, VALIDATION_REPORT_FILE} from '../validate/validation.js';

const ELSEWHERE = 'Add --out DIR to write the report elsewhere and leave the car as it is.';
const REPORT_LINE = /^validation_report\s*:.*$/m;
const MOST_BYTES = 1 << 20;

/** One line is changed or added, so that the owner's comments and number formats stay as they are. */
function namingTheReport(file: string): string {
  const text = readTextFile(nodeHost, file, MOST_BYTES);
  const line = `validation_report: ${VALIDATION_REPORT_FILE}`;
  const edited = REPORT_LINE.test(text) ? text.replace(REPORT_LINE, line) : `${text.replace(/\n?$/, '\n')}${line}\n`;
  const [before, after] = [text, edited].map(source => parseDocument(source));
  const wanted = (): unknown => ({...before.toJS(), validation_report: VALIDATION_REPORT_FILE});
  if (before.errors.length + after.errors.length === 0 && isDeepStrictEqual(after.toJS(), wanted())) return edited;
  const problem = `${file} has a layout that slipx-id cannot safely add a line to.`;
  throw new Refusal('invalid-document', problem, `Put "${line}" in it yourself. Or: ${ELSEWHERE}`);
}

/**
 * Checks now that a validation can go into the car's own directory, and returns the step that puts it there. Each file
 * appears whole, and the provenance comes last, so it never names a report that is not there.
 */
export function prepareAttachment(
  directory: string,
  {provenance}: Car,
  asked = false,
): (files: ReadonlyMap<string, string>) => Promise<void> {
  if (fs.existsSync(path.join(directory, ENTRY_FILE))) {
    throw new Refusal(
      'output-is-input',
      `${directory} is a registry entry, so its files must not be changed.`,
      ELSEWHERE,
    );
  }
  // The scores that `fit` wrote also stand in its report, which is kept.
  const isFromFit =
    provenance.validation_report === REPORT_FILE && !fs.existsSync(path.join(directory, VALIDATION_REPORT_FILE));
  const force = asked || isFromFit;
  const names = [VALIDATION_REPORT_FILE, VALIDATION_FILE];
  for (const name of names) requireFreeOutput(fileInside(nodeHost, directory, name), {force, kind: 'file'});
  const named = provenance.validation_report;
  if (named && named !== VALIDATION_REPORT_FILE && !force) {
    const remedy = `Add --force to name the new one instead; that file is kept. Or: ${ELSEWHERE}`;
    throw new Refusal('output-exists', `${directory} already names a validation report, ${named}.`, remedy);
  }
  const index = readYamlDocument<CarDocument>(nodeHost, fileInside(nodeHost, directory, 'car.yaml'), 'car');
  const provenanceFile = fileInside(nodeHost, directory, index.provenance);
  const provenanceText = named === VALIDATION_REPORT_FILE ? undefined : namingTheReport(provenanceFile);

  return async files => {
    for (const [name, content] of files) await writeOutputFile(fileInside(nodeHost, directory, name), content, {force});
    if (provenanceText) await writeOutputFile(provenanceFile, provenanceText, {force: true});
  };
}
