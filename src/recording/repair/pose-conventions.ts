// Brings a pose to metres, and to a yaw in radians that turns anticlockwise and points where the car goes.
import {MOVING} from '../../domain/recording.js';
import {type Unit, unitsNamed} from '../../logs/csv/units.js';
import {DEGREE, unwrapped, wrapAngle} from '../../signal/planar.js';
import {nearestUnit, roughMedian, roughQuantiles, tabulate, typicalInterval} from '../../signal/rough-statistics.js';
import {hasAny} from '../../signal/series.js';
import {sumOf} from '../../signal/statistics.js';
import {cellAt} from '../cells.js';
import type {Diagnosis} from '../diagnosis.js';
import {type Pose, type Track, withYawTurned} from '../signals.js';

const CHORD_SECONDS = 0.25;
const FEWEST_CHORDS = 8;
/** m/s. No car of this kind goes faster. */
const FASTEST = 40;
const USUAL_SPEED = 2.5;
const LENGTH_UNITS = unitsNamed('m', 'cm', 'mm');
const YAW_READINGS = [
  {factor: 1, fault: ''},
  {factor: -1, fault: 'turns clockwise'},
  {factor: DEGREE, fault: 'is in degrees'},
  {factor: -DEGREE, fault: 'is in degrees and turns clockwise'},
];
/** Sideslip and a sensor ahead of the axle turn the direction of travel from the heading by less than this. */
const LARGEST_SLIP = 35 * DEGREE;
/** Heading and travel that agree this well need no other reading. */
const CONSISTENT = 0.8;

export interface Chord {
  row: number;
  speed: number;
  course: number;
}

export function chordsOf({time, columns: [x, y], blind}: Pose): Chord[] {
  const half = Math.max(Math.round(CHORD_SECONDS / 2 / typicalInterval(time)), 1);
  const chords: Chord[] = [];
  for (let row = half; row + half < time.length; row += 2 * half) {
    if (blind && hasAny(blind.time, time[row - half], time[row + half])) continue;
    const [dx, dy] = [x[row + half] - x[row - half], y[row + half] - y[row - half]];
    chords.push({row, speed: Math.hypot(dx, dy) / (time[row + half] - time[row - half]), course: Math.atan2(dy, dx)});
  }
  return chords;
}

function lengthUnit(pose: Track, chords: Chord[], wheelSpeed: Float64Array): Unit {
  const speeds = chords.map(({speed}) => speed);
  const [top] = roughQuantiles(speeds, 0.8);
  if (!(top > FASTEST)) return LENGTH_UNITS[0];
  const fast = chords.filter(({speed}) => speed > top / 2);
  const rolling = roughMedian(fast.map(({row}) => Math.abs(wheelSpeed[cellAt(pose.time[row])])));
  const speed = rolling > 0 && rolling < FASTEST ? rolling : USUAL_SPEED;
  return nearestUnit(LENGTH_UNITS.slice(1), speed / roughMedian(fast.map(chord => chord.speed)));
}

/** The angle from heading to travel, up to a half turn, and how constant it is from 0 to 1. */
export function travelAngle(chords: Chord[], yaw: Float64Array, factor: number): {angle: number; constancy: number} {
  const doubled = chords.map(({row, course}) => 2 * (course - factor * yaw[row]));
  const [cos, sin] = [Math.cos, Math.sin].map(part => sumOf(doubled, part));
  return {angle: Math.atan2(sin, cos) / 2, constancy: Math.hypot(cos, sin) / chords.length};
}

export function turnedRound(pose: Pose, diagnosis: Diagnosis): Pose {
  diagnosis.warn('pose-orientation', `The heading in ${pose.source} points backwards. It was turned by 180°.`);
  return withYawTurned(pose, Math.PI);
}

/** The yaw comes back unwrapped. Whether it points forwards or backwards is left to the check of signs. */
export function conventionalPose(pose: Pose, wheelSpeed: Float64Array, diagnosis: Diagnosis): Pose {
  const all = chordsOf(pose);
  const length = lengthUnit(pose, all, wheelSpeed);
  if (length.factor !== 1) {
    const message = `The position in ${pose.source} moves too fast to be in metres. It was read as ${length.name}.`;
    diagnosis.warn('units', message);
  }
  const [x, y, yaw] = pose.columns;
  const chords = all.filter(({speed}) => speed * length.factor > MOVING);
  const readings = YAW_READINGS.map(reading => ({...reading, ...travelAngle(chords, yaw, reading.factor)}));
  const best = readings.reduce((a, b) => (b.constancy > a.constancy ? b : a));
  const isClear = chords.length >= FEWEST_CHORDS && best.constancy > CONSISTENT;
  const isMisread =
    isClear && readings[0].constancy < CONSISTENT && 1 - best.constancy < (1 - readings[0].constancy) / 3;
  const {factor, fault, angle, constancy} = isMisread ? best : readings[0];
  if (fault) {
    diagnosis.warn(factor > 0 ? 'units' : 'pose-orientation', `The yaw in ${pose.source} ${fault}. It was converted.`);
  }
  const isTurned = isClear && constancy > CONSISTENT && Math.abs(angle) > LARGEST_SLIP;
  const rightAngle = (Math.sign(angle) * Math.PI) / 2;
  const turn = !isTurned ? 0 : Math.abs(wrapAngle(angle - rightAngle)) < LARGEST_SLIP / 2 ? rightAngle : angle;
  if (isTurned) {
    const message = `The heading in ${pose.source} differs from the direction of travel by ${Math.abs(turn / DEGREE).toFixed(0)}°. It was corrected.`;
    diagnosis.warn('pose-orientation', message);
  }
  diagnosis.learn('pose', {unit: `${length.name}, ${Math.abs(factor) === 1 ? 'rad' : 'deg'}`});
  const inMetres = (values: Float64Array): Float64Array =>
    length.factor === 1 ? values : values.map(value => value * length.factor);
  return {...pose, columns: [inMetres(x), inMetres(y), unwrapped(tabulate(yaw.length, i => factor * yaw[i] + turn))]};
}
