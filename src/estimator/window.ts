import type {ParameterName} from '../domain/parameters.js';
import {entriesOf} from '../domain/records.js';
import type {Span} from '../domain/series.js';
import type {RolloutSpan} from '../plants/plant.js';
import type {Observation, Sensed, Sensor} from '../sensors/sensor.js';
import {type Channel, SENSORS} from '../sensors/sensors.js';

/** One channel's rows among a window's. */
export interface ChannelRows {
  channel: Channel;
  first: number;
  count: number;
}

/** What one rollout is held against. Plain data, so that it can be sent to a thread. */
export interface Window extends RolloutSpan {
  log: number;
  /** `sensor` is a place in `SENSORS`. */
  observations: (Observation & {sensor: number; first: number})[];
  channels: ChannelRows[];
  /** For each row. */
  measured: Float64Array;
  time: Float64Array;
  speed: Float64Array;
}

/** Everything that the sensors measured over a span, channel after channel. `widths` replace their own bins'. */
export function observe(
  log: Sensed,
  {from, to}: Span,
  speedAt: (time: number) => number,
  stride = 1,
  widths?: Map<Sensor, number>,
): Omit<Window, keyof RolloutSpan | 'log'> {
  const channels: ChannelRows[] = [];
  const [measured, time]: number[][] = [[], []];
  const observations = SENSORS.flatMap((sensor: Sensor, place) => {
    const seen = sensor.observe(log, {from, to, stride, width: widths?.get(sensor) ?? sensor.binWidth});
    if (!seen?.time.length) return [];
    const first = measured.length;
    entriesOf<Channel, unknown>(sensor.channels).forEach(([channel], k) => {
      const rows = [...seen.time.keys()].filter(row => !Number.isNaN(seen.measured[k][row]));
      if (rows.length > 0) channels.push({channel, first: measured.length, count: rows.length});
      measured.push(...rows.map(row => seen.measured[k][row]));
      time.push(...rows.map(row => seen.time[row]));
    });
    return {...seen, sensor: place, first};
  });
  const times = Float64Array.from(time);
  return {observations, channels, measured: Float64Array.from(measured), time: times, speed: times.map(speedAt)};
}

/** The parameters that a sensor's rows in a window depend on. */
export function parametersObserved({sensor, scale}: Window['observations'][number]): ParameterName[] {
  return [SENSORS[sensor].latency, ...SENSORS[sensor].parameters, ...(scale ? [scale] : [])];
}
