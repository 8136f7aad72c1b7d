// Any sensor, on any vehicle: truth > low-pass > sample > scale, bias, noise > quantise > hold > faults > delay.
import {recordOf} from '../domain/records.js';
import type {Series} from '../domain/series.js';
import {interpolate} from '../signal/series.js';
import {type Fault, activeFaults, faultyReading} from './faults.js';
import type {Random} from './random.js';

export interface Timing {
  /** Samples a second. 0 for a sensor that is not fitted. */
  rate: number;
  /** Of the first sample, as a share of the period. */
  phase: number;
  /** Messages a second, each holding the latest sample. 0 for one message a sample. */
  publish_rate: number;
  /** Corner of a first-order filter, in Hz. 0 for none. */
  low_pass: number;
  /** Seconds from a sample to its stamp, give or take `jitter`, which is a half-width. */
  delay: number;
  jitter: number;
  /** The chance that a message is lost. */
  dropout: number;
}

/** In the channel's SI unit. */
export interface Errors {
  /** Stddev of white noise at rest, and what each m/s adds to it. */
  noise: number;
  shake: number;
  /** Stddev of an error that drifts about zero, and how long it takes to forget itself. */
  wander: number;
  wander_seconds: number;
  /** Random walk of the bias, per √s. */
  walk: number;
  bias: number;
  scale: number;
  quantum: number;
}

export const PROMPT: Omit<Timing, 'rate'> = {phase: 0, publish_rate: 0, low_pass: 0, delay: 0, jitter: 0, dropout: 0};
export const EXACT: Errors = {noise: 0, shake: 0, wander: 0, wander_seconds: 1, walk: 0, bias: 0, scale: 1, quantum: 0};

export interface SensorChannel {
  truth: Series;
  errors: Errors;
  /** A dropout or a status fault on one channel strikes the whole message. */
  faults?: readonly Fault[];
}

export interface Reading<Name extends string> {
  /** The stamp. */
  time: number;
  values: Record<Name, number>;
  /** 0 while healthy. */
  status: number;
}

export interface SensorSetup<Name extends string> {
  timing: Timing;
  channels: Record<Name, SensorChannel>;
  duration: number;
  /** What shakes the sensor. */
  speed?: Series;
  random: Random;
}

/** Keeps stamps in order when the jitter is wider than the period. */
const MIN_STAMP_GAP = 1e-6;

function lowPassed({time, value}: Series, cornerHz: number): Series {
  const filtered = Float64Array.from(value);
  for (let i = 1; i < filtered.length; i++) {
    const kept = Math.exp(-2 * Math.PI * cornerHz * (time[i] - time[i - 1]));
    filtered[i] = kept * filtered[i - 1] + (1 - kept) * 0.5 * (value[i] + value[i - 1]);
  }
  return {time, value: filtered};
}

function ticks(rate: number, start: number, duration: number): number[] {
  const count = Math.max(Math.floor((duration - start) * rate) + 1, 0);
  return Array.from({length: count}, (_, i) => start + i / rate);
}

function sampleChannel(setup: SensorSetup<string>, name: string, times: readonly number[]): number[] {
  const {timing, speed} = setup;
  const {truth, errors} = setup.channels[name];
  const random = setup.random.fork(name);
  const seen = timing.low_pass > 0 ? lowPassed(truth, timing.low_pass) : truth;
  const remembered = Math.exp(-1 / (timing.rate * errors.wander_seconds));
  let wander = errors.wander * random.normal();
  let bias = errors.bias;
  return times.map(time => {
    wander = remembered * wander + errors.wander * Math.sqrt(1 - remembered ** 2) * random.normal();
    bias += (errors.walk / Math.sqrt(timing.rate)) * random.normal();
    const noise = Math.hypot(errors.noise, speed ? errors.shake * interpolate(speed, time) : 0) * random.normal();
    const reading = errors.scale * interpolate(seen, time) + bias + wander + noise;
    return errors.quantum > 0 ? Math.round(reading / errors.quantum) * errors.quantum : reading;
  });
}

/** The messages that a sensor sends, in order. */
export function readSensor<Name extends string>(setup: SensorSetup<Name>): Reading<Name>[] {
  const {timing, channels, duration} = setup;
  if (timing.rate <= 0) return [];
  const names = Object.keys(channels) as Name[];
  const start = timing.phase / timing.rate;
  const sampleTimes = ticks(timing.rate, start, duration);
  const samples = names.map(name => sampleChannel(setup, name, sampleTimes));
  const transport = setup.random.fork('transport');
  const readings: Reading<Name>[] = [];
  let previous: Reading<Name> | undefined;

  for (const sentAt of ticks(timing.publish_rate || timing.rate, start, duration)) {
    const latest = Math.min(Math.floor((sentAt - start) * timing.rate + 1e-6), sampleTimes.length - 1);
    const faults = names.map(name => activeFaults(channels[name].faults ?? [], sentAt));
    const stamp = sentAt + timing.delay + timing.jitter * (2 * transport.uniform() - 1);
    previous = {
      time: Math.max(stamp, previous ? previous.time + MIN_STAMP_GAP : 0),
      values: recordOf(names, (name, i) => faultyReading(faults[i], samples[i][latest], previous?.values[name])),
      status: faults.flat().find(({kind}) => kind === 'status')?.value ?? 0,
    };
    const lost = transport.uniform() < timing.dropout || faults.flat().some(({kind}) => kind === 'dropout');
    if (!lost) readings.push(previous);
  }
  return readings;
}
