import type {PoseTrack} from '../domain/recording.js';
import {recordOf} from '../domain/records.js';
import type {Path} from '../domain/series.js';
import {evenSlope} from './grid.js';
import {between, compose, type Placement, wrapAngle} from './planar.js';
import {indexAtOrBefore} from './series.js';
import {Signal} from './signals.js';

export type SignalName = Exclude<keyof typeof Signal, 'Count'>;
const SIGNAL_NAMES = Array.from({length: Signal.Count}, (_, signal) => Signal[signal] as SignalName);

/** What every plant gives: its pose with the yaw unwrapped, and its velocities and specific forces in its own axes. */
export const BODY_SIGNALS = ['x', 'y', 'yaw', 'vx', 'vy', 'yawRate', 'ax', 'ay'] as const;
export type Trajectory<More extends string = never> = Record<
  'time' | (typeof BODY_SIGNALS)[number] | More,
  Float64Array
>;

export function emptyTrajectory<More extends string>(time: Float64Array, more: readonly More[]): Trajectory<More> {
  return {...recordOf([...BODY_SIGNALS, ...more], () => new Float64Array(time.length)), time};
}

/** The trajectories of many parameter sets: `data[(step · signals + signal) · width + lane]`. */
export interface Rollouts {
  data: Float64Array;
  signals: number;
  width: number;
}

/** By `Signal`, with what follows from the others. A signal that the trajectory lacks is absent. */
export function signalsOf(trajectory: Trajectory): (Float64Array | undefined)[] {
  const {time, yaw, yawRate} = trajectory;
  const derived = {
    yawAccel: evenSlope(yawRate, time[1] - time[0]),
    cosYaw: yaw.map(Math.cos),
    sinYaw: yaw.map(Math.sin),
  };
  const columns: Partial<Trajectory<SignalName>> = {...trajectory, ...derived};
  return SIGNAL_NAMES.map(name => columns[name]);
}

export function interleaved(lanes: readonly Trajectory[]): Rollouts {
  const [signals, width] = [Signal.Count, lanes.length];
  const data = new Float64Array(lanes[0].time.length * signals * width).fill(NaN);
  lanes
    .map(signalsOf)
    .forEach((columns, lane) =>
      columns.forEach((column, signal) =>
        column?.forEach((value, step) => (data[(step * signals + signal) * width + lane] = value)),
      ),
    );
  return {data, signals, width};
}

/** That of the first lane. */
export function firstTrajectory({data, signals, width}: Rollouts, time: Float64Array): Trajectory<SignalName> {
  return {
    ...recordOf(SIGNAL_NAMES, (_, signal) => time.map((_, step) => data[(step * signals + signal) * width])),
    time,
  };
}

export const placementAt = ({x, y, yaw}: Path, row: number): Placement => ({x: x[row], y: y[row], yaw: yaw[row]});

export function pathAlong(time: Float64Array, placementOf: (row: number) => Placement): Path {
  const path = {time, x: time.slice(), y: time.slice(), yaw: time.slice()};
  for (let row = 0; row < time.length; row++) ({x: path.x[row], y: path.y[row], yaw: path.yaw[row]} = placementOf(row));
  return path;
}

/** Where the model is at `row`, had it been put on the measured pose at `start`. */
export function placedAt(model: Path, measured: Path, start: number, row: number): Placement {
  return compose(placementAt(measured, start), between(placementAt(model, start), placementAt(model, row)));
}

/** The model's path, put back on the measured one at each of the rising rows. NaN before the first. */
export function anchored(model: Path, measured: Path, restarts: readonly number[]): Path {
  return pathAlong(model.time, row => placedAt(model, measured, restarts[indexAtOrBefore(restarts, row)], row));
}

/**
 * From each sample of a pose to the next, in the frame of its mean heading. Every ground speed is made of these. All are
 * NaN across a jump, and `along` where scans were blind.
 */
export function poseSteps({
  time,
  x,
  y,
  yaw,
  jumps = [],
  blind,
}: Path & Partial<PoseTrack>): [along: Float64Array, across: Float64Array, turn: Float64Array] {
  const [along, across, turn] = [0, 1, 2].map(() => new Float64Array(time.length).fill(NaN));
  for (let i = 0, jump = 0; i < time.length - 1; i++) {
    while (jump < jumps.length && jumps[jump] < time[i]) jump++;
    if (jumps[jump] < time[i + 1]) continue;
    turn[i] = wrapAngle(yaw[i + 1] - yaw[i]);
    const cos = Math.cos(yaw[i] + turn[i] / 2);
    const sin = Math.sin(yaw[i] + turn[i] / 2);
    along[i] = cos * (x[i + 1] - x[i]) + sin * (y[i + 1] - y[i]);
    across[i] = cos * (y[i + 1] - y[i]) - sin * (x[i + 1] - x[i]);
  }
  for (const at of blind?.time ?? []) along[indexAtOrBefore(time, at)] = NaN;
  return [along, across, turn];
}

export interface Stepping {
  steps: number;
  dt: number;
  /** Also record the signals that no sensor reads. */
  detailed: boolean;
}
