import type {Span} from '../../domain/series.js';
import {ROBOT_MOVING, type SkidSteerRecording} from '../../domain/skid-steer.js';
import type {Setup, Solved} from '../../estimator/problem.js';
import {observe, type Window} from '../../estimator/window.js';
import type {WheelSpeeds} from '../../plants/skid-steer/model.js';
import type {RobotInputs, RobotName} from '../../plants/skid-steer/skid-steer-plant.js';
import {GYRO} from '../../sensors/gyro.js';
import {LOCALISER} from '../../sensors/pose.js';
import type {Sensor} from '../../sensors/sensor.js';
import {Grid} from '../../signal/grid.js';
import {padded, remainder} from '../../signal/spans.js';

export type RobotWindow = Window & RobotInputs;
export type RobotFit = Solved<Setup<RobotName, RobotWindow>>;

/** Seconds. */
const STEP = 0.01;
const WINDOW = {length: 3, shortest: 1};
/** Not scored after the wheel speeds resume, while the lag settles, nor just before they stop. */
const MARGIN = {after: 1, before: 0.2};
/** A rollout starts this long before its window, for a pose that is late. */
const LEAD = 0.5;
/** Bins this long average the wheels' noise away, which would otherwise pull the track wide. */
const GYRO_BIN = 0.2;

export function wheelSpeedsOf({left, right, duration}: SkidSteerRecording): WheelSpeeds {
  const grid = new Grid(0, duration, STEP);
  return {step: STEP, left: grid.interpolated(left), right: grid.interpolated(right)};
}

function cutUp({from, to}: Span): Span[] {
  const count = to - from < WINDOW.shortest ? 0 : Math.max(1, Math.round((to - from) / WINDOW.length));
  const edge = (i: number): number => from + ((to - from) * i) / count;
  return Array.from({length: count}, (_, i) => ({from: edge(i), to: edge(i + 1)}));
}

/** The driving in which the wheel speeds are known and the model has settled. */
export function robotWindows(recording: SkidSteerRecording, wheels: WheelSpeeds): RobotWindow[] {
  const {left, right, excluded, pose} = recording;
  const known = {
    from: Math.max(left.time[0], right.time[0], 0) + MARGIN.after,
    to: Math.min(left.time.at(-1)!, right.time.at(-1)!) - MARGIN.before,
  };
  const fastest = (at: number): number =>
    Math.max(...[wheels.left, wheels.right].map(side => Math.abs(side[Math.round(at / STEP)])));
  // A localiser may publish only once or twice a second.
  const poseBin = Math.max(LOCALISER.binWidth, pose ? (pose.time.at(-1)! - pose.time[0]) / (pose.time.length - 1) : 0);
  const widths = new Map<Sensor, number>([
    [GYRO, GYRO_BIN],
    [LOCALISER, poseBin],
  ]);
  const isDriven = ({channels, speed}: RobotWindow): boolean =>
    channels.some(
      ({first, count}) => speed.subarray(first, first + count).filter(one => one > ROBOT_MOVING).length > count / 2,
    );
  return remainder(known, padded(excluded, MARGIN.before, MARGIN.after))
    .flatMap(cutUp)
    .map(span => ({...span, start: span.from - LEAD, log: 0, wheels, ...observe(recording, span, fastest, 1, widths)}))
    .filter(isDriven);
}
