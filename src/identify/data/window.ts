import {type PoseSensor, type PoseTrack, type Recording, sensorOf} from '../../domain/recording.js';
import type {Series} from '../../domain/series.js';
import {DriveKind, SpeedKind} from '../../model/batch/layout.js';
import {typicalInterval} from '../../recording/estimates.js';
import {heldAt, interpolate} from '../../signal/series.js';
import {type Channel, INCREMENTS} from '../outcome.js';
import {binPose, type Bins, binSeries, type Increment} from './bins.js';
import type {LogSignals, WheelScale} from './sources.js';
import type {WindowSpan} from './stretches.js';

export type SensorName = 'yaw_rate' | 'ax' | 'ay' | 'wheel_speed' | 'rolling_speed' | PoseSensor;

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
  /** Of a pose: each increment, with the row of each of its three parts, or -1 for one that was not measured. */
  increments?: (Increment & {rows: number[]})[];
  scale?: WheelScale;
}

/** One rollout's inputs and what it is held against. Plain data, so that it can be sent to a thread. */
export interface Window extends WindowSpan {
  log: number;
  ballastMass: number;
  steer: Series;
  /** The parameters at which `steer` is still to be clipped. */
  clips: string[];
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
  scan: 0.12,
};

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

function isSteady({start, to}: WindowSpan, {recording, steerGain}: WindowContext): boolean {
  for (let at = start; at < to; at += 0.05) {
    if (steerGain * Math.abs(heldAt(recording.steer, at + 0.1) - heldAt(recording.steer, at)) > 0.1 * STEADY_STEERING)
      return false;
  }
  return true;
}

/** A slow scanner would leave some bins empty. */
function widthFor(pose: PoseTrack): number {
  return pose.sensor === 'scan' ? Math.max(BIN_WIDTH.scan, typicalInterval(pose.time)) : BIN_WIDTH.pose;
}

function clipsOf({commandLimits: {min, max} = {}}: Recording): string[] {
  return [...(max === undefined ? [] : ['clip_left']), ...(min === undefined ? [] : ['clip_right'])];
}

export function makeWindow(stretch: WindowSpan, context: WindowContext): Window {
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
  const addSeries = (name: Exclude<SensorName, PoseSensor>, series?: Series, scale?: WheelScale): void => {
    const binned = series && binSeries(series, stretch, BIN_WIDTH[name], stride);
    if (!binned?.value.length) return;
    sensors.push({name, bins: binned.bins, first: measured.length, scale});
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
  const name = sensorOf(recording.pose);
  const pose = recording.pose && binPose(recording.pose, stretch, widthFor(recording.pose), stride);
  if (pose?.increments.length) {
    const increments = pose.increments.map(increment => ({...increment, rows: [-1, -1, -1]}));
    sensors.push({name, bins: pose.bins, first: measured.length, increments});
    INCREMENTS.forEach((part, k) => {
      const known = [...increments.keys()].filter(i => !Number.isNaN(pose.measured[i][k]));
      known.forEach((i, row) => (increments[i].rows[k] = measured.length + row));
      if (known.length > 0)
        addChannel(
          `${name}_${part}`,
          known.map(i => pose.time[i]),
          known.map(i => pose.measured[i][k]),
        );
    });
  }
  const speedAt = (at: number): number => context.metresPerReading * interpolate(source.speedInput, at);
  const speed = Float64Array.from(time).map(speedAt);
  return {
    ...stretch,
    log: context.log,
    ballastMass: context.ballastMass,
    steer: recording.unclippedSteer ?? recording.steer,
    clips: recording.unclippedSteer ? clipsOf(recording) : [],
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
