// A robot that turns by driving its two sides at different speeds. Each side's ground speed follows its wheels through
// a first-order lag and a delay.
import {
  type NameIn,
  type Parameter,
  parameter,
  parameterOf,
  type ParameterRow,
  type Values,
} from '../../domain/parameters.js';
import {recordOf} from '../../domain/records.js';
import type {NominalGeometry, SkidSteer, SkidSteerRecording} from '../../domain/skid-steer.js';
import {tabulate} from '../../signal/rough-statistics.js';
import {interpolate} from '../../signal/series.js';
import {BODY_SIGNALS, interleaved, type Trajectory} from '../../signal/trajectory.js';
import type {Plant, RolloutSpan} from '../plant.js';
import {driveSkidSteer, type WheelSpeeds} from './model.js';

/** The stddev of a wheel's rolling radius about one that was measured with a ruler, as a share of it. */
export const RADIUS_SPREAD = 0.05;

export type RobotName = 'track' | 'scale' | 'scale_ratio' | 'time_constant' | 'lag' | NameIn<'sensor'>;

/** The lag is measured to the gyro, or with none to the pose, so that sensor has no latency of its own. */
export function robotParameters(
  {gyroZeroed, yawRate}: SkidSteerRecording,
  {wheel_separation: apart}: NominalGeometry,
  scaleSeen: boolean,
): Parameter<RobotName>[] {
  // prettier-ignore
  const rows: ParameterRow<RobotName>[] = [
    ['track', 'B', 'Effective track width', 'm', 'log', apart, 0.5, [apart / 10, apart * 10]],
    // Where the log can decide, a wrong radius must not pull against it.
    ['scale', 's', "Geometric mean of the two sides' scales", '1', 'log', 1, scaleSeen ? 0.5 : RADIUS_SPREAD, [0.1, 10]],
    ['scale_ratio', 'sr/sl', 'Right scale over left scale', '1', 'log', 1, 0.05, [0.25, 4]],
    ['time_constant', 'T', 'The part of the lag that is not a delay', 's', 'log', 0.04, 1, [0.002, 2]],
    ['lag', 'τ', 'Lag of the measured motion behind the wheels', 's', 'linear', 0.05, 0.2, [-0.5, 2]],
  ];
  const sensor = (name: NameIn<'sensor'>, spread: number, most: number): Parameter<RobotName> => ({
    ...(parameter(name) as Parameter<typeof name>),
    ...{typical: 0, spread, bounds: [-most, most]},
  });
  return [
    ...rows.map(row => parameterOf('calibration', row)),
    parameter('gyro_scale') as Parameter<'gyro_scale'>,
    sensor('gyro_bias', gyroZeroed ? 0.003 : 0.05, 1),
    sensor('imu_latency', 0, 0),
    sensor('pose_latency', yawRate ? 0.1 : 0, 0.5),
    sensor('pose_x', apart, 10),
    sensor('pose_y', apart / 2, 10),
    sensor('pose_yaw', 0.1, 1),
  ];
}

export interface RobotInputs extends RolloutSpan {
  /** Of the whole log. */
  wheels: WheelSpeeds;
}

/** Seconds of wheel speeds to either side of a window, which its delay and lag can reach. */
const REACH = {before: 3, after: 1};
const MOVES_ROBOT = ['track', 'scale', 'scale_ratio', 'time_constant', 'lag'] as const;

function robotOf({track, scale, scale_ratio, time_constant}: Values<RobotName>): SkidSteer {
  const lean = Math.sqrt(scale_ratio);
  return {track, left_scale: scale / lean, right_scale: scale * lean, time_constant};
}

/** The robot at each of the rising times, from wherever it was a little before the first. */
export function robotTrajectory(
  {step, left, right}: WheelSpeeds,
  values: Values<RobotName>,
  time: Float64Array,
): Trajectory {
  const first = Math.max(Math.floor((time[0] - REACH.before) / step), 0);
  const end = Math.ceil((time[time.length - 1] + REACH.after) / step);
  const driven = driveSkidSteer(robotOf(values), {
    step,
    left: left.subarray(first, end),
    right: right.subarray(first, end),
  });
  const shift = first * step + values.lag - values.time_constant;
  const delayed = (value: Float64Array): Float64Array =>
    time.map(at => interpolate({time: driven.time, value}, at - shift));
  return {...recordOf(BODY_SIGNALS, name => delayed(driven[name])), time};
}

export const SKID_STEER_PLANT: Plant<RobotInputs, RobotName> = {
  // The model forgets its start.
  windowParameters: [],
  stepFor: ({wheels}) => wheels.step,
  rollout({wheels, start}, sets, {steps, dt}) {
    const moving = sets.filter((values, i) => i === 0 || MOVES_ROBOT.some(name => values[name] !== sets[0][name]));
    const time = tabulate(steps + 1, step => start + step * dt);
    const rollouts = interleaved(moving.map(values => robotTrajectory(wheels, values, time)));
    return {...rollouts, laneOf: sets.map(values => Math.max(moving.indexOf(values), 0))};
  },
};
