import type {Recording} from '../domain/recording.js';
import {Refusal} from '../domain/refusal.js';
import type {Host} from '../host/host.js';
import {digestLog} from '../logs/digest.js';
import {openLog} from '../logs/open-log.js';
import {examine} from './examine.js';
import type {ReadOptions} from './read-options.js';

export function logNameOf(host: Host, path: string): string {
  return host.path.basename(host.path.resolve(path));
}

/** A log of any kind as clean signals. Throws a Refusal for one that no fit can use. */
export async function readRecording(host: Host, path: string, options: ReadOptions = {}): Promise<Recording> {
  const log = await openLog(host, path);
  const {outcome} = await examine(host, log, logNameOf(host, path), options);
  if (outcome instanceof Refusal) throw outcome;
  return {...outcome, sha256: await digestLog(host, path)};
}
