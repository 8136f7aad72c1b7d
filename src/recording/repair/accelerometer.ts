// Finds the car's forward and left in an accelerometer's frame, by matching it to the acceleration that speed and
// turning imply.
import type {Unit} from '../../logs/csv/units.js';
import {nearestUnit, relate, tabulate} from '../../signal/rough-statistics.js';
import {ACCEL_UNITS, type Vertical} from './gravity.js';
import {along, cross, dot, nearestAxis, normalised, plus, SNAP, times, type Vector} from './vectors.js';

/** m/s², as a root mean square over the log. */
const SOME_ACCELERATION = 0.12;
const AGREES = 0.6;
/** Correlations that show an axis to be the right way round, or the wrong way. */
const CONFIRMS = 0.3;
const CONTRADICTS = -0.5;
/** m/s². Beyond this the car slides and leans, and the implied acceleration is a poorer guide. */
const GENTLE = 4;

/** Directions in the sensor's frame. One that the log does not determine is absent. */
export interface HorizontalAxes {
  forward?: Vector;
  left?: Vector;
  unit: Unit;
}

/** On the grid: forward and leftward acceleration. */
export type Implied = [Float64Array, Float64Array];

function levelBasis(up: Vector): [Vector, Vector] {
  const reference = nearestAxis(up)[0] === 0 ? [1, 0, 0] : [0, 1, 0];
  const first = normalised(plus(reference, times(up, -dot(reference, up))));
  return [first, cross(up, first)];
}

/** The turn from the first axis to the car's forward that matches best, and how well: 1 is perfect. */
function bestTurn(
  u: Float64Array,
  w: Float64Array,
  [ax, ay]: Implied,
): {angle: number; match: number; gain: number; size: number} {
  let [cos, sin, measured, implied, total] = [0, 0, 0, 0, 0];
  for (let i = 0; i < u.length; i++) {
    if (Number.isNaN(u[i] + w[i] + ax[i] + ay[i])) continue;
    const weight = 1 / (1 + (ay[i] / GENTLE) ** 2);
    cos += weight * (u[i] * ax[i] + w[i] * ay[i]);
    sin += weight * (w[i] * ax[i] - u[i] * ay[i]);
    measured += weight * (u[i] ** 2 + w[i] ** 2);
    implied += weight * (ax[i] ** 2 + ay[i] ** 2);
    total += weight;
  }
  const shared = Math.hypot(cos, sin);
  return {
    angle: Math.atan2(sin, cos),
    match: shared / Math.sqrt(measured * implied),
    gain: shared / implied,
    size: Math.sqrt(implied / total),
  };
}

function turned(first: Vector, second: Vector, angle: number): [Vector, Vector] {
  const quarter = (Math.round(angle / (Math.PI / 2)) * Math.PI) / 2;
  const [cos, sin] =
    Math.abs(angle - quarter) < SNAP
      ? [Math.round(Math.cos(quarter)), Math.round(Math.sin(quarter))]
      : [Math.cos(angle), Math.sin(angle)];
  return [plus(times(first, cos), times(second, sin)), plus(times(first, -sin), times(second, cos))];
}

/** How well the axis with less to show follows its acceleration. */
function weakerAxis(
  axes: Float64Array[],
  directions: Vector[],
  implied: Implied,
): {index: number; correlation: number} {
  const relations = directions.map((direction, k) => relate(implied[k], along(axes, direction)));
  const index = Number(relations[1].rmsX < relations[0].rmsX);
  return {index, correlation: relations[index].spreadX > 2 * SOME_ACCELERATION ? relations[index].correlation : 0};
}

/**
 * `axes` are on the grid, less their parked level, and `names` names them. Where gravity or a gyro has shown which way is
 * up, one horizontal axis gives the other. Otherwise each must speak for itself, unless both lie as they are named.
 */
export function horizontalAxes(
  axes: Float64Array[],
  names: string,
  vertical: Vertical,
  implied: Implied,
): HorizontalAxes | undefined {
  if (axes.length === 1) return singleAxis(axes[0], names, implied);
  const isSolid = axes.length === 3;
  const [first, second] = levelBasis(isSolid ? vertical.up : [0, 0, 1]);
  const [proper, mirrored] = [second, times(second, -1)].map(other => {
    const turn = bestTurn(along(axes, first), along(axes, other), implied);
    const directions = turned(first, other, turn.angle);
    return {...turn, directions, weaker: weakerAxis(axes, directions, implied)};
  });
  const isMirrored =
    mirrored.match > proper.match && mirrored.weaker.correlation > -CONTRADICTS && proper.weaker.correlation < CONFIRMS;
  const {match, gain, size, directions, weaker} = isMirrored ? mirrored : proper;
  if (!(size > SOME_ACCELERATION && match > AGREES)) return undefined;
  const isHanded = isSolid && vertical.isKnown;
  const isAsNamed = directions[0][0] === 1;
  const isKnown = (index: number): boolean =>
    isHanded || isAsNamed || index !== weaker.index || weaker.correlation > CONFIRMS;
  return {
    forward: isKnown(0) ? directions[0] : undefined,
    left: isKnown(1) ? directions[1] : undefined,
    unit: vertical.gravity?.unit ?? nearestUnit(ACCEL_UNITS, 1 / gain),
  };
}

/** A lone column, which is checked against the acceleration that it is named for. */
function singleAxis(axis: Float64Array, name: string, implied: Implied): HorizontalAxes | undefined {
  const {agreement, gain, rmsX} = relate(implied[Number(name === 'y')], axis);
  if (!(rmsX > SOME_ACCELERATION && Math.abs(agreement) > AGREES)) return undefined;
  return {[name === 'y' ? 'left' : 'forward']: [Math.sign(gain)], unit: nearestUnit(ACCEL_UNITS, 1 / gain)};
}

export function impliedAcceleration(speed: Float64Array, change: Float64Array, yawRate: Float64Array): Implied {
  return [change, tabulate(speed.length, i => speed[i] * yawRate[i])];
}
