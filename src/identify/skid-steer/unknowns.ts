import {parameter} from '../../domain/parameters.js';
import type {NominalGeometry, SkidSteer, SkidSteerRecording} from '../../domain/skid-steer.js';
import type {Prior} from '../../solver/equations.js';
import {diagonalMatrix} from '../../solver/matrix.js';

// prettier-ignore
export const UNKNOWNS = [
  'track', 'scale', 'scale_ratio', 'time_constant', 'lag', 'gyro_bias', 'gyro_scale', 'pose_latency', 'pose_x', 'pose_y', 'pose_yaw',
] as const;
export type Unknown = (typeof UNKNOWNS)[number];

/** In their own units. `scale` is the geometric mean of the two sides'. */
export type Values = Record<Unknown, number>;

/** Fitted by their logarithms. */
const POSITIVE: readonly Unknown[] = ['track', 'scale', 'scale_ratio', 'time_constant', 'gyro_scale'];

/** The stddev of a wheel's rolling radius about one that was measured with a ruler, as a share of it. */
export const RADIUS_SPREAD = 0.05;

type Belief = [typical: number, spread: number, lower: number, upper: number];

function priors(
  {gyroZeroed, yawRate}: SkidSteerRecording,
  nominal: NominalGeometry,
  scaleSeen: boolean,
): Record<Unknown, Belief> {
  const separation = nominal.wheel_separation;
  return {
    track: [separation, 0.5, separation / 10, separation * 10],
    // Where the log can decide, a wrong radius must not pull against it.
    scale: [1, scaleSeen ? 0.5 : RADIUS_SPREAD, 0.1, 10],
    scale_ratio: [1, 0.05, 0.25, 4],
    time_constant: [0.04, 1, 0.002, 2],
    lag: [0.05, 0.2, -0.5, 2],
    gyro_bias: [0, gyroZeroed ? 0.003 : 0.05, -1, 1],
    gyro_scale: [1, parameter('gyro_scale').spread, 0.3, 3],
    // With no gyro, the pose is what the lag is measured to.
    pose_latency: [0, yawRate ? 0.1 : 1e-6, -0.5, 0.5],
    pose_x: [0, separation, -10, 10],
    pose_y: [0, separation / 2, -10, 10],
    pose_yaw: [0, 0.1, -1, 1],
  };
}

export function priorOf(recording: SkidSteerRecording, nominal: NominalGeometry, scaleSeen: boolean): Prior {
  const table = priors(recording, nominal, scaleSeen);
  const fitted = (index: number): Float64Array =>
    Float64Array.from(UNKNOWNS, name => (POSITIVE.includes(name) ? Math.log(table[name][index]) : table[name][index]));
  const precision = diagonalMatrix(UNKNOWNS.map(name => table[name][1] ** -2));
  return {mean: fitted(0), precision, lower: fitted(2), upper: fitted(3)};
}

export function valuesAt(point: Float64Array): Values {
  const entries = UNKNOWNS.map((name, i) => [name, POSITIVE.includes(name) ? Math.exp(point[i]) : point[i]]);
  return Object.fromEntries(entries) as Values;
}

export function robotOf({track, scale, scale_ratio, time_constant}: Values): SkidSteer {
  const lean = Math.sqrt(scale_ratio);
  return {track, left_scale: scale / lean, right_scale: scale * lean, time_constant};
}
