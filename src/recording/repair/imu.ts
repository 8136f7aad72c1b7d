import {MOVING} from '../../domain/recording.js';
import type {Span} from '../../domain/series.js';
import {merged} from '../../signal/spans.js';
import {blanked, CELL, either, trackOnGrid} from '../cells.js';
import type {Diagnosis} from '../diagnosis.js';
import type {CoarseMotion} from '../motion.js';
import {type Signals, type Track, without} from '../signals.js';
import {inStepWith} from '../sources/witnesses.js';
import {type HorizontalAxes, horizontalAxes, type Implied, impliedAcceleration} from './accelerometer.js';
import {accelerationDepartures} from './departures.js';
import {findGravity, type Gravity, type Vertical} from './gravity.js';
import {liveliestRate, smoothAxes, turningAxis, verticalOf, yawRateFrom, type YawWitness} from './gyro.js';
import {withoutImpacts} from './impacts.js';
import {withLiveLevelAxes, withLiveYawAxis, withoutStuckImu} from './imu-dropouts.js';
import {reportAxes} from './imu-report.js';
import {noiseCorrelationTime, whileParked} from './parked.js';
import {along, dot, plus, times, type Vector} from './vectors.js';

/** In the car's axes and SI units, each with one column. */
export interface Inertial {
  yawRate?: Track;
  ax?: Track;
  ay?: Track;
  imuSmoothing?: number;
}

/** Radians. A car park's slopes differ by less. */
const SAME_TILT = 0.06;

function restingOf({time, columns}: Track, parked: readonly Span[]): Vector | undefined {
  const levels = columns.map(column => whileParked(time, column, parked)?.level);
  return levels.every(level => level !== undefined) ? levels : undefined;
}

/** The parked stretches in which the IMU reads as it does in the last one before the car first moves. */
function likeTheStart(accel: Track | undefined, motion: CoarseMotion): CoarseMotion {
  if (!accel) return motion;
  const readings = motion.parked.flatMap(span => {
    const level = restingOf(accel, [span]);
    return level ? [{span, level}] : [];
  });
  const departure = CELL * motion.speed.findIndex(speed => Math.abs(speed) > MOVING);
  const start = readings.findLast(({span}) => span.from < departure) ?? readings[0];
  const isAlike = (level: Vector): boolean =>
    Math.hypot(...plus(level, times(start.level, -1))) <= SAME_TILT * Math.hypot(...start.level);
  return start ? {...motion, parked: readings.filter(({level}) => isAlike(level)).map(({span}) => span)} : motion;
}

function findVertical(gyro: Track | undefined, gravity: Gravity | undefined, witness: YawWitness): Vertical {
  const turning = gyro && turningAxis(smoothAxes(gyro, witness.yawRate.length), witness);
  const isSolid = gyro?.columns.length === 3;
  const up = verticalOf(gravity, isSolid ? turning : undefined);
  const axis = isSolid ? up : [up[2] < 0 ? -1 : 1];
  // Without a pose, gravity outranks the steering, whose own sign may be wrong.
  const isReversed = turning !== undefined && dot(turning, axis) < 0 && (witness.isMeasured || !gravity);
  return {
    gravity,
    up,
    isKnown: gravity !== undefined || (isSolid && turning !== undefined),
    gyroAxis: times(axis, isReversed ? -1 : 1),
  };
}

/** A fault that sets in part way sways the axes, so they are found again without it. Only measured turning can show one. */
function soundHorizontal(
  names: string,
  axes: Float64Array[],
  vertical: Vertical,
  implied: Implied,
  isMeasured: boolean,
): {found?: HorizontalAxes; faulty: Span[]} {
  const departures = ({forward, left, unit}: HorizontalAxes): Span[] =>
    merged(
      [forward, left].flatMap((axis, k) =>
        axis ? accelerationDepartures(implied[k], along(axes, times(axis, unit.factor)), implied[1]) : [],
      ),
    );
  const first = horizontalAxes(axes, names, vertical, implied);
  const suspect = first && isMeasured ? departures(first) : [];
  if (suspect.length === 0) return {found: first, faulty: []};
  const found = horizontalAxes(axes, names, vertical, [blanked(implied[0], suspect), blanked(implied[1], suspect)]);
  return {found, faulty: found ? departures(found) : suspect};
}

/** `forces` is in m/s² and the sensor's axes. */
function levelled(forces: Track, direction: Vector, motion: CoarseMotion, diagnosis: Diagnosis): Track {
  const values = along(forces.columns, direction);
  const parked = whileParked(forces.time, values, motion.parked);
  if (parked) diagnosis.learn('accelerometer', {parked_noise: parked.noise});
  return {source: forces.source, time: forces.time, columns: [parked ? along([values], [1], parked.level) : values]};
}

/** `steered` is the yaw rate that the steering asks for, which stands in for a pose. */
export function repairImu(signals: Signals, seen: CoarseMotion, steered: Float64Array, diagnosis: Diagnosis): Inertial {
  // A direction of travel is too rough a heading to judge a gyro by.
  const isMeasured = signals.pose !== undefined && !signals.pose.positionOnly;
  const witness = {
    yawRate: isMeasured ? seen.poseYawRate : inStepWith(steered, liveliestRate(signals, seen.cells)),
    isMeasured,
  };
  const live = withoutStuckImu(signals, seen, witness.yawRate, diagnosis);
  const motion = likeTheStart(live.accel, seen);
  const [speed, change] = [either(motion.groundSpeed, motion.speed), motion.acceleration];
  const resting = live.accel && restingOf(live.accel, motion.parked);
  const gravity =
    live.accel?.columns.length === 3
      ? findGravity(resting, smoothAxes(live.accel, motion.cells), impliedAcceleration(speed, change, witness.yawRate))
      : undefined;
  const vertical = findVertical(live.gyro, gravity, witness);

  const gyro = live.gyro && withLiveYawAxis(live.gyro, vertical.gyroAxis, witness.yawRate, diagnosis);
  const rate = gyro && yawRateFrom(gyro, vertical.gyroAxis, {motion, witness, gravity}, diagnosis);

  const accel = live.accel && withLiveLevelAxes(live.accel, vertical.up, motion, diagnosis);
  const implied = impliedAcceleration(speed, change, either(trackOnGrid(rate, motion.cells), witness.yawRate));
  const moved = accel ? smoothAxes(accel, motion.cells).map((axis, c) => along([axis], [1], resting?.[c])) : [];
  const {found, faulty} = accel
    ? soundHorizontal(accel.axes, moved, vertical, implied, rate !== undefined || witness.isMeasured)
    : {faulty: []};
  const mismatch = `The accelerometer in ${accel?.source} does not match the car's speed and yaw rate`;
  diagnosis.warnAt('sensor-disagrees', mismatch, faulty);
  reportAxes({gyro: rate, accel}, vertical, found, diagnosis);

  const unit = found?.unit ?? gravity?.unit;
  const offLevel = resting?.filter((_, c) => !gravity || Math.abs(vertical.up[c]) < Math.SQRT1_2);
  diagnosis.learn('accelerometer', {
    unit: unit?.name,
    parked_bias: unit && offLevel && Math.hypot(...offLevel) * unit.factor,
  });
  const inSi = accel && unit && {...accel, columns: accel.columns.map(column => along([column], [unit.factor]))};
  const {forces, yawRate} = withoutImpacts(inSi, rate, diagnosis);
  const sound = forces && without(forces, faulty);
  const [ax, ay] = [found?.forward, found?.left].map(axis => axis && sound && levelled(sound, axis, motion, diagnosis));
  // A car that still rocks or a bias that drifts does not show in every axis.
  const smoothing = [yawRate, ax, ay].flatMap(track => (track ? noiseCorrelationTime(track, motion.parked) : []));
  return {yawRate, ax, ay, imuSmoothing: smoothing.length > 0 ? Math.min(...smoothing) : 0};
}
