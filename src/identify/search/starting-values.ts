// Cheap algebraic estimates, close enough for the rollouts to take over.
import {parameter, type ParameterName, type Values} from '../../domain/parameters.js';
import {sensorOf, SLOWEST_SCORED} from '../../domain/recording.js';
import {entriesOf} from '../../domain/records.js';
import {GRAVITY} from '../../domain/vehicle.js';
import {metresPerReading, type WheelScale} from '../../sensors/wheels.js';
import {heldAt, interpolate} from '../../signal/series.js';
import {clamp, median, quantile} from '../../signal/statistics.js';
import {diagonalMatrix, solve} from '../../solver/matrix.js';
import type {PreparedLog} from '../data/dataset.js';
import {knowsGroundSpeed} from '../data/sources.js';
import {slowestScored} from '../data/stretches.js';
import {rateLimited, type SlowServo, slowServo} from './starting-servo.js';

/** Seconds between samples, the half-width of a slope, and how far the yaw rate trails the command. */
const SAMPLING = {step: 0.1, slope: 0.1, steeringLag: 0.1};
/** m/s² by which a car must fall short of its command to count as limited by its motor. */
const SHORTFALL = 1.5;

/** The factor within which a rough estimate is trusted against the prior. */
const FURTHEST = 3;

interface Sample {
  log: PreparedLog;
  time: number;
  /** The steering command that the yaw rate answers. */
  command: number;
  speed: number;
  accel: number;
  yawRate: number;
}

function movingSamples(log: PreparedLog, values: Values, servo?: SlowServo): Sample[] {
  const {recording, signals} = log;
  const [source] = signals.sources;
  const samples: Sample[] = [];
  if (!source) return samples;
  const slowest = slowestScored(signals, values);
  const steer = servo ? rateLimited(recording.steer, servo.rate, recording.duration) : recording.steer;
  const speedAt = (time: number): number =>
    metresPerReading(source.scale, values) * interpolate(source.speedInput, time);
  for (let time = SAMPLING.slope; time < recording.duration - SAMPLING.slope; time += SAMPLING.step) {
    const speed = speedAt(time);
    if (speed < slowest || recording.excluded.some(({from, to}) => time > from && time < to)) continue;
    const accel = (speedAt(time + SAMPLING.slope) - speedAt(time - SAMPLING.slope)) / (2 * SAMPLING.slope);
    const command = heldAt(steer, time - (servo?.lag ?? SAMPLING.steeringLag));
    samples.push({log, time, command, speed, accel, yawRate: interpolate(signals.yawRate, time)});
  }
  return samples;
}

/** The wheel sensor's scale, from the pose, or failing that from the gain that the motor driver was set to. */
function wheelScales(logs: readonly PreparedLog[], values: Values): Partial<Values> {
  const ratios: Record<string, number[]> = {erpm_gain: [], speed_scale: []};
  for (const {recording, signals} of logs) {
    const {driven, groundSpeed} = signals;
    if (!driven || !groundSpeed || !(driven.scale in ratios)) continue;
    for (let i = 0; i < groundSpeed.time.length; i += 5) {
      if (groundSpeed.value[i] > SLOWEST_SCORED && knowsGroundSpeed(recording.pose!, groundSpeed.time[i]))
        ratios[driven.scale].push(interpolate(driven.series, groundSpeed.time[i]) / groundSpeed.value[i]);
    }
  }
  const configured = logs.map(log => log.recording.driver.speed_to_erpm_gain).find(Boolean);
  const measured = (name: WheelScale): number => parameter(name).typical * median(ratios[name]);
  return {
    erpm_gain: measured('erpm_gain') || Math.abs(configured ?? values.erpm_gain),
    speed_scale: measured('speed_scale'),
  };
}

/** Fits `angle` to a term of its own, a constant and the lateral acceleration, with each drawn weakly to its guess. */
function corneringLine(
  samples: readonly Sample[],
  term: (sample: Sample) => number,
  angle: (sample: Sample) => number,
  guess: number[],
): Float64Array {
  const ridge = [0.02 / guess[0] ** 2, 1, 10];
  const normal = diagonalMatrix(ridge);
  const moment = Float64Array.from(guess, (value, i) => ridge[i] * value);
  for (const sample of samples) {
    const terms = [term(sample), 1, -sample.speed * sample.yawRate];
    // Hard cornering is far from linear.
    const weight = 1 / (1 + (terms[2] / 3) ** 4);
    for (let i = 0; i < 3; i++) {
      moment[i] += weight * terms[i] * angle(sample);
      for (let j = 0; j < 3; j++) normal[3 * i + j] += weight * terms[i] * terms[j];
    }
  }
  return solve(normal, moment);
}

const near = (value: number, priorMean: number): number => clamp(value, priorMean / FURTHEST, priorMean * FURTHEST);

/** The rear slip angle gives the rear stiffness, and the understeer then gives the front's. */
function cornering(samples: readonly Sample[], values: Values): Partial<Values> {
  const wheelbase = values.lf + values.lr;
  const [frontMass, rearMass] = [values.lr, values.lf].map(arm => (values.mass * arm) / wheelbase);
  const [frontGuess, rearGuess] = [frontMass / values.c_alpha_f, rearMass / values.c_alpha_r];
  const [gain, offset, understeer] = corneringLine(
    samples,
    ({command}) => command,
    ({speed, yawRate}) => Math.atan((wheelbase * yawRate) / speed),
    [values.steer_gain, 0, frontGuess - rearGuess],
  );
  const slipping = samples.filter(
    ({log, time}) => log.signals.sideSpeed && knowsGroundSpeed(log.recording.pose!, time),
  );
  const sensor = sensorOf(slipping[0]?.log.recording.pose);
  const [, , rearSlip] = corneringLine(
    slipping,
    ({speed, yawRate}) => (wheelbase * yawRate) / speed,
    ({log, time, speed}) => interpolate(log.signals.sideSpeed!, time + values[`${sensor}_latency`]) / speed,
    [Math.max(values[`${sensor}_x`] / wheelbase, 0.1), 0, rearGuess],
  );
  const rear = near(rearSlip, rearGuess);
  return {
    steer_gain: near(gain, values.steer_gain),
    steer_offset: clamp(offset, -0.1, 0.1),
    c_alpha_r: rearMass / rear,
    // A car that starts out oversteering would spin in its rollouts.
    c_alpha_f: frontMass / near(rear + Math.max(understeer, 0), frontGuess),
  };
}

function driveForce({log, speed, accel}: Sample, values: Values): number {
  return (values.mass + log.ballastMass) * (accel + values.roll_resist * GRAVITY) + values.drag_coeff * speed ** 2;
}

function torquePerAmp(samples: readonly Sample[], values: Values): Partial<Values> {
  let [forceByCurrent, currentSquared] = [0, 0];
  for (const sample of samples) {
    const current = sample.log.recording.motorCurrent ? interpolate(sample.log.recording.motorCurrent, sample.time) : 0;
    forceByCurrent += driveForce(sample, values) * current;
    currentSquared += current ** 2;
  }
  return forceByCurrent > 0 ? {torque_per_amp: (values.wheel_radius * forceByCurrent) / currentSquared} : {};
}

/** A limit that the start leaves slack has no gradient, so each starts just touching what the car did. */
function motorLimits(samples: readonly Sample[], values: Values): Partial<Values> {
  const shortBy = (sample: Sample): number => {
    const {accelCommand} = sample.log.recording;
    return accelCommand ? heldAt(accelCommand, sample.time) - driveForce(sample, values) / values.mass : 0;
  };
  const torque = (sample: Sample): number => driveForce(sample, values) * values.wheel_radius;
  const straight = samples.filter(sample => Math.abs(sample.speed * sample.yawRate) < 1);
  const braking = straight.filter(sample => shortBy(sample) < -SHORTFALL && sample.accel < 0).map(torque);
  const driving = straight.filter(sample => shortBy(sample) > SHORTFALL / 2 && sample.accel > 0);
  const limits: Record<string, number> = {};
  if (braking.length > 2) limits.regen_current_max = -median(braking) / values.torque_per_amp;
  if (driving.length < 3) return limits;
  const fastest = driving.reduce((a, b) => (a.speed > b.speed ? a : b));
  const charge = values.pack_v_full / values.pack_nominal_v;
  return {
    ...limits,
    current_max: quantile(driving.map(torque), 0.9) / values.torque_per_amp,
    omega_free: (1.5 * fastest.speed) / values.wheel_radius,
    torque_stall: (0.95 * torque(fastest)) / (charge - 1 / 1.5),
  };
}

function friction(samples: readonly Sample[], values: Values): Partial<Values> {
  const lateral = samples.map(sample => Math.abs(sample.speed * sample.yawRate));
  const reached = quantile(lateral, 0.98) / GRAVITY;
  const mu = Math.max(1.1 * reached, 0.85 * values.mu_y0);
  return {mu_y0: mu, mu_x0: Math.max(mu, values.mu_x0)};
}

/** The friction that would just have held the car, by its motion over the ground. */
export function leastGrip(logs: readonly PreparedLog[], values: Values): number {
  const used = logs.flatMap(log =>
    movingSamples(log, values).map(({time, speed, accel, yawRate}) => {
      const {groundSpeed: ground} = log.signals;
      const [reach, at] = [3 * SAMPLING.slope, (when: number): number => interpolate(ground!, when)];
      return Math.hypot(ground ? (at(time + reach) - at(time - reach)) / (2 * reach) : accel, speed * yawRate);
    }),
  );
  return Math.max((1.1 * quantile(used, 0.95)) / GRAVITY || 0, parameter('mu_y0').bounds[0]);
}

/** @param isOpen Whether a parameter is still to be found, rather than given or known from an earlier fit. */
export function startingValues(
  logs: readonly PreparedLog[],
  priorMean: Values,
  isOpen: (name: ParameterName) => boolean,
): Values {
  const values = {...priorMean};
  const adopt = (found: Partial<Values>): void => {
    for (const [name, value] of entriesOf(found)) {
      if (isOpen(name) && Number.isFinite(value)) values[name] = clamp(value, ...parameter(name).bounds);
    }
  };
  adopt(wheelScales(logs, values));
  const servo = slowServo(logs, values);
  const samples = logs.flatMap(log => movingSamples(log, values, servo));
  for (const estimate of [cornering, torquePerAmp, motorLimits, friction]) adopt(estimate(samples, values));
  if (servo) adopt({steer_rate_max: servo.rate * values.steer_gain, steer_delay: servo.delay});
  return values;
}
