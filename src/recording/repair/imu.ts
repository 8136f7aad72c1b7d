import type {Diagnosis} from '../diagnosis.js';
import {either, onGrid, rateOfChange, trackOnGrid} from '../grid.js';
import type {Motion} from '../motion.js';
import type {Signals, Track} from '../signals.js';
import {type HorizontalAxes, horizontalAxes, impliedAcceleration, singleAxis} from './accelerometer.js';
import {changeDuring, dropStuck, type Freeze, freezes, isActiveDuring, isMovingDuring, reportGaps} from './dropouts.js';
import {findGravity} from './gravity.js';
import {turningAxis, verticalOf, yawRateFrom, type YawWitness} from './gyro.js';
import {withoutImpacts} from './impacts.js';
import {whileParked} from './parked.js';
import {winsorised} from './spikes.js';
import {along, axisText, dot, times, type Vector} from './vectors.js';

/** rad/s and m/s²: changes that no live sensor misses. */
const PLAIN = {turning: 0.4, acceleration: 1.5, speedChange: 1};

/** In the car's axes and SI units, each with one column. */
export interface Inertial {
  yawRate?: Track;
  ax?: Track;
  ay?: Track;
}

function withoutStuck(
  {gyro, accel, duration}: Signals,
  motion: Motion,
  turning: Float64Array,
  diagnosis: Diagnosis,
): Pick<Signals, 'gyro' | 'accel'> {
  const [forward, sideways] = impliedAcceleration(motion.speed, rateOfChange(motion.speed), turning);
  const misses = (freeze: Freeze, witness: Float64Array, level: number): boolean =>
    changeDuring(witness, freeze) > level || (freeze.value === 0 && isActiveDuring(witness, freeze, level));
  const stuckIn = (track: Track, isMissed: (freeze: Freeze) => boolean): Freeze[] => {
    reportGaps(track, duration, motion.speed, diagnosis);
    const byAxis = track.columns.flatMap(column => freezes(track.time, [column]));
    if (byAxis.length === 0) return [];
    return [
      ...byAxis.filter(freeze => freeze.abrupt && isMovingDuring(motion.speed, freeze)),
      ...freezes(track.time, track.columns).filter(isMissed),
    ];
  };
  const missesForce = (freeze: Freeze): boolean =>
    (accel?.axes !== 'y' &&
      (misses(freeze, forward, PLAIN.acceleration) ||
        (freeze.value === 0 && changeDuring(motion.speed, freeze) > PLAIN.speedChange))) ||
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

function reportAxes(source: string, named: [string, string, string][], diagnosis: Diagnosis): void {
  if (named.every(([, found, usual]) => found === usual)) return;
  const text = named.map(([what, found]) => `${what} is its ${found}`).join(', ');
  const message = `${source} is not in the car's axes: ${text}. It was turned to match.`;
  // A board that lies flat, turned any way round, is how the stock car is built.
  const isOrdinary = named.some(([what, found]) => what === 'up' && found === '+z') && named.length === 3;
  diagnosis[isOrdinary ? 'inform' : 'warn']('imu-orientation', message);
}

function forcesFrom(
  accel: Track,
  found: HorizontalAxes,
  motion: Motion,
  diagnosis: Diagnosis,
): Pick<Inertial, 'ax' | 'ay'> {
  const [ax, ay] = [found.forward, found.left].map(direction => {
    if (!direction) return undefined;
    const values = along(accel.columns, direction);
    const parked = whileParked(accel.time, values, motion.parked);
    if (parked) diagnosis.learn('accelerometer', {parkedNoise: parked.noise});
    return {source: accel.source, time: accel.time, columns: [parked ? along([values], [1], parked.level) : values]};
  });
  return {ax, ay};
}

/** `steered` is the yaw rate that the steering asks for, which stands in for a pose. */
export function repairImu(signals: Signals, motion: Motion, steered: Float64Array, diagnosis: Diagnosis): Inertial {
  const {cells} = motion;
  const witness: YawWitness = {
    yawRate: signals.pose ? motion.poseYawRate : steered,
    isMeasured: signals.pose !== undefined,
  };
  const {gyro, accel} = withoutStuck(signals, motion, witness.yawRate, diagnosis);
  const smooth = ({time, columns}: Track): Float64Array[] =>
    columns.map(column => onGrid(time, winsorised(column), cells));
  const speed = either(motion.groundSpeed, motion.speed);
  const change = rateOfChange(motion.speed);
  const forceAxes = accel ? smooth(accel) : [];
  const levels = accel?.columns.map(column => whileParked(accel.time, column, motion.parked)?.level);
  const resting = levels?.every(level => level !== undefined) ? levels : undefined;
  const gravity =
    forceAxes.length === 3
      ? findGravity(resting, forceAxes, impliedAcceleration(speed, change, witness.yawRate))
      : undefined;

  const turning = gyro && turningAxis(smooth(gyro), witness);
  const isSolid = gyro?.columns.length === 3;
  const up = verticalOf(gravity, isSolid ? turning : undefined);
  let gyroAxis: Vector = isSolid ? up : [gravity && up[2] < 0 ? -1 : 1];
  if (turning && dot(turning, gyroAxis) < 0 && (witness.isMeasured || !gravity)) gyroAxis = times(gyroAxis, -1);
  const rate = gyro && yawRateFrom(gyro, gyroAxis, {motion, witness, gravity}, diagnosis);

  const implied = impliedAcceleration(speed, change, either(trackOnGrid(rate, cells), witness.yawRate));
  const moved = forceAxes.map((axis, c) => along([axis], [1], resting?.[c] ?? 0));
  const found =
    accel &&
    (moved.length === 1
      ? singleAxis(moved[0], accel.axes, implied)
      : horizontalAxes(moved, moved.length === 3 ? up : [0, 0, 1], implied, {
          unit: gravity?.unit,
          isHanded: moved.length === 3 && (gravity !== undefined || (isSolid && turning !== undefined)),
        }));

  const named: [string, string, string][] = [];
  const names = accel?.axes.length === 1 ? accel.axes : 'xyz';
  if (found?.forward) named.push(['forward', axisText(found.forward, names), '+x']);
  if (found?.left) named.push(['left', axisText(found.left, names), '+y']);
  if (named.length > 0)
    diagnosis.learn('accelerometer', {axes: named.map(([what, axis]) => `${what} ${axis}`).join(', ')});
  const upText = rate ? axisText(gyroAxis, isSolid ? 'xyz' : 'z') : gravity && axisText(up);
  if (upText) named.push(['up', upText, '+z']);
  if (rate) diagnosis.learn('gyro', {axes: `up ${upText}`});
  reportAxes([...new Set([accel?.source, gyro?.source])].filter(Boolean).join(', '), named, diagnosis);
  if (accel && !(found && (accel.axes.length === 1 || (found.forward && found.left)))) {
    const lost = found ? (found.forward ? 'Its left' : 'Its forward') : 'Its horizontal';
    const message = `The driving does not show which way the accelerometer in ${accel.source} points. ${lost} acceleration was not used.`;
    diagnosis.warn('imu-axes-unknown', message);
  }

  const unit = found?.unit ?? gravity?.unit;
  if (unit) diagnosis.learn('accelerometer', {unit: unit.name});
  if (unit && resting) {
    const tilt = resting.map((level, c) => (gravity && Math.abs(up[c]) > Math.SQRT1_2 ? 0 : level));
    diagnosis.learn('accelerometer', {parkedBias: Math.hypot(...tilt) * unit.factor});
  }
  const inSi = accel && unit && {...accel, columns: accel.columns.map(column => along([column], [unit.factor]))};
  const {forces, yawRate} = withoutImpacts(inSi, rate, diagnosis);
  return {yawRate, ...(forces && found && forcesFrom(forces, found, motion, diagnosis))};
}
