import type {Span} from '../../domain/series.js';
import {valuesDuring} from '../../signal/series.js';
import {mean, rms, robustSpread, sumOf} from '../../signal/statistics.js';
import {dot} from '../../solver/matrix.js';
import type {Diagnosis} from '../diagnosis.js';
import {roughMedian, tabulate, typicalInterval} from '../../signal/rough-statistics.js';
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
  const all = parked.flatMap(span => Array.from(valuesDuring(time, values, span)));
  if (all.length < FEWEST_SAMPLES) return undefined;
  const stride = Math.ceil(all.length / MOST_SAMPLES);
  const samples = all.filter((_, i) => i % stride === 0);
  const centre = roughMedian(samples);
  const limit = TOUCHED * robustSpread(samples, centre);
  const quiet = samples.filter(value => Math.abs(value - centre) <= limit);
  const level = mean(quiet);
  return {level, noise: rms(quiet.map(value => value - level))};
}

const FEWEST_FOR_CORRELATION = 40;
const LONGEST_CORRELATION = 0.15;

/** Seconds until the parked noise's autocorrelation falls to 1/e. It is 0 for white noise, and where that does not show. */
export function noiseCorrelationTime({time, columns: [values]}: Track, parked: readonly Span[]): number {
  const runs = parked.map(span => {
    const own = valuesDuring(time, values, span).subarray(-MOST_SAMPLES);
    const level = mean(own);
    return own.map(value => value - level);
  });
  if (sumOf(runs, ({length}) => length) < FEWEST_FOR_CORRELATION) return 0;
  const covariance = (lag: number): number =>
    sumOf(runs, run => (run.length > lag ? dot(run.subarray(lag), run.subarray(0, run.length - lag)) : 0));
  const [interval, level] = [typicalInterval(time), covariance(0) / Math.E];
  for (let lag = 1; lag * interval < LONGEST_CORRELATION; lag++) {
    const [before, now] = [covariance(lag - 1), covariance(lag)];
    if (now <= level) return lag > 1 ? interval * (lag - (level - now) / (before - now)) : 0;
  }
  return 0;
}

/** From the steps between samples, since the car may be parked in several places. */
export function learnPoseNoise(pose: Track | undefined, parked: readonly Span[], diagnosis: Diagnosis): void {
  if (!pose) return;
  const [x] = pose.columns;
  const steps = tabulate(x.length, i => x[i] - x[Math.max(i - 1, 0)]);
  const still = whileParked(pose.time, steps, parked);
  if (still) diagnosis.learn('pose', {parked_noise: still.noise / Math.SQRT2});
}
