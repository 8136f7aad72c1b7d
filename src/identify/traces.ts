// The evidence behind a fit, in the form that a report draws.
import {parameter} from '../domain/parameters.js';
import {Signal} from '../model/batch/layout.js';
import {quantile, rms} from '../signal/statistics.js';
import {sumEquations} from '../solver/equations.js';
import {dot, invert, multiply} from '../solver/matrix.js';
import {BIN_WIDTH, type SensorName, type Window} from './data/window.js';
import type {Motion} from './engine/job.js';
import type {Noise} from './engine/noise.js';
import {
  type Channel,
  type ChannelOutcome,
  CHANNELS,
  isIncrement,
  type MotionTrace,
  TURNING_CHANNELS,
  type WindowTrace,
} from './outcome.js';
import type {Fitted} from './search/fitted.js';
import {MOMENT} from './verdict/evidence.js';

const UNITS: Record<Channel, string> = {
  yaw_rate: 'rad/s',
  ax: 'm/s²',
  ay: 'm/s²',
  wheel_speed: 'm/s',
  rolling_speed: 'm/s',
  pose_along: 'm',
  pose_across: 'm',
  pose_turn: 'rad',
  scan_along: 'm',
  scan_across: 'm',
  scan_turn: 'rad',
};

function motionTrace({start, from, to}: Window, {dt, signals}: Motion): MotionTrace {
  const stride = Math.max(1, Math.round(MOMENT / dt));
  const first = Math.ceil((from - start) / dt);
  const steps = Array.from({length: Math.ceil(((to - start) / dt - first) / stride)}, (_, i) => first + i * stride);
  const of = (signal: Signal): number[] => steps.map(step => signals[signal][step]);
  return {
    time: steps.map(step => start + step * dt),
    vx: of(Signal.Vx),
    vy: of(Signal.Vy),
    yawRate: of(Signal.YawRate),
    ax: of(Signal.Ax),
    ay: of(Signal.Ay),
    steer: of(Signal.Steer),
  };
}

/** @param wheelScale m/s per nominal unit of the wheel sensor. */
export function windowTrace(window: Window, residuals: Float64Array, motion: Motion, wheelScale: number): WindowTrace {
  const channels: WindowTrace['channels'] = {};
  for (const {channel, first, count} of window.channels) {
    const scale = channel === 'wheel_speed' || channel === 'rolling_speed' ? wheelScale : 1;
    const measured = [...window.measured.subarray(first, first + count)];
    channels[channel] = {
      time: [...window.time.subarray(first, first + count)],
      measured: measured.map(value => scale * value),
      modelled: measured.map((value, i) => scale * (value + residuals[first + i])),
    };
  }
  return {from: window.from, to: window.to, channels, motion: motionTrace(window, motion)};
}

function residualsOf(traces: readonly WindowTrace[], channel: Channel): number[] {
  return traces.flatMap(
    ({channels: {[channel]: trace}}) =>
      trace?.modelled.map((value, i) => value - trace.measured[i]).filter(Number.isFinite) ?? [],
  );
}

export function channelOutcomes(traces: readonly WindowTrace[], noise: Noise): ChannelOutcome[] {
  return CHANNELS.flatMap(channel => {
    const sensor = (isIncrement(channel) ? channel.split('_')[0] : channel) as SensorName;
    const autocorrelation = noise[channel]?.autocorrelation;
    if (!autocorrelation) return [];
    return {
      channel,
      unit: UNITS[channel],
      rms: rms(residualsOf(traces, channel)),
      autocorrelation,
      lagSeconds: BIN_WIDTH[sensor],
    };
  });
}

/** rad/s. Below this a window is straight, and its yaw rate is mostly noise. */
const TURNING = 0.3;

/** A few windows in which the car or the model spins say nothing against the rest. */
const TYPICAL_WINDOWS = 0.7;

/** The RMS residual of the yaw rate that most turning windows stay under, over its RMS. NaN where none turns. */
export function yawRateMisfit(traces: readonly WindowTrace[]): number {
  const turning = traces.flatMap(trace => {
    const channel = TURNING_CHANNELS.find(name => trace.channels[name]);
    if (!channel) return [];
    const seconds = channel === 'yaw_rate' ? 1 : BIN_WIDTH[channel === 'scan_turn' ? 'scan' : 'pose'];
    const rates = trace.channels[channel]!.measured.map(value => value / seconds);
    return rms(rates) > TURNING ? {rates, miss: rms(residualsOf([trace], channel)) / seconds} : [];
  });
  return (
    quantile(
      turning.map(({miss}) => miss),
      TYPICAL_WINDOWS,
    ) / rms(turning.flatMap(({rates}) => rates))
  );
}

/**
 * Each log's share of what the logs say of each value. With C the covariance, a log with information H accounts for
 * C·H·C of it, which counts what a log tells of a value by way of the others.
 */
export function informationShares({blocks, setup}: Fitted, logCount: number): Record<string, number>[] {
  const {names, prior} = setup.space;
  const size = names.length;
  const byLog = Array.from({length: logCount}, (_, log) =>
    sumEquations(
      size,
      blocks.filter((_, i) => setup.pool.windows[setup.windows[i]].log === log),
    ),
  );
  const covariance = invert(
    sumEquations(size, [...byLog, {cost: 0, gradient: new Float64Array(size), hessian: prior.precision}]).hessian,
  );
  const shown = [...names.keys()].filter(i => parameter(names[i]).group !== 'sensor');
  const parts = byLog.map(({hessian}) =>
    shown.map(i => {
      const column = covariance.subarray(i * size, (i + 1) * size);
      return dot(column, multiply(hessian, column));
    }),
  );
  const totals = shown.map((_, k) => parts.reduce((sum, part) => sum + part[k], 0));
  return parts.map(part =>
    Object.fromEntries(shown.map((i, k) => [names[i], totals[k] > 0 ? part[k] / totals[k] : 0])),
  );
}
