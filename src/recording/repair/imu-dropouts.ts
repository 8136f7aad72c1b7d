import {middleOf} from '../../signal/spans.js';
import type {Diagnosis} from '../diagnosis.js';
import type {CoarseMotion} from '../motion.js';
import type {Accelerometer, Signals, Track} from '../signals.js';
import {impliedAcceleration} from './accelerometer.js';
import {
  changeDuring,
  dropStuck,
  type Freeze,
  freezes,
  isMovingDuring,
  isNoisyAt,
  misses,
  reportGaps,
} from './dropouts.js';
import {nearestAxis, type Vector} from './vectors.js';

/** rad/s, m/s² and m/s: changes that no live sensor misses. */
const PLAIN = {turning: 0.4, acceleration: 1.5, speedChange: 1};

/** What shows before the axes are known: noise that stops on any axis, or all axes missing a motion. */
export function withoutStuckImu(
  {gyro, accel, duration}: Signals,
  {speed, acceleration}: CoarseMotion,
  turning: Float64Array,
  diagnosis: Diagnosis,
): Pick<Signals, 'gyro' | 'accel'> {
  const [forward, sideways] = impliedAcceleration(speed, acceleration, turning);
  // A device that is switched off shows neither noise nor gravity, however gently the car is driven.
  const isOff = [gyro, accel].every(
    track => track?.columns.length === 3 && track.columns.every(column => column.every(value => value === 0)),
  );
  const stuckIn = (track: Track, isMissed: (freeze: Freeze) => boolean): Freeze[] => {
    reportGaps(track, duration, speed, diagnosis);
    const byAxis = track.columns.flatMap(column => freezes(track, [column]));
    if (byAxis.length === 0) return [];
    return [
      ...byAxis.filter(freeze => freeze.abrupt && isMovingDuring(speed, freeze)),
      ...freezes(track).filter(freeze => isMissed(freeze) || (isOff && isMovingDuring(speed, freeze))),
    ];
  };
  const missesForward = (freeze: Freeze): boolean =>
    misses(freeze, forward, PLAIN.acceleration) ||
    (freeze.value === 0 && changeDuring(speed, freeze) > PLAIN.speedChange);
  const missesForce = (freeze: Freeze): boolean =>
    (accel?.axes !== 'y' && missesForward(freeze)) ||
    (accel?.axes !== 'x' && misses(freeze, sideways, PLAIN.acceleration));
  const forces = accel ? stuckIn(accel, missesForce) : [];
  // On a straight, only the accelerometer shows that the whole device has died.
  const diedTogether = ({from, to}: Freeze): boolean => forces.some(other => other.from === from && other.to === to);
  const rates = gyro ? stuckIn(gyro, freeze => misses(freeze, turning, PLAIN.turning) || diedTogether(freeze)) : [];
  return {
    gyro: gyro && dropStuck(gyro, 'gyro', rates, diagnosis),
    accel: accel && dropStuck(accel, 'accelerometer', forces, diagnosis),
  };
}

/** A planar simulator leaves the other axes constant, so only the one that measures yaw must be alive. */
export function withLiveYawAxis(
  gyro: Track,
  axis: Vector,
  turning: Float64Array,
  diagnosis: Diagnosis,
): Track | undefined {
  const column = gyro.columns[nearestAxis(axis).findIndex(Boolean)];
  const stuck = freezes(gyro, [column]).filter(freeze => misses(freeze, turning, PLAIN.turning));
  return dropStuck(gyro, 'gyro', stuck, diagnosis);
}

/** One horizontal axis cannot be silent while the other shakes. */
export function withLiveLevelAxes(
  accel: Accelerometer,
  up: Vector,
  {speed}: CoarseMotion,
  diagnosis: Diagnosis,
): Accelerometer | undefined {
  const vertical = accel.columns.length === 3 ? nearestAxis(up).findIndex(Boolean) : -1;
  const level = accel.columns.filter((_, c) => c !== vertical);
  const isStuck = (freeze: Freeze): boolean =>
    isMovingDuring(speed, freeze) && level.some(other => isNoisyAt(accel.time, other, middleOf(freeze)));
  const stuck = level.flatMap(column => freezes(accel, [column])).filter(isStuck);
  return dropStuck(accel, 'accelerometer', stuck, diagnosis);
}
