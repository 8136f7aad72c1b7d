import {type Unit, unitsNamed} from '../../logs/csv/units.js';
import {knownMean, nearestUnit} from '../../signal/rough-statistics.js';
import {NOMINAL} from '../signals.js';
import {normalised, type Vector} from './vectors.js';

export const ACCEL_UNITS = unitsNamed('m/s²', 'g', 'mg');

/** How far a cheap accelerometer's reading of gravity may be off. */
const SCALE_ERROR = 0.15;

export interface Gravity {
  unit: Unit;
  /** In the sensor's axes. */
  up: Vector;
  /** Seen on a parked car, and so the true vertical. */
  isLevel: boolean;
}

function unitOf(reading: Vector, expected: number): Unit | undefined {
  const factor = expected / Math.hypot(...reading);
  const unit = nearestUnit(ACCEL_UNITS, factor);
  return Math.abs(factor / unit.factor - 1) < SCALE_ERROR ? unit : undefined;
}

/**
 * Undefined for a sensor that does not report gravity. A car that is never parked shows it only beside its mean
 * acceleration, which `expected` holds as forward and sideways on the grid.
 */
export function findGravity(
  parked: Vector | undefined,
  axes: Float64Array[],
  expected: Float64Array[],
): Gravity | undefined {
  if (parked) {
    const unit = unitOf(parked, NOMINAL.gravity);
    return unit && {unit, up: normalised(parked), isLevel: true};
  }
  const reading = axes.map(knownMean);
  const horizontal = Math.hypot(...expected.map(values => knownMean(values) || 0));
  const isHorizontalAlone =
    Math.abs(Math.hypot(...reading) / horizontal - 1) < SCALE_ERROR && reading[2] ** 2 < 0.1 * horizontal ** 2;
  const unit = isHorizontalAlone ? undefined : unitOf(reading, Math.hypot(NOMINAL.gravity, horizontal));
  return unit && {unit, up: normalised(reading), isLevel: false};
}

/** Which way is up, in the sensor's frame. */
export interface Vertical {
  gravity?: Gravity;
  up: Vector;
  /** Gravity or the turning has shown `up`. Otherwise it is only the sensor's z. */
  isKnown: boolean;
  /** Whose rate is the yaw rate. It is not `up` for a gyro whose sign disagrees with the accelerometer's. */
  gyroAxis: Vector;
}
