import {ambiguousSet, carDirectory, shippedRegistry} from '../documents/open-car.js';
import {safeName} from '../documents/safe-name.js';
import type {Car} from '../domain/car.js';
import {Refusal} from '../domain/refusal.js';
import {nodeHost} from '../node/host.js';
import {type Claims, entriesIn, type Entry, readEntry} from '../registry/entry.js';
import type {ValidationChannel, Verdict} from '../validate/validation.js';

/** Each is matched as a part of the name, in any case. `car` also matches the team. */
export interface SetQuery {
  registry?: string;
  car?: string;
  compound?: string;
  surface?: string;
}

export interface SetSummary extends Claims, Pick<Car, 'label' | 'compound' | 'surface'> {
  name: string;
  car: string;
  /** With the worst channel of the worst held-out run. */
  validation?: {verdict: Verdict; error: number; channel: ValidationChannel};
  directory: string;
}

export function summarise({name, directory, claims, car, scores}: Entry): SetSummary {
  const {kind, team, outside_class, logs_url} = claims;
  const {label, compound, surface} = car;
  const validation = scores && {
    verdict: scores.verdict,
    error: scores.headlines[0].error,
    channel: scores.headlines[0].channel,
  };
  return {name, label, kind, team, car: car.name, compound, surface, outside_class, logs_url, validation, directory};
}

export function findSets({registry = shippedRegistry(nodeHost), car, compound, surface}: SetQuery): Entry[] {
  const has = (text: string, word?: string): boolean => !word || text.includes(safeName(word));
  return entriesIn(registry)
    .map(readEntry)
    .filter(
      set =>
        has(safeName(`${set.claims.team} ${set.car.name}`), car) &&
        has(set.car.compound, compound) &&
        has(set.car.surface, surface),
    );
}

/** By its name, or as the only one that the query matches. */
export function findOneSet(name: string | undefined, query: SetQuery): Entry {
  if (name !== undefined) return readEntry(carDirectory(nodeHost, name, query.registry));
  const sets = findSets(query);
  if (sets.length === 1) return sets[0];
  if (sets.length === 0) throw new Refusal('no-sets', 'No set matches.', 'See them all with: slipx-id registry list');
  const names = sets.map(set => set.name);
  throw ambiguousSet('The search', names);
}
