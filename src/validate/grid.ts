// A run is scored at even steps, with NaN wherever a signal is not known.
import type {Series} from '../domain/series.js';
import {gaussianSmooth} from '../signal/even-grid.js';
import {indexAtOrBefore, interpolate} from '../signal/series.js';
import {median} from '../signal/statistics.js';

export const STEP = 0.02;
/** A wait is a gap when it is longer than this many usual intervals, and than this many seconds. */
const GAP = {intervals: 3.5, seconds: 0.15};
/** Where in its step a signal is read. The mean of these keeps a fast sensor's vibration from aliasing. */
const WITHIN_STEP = [-0.375, -0.125, 0.125, 0.375];

export function usualInterval(time: Float64Array): number {
  return median(time.subarray(1).map((at, i) => at - time[i]));
}

/** Reads a sensor at the times when things happened, which are `latency` before its stamps. */
export function reader(series: Series, latency: number): (at: number) => number {
  const longestWait = Math.max(GAP.seconds, GAP.intervals * usualInterval(series.time));
  return at => {
    const before = indexAtOrBefore(series.time, at + latency);
    const covered = before >= 0 && series.time[before + 1] - series.time[before] <= longestWait;
    return covered ? interpolate(series, at + latency) : NaN;
  };
}

export function sampled(series: Series, latency: number, time: Float64Array): Float64Array {
  const read = reader(series, latency);
  return time.map(at => WITHIN_STEP.reduce((sum, part) => sum + read(at + part * STEP), 0) / WITHIN_STEP.length);
}

export function smoothed(values: Float64Array, seconds: number): Float64Array {
  return gaussianSmooth(values, seconds / STEP);
}

/** The known samples alone. */
export function known(time: Float64Array, values: Float64Array): Series {
  const isKnown = (_: number, i: number): boolean => !Number.isNaN(values[i]);
  return {time: time.filter(isKnown), value: values.filter(isKnown)};
}

/** Draws a line across each hole of up to `seconds`. */
export function bridged(values: Float64Array, seconds: number): Float64Array {
  const filled = values.slice();
  let last = -1;
  values.forEach((value, i) => {
    if (Number.isNaN(value)) return;
    if (last >= 0 && (i - last) * STEP <= seconds) {
      for (let k = last + 1; k < i; k++) filled[k] = values[last] + ((value - values[last]) * (k - last)) / (i - last);
    }
    last = i;
  });
  return filled;
}

/** The rows from the first to just past the last of each unbroken stretch of `true`. */
export function stretches(flags: readonly boolean[]): {from: number; to: number}[] {
  const found: {from: number; to: number}[] = [];
  flags.forEach((flag, i) => {
    if (flag && flags[i - 1]) found[found.length - 1].to = i + 1;
    else if (flag) found.push({from: i, to: i + 1});
  });
  return found;
}
