import type {Series, Span} from '../domain/series.js';

/** The last index whose time is at most `at`, or -1. */
export function indexAtOrBefore(time: ArrayLike<number>, at: number): number {
  let low = -1;
  let high = time.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (time[middle] <= at) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The value held since the last sample; the first value before that. */
export function heldAt({time, value}: Series, at: number): number {
  return value[Math.max(indexAtOrBefore(time, at), 0)];
}

/** Linear between samples, flat beyond the ends. */
export function interpolate({time, value}: Series, at: number): number {
  const index = indexAtOrBefore(time, at);
  if (index < 0) return value[0];
  if (index === time.length - 1) return value[index];
  return value[index] + ((value[index + 1] - value[index]) * (at - time[index])) / (time[index + 1] - time[index]);
}

export function mapValues({time, value}: Series, map: (value: number) => number): Series {
  return {time, value: value.map(map)};
}

/** A view of the values whose rising times lie after `from`, up to `to`. */
export const valuesDuring = (time: ArrayLike<number>, values: Float64Array, {from, to}: Span): Float64Array =>
  values.subarray(indexAtOrBefore(time, from) + 1, indexAtOrBefore(time, to) + 1);

/** Whether any of the rising times lies after `from`, up to `to`. */
export function hasAny(time: ArrayLike<number>, from: number, to: number): boolean {
  return indexAtOrBefore(time, to) > indexAtOrBefore(time, from);
}

/** A held signal's mean between two times. A change that falls inside a step then counts for its share of the step. */
export function heldMeanOver({time, value}: Series, from: number, to: number): number {
  let index = Math.max(indexAtOrBefore(time, from), 0);
  let mean = value[index];
  while (++index < time.length && time[index] < to) {
    mean += ((value[index] - value[index - 1]) * (to - time[index])) / (to - from);
  }
  return mean;
}

/** At the times of the first. */
export function meanSeries(all: readonly Series[], factor = 1): Series {
  const [{time}] = all;
  const sum = (at: number, i: number): number =>
    all.reduce((total, one) => total + (one.time[i] === at ? one.value[i] : interpolate(one, at)), 0);
  return {time, value: time.map((at, i) => (factor * sum(at, i)) / all.length)};
}

/** The samples that are not NaN. */
export function knownSamples(time: Float64Array, values: Float64Array): Series {
  const isKnown = (_: number, i: number): boolean => !Number.isNaN(values[i]);
  return {time: time.filter(isKnown), value: values.filter(isKnown)};
}
