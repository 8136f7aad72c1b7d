import fs from 'node:fs';
import path from 'node:path';
import {hashOf} from '../host/hash.js';
import {nodeHost} from '../node/host.js';
import type {Trial, TrialResult} from '../simulate/trial.js';

/** One line for each finished case, added as it finishes, so that a stopped study loses only those in hand. */
export const JOURNAL = 'journal.jsonl';

const version = nodeHost.software().versions.slipx_id;

/** A result is reused only for the very same trial on the same release. */
export function keyOf(trial: Trial): string {
  return hashOf(JSON.stringify([version, trial])).slice(0, 24);
}

export function journalLine(key: string, result: TrialResult): string {
  return `${JSON.stringify({key, result})}\n`;
}

function entryOf(line: string): [string, TrialResult][] {
  try {
    const {key, result} = JSON.parse(line);
    return typeof key === 'string' && result.parameters && result.findings ? [[key, result]] : [];
  } catch {
    // A line that a power loss cut short. Its case runs again.
    return [];
  }
}

/** Undefined where the folder holds no study. */
export function readJournal(folder: string): Map<string, TrialResult> | undefined {
  const file = path.join(folder, JOURNAL);
  return fs.existsSync(file) ? new Map(fs.readFileSync(file, 'utf8').split('\n').flatMap(entryOf)) : undefined;
}
