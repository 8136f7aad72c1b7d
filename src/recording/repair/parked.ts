import type {Span} from '../../domain/series.js';
import {indexAtOrBefore} from '../../signal/series.js';
import {mean, rms, robustSpread} from '../../signal/statistics.js';
import type {Diagnosis} from '../diagnosis.js';
import {roughMedian, tabulate} from '../../signal/rough-statistics.js';
import type {Track} from '../signals.js';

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

/** From the steps between samples, since the car may be parked in several places. */
export function learnPoseNoise(pose: Track | undefined, parked: readonly Span[], diagnosis: Diagnosis): void {
  if (!pose) return;
  const [x] = pose.columns;
  const steps = whileParked(
    pose.time,
    tabulate(x.length, i => x[i] - x[Math.max(i - 1, 0)]),
    parked,
  );
  if (steps) diagnosis.learn('pose', {parkedNoise: steps.noise / Math.SQRT2});
}
