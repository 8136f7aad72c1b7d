// What a bag's other signals say of the car's motion, for judging a candidate before any of them is repaired.
import {MOVING} from '../../domain/recording.js';
import {relate} from '../../signal/rough-statistics.js';
import {cellCount, either, heldMean, poseMotion, wheelSpeedOnGrid} from '../cells.js';
import {type GyroAxis, gyroAxis} from '../repair/gyro.js';
import {SOME_TURNING} from '../repair/steering.js';
import type {Pose, Signals, Track} from '../signals.js';

/** Cells by which the turning may trail a command: none, for a command that is logged late, and a slow servo's. */
const RESPONSES = [0, 2, 4];

/** All on the grid. */
export interface Witnesses {
  cells: number;
  gyro?: GyroAxis;
  /** Roughly in m/s and never negative. NaN where nothing measures it. */
  speed: Float64Array;
  /** Each measure of the turning that has some, in its own unit and sign. */
  turnings: Float64Array[];
}

export const turns = (rate: Float64Array): boolean => relate(rate, rate).spreadX > SOME_TURNING;

export function witnessesOf(signals: Signals, poses: readonly Pose[]): Witnesses {
  const cells = cellCount(signals.duration);
  const gyro = gyroAxis(signals, cells);
  const motions = poses.map(pose => poseMotion(pose, cells));
  const wheels = wheelSpeedOnGrid(signals.wheels, cells).map(Math.abs);
  const speeds = [wheels, ...motions.map(({speed}) => speed)];
  const live = speeds.filter(speed => speed.some(value => value > MOVING));
  return {
    cells,
    gyro,
    speed: live.length > 0 ? live.reduce(either) : wheels,
    turnings: [...(gyro ? [gyro.rate] : []), ...motions.map(({yawRate}) => yawRate)].filter(turns),
  };
}

/** The turning that a steering command asks for, up to a factor. */
export function steeredBy(command: Track, {speed, cells}: Witnesses): Float64Array {
  return heldMean(command, cells).map((angle, i) => angle * speed[i]);
}

/** The correlation of largest size, with its sign, between a cause and a turning that may trail it. */
export function response(cause: Float64Array, turning: Float64Array): number {
  return RESPONSES.map(lag => relate(cause, turning, lag).correlation || 0).reduce((a, b) =>
    Math.abs(b) > Math.abs(a) ? b : a,
  );
}

/** A cause, delayed by as much as the turning trails it. */
export function inStepWith(cause: Float64Array, turning: Float64Array): Float64Array {
  const best = response(cause, turning);
  const lag = RESPONSES.find(one => relate(cause, turning, one).correlation === best) ?? 0;
  return cause.map((_, i) => cause[i - lag] ?? NaN);
}

/** How well the best measure of the turning follows a cause, from 0 to 1. It is 0 where the car does not turn. */
export function explains(cause: Float64Array, {turnings}: Witnesses): number {
  return Math.max(0, ...turnings.map(turning => Math.abs(response(cause, turning))));
}
