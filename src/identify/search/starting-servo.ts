// A rate limit that the start leaves slack has no gradient, and a start that is far out of step finds a wrong minimum.
// So a servo that is only a delay and a rate limit is first tried on a grid, on a car that does not slip.
import type {Values} from '../../domain/parameters.js';
import type {Series} from '../../domain/series.js';
import {metresPerReading} from '../../sensors/wheels.js';
import {evenTimes, GRID_STEP} from '../../signal/grid.js';
import {relate} from '../../signal/rough-statistics.js';
import {heldAt, interpolate} from '../../signal/series.js';
import {clamp} from '../../signal/statistics.js';
import type {PreparedLog} from '../data/dataset.js';

/** Shares of the prior's rate limit, and steps of the grid by which the yaw rate trails the servo. */
const RATES = [1, 0.7, 0.5, 0.35];
const LAGS = [2, 3, 4, 5, 6, 7, 8, 10, 12];
/** Seconds of that lag which are the servo's bandwidth, the tyres and the car's inertia. */
const OWN_LAG = 0.07;
/** A slower servo is taken where it leaves at most this share of the prior's one's mismatch. */
const CLEARLY_BETTER = 0.8;
const MOST_SECONDS = 120;

export interface SlowServo {
  /** In the command's unit, per second. */
  rate: number;
  /** Seconds by which the yaw rate trails the rate-limited command, and the part of that which is a pure delay. */
  lag: number;
  delay: number;
}

function slewed(command: Float64Array, rate: number): Float64Array {
  const most = rate * GRID_STEP;
  const angles = command.slice();
  for (let i = 1; i < angles.length; i++) angles[i] = clamp(command[i], angles[i - 1] - most, angles[i - 1] + most);
  return angles;
}

export function rateLimited(steer: Series, rate: number, until: number): Series {
  const time = evenTimes(0, until, GRID_STEP);
  const command = time.map(at => heldAt(steer, at));
  return {time, value: slewed(command, rate)};
}

/** Undefined where the prior's servo will do. */
export function slowServo(logs: readonly PreparedLog[], values: Values): SlowServo | undefined {
  const rates = RATES.map(share => (share * values.steer_rate_max) / values.steer_gain);
  const isQuick = ({time, value}: Series): boolean =>
    value.some(
      (command, i) =>
        Math.abs(command - value[i - 1]) > rates[rates.length - 1] * Math.max(time[i] - time[i - 1], GRID_STEP),
    );
  const telling = logs.filter(({recording, signals}) => signals.sources.length > 0 && isQuick(recording.steer));
  const [command, speed, yawRate]: number[][] = [[], [], []];
  for (const {recording, signals} of telling) {
    const [{scale, speedInput}] = signals.sources;
    const perReading = metresPerReading(scale, values);
    for (let at = 0; at < Math.min(recording.duration, MOST_SECONDS / telling.length); at += GRID_STEP) {
      command.push(heldAt(recording.steer, at));
      speed.push(perReading * interpolate(speedInput, at));
      yawRate.push(interpolate(signals.yawRate, at));
    }
  }
  const [commands, turning] = [command, yawRate].map(numbers => new Float64Array(numbers));
  const [priorMean, ...slower] = rates.map(rate => {
    const steered = slewed(commands, rate).map((angle, i) => angle * speed[i]);
    const mismatches = LAGS.map(lag => 1 - relate(steered, turning, lag).correlation ** 2);
    const mismatch = Math.min(...mismatches);
    return {rate, mismatch, lag: LAGS[mismatches.indexOf(mismatch)] * GRID_STEP};
  });
  const {rate, lag, mismatch} = slower.reduce((a, b) => (b.mismatch < a.mismatch ? b : a));
  return mismatch < CLEARLY_BETTER * priorMean.mismatch ? {rate, lag, delay: Math.max(lag - OWN_LAG, 0)} : undefined;
}
