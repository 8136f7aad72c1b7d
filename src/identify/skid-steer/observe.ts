// The model as the robot's sensors would see it, and both of them as the rows that are compared.
import type {PoseTrack} from '../../domain/recording.js';
import type {Series, Span} from '../../domain/series.js';
import type {SkidSteerRecording} from '../../domain/skid-steer.js';
import type {SkidSteerMotion} from '../../model/skid-steer.js';
import {interpolate} from '../../signal/series.js';
import {mean} from '../../signal/statistics.js';
import {binPose, binSeries} from '../data/bins.js';
import type {Channel} from '../outcome.js';
import type {Values} from './unknowns.js';

export type Sensed = Pick<SkidSteerRecording, 'yawRate' | 'pose'>;

/** Seconds. Bins this long average the wheels' noise away, which would otherwise pull the track wide. */
const BIN = {gyro: 0.2, pose: 0.3};
const POSE_CHANNELS = ['pose_along', 'pose_across', 'pose_turn'] as const;

/** The part of the lag that the model's time constant does not account for is a plain delay. */
const delayOf = ({lag, time_constant}: Values): number => lag - time_constant;

function delayed(motion: SkidSteerMotion, value: Float64Array, times: Float64Array, delay: number): Float64Array {
  const series = {time: motion.time, value};
  const result = new Float64Array(times.length);
  for (let i = 0; i < times.length; i++) result[i] = interpolate(series, times[i] - delay);
  return result;
}

export function seenByGyro(motion: SkidSteerMotion, values: Values, time: Float64Array): Series {
  const rates = delayed(motion, motion.yawRate, time, delayOf(values));
  return {time, value: rates.map(rate => values.gyro_scale * rate + values.gyro_bias)};
}

export function seenByPose(motion: SkidSteerMotion, values: Values, {time, jumps}: PoseTrack): PoseTrack {
  const delay = delayOf(values) + values.pose_latency;
  const [x, y, yaw] = [motion.x, motion.y, motion.yaw].map(column => delayed(motion, column, time, delay));
  for (let i = 0; i < time.length; i++) {
    const [cos, sin] = [Math.cos(yaw[i]), Math.sin(yaw[i])];
    x[i] += values.pose_x * cos - values.pose_y * sin;
    y[i] += values.pose_x * sin + values.pose_y * cos;
    yaw[i] += values.pose_yaw;
  }
  return {time, jumps, x, y, yaw};
}

export interface ChannelRows {
  channel: Channel;
  time: number[];
  value: number[];
  /** Of each increment. A rate has none. */
  seconds?: number[];
}

/** The gyro's mean rates and the pose's increments over a span. Which rows there are depends on the times alone. */
export function rowsOf({yawRate, pose}: Sensed, span: Span): ChannelRows[] {
  const rows: ChannelRows[] = [];
  if (yawRate) rows.push({channel: 'yaw_rate', ...binSeries(yawRate, span, BIN.gyro, 1)});
  if (pose) {
    const {time, increments, measured, bins} = binPose(pose, span, poseBin(pose), 1);
    const middle = (bin: number): number => mean(bins.sampleTimes.subarray(bins.edges[bin], bins.edges[bin + 1]));
    const seconds = increments.map(({bin}) => middle(bin + 1) - middle(bin));
    for (const [axis, channel] of POSE_CHANNELS.entries())
      rows.push({channel, time, seconds, value: measured.map(step => step[axis])});
  }
  return rows.filter(({time}) => time.length > 0);
}

/** A localiser may publish only once or twice a second. */
function poseBin({time}: PoseTrack): number {
  return Math.max(BIN.pose, (time[time.length - 1] - time[0]) / (time.length - 1));
}
