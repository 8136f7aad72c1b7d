// The evidence behind a fit, in the form that a report draws.
import {entriesOf, recordOf} from '../domain/records.js';
import type {Span} from '../domain/series.js';
import {type Channel, CHANNELS, SENSORS} from '../sensors/sensors.js';
import {tabulate} from '../signal/rough-statistics.js';
import {rms, sumOf} from '../signal/statistics.js';
import {BODY_SIGNALS, type Trajectory} from '../signal/trajectory.js';
import {type NormalEquations, sumEquations, totalEquations} from '../solver/equations.js';
import {dot, invert, multiply} from '../solver/matrix.js';
import type {WindowResult} from './evaluate.js';
import type {Noise} from './noise.js';
import type {Setup, Solved} from './problem.js';
import type {Window} from './window.js';

export interface ChannelTrace {
  time: number[];
  measured: number[];
  modelled: number[];
}

/** The scored part of one window, with the plant's trajectory at steps of about `TRACE_STEP`. */
export interface WindowTrace extends Span {
  channels: Partial<Record<Channel, ChannelTrace>>;
  motion: Trajectory<'steer'>;
}

export interface ChannelOutcome {
  channel: Channel;
  unit: string;
  rms: number;
  /** Of the residuals, at lags of 0, 1, 2… times `lagSeconds`. */
  autocorrelation: number[];
  lagSeconds: number;
}

/** Seconds. */
export const TRACE_STEP = 0.04;

function scoredPart({start, from, to}: Window, whole: Trajectory<'steer'>, dt: number): Trajectory<'steer'> {
  const stride = Math.max(1, Math.round(TRACE_STEP / dt));
  const first = Math.ceil((from - start) / dt);
  const length = Math.ceil(((to - start) / dt - first) / stride);
  return recordOf(['time', 'steer', ...BODY_SIGNALS], name => tabulate(length, i => whole[name][first + i * stride]));
}

/** One channel of a window, as logged and as modelled. An increment of the pose becomes a speed or a yaw rate. */
export function channelTrace(window: Window, residuals: Float64Array, channel: Channel, scale = 1): ChannelTrace {
  const {first = 0, count = 0} = window.channels.find(one => one.channel === channel) ?? {};
  const seen = window.observations.find(({sensor}) => SENSORS[sensor] === CHANNELS[channel].sensor);
  const increments = new Map(seen?.increments?.map((increment, row) => [seen.time[row], increment]));
  const rows = Array.from({length: count}, (_, k) => first + k);
  const shown = (row: number, value: number): number => {
    const {seconds = 1, blind} = increments.get(window.time[row]) ?? {};
    // Motion across a blind direction is part forwards and part sideways, so it is neither speed.
    return blind !== undefined && channel.endsWith('_across') ? NaN : (scale * value) / seconds;
  };
  return {
    time: rows.map(row => window.time[row]),
    measured: rows.map(row => shown(row, window.measured[row])),
    modelled: rows.map(row => shown(row, window.measured[row] + residuals[row])),
  };
}

/** @param wheelScale m/s per nominal unit of the wheel sensor. */
export function windowTrace(window: Window, {residuals, trajectory, dt}: WindowResult, wheelScale = 1): WindowTrace {
  const channels: WindowTrace['channels'] = {};
  for (const {channel} of window.channels) {
    const isWheel = channel === 'wheel_speed' || channel === 'rolling_speed';
    const trace = channelTrace(window, residuals, channel, isWheel ? wheelScale : 1);
    if (trace.measured.some(Number.isFinite)) channels[channel] = trace;
  }
  return {from: window.from, to: window.to, channels, motion: scoredPart(window, trajectory!, dt)};
}

function residualsOf(traces: readonly WindowTrace[], channel: Channel): number[] {
  return traces.flatMap(
    ({channels: {[channel]: trace}}) =>
      trace?.modelled.map((value, i) => value - trace.measured[i]).filter(Number.isFinite) ?? [],
  );
}

export function channelOutcomes(traces: readonly WindowTrace[], noise: Noise): ChannelOutcome[] {
  return entriesOf(CHANNELS).flatMap(([channel, {unit, sensor}]) => {
    const autocorrelation = noise[channel]?.autocorrelation;
    const residuals = residualsOf(traces, channel);
    if (!autocorrelation || residuals.length === 0) return [];
    return {channel, unit, rms: rms(residuals), autocorrelation, lagSeconds: sensor.binWidth};
  });
}

/**
 * Each log's share of what the logs say of each value. With C the covariance, a log with information H accounts for
 * C·H·C of it, which counts what a log tells of a value by way of the others.
 */
export function informationShares(solved: Solved<Setup>, logCount: number): Record<string, number>[] {
  const {blocks, setup} = solved;
  const {names, unknowns, prior} = setup.space;
  const size = names.length;
  const blocksIn = (log: number): NormalEquations[] => blocks.filter((_, i) => setup.windows[i].log === log);
  const byLog = Array.from({length: logCount}, (_, log) => sumEquations(size, blocksIn(log)));
  const covariance = invert(totalEquations(prior, solved).hessian);
  const shown = [...names.keys()].filter(i => unknowns[i].group !== 'sensor');
  const parts = byLog.map(({hessian}) =>
    shown.map(i => {
      const column = covariance.subarray(i * size, (i + 1) * size);
      return dot(column, multiply(hessian, column));
    }),
  );
  const totals = shown.map((_, k) => sumOf(parts, part => part[k]));
  return parts.map(part =>
    Object.fromEntries(shown.map((i, k) => [names[i], totals[k] > 0 ? part[k] / totals[k] : 0])),
  );
}
