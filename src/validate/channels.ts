import {freeRunSpeed} from '../replay/free-run.js';
import type {Replay} from '../replay/replay.js';
import {LATERAL_ACCELEROMETER} from '../sensors/accelerometer.js';
import {readAlong} from '../sensors/sensor.js';
import {runs} from '../signal/spans.js';
import {mean, rms} from '../signal/statistics.js';
import type {Contender} from './contenders.js';
import type {MeasuredRun} from './measured-run.js';
import type {Channels, ChannelScore, ModelScore, UnscoredChannel, ValidationChannel} from './validation.js';

/** Seconds. Both sides pass this filter (half power at 2.7 Hz), since a chassis's vibration is no error of the model. */
const FILTER_WIDTH = 0.05;
/**
 * A channel is steady when it varies by less than this much, or than this share of its own RMS. Against less, a stock
 * IMU's noise alone would fail a perfect car.
 */
const LEAST_VARIATION = {yaw_rate: 0.2, ay: 1.5, shareOfRms: 0.4};

const SPEED_IS_INPUT: UnscoredChannel = {
  status: 'input',
  reason:
    'The measured speed is an input to the model. The model can predict the speed only from a log with acceleration commands.',
};
const NO_ACCELEROMETER: UnscoredChannel = {status: 'unmeasured', reason: 'The log has no lateral accelerometer.'};

const blank = ({time}: MeasuredRun): Float64Array => time.map(() => NaN);

export function measuredChannels(run: MeasuredRun): Channels {
  return {
    yaw_rate: run.grid.smoothed(run.yawRate, FILTER_WIDTH),
    ay: run.ay ? run.grid.smoothed(run.ay, FILTER_WIDTH) : blank(run),
    speed: run.speed,
  };
}

/** Each stretch of driving starts at its measured speed, and runs on the commands alone from there. */
function predictedSpeed(run: MeasuredRun, {model, calibration}: Contender): Float64Array {
  const {steer, accelCommand: accel} = run.recording;
  const speed = blank(run);
  if (!accel) return speed;
  for (const {from, to} of runs(run.scored.length, row => run.scored[row])) {
    speed.set(freeRunSpeed(model, calibration, {steer, accel}, run.time.subarray(from, to), run.speed[from]), from);
  }
  return speed;
}

/** The filter gets the same holes on both sides, so that it bends both alike. */
export function smoothedLike(run: MeasuredRun, signal: 'yawRate' | 'ay', modelled: Float64Array): Float64Array {
  const holed = modelled.map((value, i) => (Number.isNaN(run[signal]?.[i]) ? NaN : value));
  return run.grid.smoothed(holed, FILTER_WIDTH);
}

export function modelledChannels(run: MeasuredRun, contender: Contender, trace: Replay): Channels {
  // The measurement has had the scale and the bias taken out.
  const [ay] = readAlong(LATERAL_ACCELEROMETER, trace, {...run.sensors, accel_scale_y: 1, accel_bias_y: 0});
  return {
    yaw_rate: smoothedLike(run, 'yawRate', trace.yawRate),
    ay: smoothedLike(run, 'ay', ay.value),
    speed: predictedSpeed(run, contender),
  };
}

/** More digits would only record the last bits of one machine's arithmetic. */
export function rounded(value: number): number {
  return Number(value.toPrecision(5));
}

/** What a channel's error is a share of. */
export function scaleOf(channel: ValidationChannel, values: Float64Array): {scale: number; steady: boolean} {
  const centre = mean(values);
  if (channel === 'speed') return {scale: centre, steady: false};
  const own = rms(values.map(value => value - centre));
  const floor = Math.max(LEAST_VARIATION[channel], LEAST_VARIATION.shareOfRms * rms(values));
  return {scale: Math.max(own, floor), steady: own < floor};
}

export function scoreChannels(run: MeasuredRun, measured: Channels, modelled: Channels): ModelScore['channels'] {
  const score = (channel: ValidationChannel): ChannelScore => {
    const errors = modelled[channel].map((value, i) => value - measured[channel][i]);
    const counts = (_: number, i: number): boolean => run.scored[i] && !Number.isNaN(errors[i]);
    const error = rms(errors.filter(counts));
    const {scale, steady} = scaleOf(channel, measured[channel].filter(counts));
    return {
      status: 'predicted',
      error: rounded(error / scale),
      rms_error: rounded(error),
      scale: rounded(scale),
      steady,
    };
  };
  return {
    yaw_rate: score('yaw_rate'),
    ay: run.ay ? score('ay') : NO_ACCELEROMETER,
    speed: run.recording.accelCommand ? score('speed') : SPEED_IS_INPUT,
  };
}
