import {parameter, type Values} from '../domain/parameters.js';
import type {Recording} from '../domain/recording.js';
import {recordOf} from '../domain/records.js';
import type {Series} from '../domain/series.js';
import type {Layout} from '../domain/vehicle.js';
import {mapValues, meanSeries} from '../signal/series.js';
import {Signal} from '../signal/signals.js';
import {observeSeries, type Sensor} from './sensor.js';

/** The parameter that turns a wheel sensor's reading into m/s. */
export type WheelScale = 'erpm_gain' | 'wheel_radius' | 'speed_scale';

/** In nominal m/s: the reading over its scale's typical value. */
export interface WheelReading {
  series: Series;
  scale: WheelScale;
}

export type WheelReadings = Partial<Record<'driven' | 'rolling', WheelReading>>;

export function metresPerReading(scale: WheelScale | undefined, values: Values): number {
  if (!scale) return 1;
  const ratio = values[scale] / parameter(scale).typical;
  return scale === 'wheel_radius' ? ratio : 1 / ratio;
}

const encoderMean = (wheels: readonly Series[]): WheelReading => ({
  series: meanSeries(wheels, parameter('wheel_radius').typical),
  scale: 'wheel_radius',
});

export function wheelReadings({wheelSpeed}: Recording, layout: Layout): WheelReadings {
  if (!wheelSpeed) return {};
  if (wheelSpeed.kind === 'speed') return {driven: {series: wheelSpeed.speed, scale: 'speed_scale'}};
  if (wheelSpeed.kind === 'erpm') {
    const {typical} = parameter('erpm_gain');
    return {driven: {series: mapValues(wheelSpeed.erpm, erpm => erpm / typical), scale: 'erpm_gain'}};
  }
  if (layout === '4WD') return {driven: encoderMean(wheelSpeed.wheels)};
  const [front, rear] = [encoderMean(wheelSpeed.wheels.slice(0, 2)), encoderMean(wheelSpeed.wheels.slice(2))];
  return layout === '2WD_rear' ? {driven: rear, rolling: front} : {driven: front, rolling: rear};
}

function wheels<Channel extends string>(channel: Channel, title: string, which: keyof WheelReadings): Sensor<Channel> {
  const signal = which === 'driven' ? Signal.wheelSpeed : Signal.rollingSpeed;
  return {
    channels: recordOf([channel], () => ({title, unit: 'm/s', noiseFloor: 0.002})),
    binWidth: 0.28,
    latency: 'wheel_latency',
    parameters: which === 'driven' ? ['wheel_spin', 'wheel_spin_lag'] : [],
    signals: [signal, signal],
    outputs: 1,
    equation(values, scale) {
      const perMetre = 1 / metresPerReading(scale, values);
      return (at, into, first) => void (into[first] = perMetre * at[signal]);
    },
    observe: ({[which]: reading}, binning) => observeSeries(reading?.series, binning, reading?.scale),
  };
}

export const DRIVEN_WHEELS = wheels('wheel_speed', 'Wheel speed', 'driven');
export const ROLLING_WHEELS = wheels('rolling_speed', 'Undriven wheel speed', 'rolling');
