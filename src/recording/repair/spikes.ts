import type {Diagnosis} from '../diagnosis.js';
import {quantileOf, roughQuantiles, rowsWhere, tabulate} from '../../signal/rough-statistics.js';
import {keepRows, type Track} from '../signals.js';
import {spansOf} from '../../signal/spans.js';
import {clamp} from '../../signal/statistics.js';

/** Multiples of the usual step between samples (its 90th percentile). */
const WILD_STEPS = 8;
/** Multiples of a signal's usual range beyond which no manoeuvre takes it. */
const WILD_RANGES = 20;

export function dropSpikes<T extends Track>(track: T, rows: ReadonlySet<number>, diagnosis: Diagnosis): T {
  if (rows.size === 0) return track;
  const instants = [...rows].map(row => track.time[row]);
  diagnosis.warnAt('spike', `${track.source} has spikes in ${rows.size} of its samples`, spansOf(instants, 0.2));
  return keepRows(track, row => !rows.has(row));
}

/** Rows that stand alone, far to one side of both neighbours. `floor` is the least that counts, in the signal's unit. */
export function loneSpikes(values: Float64Array, floor: number): number[] {
  const last = values.length - 1;
  if (last < 3) return [];
  const limit = Math.max(floor, WILD_STEPS * quantileOf(last, 0.9, i => Math.abs(values[i + 1] - values[i])));
  return rowsWhere(values.length, i => {
    const before = values[i] - values[i === 0 ? 2 : i - 1];
    const after = values[i] - values[i === last ? last - 2 : i + 1];
    return before * after > 0 && Math.min(Math.abs(before), Math.abs(after)) > limit;
  });
}

/** For a signal of any unit: a spike is larger than half of all that the signal otherwise does. */
export function withoutSpikes<T extends Track>(track: T, diagnosis: Diagnosis, rangeShare = 0.5): T {
  const [values] = track.columns;
  const [low, high] = roughQuantiles(values, 0.01, 0.99);
  const size = Math.max(high - low, Math.abs(low), Math.abs(high));
  if (size === 0) return track;
  const rows = new Set(loneSpikes(values, rangeShare * size));
  const far = rowsWhere(values.length, i => Math.abs(values[i]) > WILD_RANGES * size);
  // More than a few is a short drive in a log that is mostly parked.
  if (far.length < 10) for (const row of far) rows.add(row);
  return dropSpikes(track, rows, diagnosis);
}

/** Limits each value to near the signal's usual range, so that an impact cannot sway an estimate of axes or scale. */
export function winsorised(values: Float64Array): Float64Array {
  const [low, high] = roughQuantiles(values, 0.005, 0.995);
  const margin = (high - low) / 2;
  return tabulate(values.length, i => clamp(values[i], low - margin, high + margin));
}
