import {basename, resolve} from 'node:path';
import type {Recording} from '../domain/recording.js';
import {Refusal} from '../domain/refusal.js';
import {digestLog} from '../logs/digest.js';
import {openLog} from '../logs/open-log.js';
import {examine} from './examine.js';
import type {ReadOptions} from './read-options.js';

export function logNameOf(path: string): string {
  return basename(resolve(path));
}

/** A log of any kind as clean signals. Throws a Refusal for one that no fit can use. */
export async function readRecording(path: string, options: ReadOptions = {}, jobs?: number): Promise<Recording> {
  const log = await openLog(path);
  const {outcome} = await examine(log, logNameOf(path), options, jobs);
  if (outcome instanceof Refusal) throw outcome;
  return {...outcome, sha256: await digestLog(path)};
}
