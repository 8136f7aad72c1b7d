// A pose in space as x, y and yaw on the floor. The data shows which axis is up and how the quaternion is ordered.
import {MOVING} from '../../domain/recording.js';
import {DEGREE, wrapAngle} from '../../signal/planar.js';
import {roughMedian, roughQuantiles, tabulate, typicalInterval} from '../../signal/rough-statistics.js';
import type {Diagnosis} from '../diagnosis.js';
import {chordsOf, travelAngle} from '../repair/pose-conventions.js';
import type {Pose, Track} from '../signals.js';
import {type Bag, hasNumbers} from './bag.js';
import type {RawTopic} from './collect-topics.js';
import {yawOf} from './message-kinds.js';
import {planarColumns} from './transforms.js';

/** z is up unless it ranges over this many times more than another axis, and over these metres. */
const NOT_LEVEL = {times: 4, metres: 0.5};
/** The constancy of the angle from heading to travel, up to 1, at which a heading is believed, and is in doubt. */
const CONSTANT = {clear: 0.8, doubtful: 0.6};
/** A topic's columns that hold the x, y, z and w of its quaternion. */
const AS_NAMED = [2, 3, 4, 5];
const W_FIRST = [3, 4, 5, 2];
/** The half chord, in seconds, over which the direction of travel is taken. */
const COURSE_SECONDS = 0.12;
/** Metres: the Earth's radii of curvature follow from WGS 84's equator and its eccentricity squared. */
const EARTH = {radius: 6_378_137, eccentricity: 0.00669438};

function range(values: readonly number[]): number {
  const [low, high] = roughQuantiles(values, 0.05, 0.95);
  return high - low || 0;
}

/** 0, 1 or 2 for x, y or z. */
function upAxis(position: readonly number[][]): number {
  const z = range(position[2]);
  if (z < NOT_LEVEL.metres) return 2;
  const [x, y] = position.map(range);
  if (z < NOT_LEVEL.times * Math.min(x, y)) return 2;
  // A straight run along z leaves two axes still, and y is the one that tools call up.
  return x * NOT_LEVEL.times < y ? 0 : 1;
}

/** Turned so that the axis `up` comes last, which keeps the frame right-handed. */
const upLast = <T>(axes: readonly T[], up: number): T[] => [1, 2, 3].map(k => axes[(up + k) % 3]);

function eastAndNorth([longitude, latitude]: number[][]): number[][] {
  const [lon, lat] = [longitude, latitude].map(roughMedian);
  const bulge = 1 - EARTH.eccentricity * Math.sin(lat * DEGREE) ** 2;
  const east = (DEGREE * EARTH.radius * Math.cos(lat * DEGREE)) / Math.sqrt(bulge);
  const north = (DEGREE * EARTH.radius * (1 - EARTH.eccentricity)) / bulge ** 1.5;
  return [longitude.map(value => east * (value - lon)), latitude.map(value => north * (value - lat))];
}

/** With the direction of travel for a yaw. It is held while the car stands, and stays put when the car reverses. */
function positionOnly({source, time, columns: [x, y]}: Track): Pose {
  const half = Math.max(Math.round(COURSE_SECONDS / typicalInterval(time)), 1);
  const chord = (i: number, reach: number): [number, number] | undefined => {
    const [before, after] = [Math.max(i - reach, 0), Math.min(i + reach, time.length - 1)];
    const [dx, dy] = [x[after] - x[before], y[after] - y[before]];
    return Math.hypot(dx, dy) > MOVING * (time[after] - time[before]) ? [dy, dx] : undefined;
  };
  const courses = tabulate(time.length, i => {
    // The noise of a parked car can pass for motion over the short chord, but not over a long one.
    const step = chord(i, 4 * half) && chord(i, half);
    return step ? Math.atan2(...step) : NaN;
  });
  let yaw = courses.find(Number.isFinite) ?? 0;
  const yaws = courses.map(course => (yaw += wrapAngle(2 * (course - yaw)) / 2 || 0));
  return {source, time, columns: [x, y, yaws], positionOnly: true};
}

/** Undefined where the topic holds no position. */
export function planarPose(topic: RawTopic, bag: Bag, diagnosis: Diagnosis): Pose | undefined {
  const {name, kind, columns} = topic;
  const read = bag.reader(topic, diagnosis);
  const position = kind === 'fix' ? eastAndNorth(columns) : [columns[0], columns[1], columns[kind === 'point' ? 2 : 6]];
  const up = kind === 'fix' ? 2 : upAxis(position);
  const [x, y] = upLast(position, up);
  if (up !== 2) {
    diagnosis.warn('pose-orientation', `${name} has its ${'xy'[up]} axis upwards. It was rotated so that z points up.`);
  }
  const withoutHeading = (): Pose | undefined => {
    const track = read(x, y);
    const message = `${name} has no heading, so it shows the speed and the path but not the sideslip.`;
    diagnosis.inform('signal-missing', message);
    return track && positionOnly(track);
  };
  if (kind === 'fix' || kind === 'point')
    return hasNumbers(columns[3] ?? []) ? read(x, y, columns[3]) : withoutHeading();

  const heading = (order: number[], about: number): Float64Array => {
    const [qx, qy, qz] = upLast(order.slice(0, 3), about).map(column => columns[column]);
    return tabulate(x.length, i => yawOf(qx[i] || 0, qy[i] || 0, qz[i] || 0, columns[order[3]][i]));
  };
  const stated = up === 2 ? planarColumns(topic)[2] : heading(AS_NAMED, up);
  const plane = [x, y].map(axis => new Float64Array(axis));
  const path = {source: name, time: new Float64Array(topic.received), columns: plane};
  const chords = chordsOf(path).filter(({speed, row}) => speed > MOVING && !Number.isNaN(stated[row]));
  // Either sense will do here: one that turns clockwise is put right with the other conventions.
  const isConstant = (yaw: Float64Array, level: number): boolean =>
    [1, -1].some(sense => travelAngle(chords, yaw, sense).constancy > level);
  const isFixed = (yaw: Float64Array): boolean =>
    chords.every(({row}) => !(Math.abs(yaw[row] - yaw[chords[0].row]) > 1e-6));
  if (chords.length > 0 && !isFixed(stated) && isConstant(stated, CONSTANT.doubtful)) return read(x, y, stated);

  const readings = [
    {yaw: heading(W_FIRST, up), fault: 'is in the order w, x, y, z'},
    {yaw: heading(AS_NAMED, 2), fault: 'turns about z, unlike its position'},
  ];
  const other = readings.find(({yaw}) => !isFixed(yaw) && isConstant(yaw, CONSTANT.clear));
  if (other) {
    diagnosis.warn('pose-orientation', `The quaternion in ${name} ${other.fault}. It was read that way.`);
    return read(x, y, other.yaw);
  }
  // A noise-free straight has a fixed heading too, and there it points along the travel.
  const {angle, constancy: steadiness} = travelAngle(chords, stated, 1);
  const isStraight = steadiness > 0.9999 && Math.abs(angle) < DEGREE;
  const isAbsent = !hasNumbers(stated) || (chords.length > 0 && isFixed(stated) && !isStraight);
  return isAbsent ? withoutHeading() : read(x, y, stated);
}
