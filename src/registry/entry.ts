import fs from 'node:fs';
import path from 'node:path';
import {loadCar} from '../documents/load-car.js';
import {entryNames, entryPath} from '../documents/open-car.js';
import {readJsonDocument} from '../documents/read-document.js';
import {safeName} from '../documents/safe-name.js';
import type {Car} from '../domain/car.js';
import {Refusal} from '../domain/refusal.js';
import {hashOf} from '../host/hash.js';
import {fileInside} from '../host/paths.js';
import {nodeHost} from '../node/host.js';
import {VALIDATION_FILE, type ValidationScores} from '../validate/validation.js';
import type {ModelTrace} from './model-trace.js';

export const ENTRY_FILE = 'entry.json';
export const ENTRY_FORMAT = 1;
/** GitHub shows it in the entry's folder, and it is the text of the pull request. */
export const ENTRY_README = 'README.md';

/** `reference`: figures that no log stands behind. It is exempt from the submission bar, and must be provisional. */
export type EntryKind = 'real' | 'simulated' | 'reference';

/** What a set claims to be. The gate holds it to that. */
export interface Claims {
  kind: EntryKind;
  team: string;
  /** It is exempt from the class's size rules, and SlipX will not load it. */
  outside_class: boolean;
  /** Where its logs can be had. */
  logs_url?: string;
}

/** `entry.json`. */
export interface EntryRecord extends Claims {
  format: typeof ENTRY_FORMAT;
  /** The SHA-256 of each of its other files. */
  files: Record<string, string>;
  model_trace: ModelTrace;
}

export interface CandidateSet {
  claims: Claims;
  car: Car;
  scores?: ValidationScores;
}

export interface Entry extends CandidateSet {
  name: string;
  directory: string;
  claims: EntryRecord;
}

export const entryName = ({claims, car}: CandidateSet): string =>
  [claims.team, car.name, car.surface].map(safeName).join('__');

/** Git may change line ends on the way to a Windows checkout, and that is no edit. */
export const digestText = (text: string): string => hashOf(text.replaceAll('\r\n', '\n'));

/** The folder of each set. */
export function entriesIn(registry: string): string[] {
  const names = entryNames(nodeHost, registry);
  const remedy = 'Give --registry a folder with sets under cars/, such as one that slipx-id registry submit wrote to.';
  if (names.length === 0) throw new Refusal('no-sets', `${registry} has no sets under cars/.`, remedy);
  return names.map(name => entryPath(nodeHost, registry, name));
}

export function readScores(directory: string): ValidationScores | undefined {
  const file = fileInside(nodeHost, directory, VALIDATION_FILE);
  return fs.existsSync(file) ? readJsonDocument(nodeHost, file, 'validation') : undefined;
}

export function readEntry(directory: string): Entry {
  const file = fileInside(nodeHost, directory, ENTRY_FILE);
  if (!fs.existsSync(file)) {
    const remedy = 'Write an entry with slipx-id registry submit, or print a car directory with slipx-id show.';
    throw new Refusal('not-an-entry', `${directory} has no ${ENTRY_FILE}, so it is not a registry entry.`, remedy);
  }
  return {
    name: path.basename(path.resolve(directory)),
    directory,
    claims: readJsonDocument(nodeHost, file, 'entry'),
    car: loadCar(nodeHost, directory),
    scores: readScores(directory),
  };
}
