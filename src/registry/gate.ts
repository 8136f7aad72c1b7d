// The checks of an entry that need no logs.
import fs from 'node:fs';
import path from 'node:path';
import {readTextFile} from '../documents/text-file.js';
import {fileInside} from '../host/paths.js';
import {nodeHost} from '../node/host.js';
import {barProblems, type GateProblem, problem} from './bar.js';
import {digestText, type Entry, ENTRY_FILE, entryName} from './entry.js';
import {modelTrace, traceDifference} from './model-trace.js';

const MAX_FILE_BYTES = 16 * 1024 * 1024;
const SUBMIT_AGAIN = 'Undo the change, or write the entry again with slipx-id registry submit.';

/** Hidden files are the operating system's, or our own list of what we wrote. */
function filesUnder(directory: string, prefix = ''): string[] {
  return fs
    .readdirSync(directory, {withFileTypes: true})
    .filter(({name}) => !name.startsWith('.'))
    .flatMap(found =>
      found.isDirectory()
        ? filesUnder(path.join(directory, found.name), `${prefix}${found.name}/`)
        : prefix + found.name,
    );
}

function* fileProblems({directory, claims: {files}, car, claims}: Entry): Generator<GateProblem> {
  const present = filesUnder(directory).filter(name => name !== ENTRY_FILE);
  for (const name of new Set([...Object.keys(files), ...present])) {
    if (!present.includes(name)) yield problem('file-missing', `${name} is missing.`, SUBMIT_AGAIN);
    else if (!Object.hasOwn(files, name))
      yield problem('stray-file', `${name} is not part of the entry.`, 'Remove it. Logs stay out of the registry.');
    else if (digestText(readTextFile(nodeHost, fileInside(nodeHost, directory, name), MAX_FILE_BYTES)) !== files[name])
      yield problem('file-changed', `${name} has changed since the entry was written.`, SUBMIT_AGAIN);
  }
  if (claims.kind !== 'reference' && !present.includes(car.provenance.validation_report ?? ''))
    yield problem('no-validation', 'Its provenance does not name an existing validation report.', SUBMIT_AGAIN);
}

export function* entryProblems(entry: Entry): Generator<GateProblem> {
  yield* fileProblems(entry);
  yield* barProblems(entry);
  const name = entryName(entry);
  if (entry.name !== name)
    yield problem(
      'wrong-name',
      `For its team, car and surface, its folder must be named ${name}.`,
      'Rename the folder.',
    );
  const difference = traceDifference(entry.claims.model_trace, modelTrace(entry.car));
  if (difference)
    yield problem(
      'model-changed',
      `The model gives different results for this car than when the entry was written: ${difference}.`,
      'Undo the change to the values or to the model, or fit and submit the set again.',
    );
}
