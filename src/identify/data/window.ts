import type {Recording} from '../../domain/recording.js';
import type {Series} from '../../domain/series.js';
import {DriveKind, SpeedKind} from '../../model/batch/layout.js';
import {heldAt, interpolate} from '../../signal/series.js';
import type {Channel} from '../outcome.js';
import {binPose, type Bins, binSeries} from './bins.js';
import type {LogSignals, WheelScale} from './sources.js';
import type {Stretch} from './stretches.js';

export type SensorName = 'yaw_rate' | 'ax' | 'ay' | 'wheel_speed' | 'rolling_speed' | 'pose';

/** One channel's rows among a window's. */
export interface ChannelRows {
  channel: Channel;
  first: number;
  count: number;
}

export interface SensorRows {
  name: SensorName;
  bins: Bins;
  first: number;
  /** Of the pose's increments: the bin that each starts from. Its three channels follow one another. */
  starts: number[];
  scale?: WheelScale;
}

/** One rollout's inputs and what it is held against. Plain data, so that it can be sent to a thread. */
export interface Window extends Stretch {
  log: number;
  ballastMass: number;
  steer: Series;
  yawRate: Series;
  sensors: SensorRows[];
  channels: ChannelRows[];
  /** For each row. */
  measured: Float64Array;
  time: Float64Array;
  speed: Float64Array;
  topSpeed: number;
  /** The steering hardly moves, so the rollout can take long steps. */
  steady: boolean;
}

/** Seconds. Short enough for the quickest thing that each sensor sees above its noise. */
export const BIN_WIDTH: Record<SensorName, number> = {
  yaw_rate: 0.04,
  ax: 0.12,
  ay: 0.06,
  wheel_speed: 0.28,
  rolling_speed: 0.28,
  pose: 0.3,
};
const POSE_CHANNELS = ['pose_along', 'pose_across', 'pose_turn'] as const;
/** rad/s, over a tenth of a second. */
const STEADY_STEERING = 0.15;

export interface WindowContext {
  log: number;
  recording: Recording;
  signals: LogSignals;
  ballastMass: number;
  stride: number;
  steerGain: number;
  metresPerReading: number;
}

function isSteady({start, to}: Stretch, {recording, steerGain}: WindowContext): boolean {
  for (let at = start; at < to; at += 0.05) {
    if (steerGain * Math.abs(heldAt(recording.steer, at + 0.1) - heldAt(recording.steer, at)) > 0.1 * STEADY_STEERING)
      return false;
  }
  return true;
}

export function makeWindow(stretch: Stretch, context: WindowContext): Window {
  const {recording, signals, stride} = context;
  const {source} = stretch;
  const sensors: SensorRows[] = [];
  const channels: ChannelRows[] = [];
  const measured: number[] = [];
  const time: number[] = [];
  const addChannel = (channel: Channel, times: number[], values: number[]): void => {
    channels.push({channel, first: measured.length, count: values.length});
    measured.push(...values);
    time.push(...times);
  };
  const addSeries = (name: Exclude<SensorName, 'pose'>, series?: Series, scale?: WheelScale): void => {
    const binned = series && binSeries(series, stretch, BIN_WIDTH[name], stride);
    if (!binned?.value.length) return;
    sensors.push({name, bins: binned.bins, first: measured.length, starts: [], scale});
    addChannel(name, binned.time, binned.value);
  };

  addSeries('yaw_rate', recording.yawRate);
  addSeries('ax', recording.ax);
  addSeries('ay', recording.ay);
  // Where the force is worked out from the wheel speed, following that speed proves nothing.
  if (source.drive !== DriveKind.SpeedChange && source.speed !== SpeedKind.Ground && !stretch.spinning) {
    addSeries('wheel_speed', signals.driven?.series, signals.driven?.scale);
    addSeries('rolling_speed', signals.rolling?.series, signals.rolling?.scale);
  }
  const pose = recording.pose && binPose(recording.pose, stretch, BIN_WIDTH.pose, stride);
  if (pose?.starts.length) {
    sensors.push({name: 'pose', bins: pose.bins, first: measured.length, starts: pose.starts});
    POSE_CHANNELS.forEach((channel, i) =>
      addChannel(
        channel,
        pose.time,
        pose.increments.map(increment => increment[i]),
      ),
    );
  }

  const speedAt = (at: number): number => context.metresPerReading * interpolate(source.speedInput, at);
  const speed = Float64Array.from(time).map(speedAt);
  return {
    ...stretch,
    log: context.log,
    ballastMass: context.ballastMass,
    steer: recording.steer,
    yawRate: signals.yawRate,
    sensors,
    channels,
    measured: Float64Array.from(measured),
    time: Float64Array.from(time),
    speed,
    topSpeed: Math.max(speedAt(stretch.start), ...speed),
    steady: isSteady(stretch, context),
  };
}
