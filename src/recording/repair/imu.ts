import type {Diagnosis} from '../diagnosis.js';
import {either, onGrid, trackOnGrid} from '../grid.js';
import type {Motion} from '../motion.js';
import type {Signals, Track} from '../signals.js';
import {type HorizontalAxes, horizontalAxes, type Implied, impliedAcceleration, singleAxis} from './accelerometer.js';
import {findGravity, type Gravity} from './gravity.js';
import {turningAxis, verticalOf, yawRateFrom, type YawWitness} from './gyro.js';
import {withoutImpacts} from './impacts.js';
import {withLiveLevelAxes, withLiveYawAxis, withoutStuckImu} from './imu-dropouts.js';
import {whileParked} from './parked.js';
import {winsorised} from './spikes.js';
import {along, axisText, cross, dot, times, type Vector} from './vectors.js';

/** In the car's axes and SI units, each with one column. */
export interface Inertial {
  yawRate?: Track;
  ax?: Track;
  ay?: Track;
}

/** Which way is up, in the sensor's frame. */
interface Vertical {
  gravity?: Gravity;
  up: Vector;
  /** Gravity or the turning has shown `up`. Otherwise it is only the sensor's z. */
  isKnown: boolean;
  /** Whose rate is the yaw rate. It is not `up` for a gyro whose sign disagrees with the accelerometer's. */
  gyroAxis: Vector;
}

const Z_AXIS = [0, 0, 1];

function smoothAxes({time, columns}: Track, cells: number): Float64Array[] {
  return columns.map(column => onGrid(time, winsorised(column), cells));
}

function restingOf({time, columns}: Track, {parked}: Motion): Vector | undefined {
  const levels = columns.map(column => whileParked(time, column, parked)?.level);
  return levels.every(level => level !== undefined) ? levels : undefined;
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

function findHorizontal(
  names: string,
  axes: Float64Array[],
  {gravity, up, isKnown}: Vertical,
  implied: Implied,
): HorizontalAxes | undefined {
  if (axes.length === 1) return singleAxis(axes[0], names, implied);
  const isSolid = axes.length === 3;
  return horizontalAxes(axes, isSolid ? up : Z_AXIS, implied, {unit: gravity?.unit, isHanded: isSolid && isKnown});
}

function reportAxes(
  {gyro, accel}: Pick<Signals, 'gyro' | 'accel'>,
  {gravity, up, gyroAxis}: Vertical,
  found: HorizontalAxes | undefined,
  diagnosis: Diagnosis,
): void {
  const names = accel?.axes.length === 1 ? accel.axes : 'xyz';
  const [forward, left] = [found?.forward, found?.left].map(axis => axis && axisText(axis, names));
  const [turns, above] = [gyro && axisText(gyroAxis, gyroAxis.length === 1 ? 'z' : 'xyz'), gravity && axisText(up)];
  const inWords = (pairs: [string, string | undefined][], joint: string): string =>
    pairs.flatMap(([what, axis]) => (axis ? [what + joint + axis] : [])).join(', ');
  const forceAxes: [string, string | undefined][] = [
    ['forward', forward],
    ['left', left],
    ['up', above],
  ];
  diagnosis.learn('accelerometer', {axes: inWords(forceAxes, ' ') || undefined});
  diagnosis.learn('gyro', {axes: turns && `up ${turns}`});
  if (accel && !(found && (accel.axes.length === 1 || (forward && left)))) {
    const lost = found ? (forward ? 'sideways' : 'forward') : 'horizontal';
    const message = `The driving does not show which way the accelerometer in ${accel.source} points. Its ${lost} acceleration was not used.`;
    diagnosis.warn('imu-axes-unknown', message);
  }
  const isUpright = [turns, above].every(axis => axis === undefined || axis === '+z');
  if (isUpright && (forward ?? '+x') === '+x' && (left ?? '+y') === '+y') return;
  const text = inWords([...forceAxes, ['a left turn', turns === above ? undefined : turns]], ' is its ');
  const source = [...new Set([accel?.source, gyro?.source])].filter(Boolean).join(', ');
  // A board that lies flat, turned any way round, is how the stock car is built.
  const isOnlyTurned = isUpright && found?.forward && found.left && cross(found.forward, found.left)[2] > 0;
  diagnosis[isOnlyTurned ? 'inform' : 'warn'](
    'imu-orientation',
    `${source} is not in the car's axes: ${text}. It was turned to match.`,
  );
}

/** `forces` is in m/s² and the sensor's axes. */
function levelled(
  forces: Track,
  direction: Vector | undefined,
  motion: Motion,
  diagnosis: Diagnosis,
): Track | undefined {
  if (!direction) return undefined;
  const values = along(forces.columns, direction);
  const parked = whileParked(forces.time, values, motion.parked);
  if (parked) diagnosis.learn('accelerometer', {parkedNoise: parked.noise});
  return {source: forces.source, time: forces.time, columns: [parked ? along([values], [1], parked.level) : values]};
}

/** `steered` is the yaw rate that the steering asks for, which stands in for a pose. */
export function repairImu(signals: Signals, motion: Motion, steered: Float64Array, diagnosis: Diagnosis): Inertial {
  const witness = {yawRate: signals.pose ? motion.poseYawRate : steered, isMeasured: signals.pose !== undefined};
  const live = withoutStuckImu(signals, motion, witness.yawRate, diagnosis);
  const [speed, change] = [either(motion.groundSpeed, motion.speed), motion.acceleration];
  const resting = live.accel && restingOf(live.accel, motion);
  let forceAxes = live.accel ? smoothAxes(live.accel, motion.cells) : [];
  const gravity =
    forceAxes.length === 3
      ? findGravity(resting, forceAxes, impliedAcceleration(speed, change, witness.yawRate))
      : undefined;
  const vertical = findVertical(live.gyro, gravity, witness);

  const gyro = live.gyro && withLiveYawAxis(live.gyro, vertical.gyroAxis, witness.yawRate, diagnosis);
  const rate = gyro && yawRateFrom(gyro, vertical.gyroAxis, {motion, witness, gravity}, diagnosis);

  const accel = live.accel && withLiveLevelAxes(live.accel, vertical.up, motion, diagnosis);
  if (accel && accel !== live.accel) forceAxes = smoothAxes(accel, motion.cells);
  const implied = impliedAcceleration(speed, change, either(trackOnGrid(rate, motion.cells), witness.yawRate));
  const moved = forceAxes.map((axis, c) => along([axis], [1], resting?.[c] ?? 0));
  const found = accel && findHorizontal(accel.axes, moved, vertical, implied);
  reportAxes({gyro: rate, accel}, vertical, found, diagnosis);

  const unit = found?.unit ?? gravity?.unit;
  const offLevel = resting?.filter((_, c) => !gravity || Math.abs(vertical.up[c]) < Math.SQRT1_2);
  diagnosis.learn('accelerometer', {
    unit: unit?.name,
    parkedBias: unit && offLevel && Math.hypot(...offLevel) * unit.factor,
  });
  const inSi = accel && unit && {...accel, columns: accel.columns.map(column => along([column], [unit.factor]))};
  const {forces, yawRate} = withoutImpacts(inSi, rate, diagnosis);
  const [ax, ay] = [found?.forward, found?.left].map(axis => forces && levelled(forces, axis, motion, diagnosis));
  return {yawRate, ax, ay};
}
