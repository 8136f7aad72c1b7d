// The car's repairs of a pose and a gyro, with a robot's witnesses: it may be slow, and it turns on the spot.
import {MOVING} from '../../domain/recording.js';
import type {Span} from '../../domain/series.js';
import {DEGREE} from '../../signal/planar.js';
import {quantileOf, relate, roughQuantiles, tabulate} from '../../signal/rough-statistics.js';
import {poseMotion, trackOnGrid} from '../cells.js';
import type {Diagnosis} from '../diagnosis.js';
import {motionOf} from '../motion.js';
import {dropStuck, type Freeze, freezes, isMovingDuring, misses, reportGaps} from '../repair/dropouts.js';
import {turningAxis, verticalOf, yawRateFrom} from '../repair/gyro.js';
import {reportAxes} from '../repair/imu-report.js';
import {whileParked} from '../repair/parked.js';
import {conventionalPose} from '../repair/pose-conventions.js';
import {withJumps} from '../repair/pose-jumps.js';
import {withoutSpikes} from '../repair/spikes.js';
import type {Signals, Track} from '../signals.js';
import type {Logged} from './logged.js';
import {type Movement, sideOnGrid} from './sides.js';

/** rad/s. No wheeled robot turns faster, so a larger number is in degrees. */
const FASTEST_TURN = 12;
/** rad/s: a change that no live gyro misses. */
const PLAIN_TURNING = 0.3;
/** The robot counts as moving from this share of its usual top speed. */
const MOVING_SHARE = 0.2;
const MAY_BE_SWAPPED =
  ' Without a pose, swapped left and right wheels would look the same. That would invert scale_ratio.';

/** How hard the wheels work, in any unit, on a scale on which the car's threshold of motion applies. */
export function activityOf({left, right}: Logged, cells: number): Float64Array {
  const [l, r] = [left, right].map(tracks => sideOnGrid(tracks, cells));
  const faster = tabulate(cells, i => Math.max(Math.abs(l[i]), Math.abs(r[i])));
  const [top] = roughQuantiles(faster, 0.98);
  return faster.map(speed => (top > 0 ? (speed * MOVING) / (MOVING_SHARE * top) : speed));
}

function yawInRadians(pose: Track, diagnosis: Diagnosis): Track {
  const {time, columns, source} = pose;
  const [x, y, yaw] = columns;
  const brisk = quantileOf(time.length - 1, 0.9, i => Math.abs(yaw[i + 1] - yaw[i]) / (time[i + 1] - time[i]));
  if (!(brisk > FASTEST_TURN) || yaw.every(angle => Math.abs(angle) <= 2 * Math.PI)) return pose;
  diagnosis.warn('units', `The yaw in ${source} is in degrees. It was converted.`);
  return {...pose, columns: [x, y, yaw.map(angle => angle * DEGREE)]};
}

export function repairPose({pose, duration}: Logged, activity: Float64Array, diagnosis: Diagnosis): Signals['pose'] {
  if (!pose) return undefined;
  reportGaps(pose, duration, activity, diagnosis);
  const abruptParts = pose.columns.flatMap(column => freezes(pose, [column])).filter(({abrupt}) => abrupt);
  const stuck = [...freezes(pose), ...abruptParts].filter(freeze => isMovingDuring(activity, freeze));
  const live = dropStuck(pose, 'pose', stuck, diagnosis);
  return live && withJumps(conventionalPose(yawInRadians(live, diagnosis), activity, diagnosis), activity, diagnosis);
}

const axesOnGrid = (gyro: Track, cells: number): Float64Array[] =>
  gyro.columns.map((_, column) => trackOnGrid(gyro, cells, column));

/** Before the gyro is understood, its liveliest axis stands in for a pose, with either sign. */
export function roughMovement({gyro, pose}: Logged, cells: number): Movement {
  const {forward, yawRate} = poseMotion(pose, cells);
  if (pose || !gyro) return {forward, yawRate};
  const liveliest = axesOnGrid(gyro, cells).reduce((a, b) => (relate(b, b).rmsX > relate(a, a).rmsX ? b : a));
  const inDegrees = roughQuantiles(liveliest.map(Math.abs), 0.98)[0] > FASTEST_TURN;
  return {forward, yawRate: inDegrees ? liveliest.map(rate => rate * DEGREE) : liveliest};
}

/** `rims` are in m/s, and `byWheels` is the yaw rate that they give. */
export function repairGyro(
  {gyro, pose, duration, left, right}: Logged,
  {byWheels, activity, cuts}: {byWheels: Float64Array; activity: Float64Array; cuts: readonly Span[]},
  diagnosis: Diagnosis,
): {yawRate?: Track; zeroed: boolean} {
  if (!gyro) return {zeroed: false};
  const tracks = [...left, ...right].map(track => ({...track, columns: [track.columns[0].map(Math.abs)]}));
  const motion = motionOf({duration, pose, mounts: {}, wheels: {kind: 'speed', tracks}}, cuts);
  const witness = {yawRate: pose ? motion.poseYawRate : byWheels, isMeasured: pose !== undefined};
  reportGaps(gyro, duration, activity, diagnosis);
  const isStuck = (freeze: Freeze): boolean =>
    (freeze.abrupt && isMovingDuring(activity, freeze)) || misses(freeze, witness.yawRate, PLAIN_TURNING);
  const live = dropStuck(gyro, 'gyro', freezes(gyro).filter(isStuck), diagnosis);
  if (!live) return {zeroed: false};

  const turning = turningAxis(axesOnGrid(live, motion.cells), witness);
  const axis = live.columns.length === 3 ? verticalOf(undefined, turning) : (turning ?? [1]);
  reportAxes({gyro: live}, {up: axis, gyroAxis: axis}, undefined, diagnosis, pose ? '' : MAY_BE_SWAPPED);
  const yawRate = yawRateFrom(live, axis, {motion, witness}, diagnosis);
  const zeroed = whileParked(live.time, live.columns[0], motion.parked) !== undefined;
  return {yawRate: yawRate && withoutSpikes(yawRate, diagnosis), zeroed};
}
