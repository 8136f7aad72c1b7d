// A spread of windows cannot show an error that a whole sensor, log or stretch of driving shares. Leaving each out can.
import {entriesOf, groupsBy} from '../domain/records.js';
import {type Channel, CHANNELS} from '../sensors/sensors.js';
import {disagreement, restricted} from '../solver/covariance.js';
import {freeUnknowns, type NormalEquations, sumEquations, totalEquations, withoutBlock} from '../solver/equations.js';
import {isNearlyExact} from './noise.js';
import type {Setup, Solved} from './problem.js';

/** The driving is cut into this many parts, each with some windows at least. */
const PARTS = {most: 4, fewestWindows: 3};

const instrumentOf = (channel: Channel): string => {
  const {sensor} = CHANNELS[channel];
  return channel === 'yaw_rate' ? channel : sensor.latency;
};

export type Disagreements = Record<'sensors' | 'logs' | 'parts', Float64Array>;

/** For each unknown, the `disagreement` of the sensors, of the logs, and of the parts of the driving. 0 for a pinned one. */
export async function agreementOf(solved: Solved<Setup>): Promise<Disagreements> {
  const {setup, problem, point, values, blocks, noise} = solved;
  const {space, windows} = setup;
  const free = freeUnknowns(space.prior);
  const total = totalEquations(space.prior, solved);
  const among = (rests: NormalEquations[]): Float64Array => {
    const own = rests.map(rest => restricted(rest, free));
    const found = own.length > 1 ? disagreement(restricted(total, free), own) : [];
    return point.map((_, i) => found[free.indexOf(i)] ?? 0);
  };
  const without = (group: NormalEquations[]): NormalEquations => withoutBlock(total, sumEquations(point.length, group));
  const parts = Math.min(PARTS.most, Math.floor(blocks.length / PARTS.fewestWindows));

  // The problem may still hold the refinements that were turned down.
  const wider = problem.setup.space;
  const kept = space.names.map(name => wider.names.indexOf(name));
  const instruments = groupsBy(
    entriesOf(noise).map(([channel]) => channel),
    instrumentOf,
  );
  const withoutSensor = isNearlyExact(noise) ? [] : await problem.withoutEach(wider.pointOf(values), instruments);
  return {
    sensors: among(withoutSensor.map(rest => totalEquations(space.prior, {point, blocks: [restricted(rest, kept)]}))),
    logs: among(groupsBy(blocks, (_, i) => windows[i].log).map(without)),
    parts: among(groupsBy(blocks, (_, i) => Math.floor((i * parts) / blocks.length)).map(without)),
  };
}
