// Each channel's noise, measured from its own residuals.
import {mapRecord} from '../domain/records.js';
import {type Channel, CHANNELS, TURNING_CHANNELS} from '../sensors/sensors.js';
import {tabulate} from '../signal/rough-statistics.js';
import {mean, quantile, robustSpread, sumOf} from '../signal/statistics.js';
import type {Residuals} from '../solver/equations.js';
import type {Window} from './window.js';

export interface ChannelNoise {
  /** The stddev is scale · hypot(1, speed · perSpeed): a car shakes more the faster it goes. */
  scale: number;
  perSpeed: number;
  /** The share of an independent sample that a row is worth. */
  weight: number;
  autocorrelation: number[];
}

type Rows = Pick<Window, 'channels' | 'speed'>;

export type Noise = Partial<Record<Channel, ChannelNoise>>;

/** Per m/s. */
const GROWTH_RATES = [0, 0.3, 0.7, 2];
const MIDDLING_SPEED = 2;
const UNSETTLED_SHARE = 0.97;
const LONGEST_LAG = 25;
/** In stddevs. A few wild rows would otherwise decide the autocorrelation. */
const CLIP = 3;

const growth = (speed: number, perSpeed: number): number => Math.sqrt(1 + (speed * perSpeed) ** 2);

/** A channel's stddev at a middling speed, or 0 where the logs lack it. */
export function typicalNoise(noise: Noise, channel: Channel): number {
  const {scale = 0, perSpeed = 0} = noise[channel] ?? {};
  return scale * growth(MIDDLING_SPEED, perSpeed);
}

export function withNoise(noise: Noise, window: Rows, value: Float64Array): Residuals {
  const stddev = new Float64Array(value.length);
  const weight = new Float64Array(value.length);
  for (const {channel, first, count} of window.channels) {
    const {scale, perSpeed, weight: share} = noise[channel] ?? {scale: 1, perSpeed: 0, weight: 0};
    for (let row = first; row < first + count; row++) stddev[row] = scale * growth(window.speed[row], perSpeed);
    weight.fill(share, first, first + count);
  }
  return {value, stddev, weight};
}

/** One channel's rows from all windows, end to end. */
interface Pooled {
  residual: Float64Array;
  speed: Float64Array;
  /** Where each window's rows end. */
  ends: number[];
}

function pool(channel: Channel, windows: readonly Rows[], residuals: readonly Float64Array[]): Pooled {
  const rows = windows.map(window => window.channels.find(entry => entry.channel === channel) ?? {first: 0, count: 0});
  const total = sumOf(rows, ({count}) => count);
  const pooled: Pooled = {residual: new Float64Array(total), speed: new Float64Array(total), ends: []};
  let end = 0;
  rows.forEach(({first, count}, i) => {
    pooled.residual.set(residuals[i].subarray(first, first + count), end);
    pooled.speed.set(windows[i].speed.subarray(first, first + count), end);
    pooled.ends.push((end += count));
  });
  return pooled;
}

/** The growth under which slow and fast rows come out most alike. */
function likeliestGrowth({residual, speed}: Pooled, least: number): number {
  const middle = mean(speed);
  const halves = [0, 1].map(() => ({count: 0, speed: 0, logSize: 0}));
  for (let i = 0; i < speed.length; i++) {
    const half = halves[speed[i] > middle ? 1 : 0];
    half.count++;
    half.speed += speed[i];
    half.logSize += Math.log(least + Math.abs(residual[i])) || 0;
  }
  const [slow, fast] = halves;
  const seen = fast.logSize / fast.count - slow.logSize / slow.count;
  const misfit = (rate: number): number =>
    Math.abs(Math.log(growth(fast.speed / fast.count, rate) / growth(slow.speed / slow.count, rate)) - seen);
  return GROWTH_RATES.reduce((best, rate) => (misfit(rate) < misfit(best) ? rate : best));
}

function autocorrelationOf(standardised: Float64Array, ends: readonly number[]): number[] {
  const sums: number[] = [];
  const longest = Math.max(...ends.map((end, i) => end - (ends[i - 1] ?? 0)));
  for (let lag = 0; lag <= Math.min(LONGEST_LAG, longest >> 1); lag++) {
    let sum = 0;
    for (let window = 0, first = 0; window < ends.length; first = ends[window++]) {
      for (let i = first + lag; i < ends[window]; i++) sum += standardised[i] * standardised[i - lag];
    }
    sums.push(sum);
  }
  return sums.map((sum, lag) => (sums[0] > 0 ? sum / sums[0] : Number(lag === 0)));
}

function channelNoise(channel: Channel, pooled: Pooled, settled: boolean): ChannelNoise {
  const least = CHANNELS[channel].noiseFloor;
  const perSpeed = likeliestGrowth(pooled, least);
  const values = tabulate(pooled.speed.length, i => pooled.residual[i] / growth(pooled.speed[i], perSpeed) || 0);
  const scale = Math.hypot(
    settled ? robustSpread(values, 0) : quantile(values.map(Math.abs), UNSETTLED_SHARE) / 2,
    least / growth(MIDDLING_SPEED, perSpeed),
  );
  for (let i = 0; i < values.length; i++) values[i] = Math.min(Math.max(values[i] / scale, -CLIP), CLIP);
  const autocorrelation = autocorrelationOf(values, pooled.ends);
  const tapered = sumOf(autocorrelation, (value, lag) => (lag ? 2 : 1) * value * (1 - lag / autocorrelation.length));
  return {scale, perSpeed, weight: 1 / Math.max(1, tapered), autocorrelation};
}

/** Until the fit has `settled`, a large residual is more likely an unfitted manoeuvre than an outlier, so it keeps its weight. */
export function measureNoise(windows: readonly Rows[], residuals: readonly Float64Array[], settled: boolean): Noise {
  return mapRecord(CHANNELS, (_, channel) => {
    const pooled = pool(channel, windows, residuals);
    return pooled.residual.length > 0 ? channelNoise(channel, pooled, settled) : undefined;
  });
}

const isNearFloor = (noise: Noise, channel: Channel): boolean =>
  typicalNoise(noise, channel) < 2.5 * CHANNELS[channel].noiseFloor;

/** Whether the turning and the slip are both measured about as exactly as the rollouts can predict them. */
export function isNearlyExact(noise: Noise): boolean {
  return (
    noise.pose_across !== undefined &&
    (['yaw_rate', 'pose_across', 'pose_turn'] as const).every(channel => isNearFloor(noise, channel))
  );
}

/** From one row to the next. A sensor's own noise stays below this, and a model's error does not. */
const MODEL_ERROR_CORRELATION = 0.4;

/** Whether what is left of the car's turning is noise, rather than something that the model lacks. */
export function describesTheCar(noise: Noise): boolean {
  return TURNING_CHANNELS.every(channel => {
    const correlation = noise[channel]?.autocorrelation[1] ?? 0;
    return correlation < MODEL_ERROR_CORRELATION || isNearFloor(noise, channel);
  });
}
