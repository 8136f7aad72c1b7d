import type {LoggedDriver, Mount, PoseNature, PoseTrack, WheelSpeed} from '../domain/recording.js';
import type {Series, Span} from '../domain/series.js';
import {rowsWhere, tabulate} from '../signal/rough-statistics.js';

/** Finite rows at strictly rising times, from one topic or set of columns. */
export interface Track {
  source: string;
  time: Float64Array;
  columns: Float64Array[];
}

/** x, y and yaw. */
export interface Pose extends Track, PoseNature {
  jumps?: number[];
}

/** `axes` names the columns: `xyz`, `xy`, `x` or `y`. */
export type Accelerometer = Track & {axes: string};

export interface Wheels {
  kind: WheelSpeed['kind'];
  /** One for each encoder, otherwise one. */
  tracks: Track[];
}

/** A log's signals on one clock. They start in the log's own units and axes, and each repair replaces some. */
export interface Signals {
  duration: number;
  steer?: Track;
  /** A Twist's angular.z, where there is no steering command. */
  turnCommand?: Track;
  servo?: Track;
  speedCommand?: Track;
  accelCommand?: Track;
  wheels?: Wheels;
  motorCurrent?: Track;
  packVoltage?: Track;
  /** x, y and z, or z alone. */
  gyro?: Track;
  accel?: Accelerometer;
  pose?: Pose;
  /** The localiser's pose as logged, also where the scans serve in its place. */
  localiser?: Track;
  mounts: {pose?: Mount; imu?: Mount};
  driver?: LoggedDriver;
  /** Between the runs of one file. */
  pauses?: Span[];
}

/** A stock chassis, for telling signs and units apart. No fitted value rests on these. */
export const NOMINAL = {wheelbase: 0.33, wheelRadius: 0.05, erpmGain: 4614, gravity: 9.80665} as const;

export function metresPerSecond(kind: Wheels['kind']): number {
  return {erpm: 1 / NOMINAL.erpmGain, encoders: NOMINAL.wheelRadius, speed: 1}[kind];
}

/** Undefined if any wheel is lost. */
export function mapTracks(wheels: Wheels, map: (track: Track, i: number) => Track | undefined): Wheels | undefined {
  const tracks = wheels.tracks.map(map);
  return tracks.every(track => track !== undefined) ? {...wheels, tracks} : undefined;
}

export function seriesOf({time, columns}: Track, column = 0): Series {
  return {time, value: columns[column]};
}

export function poseTrackOf({time, columns, jumps = [], sensor, blind, map, positionOnly}: Pose): PoseTrack {
  const [x, y, yaw] = columns;
  return {time, x, y, yaw, jumps, ...(sensor && {sensor, blind, map}), ...(positionOnly && {positionOnly})};
}

export function pickRows<T extends Track>(track: T, rows: readonly number[]): T {
  const pick = (values: Float64Array): Float64Array => tabulate(rows.length, i => values[rows[i]]);
  return {...track, time: pick(track.time), columns: track.columns.map(pick)};
}

export function keepRows<T extends Track>(track: T, keep: (row: number) => boolean): T {
  const rows = rowsWhere(track.time.length, keep);
  return rows.length === track.time.length ? track : pickRows(track, rows);
}

const FEWEST_SAMPLES = 10;

/** The track without its samples in the spans, which must be in order. Undefined if too little is left. */
export function without<T extends Track>(track: T, spans: readonly Span[]): T | undefined {
  if (spans.length === 0) return track;
  let next = 0;
  const left = keepRows(track, row => {
    while (next < spans.length && spans[next].to < track.time[row]) next++;
    return next === spans.length || track.time[row] < spans[next].from;
  });
  return left.time.length >= FEWEST_SAMPLES ? left : undefined;
}

export function scaled<T extends Track>(track: T, factor: number, offset = 0): T {
  if (factor === 1 && offset === 0) return track;
  return {...track, columns: track.columns.map(column => tabulate(column.length, i => factor * column[i] + offset))};
}

export function withYawTurned<T extends Track>(pose: T, angle: number): T {
  const [x, y, yaw] = pose.columns;
  return {...pose, columns: [x, y, yaw.map(value => value + angle)]};
}
