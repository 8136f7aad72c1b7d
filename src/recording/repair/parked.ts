import type {Span} from '../../domain/series.js';
import {indexAtOrBefore} from '../../signal/series.js';
import {mean, rms, robustSpread} from '../../signal/statistics.js';
import {roughMedian} from '../estimates.js';

const FEWEST_SAMPLES = 5;
const MOST_SAMPLES = 2000;
/** Stddevs beyond which a parked sample is someone touching the car. */
const TOUCHED = 5;

/** The level and noise of a signal while the car is parked. Undefined where it never is. */
export function whileParked(
  time: Float64Array,
  values: Float64Array,
  parked: readonly Span[],
): {level: number; noise: number} | undefined {
  const all: number[] = [];
  for (const {from, to} of parked) {
    for (let i = indexAtOrBefore(time, from) + 1; i < time.length && time[i] <= to; i++) all.push(values[i]);
  }
  if (all.length < FEWEST_SAMPLES) return undefined;
  const stride = Math.ceil(all.length / MOST_SAMPLES);
  const samples = all.filter((_, i) => i % stride === 0);
  const centre = roughMedian(samples);
  const limit = TOUCHED * robustSpread(samples, centre);
  const quiet = samples.filter(value => Math.abs(value - centre) <= limit);
  const level = mean(quiet);
  return {level, noise: rms(quiet.map(value => value - level))};
}
