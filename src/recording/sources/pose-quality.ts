// How good a measure of the car's sideslip a pose is.
import {MOVING} from '../../domain/recording.js';
import type {Series} from '../../domain/series.js';
import {wrapAngle} from '../../signal/planar.js';
import {quantileOf, relate, tabulate, typicalInterval} from '../../signal/rough-statistics.js';
import {hasAny, interpolate} from '../../signal/series.js';
import {robustSpread} from '../../signal/statistics.js';
import {addInto, addOuter, diagonalMatrix, diagonalOf, dot, invert, solve} from '../../solver/matrix.js';
import type {Pose} from '../signals.js';

const MOST_STRETCHES = 100;

/** Sums over some steps of a pose, in which noise, rounding and held rows cancel. */
export interface PoseIncrement {
  from: number;
  to: number;
  distance: number;
  turn: number;
  /** Radians of travel to the left of the heading at the start of each step, and of turn in one step. */
  slip: number;
  stepTurn: number;
}

/** An even sample of the stretches in which the pose moves, unbroken. Reversing counts as driving forwards. */
export function movingIncrements(
  {time, columns: [x, y, yaw], jumps = [], blind}: Pose,
  seconds: number,
): PoseIncrement[] {
  const rows = Math.max(Math.round(seconds / typicalInterval(time)), 1);
  const stride = Math.max(rows, Math.ceil(time.length / MOST_STRETCHES));
  const stretches: PoseIncrement[] = [];
  for (let first = 0; first + rows < time.length; first += stride) {
    const [from, to] = [time[first], time[first + rows]];
    if (hasAny(jumps, from, to) || hasAny(blind?.time ?? [], from, to)) continue;
    let [along, across, turn, stepTurns, path] = [0, 0, 0, 0, 0];
    for (let i = first; i < first + rows; i++) {
      const dx = x[i + 1] - x[i];
      const dy = y[i + 1] - y[i];
      const change = wrapAngle(yaw[i + 1] - yaw[i]);
      const step = Math.sqrt(dx * dx + dy * dy);
      along += dx * Math.cos(yaw[i]) + dy * Math.sin(yaw[i]);
      across += dy * Math.cos(yaw[i]) - dx * Math.sin(yaw[i]);
      turn += change;
      stepTurns += step * change;
      path += step;
    }
    const distance = Math.hypot(along, across);
    if (distance > MOVING * (to - from)) {
      stretches.push({from, to, distance, turn, slip: Math.atan(across / along), stepTurn: stepTurns / path});
    }
  }
  return stretches;
}

/** Seconds: the length of the increments that a fit scores. */
const INCREMENT = 0.3;
const FEWEST_INCREMENTS = 6;
const HIDES = {share: 0.7, stddevs: 3};

/** A pose's sideways increments as slip = a + lever · curvature - compliance · lateral acceleration. */
export interface Sideslip {
  /** Metres: what a turned mount, a lever arm and a linear tyre leave unexplained. */
  error: number;
  /** Radians for each m/s², and its stddev. */
  compliance: number;
  stddev: number;
  /** Metres ahead of the rear axle at which it is measured, and the stddev of that. */
  lever: number;
  leverStddev: number;
}

/** All NaN where the pose moves too little. */
export function sideslipOf(pose: Pose): Sideslip {
  const rows = movingIncrements(pose, INCREMENT).map(({from, to, distance, turn, slip, stepTurn}) => ({
    terms: Float64Array.of(distance, turn, (turn * distance ** 2) / (to - from) ** 2),
    sideways: distance * (slip - stepTurn / 2),
  }));
  if (rows.length < FEWEST_INCREMENTS) return {error: NaN, compliance: NaN, stddev: NaN, lever: NaN, leverStddev: NaN};
  const [normal, moment] = [diagonalMatrix([1e-6, 1e-6, 1e-6]), new Float64Array(3)];
  for (const {terms, sideways} of rows) {
    addOuter(normal, terms);
    addInto(moment, terms, sideways);
  }
  const line = solve(normal, moment);
  const residuals = rows.map(({terms, sideways}) => sideways - dot(terms, line));
  const error = robustSpread(residuals, 0);
  const [, leverStddev, stddev] = diagonalOf(invert(normal)).map(variance => error * Math.sqrt(variance));
  return {error, compliance: -line[2], stddev, lever: line[1], leverStddev};
}

/** A filter that leans on odometry shows only a part of the slip that another pose shows. */
export function hidesSideslip(own: Sideslip, other: Sideslip): boolean {
  return (
    HIDES.share * other.compliance > own.compliance &&
    other.compliance - Math.max(own.compliance, 0) > HIDES.stddevs * Math.hypot(own.stddev, other.stddev)
  );
}

/** The correlation with a sensor's noise that a pose has only if the sensor went into it. A gyro also feels true shaking. */
const COPIES = {speed: 0.35, turning: 0.7};
/** Second differences of white noise alternate, with a correlation of signs near -0.46. */
const IS_NOISE = -0.25;
/** Seconds: the delays of a filter that are tried, and the least length of a step. */
const DELAYS = [-0.04, -0.03, -0.02, -0.01, 0, 0.01];
const SHORTEST_STEP = 0.02;
const STEPS = {least: 100, most: 300};

const bends = (values: Float64Array): Float64Array =>
  tabulate(Math.max(values.length - 2, 0), i => Math.sign(values[i] - 2 * values[i + 1] + values[i + 2]));

type Rate = keyof typeof COPIES;

/** A pose's mean speed or yaw rate between two rows. */
function rateOver({time, columns: [x, y, yaw]}: Pose, what: Rate, from: number, to: number): number {
  const change = what === 'speed' ? Math.hypot(x[to] - x[from], y[to] - y[from]) : yaw[to] - yaw[from];
  return change / (time[to] - time[from]);
}

/** Whether a pose repeats the noise of the wheel speed or the gyro, as a Kalman filter's does. */
export function isBlended(pose: Pose, wheels: Series | undefined, gyro: Series | undefined): boolean {
  const {time} = pose;
  const stride = Math.max(Math.round(SHORTEST_STEP / typicalInterval(time)), 1);
  const moving: number[] = [];
  for (let row = 0; row + stride < time.length && moving.length < STEPS.most; row += stride) {
    if (rateOver(pose, 'speed', row, row + stride) > 2 * MOVING) moving.push(row);
  }
  if (moving.length < STEPS.least) return false;
  const copies = (what: Rate, sensor: Series | undefined): boolean => {
    if (!sensor) return false;
    const noiseAt = (delay: number): Float64Array =>
      bends(
        tabulate(moving.length, i => {
          const [from, to] = [time[moving[i]] + delay, time[moving[i] + stride] + delay];
          return interpolate(sensor, to) + (stride > 1 ? interpolate(sensor, (from + to) / 2) : 0);
        }),
      );
    const inStep = noiseAt(0);
    if (!(relate(inStep, inStep, 1).correlation < IS_NOISE)) return false;
    const ownBends = bends(tabulate(moving.length, i => rateOver(pose, what, moving[i], moving[i] + stride)));
    return DELAYS.some(delay => Math.abs(relate(ownBends, noiseAt(delay)).correlation) > COPIES[what]);
  };
  return copies('speed', wheels) || copies('turning', gyro);
}

/** Seconds. Over so short a time a car's own jerk adds little to a third difference. */
const SCATTER_STEP = 0.08;
/** The median size of a third difference of white noise, in stddevs: 0.6745 · √20. */
const MEDIAN_THIRD_DIFFERENCE = 3.02;

/** Metres: the stddev of the noise on one position. */
export function scatterOf({time, columns: [x]}: Pose): number {
  const k = Math.max(Math.round(SCATTER_STEP / typicalInterval(time)), 1);
  const thirdDifference = (i: number): number => Math.abs(x[i] - 3 * x[i + k] + 3 * x[i + 2 * k] - x[i + 3 * k]);
  return quantileOf(x.length - 3 * k, 0.5, thirdDifference) / MEDIAN_THIRD_DIFFERENCE;
}

/** Whether a signal is the pose's own backward, central or forward difference, noise and all. */
export function isRateOf(pose: Pose, signal: Series, what: Rate): boolean {
  const rows = Math.min(pose.time.length - 2, 10 * STEPS.most);
  const noise = bends(tabulate(rows, i => interpolate(signal, pose.time[i + 1])));
  const isDifference = (from: number, to: number): boolean =>
    relate(noise, bends(tabulate(rows, i => rateOver(pose, what, i + from, i + to)))).correlation > COPIES.turning;
  const isNoisy = relate(noise, noise, 1).correlation < 0.5;
  return isNoisy && (isDifference(0, 1) || isDifference(0, 2) || isDifference(1, 2));
}
