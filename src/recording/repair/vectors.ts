import {DEGREE} from '../../signal/planar.js';
import type {Track} from '../signals.js';

export type Vector = readonly number[];

/** A mounting this near a right angle is taken as one, so that all logs of a car agree. The fit takes the rest. */
export const SNAP = 15 * DEGREE;

export function dot(a: Vector, b: Vector): number {
  return a.reduce((sum, value, i) => sum + value * b[i], 0);
}

export function times(a: Vector, factor: number): Vector {
  return a.map(value => value * factor);
}

export function plus(a: Vector, b: Vector): Vector {
  return a.map((value, i) => value + b[i]);
}

export function normalised(a: Vector): Vector {
  return times(a, 1 / Math.hypot(...a));
}

export function cross([ax, ay, az]: Vector, [bx, by, bz]: Vector): Vector {
  return [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];
}

export function nearestAxis(a: Vector): Vector {
  const largest = a.findIndex(value => Math.abs(value) === Math.max(...a.map(Math.abs)));
  return a.map((value, i) => (i === largest ? Math.sign(value) : 0));
}

export function snapped(a: Vector): Vector {
  const axis = nearestAxis(a);
  return dot(axis, normalised(a)) > Math.cos(SNAP) ? axis : normalised(a);
}

/** Such as "-y", or the components of a direction that lies along no axis. */
export function axisText(a: Vector, names = 'xyz'): string {
  const direction = snapped(a);
  const axis = direction.findIndex(value => Math.abs(value) === 1);
  if (axis < 0) return `(${direction.map(value => value.toFixed(2)).join(', ')})`;
  return (direction[axis] > 0 ? '+' : '-') + names[axis];
}

/** Each row's component along a direction, less a bias. */
export function along(columns: Track['columns'], direction: Vector, bias = 0): Float64Array {
  const result = new Float64Array(columns[0].length).fill(-bias);
  for (let c = 0; c < columns.length; c++) {
    const column = columns[c];
    const weight = direction[c];
    if (weight !== 0) for (let i = 0; i < column.length; i++) result[i] += weight * column[i];
  }
  return result;
}
