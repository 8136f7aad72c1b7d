// Rigid motions of the plane.

/** Where a frame lies in another: metres, and radians anticlockwise. */
export interface Placement {
  x: number;
  y: number;
  yaw: number;
}

export const NOWHERE: Placement = {x: 0, y: 0, yaw: 0};

export const DEGREE = Math.PI / 180;

export function compose(outer: Placement, inner: Placement): Placement {
  const cos = Math.cos(outer.yaw);
  const sin = Math.sin(outer.yaw);
  return {
    x: outer.x + cos * inner.x - sin * inner.y,
    y: outer.y + sin * inner.x + cos * inner.y,
    yaw: outer.yaw + inner.yaw,
  };
}

export function inverse({x, y, yaw}: Placement): Placement {
  return compose({x: 0, y: 0, yaw: -yaw}, {x: -x, y: -y, yaw: 0});
}

/** `to`, as seen from `from`. */
export function between(from: Placement, to: Placement): Placement {
  return compose(inverse(from), to);
}

export function wrapAngle(angle: number): number {
  return angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
}

export function unwrapped(angles: Float64Array): Float64Array {
  const result = angles.slice();
  for (let i = 1; i < angles.length; i++) result[i] = result[i - 1] + wrapAngle(angles[i] - angles[i - 1]);
  return result;
}
