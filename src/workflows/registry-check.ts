import fs from 'node:fs';
import path from 'node:path';
import {carDirectory, entryNames, entryPath, shippedRegistry} from '../documents/open-car.js';
import {Refusal} from '../domain/refusal.js';
import {nodeHost} from '../node/host.js';
import {type GateProblem, problem} from '../registry/bar.js';
import {type Entry, readEntry} from '../registry/entry.js';
import {entryProblems} from '../registry/gate.js';
import {LogFinder} from '../registry/log-finder.js';
import {logsOf, replayCheck} from '../registry/replay-check.js';

export interface CheckedSet {
  name: string;
  passed: boolean;
  /** Its held-out logs that were replayed, and those that could not be found. */
  replayed: string[];
  not_found: string[];
  problems: GateProblem[];
}

export interface RegistryCheck {
  passed: boolean;
  sets: CheckedSet[];
}

/** A set that is unreadable fails the gate, and does not stop it. */
function asProblem(error: unknown): GateProblem {
  if (error instanceof Refusal) return problem(error.code, error.problem, error.remedy);
  throw error;
}

function entriesIn(registry: string): string[] {
  const directories = entryNames(nodeHost, registry).map(name => entryPath(nodeHost, registry, name));
  if (directories.length > 0) return directories;
  throw new Refusal(
    'no-sets',
    `${registry} has no sets under cars/.`,
    'Name the folder that slipx-id registry submit wrote to.',
  );
}

function directoriesOf(target: string, registry: string): string[] {
  if (fs.existsSync(path.join(target, 'cars'))) return entriesIn(target);
  return path.basename(target) === 'cars' && fs.existsSync(target)
    ? entriesIn(path.dirname(target))
    : [carDirectory(nodeHost, target, registry)];
}

function tryEntry(directory: string): Entry | GateProblem {
  try {
    return readEntry(directory);
  } catch (error) {
    return asProblem(error);
  }
}

async function checkSet(
  entry: Entry,
  all: readonly Entry[],
  finder: LogFinder,
): Promise<Omit<CheckedSet, 'name' | 'passed'>> {
  const problems: GateProblem[] = [];
  try {
    problems.push(...entryProblems(entry));
    const replay = await replayCheck(entry, finder, all.filter(other => other !== entry).flatMap(logsOf));
    return {...replay, problems: [...problems, ...replay.problems]};
  } catch (error) {
    return {replayed: [], not_found: [], problems: [...problems, asProblem(error)]};
  }
}

/** Each target is a set's name, an entry's folder or a registry's folder. With none, the whole registry is checked. */
export async function checkRegistry(
  targets: readonly string[],
  {registry = shippedRegistry(nodeHost), logs = []}: {registry?: string; logs?: readonly string[]} = {},
): Promise<RegistryCheck> {
  const directories =
    targets.length > 0 ? targets.flatMap(target => directoriesOf(target, registry)) : entriesIn(registry);
  const finder = new LogFinder(logs);
  const read = directories.map(tryEntry);
  const entries = read.filter(entry => 'car' in entry);
  const sets: CheckedSet[] = [];
  for (const [index, entry] of read.entries()) {
    const result =
      'car' in entry ? await checkSet(entry, entries, finder) : {replayed: [], not_found: [], problems: [entry]};
    sets.push({name: path.basename(path.resolve(directories[index])), passed: result.problems.length === 0, ...result});
  }
  return {passed: sets.every(set => set.passed), sets};
}
