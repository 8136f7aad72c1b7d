import {idealValue, type ParameterName, type Values} from '../domain/parameters.js';
import type {PoseSensor, Recording} from '../domain/recording.js';
import {recordOf} from '../domain/records.js';
import type {Series} from '../domain/series.js';
import type {Placement} from '../signal/planar.js';
import {Signal} from '../signal/signals.js';
import {interleaved, signalsOf, type Trajectory} from '../signal/trajectory.js';
import {binMeans, type Binning, type Bins, binsOf} from './bins.js';
import {type Filter, filtered} from './filters.js';
import type {Increment} from './pose.js';
import type {WheelReadings, WheelScale} from './wheels.js';

/** What a log has of each sensor. */
export interface Sensed extends Pick<Recording, 'yawRate' | 'ax' | 'ay' | 'pose'>, WheelReadings {}

/** One quantity that the model is held against. */
export interface ChannelSpec {
  /** As a report shows it: an increment is divided by its seconds. */
  title: string;
  unit: string;
  /** However clean a log is, a rollout's own errors are about this large. */
  noiseFloor: number;
}

/** What one sensor measured over a span. Plain data, so that it can be sent to a thread. */
export interface Observation {
  bins: Bins;
  /** For each of its channels. NaN for a part that it did not measure. */
  time: number[];
  measured: number[][];
  /** Of a pose, which is compared from one bin to the next. */
  increments?: Increment[];
  /** Of a wheel sensor. */
  scale?: WheelScale;
}

/** From the plant's signals at one instant, by `Signal`, to the sensor's outputs, which it writes from `into[first]` on. */
export type SensorEquation = (at: Float64Array, into: Float64Array, first: number) => void;

export interface Sensor<Channel extends string = string> {
  channels: Record<Channel, ChannelSpec>;
  /** Seconds. Short enough for the quickest thing that it sees above its noise. */
  binWidth: number;
  /** The seconds by which its stamps are late, and the other parameters that its readings depend on. */
  latency: ParameterName;
  parameters: readonly ParameterName[];
  /** What it may do to those signals over time. */
  filters?: readonly Filter[];
  /** The first and the last of the signals that its equation reads, and how many values that writes. */
  signals: readonly [Signal, Signal];
  outputs: number;
  equation(values: Values, scale?: WheelScale): SensorEquation;
  observe(log: Sensed, binning: Binning): Observation | undefined;
  /** From its outputs in each bin to each channel's rows, where those are not the same. */
  rows?(outputs: Float64Array, observation: Observation): number[][];
}

export function observeSeries(
  series: Series | undefined,
  binning: Binning,
  scale?: WheelScale,
): Observation | undefined {
  if (!series) return undefined;
  const bins = binsOf(series.time, binning);
  return {bins, time: binMeans(bins, i => series.time[i]), measured: [binMeans(bins, i => series.value[i])], scale};
}

/** A sensor's place in the plant's frame. On a car, mounts are measured from the rear axle, `lr` behind that frame. */
export function mountOf(values: Values, sensor: PoseSensor | 'imu'): Placement {
  return {x: values[`${sensor}_x`] - (values.lr ?? 0), y: values[`${sensor}_y`], yaw: values[`${sensor}_yaw`]};
}

/** Each of a sensor's outputs along a trajectory, before its latency. A parameter that is not given is ideal. */
export function readAlong(sensor: Sensor, trajectory: Trajectory, given: Partial<Values>): Series[] {
  const {time} = trajectory;
  const equation = sensor.equation({...recordOf(sensor.parameters, idealValue), lr: 0, ...given});
  const [at, reading] = [new Float64Array(Signal.Count), new Float64Array(sensor.outputs)];
  const outputs = Array.from(reading, () => ({time, value: time.slice()}));
  const inputs = signalsOf(trajectory);
  if (sensor.filters?.some(filter => given[filter.time])) {
    const extent = {signals: sensor.signals, lanes: 1, steps: time.length - 1, dt: time[1] - time[0]};
    const {data} = filtered(interleaved([trajectory]), sensor.filters, extent, given as Values);
    for (let signal = sensor.signals[0]; signal <= sensor.signals[1]; signal++)
      inputs[signal] = time.map((_, row) => data[row * Signal.Count + signal]);
  }
  for (let row = 0; row < time.length; row++) {
    for (let signal = sensor.signals[0]; signal <= sensor.signals[1]; signal++) at[signal] = inputs[signal]![row];
    equation(at, reading, 0);
    for (let k = 0; k < reading.length; k++) outputs[k].value[row] = reading[k];
  }
  return outputs;
}
