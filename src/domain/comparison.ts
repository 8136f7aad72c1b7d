import type {Car} from './car.js';
import {carEstimates} from './car-estimates.js';
import type {Estimate} from './estimate.js';
import {byParameter, type ParameterName} from './parameters.js';

/** Two fits of one car lie further apart than this about one time in twenty. */
export const DIFFERS_BEYOND_STDDEVS = 2;

/** `unknown`: one side is provisional or absent, so the data says nothing of a difference. */
export type Agreement = 'differs' | 'agrees' | 'unknown';

export interface Difference {
  verdict: Agreement;
  a?: Estimate;
  b?: Estimate;
  /** B minus A, where neither is provisional. */
  difference?: number;
  /** Of the difference, taking the two errors as independent. */
  stddev?: number;
}

export interface Comparison {
  parameters: Record<ParameterName, Difference>;
  /** What limits the comparison. */
  notes: string[];
}

/** The values that the data allows: none are ruled out for a provisional one, except by a bound. */
function allowed(estimate?: Estimate): [number, number] {
  if (!estimate) return [-Infinity, Infinity];
  if (estimate.label === 'provisional') return [estimate.at_least ?? -Infinity, estimate.at_most ?? Infinity];
  const reach = DIFFERS_BEYOND_STDDEVS * (estimate.stddev ?? 0);
  return [estimate.value - reach, estimate.value + reach];
}

function differenceOf(a?: Estimate, b?: Estimate): Difference {
  if (!a || !b || a.label === 'provisional' || b.label === 'provisional') {
    const [[lowA, highA], [lowB, highB]] = [allowed(a), allowed(b)];
    return {verdict: lowA > highB || lowB > highA ? 'differs' : 'unknown', a, b};
  }
  const [difference, stddev] = [b.value - a.value, Math.hypot(a.stddev ?? 0, b.stddev ?? 0)];
  const verdict = Math.abs(difference) > DIFFERS_BEYOND_STDDEVS * stddev ? 'differs' : 'agrees';
  return {verdict, a, b, difference, stddev};
}

function notesOn(a: Car, b: Car, {mass, lf, lr}: Comparison['parameters'], letter: string): string[] {
  const [digestsA, digestsB] = [a, b].map(({provenance, identification}) => [
    ...(provenance.data ?? []).map(log => log.sha256),
    ...(identification?.logs ?? []).map(log => log.fingerprint),
  ]);
  const drivetrain = ({vehicle}: Car): string => `${vehicle.layout} with ${vehicle.differential} differential`;
  return [
    digestsA.some(digest => digestsB.includes(digest)) &&
      'Both fits used the same log, so their errors are not independent. A real difference may not show here.',
    [mass, lf, lr].some(({verdict}) => verdict === 'differs') &&
      'The axle loads differ. Tyre values depend on the load, so the same tyre can have different values here.',
    drivetrain(a) !== drivetrain(b) && `A is ${drivetrain(a)}, and ${letter} is ${drivetrain(b)}.`,
  ].filter(note => note !== false);
}

/** @param letter What the notes call `b`. */
export function compareCars(a: Car, b: Car, letter = 'B'): Comparison {
  const sides = [carEstimates(a), carEstimates(b)];
  // A car with one tyre for both axles has that value at the rear too.
  const parameters = byParameter(({name, front = name}) => {
    const [inA, inB] = sides.map(side => side[name] ?? side[front]);
    return sides.some(side => name in side) ? differenceOf(inA, inB) : undefined;
  });
  return {parameters, notes: notesOn(a, b, parameters, letter)};
}
