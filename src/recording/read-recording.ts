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

/** Each with as many of its folders as tell it from the others. */
export function logNamesOf(host: Host, paths: readonly string[]): string[] {
  const all = paths.map(path => host.path.resolve(path).split(host.path.sep));
  const tail = (parts: string[], count: number): string => parts.slice(-count).join('/');
  return all.map(own => {
    const others = all.filter(other => String(other) !== String(own));
    let count = 1;
    while (count < own.length && others.some(other => tail(other, count) === tail(own, count))) count++;
    return tail(own, count);
  });
}

/** A log of any kind as clean signals. Throws a Refusal for one that no fit can use. */
export async function readRecording(
  host: Host,
  path: string,
  options: ReadOptions = {},
  name = logNameOf(host, path),
): Promise<Recording> {
  const log = await openLog(host, path);
  const {outcome} = await examine(host, log, name, options);
  if (outcome instanceof Refusal) throw outcome;
  return {...outcome, sha256: await digestLog(host, path)};
}
