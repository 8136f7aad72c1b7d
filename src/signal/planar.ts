// Rigid motions of the plane.

/** Where a frame lies in another: metres, and radians anticlockwise. */
export interface Placement {
  x: number;
  y: number;
  yaw: number;
}

export const NOWHERE: Placement = {x: 0, y: 0, yaw: 0};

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
