// Where the log has the motor current, the controller's limits show in it directly: the speed loop asks for more and gets none.
import {type Estimate, significant} from '../../domain/estimate.js';
import {parameter, type Values} from '../../domain/parameters.js';
import {mapRecord} from '../../domain/records.js';
import type {Vehicle} from '../../domain/vehicle.js';
import {TRACE_STEP} from '../../estimator/traces.js';
import {relateEach} from '../../signal/rough-statistics.js';
import {heldAt, interpolate} from '../../signal/series.js';
import {clamp, mean, quantile, rms} from '../../signal/statistics.js';
import {provisional} from './estimates.js';
import {isTractionLimited, type Moment} from './evidence.js';
import {couldBeGrip} from './requirements.js';

interface Sample {
  current: number;
  /** rad/s at the wheels. */
  omega: number;
  /** m/s. NaN where the log has no speed command. */
  setPoint: number;
  lagging: number;
  /** The set-point is not being ramped. */
  held: boolean;
  volts: number;
  spinning: boolean;
}

const FEWEST_SAMPLES = Math.round(0.3 / TRACE_STEP);
/** A plateau is within this share of the peak, while the speed error is this large and varies by this factor. */
const PLATEAU = {share: 0.94, error: 0.4, errorRatio: 1.6};
/** A ramped set-point gives a level current too, so most of a plateau must follow a set-point that has been held. */
const HELD_SHARE = 0.6;
const HELD_SECONDS = 0.06;
/** The torque must fall this straight, to reach zero this far short of the set-point, over this share of the speed, and this much less steeply than the speed loop's. */
const CURVE = {correlation: -0.97, shortOfSetPoint: 0.9, speedRange: 0.1, ofLoopGain: 0.75};

function samplesOf(moments: readonly Moment[], vehicle: Vehicle, values: Values): Sample[] {
  return moments.flatMap(moment => {
    const {motorCurrent, speedCommand, packVoltage, driver} = moment.log.recording;
    if (!motorCurrent) return [];
    const speed = moment.read('wheelSpeed');
    const calibration = driver.speed_to_erpm_gain ? Math.abs(driver.speed_to_erpm_gain) / values.erpm_gain : 1;
    const setPoint = speedCommand ? calibration * heldAt(speedCommand, moment.time) : NaN;
    return {
      current: interpolate(motorCurrent, moment.time),
      omega: speed / vehicle.wheel_radius,
      setPoint,
      lagging: setPoint - speed,
      held:
        speedCommand !== undefined &&
        heldAt(speedCommand, moment.time - HELD_SECONDS) === heldAt(speedCommand, moment.time),
      volts: packVoltage ? interpolate(packVoltage, moment.time) : vehicle.pack_v_full,
      spinning: isTractionLimited(moment, values),
    };
  });
}

type Quantity = 'current' | 'omega' | 'setPoint' | 'lagging';
const quantileBy = (samples: readonly Sample[], key: Quantity, share: number, sign = 1): number =>
  quantile(
    samples.map(sample => sign * sample[key]),
    share,
  );

function nearPeak(samples: readonly Sample[], sign: number): Sample[] {
  const peak = quantileBy(samples, 'current', 1 - FEWEST_SAMPLES / 2 / samples.length, sign);
  return samples.filter(({current}) => peak > 0 && sign * current > PLATEAU.share * peak);
}

/** The least-squares slope of y on x, and its standard error. */
function slopeOf(samples: readonly Sample[], pairOf: (sample: Sample) => number[]): {slope: number; error: number} {
  const {slope, correlation} = relateEach(samples, pairOf);
  const degrees = samples.length - 2;
  return {slope, error: Math.abs(slope / correlation) * Math.sqrt(Math.max(1 - correlation ** 2, 0) / degrees)};
}

/** Under a ramp the acceleration is level, so the current grows with the drag. At its limit the current is level. */
function couldBeRamp(plateau: readonly Sample[], vehicle: Vehicle): boolean {
  const {wheel_radius: radius, torque_per_amp: perAmp, drag_coeff: drag} = vehicle;
  const {slope, error} = slopeOf(plateau, ({omega, current}) => [(omega * radius) ** 2, (current * perAmp) / radius]);
  return !(slope + 2 * error < drag && slope < drag / 2);
}

/** Amps per m/s of error, below the top speed, where a cap on the set-point plays no part. */
function loopGain(samples: readonly Sample[], vehicle: Vehicle, top: number): number {
  const limited = new Set([...nearPeak(samples, 1), ...nearPeak(samples, -1)]);
  const free = samples.filter(
    sample =>
      !limited.has(sample) && !sample.spinning && sample.setPoint < CURVE.shortOfSetPoint * top * vehicle.wheel_radius,
  );
  const {slope, error} = slopeOf(free, ({lagging, current}) => [lagging, current]);
  return slope - 2 * error;
}

function currentLimit(
  name: 'current_max' | 'regen_current_max',
  samples: readonly Sample[],
  vehicle: Vehicle,
): Estimate | undefined {
  const sign = name === 'current_max' ? 1 : -1;
  const entry = parameter(name);
  const plateau = nearPeak(samples, sign);
  if (plateau.length === 0) return undefined;
  const currents = plateau.map(({current}) => sign * current);
  const level = clamp(mean(currents), ...entry.bounds);
  const [least, most] = [0.1, 0.9].map(share => quantileBy(plateau, 'lagging', share, sign));
  const starved =
    plateau.length >= FEWEST_SAMPLES &&
    plateau.filter(({held}) => held).length > HELD_SHARE * plateau.length &&
    least > PLATEAU.error &&
    most > PLATEAU.errorRatio * least;
  const gripped = couldBeGrip(vehicle, level) || plateau.filter(({spinning}) => spinning).length > plateau.length / 4;
  const isRamp = starved && !gripped && couldBeRamp(plateau, vehicle);
  if (starved && !gripped && !isRamp) {
    const scatter = rms(currents.map(current => current - level));
    return {label: 'identified', value: level, stddev: Math.hypot(scatter / 2, entry.bias! * level), unit: entry.unit};
  }
  const why = isRamp
    ? 'The motor current stops rising, but the cause may be a ramp on the speed command, and not the current limit. Raise "Ramp eRPMs per second" in VESC Tool, and max_acceleration in the driver.'
    : starved
      ? 'The motor current stops rising, but the cause may be tyre slip, and not the current limit.'
      : 'The motor current never stays at this limit in the logs.';
  return provisional(entry, Math.max(level, vehicle[name]), {why, at_least: PLATEAU.share * level});
}

/** Torque = stall · (V / nominal V - ω / free ω) is a line in ω/V and torque/V. */
function torqueCurve(samples: readonly Sample[], vehicle: Vehicle, perAmp: Estimate): Record<string, Estimate> {
  const plateau = new Set(nearPeak(samples, 1));
  const top = quantileBy(samples, 'omega', 0.99);
  const falling = samples.filter(
    sample =>
      sample.held &&
      !plateau.has(sample) &&
      !sample.spinning &&
      sample.omega > top / 2 &&
      sample.lagging > (1 - CURVE.shortOfSetPoint) * sample.setPoint,
  );
  if (falling.length < FEWEST_SAMPLES || perAmp.label === 'provisional') return {};
  const line = relateEach(falling, ({omega, current, volts}) =>
    [omega, current * perAmp.value].map(value => (value * vehicle.pack_nominal_v) / volts),
  );
  const {meanX: x, meanY: y, spreadX, slope, correlation} = line;
  const free = x - y / slope;
  const freeSpeed = (free * vehicle.wheel_radius * mean(falling.map(({volts}) => volts))) / vehicle.pack_nominal_v;
  const setPoint = quantileBy(falling, 'setPoint', 0.1);
  // A speed loop that is merely settling draws a line too, but one that ends at its set-point.
  if (!(
    correlation < CURVE.correlation &&
    freeSpeed < CURVE.shortOfSetPoint * setPoint &&
    spreadX > (CURVE.speedRange / 3) * x
  ))
    return {};
  // A set-point that the driver has capped draws a line too, as steep as the speed loop.
  const steepness = -slope / (perAmp.value * vehicle.wheel_radius);
  if (!(steepness < CURVE.ofLoopGain * loopGain(samples, vehicle, top))) {
    const why = `The car stays at ${significant(top * vehicle.wheel_radius, 2)} m/s when the command is higher. The cause may be a speed limit in the driver, and not the motor. Raise speed_max in vesc.yaml.`;
    const reached = (top * vehicle.pack_nominal_v) / Math.max(...falling.map(({volts}) => volts));
    return {
      omega_free: provisional(parameter('omega_free'), Math.max(reached, vehicle.omega_free), {why, at_least: reached}),
      torque_stall: provisional(parameter('torque_stall'), vehicle.torque_stall, {why}),
    };
  }
  const slopeError = Math.sqrt((1 - correlation ** 2) / FEWEST_SAMPLES);
  const found = {
    torque_stall: [-slope * free, slopeError, (perAmp.stddev ?? 0) / perAmp.value],
    omega_free: [free, slopeError * (1 - x / free)],
  };
  return mapRecord(found, ([value, ...errors], name): Estimate | undefined => {
    const {bounds, unit, bias = 0} = parameter(name);
    const stddev = value * Math.hypot(bias, ...errors);
    return value === clamp(value, ...bounds) ? {label: 'identified', value, stddev, unit} : undefined;
  });
}

export function motorLimits(
  moments: readonly Moment[],
  vehicle: Vehicle,
  values: Values,
  perAmp: Estimate,
): Record<string, Estimate> {
  const samples = samplesOf(moments, vehicle, values);
  if (samples.length < FEWEST_SAMPLES) return {};
  const limits = torqueCurve(samples, vehicle, perAmp);
  for (const name of ['current_max', 'regen_current_max'] as const) {
    const limit = currentLimit(name, samples, vehicle);
    if (limit) limits[name] = limit;
  }
  return limits;
}
