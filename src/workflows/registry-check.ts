import fs from 'node:fs';
import path from 'node:path';
import {carDirectory, shippedRegistry} from '../documents/open-car.js';
import {orRefusal, Refusal} from '../domain/refusal.js';
import {nodeHost} from '../node/host.js';
import type {GateProblem} from '../registry/bar.js';
import {entriesIn, type Entry, readEntry} from '../registry/entry.js';
import {entryProblems} from '../registry/gate.js';
import {LogFinder} from '../registry/log-finder.js';
import {logsOf, replayCheck, type ReplayCheck} from '../registry/replay-check.js';

export interface CheckedSet extends ReplayCheck {
  name: string;
  passed: boolean;
}

function directoriesOf(target: string, registry: string): string[] {
  if (fs.existsSync(path.join(target, 'cars'))) return entriesIn(target);
  if (path.basename(target) === 'cars' && fs.existsSync(target)) return entriesIn(path.dirname(target));
  return [carDirectory(nodeHost, target, registry)];
}

/** A set that is unreadable fails the gate, and does not stop it. */
function unreadable({code, problem: message, remedy: fix}: Refusal, earlier: GateProblem[] = []): ReplayCheck {
  return {replayed: [], not_found: [], problems: [...earlier, {code, message, fix}]};
}

async function checkSet(entry: Entry, all: readonly Entry[], finder: LogFinder): Promise<ReplayCheck> {
  const problems: GateProblem[] = [];
  try {
    problems.push(...entryProblems(entry));
    const replay = await replayCheck(entry, finder, all.filter(other => other !== entry).flatMap(logsOf));
    return {...replay, problems: [...problems, ...replay.problems]};
  } catch (error) {
    if (error instanceof Refusal) return unreadable(error, problems);
    throw error;
  }
}

/** Each target is a set's name, an entry's folder or a registry's folder. With none, the whole registry is checked. */
export async function checkRegistry(
  targets: readonly string[],
  {registry = shippedRegistry(nodeHost), logs = []}: {registry?: string; logs?: readonly string[]} = {},
): Promise<{passed: boolean; sets: CheckedSet[]}> {
  const directories =
    targets.length > 0 ? targets.flatMap(target => directoriesOf(target, registry)) : entriesIn(registry);
  const finder = new LogFinder(logs);
  const read = directories.map(directory => orRefusal(() => readEntry(directory)));
  const entries = read.filter(entry => 'car' in entry);
  const sets: CheckedSet[] = [];
  for (const [index, entry] of read.entries()) {
    const result = entry instanceof Refusal ? unreadable(entry) : await checkSet(entry, entries, finder);
    sets.push({name: path.basename(path.resolve(directories[index])), passed: result.problems.length === 0, ...result});
  }
  return {passed: sets.every(set => set.passed), sets};
}
