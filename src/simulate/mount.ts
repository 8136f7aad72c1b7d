import type {Series} from '../domain/series.js';

/** Where a sensor sits, from the point whose motion is known, and how far it is turned to the left. */
export interface Offset {
  x: number;
  y: number;
  yaw: number;
}

/** A rigid body on a plane. `yaw` is unwrapped. */
export interface PlanarPath {
  time: Float64Array;
  x: Float64Array;
  y: Float64Array;
  yaw: Float64Array;
}

/** Specific forces in the body's axes. */
export interface PlanarForces {
  time: Float64Array;
  ax: Float64Array;
  ay: Float64Array;
  yawRate: Float64Array;
}

export function poseAt({time, x, y, yaw}: PlanarPath, offset: Offset): Record<'x' | 'y' | 'yaw', Series> {
  return {
    x: {time, value: x.map((at, i) => at + offset.x * Math.cos(yaw[i]) - offset.y * Math.sin(yaw[i]))},
    y: {time, value: y.map((at, i) => at + offset.x * Math.sin(yaw[i]) + offset.y * Math.cos(yaw[i]))},
    yaw: {time, value: yaw.map(heading => heading + offset.yaw)},
  };
}

/** What an accelerometer there feels, in its own axes. */
export function forcesAt({time, ax, ay, yawRate}: PlanarForces, offset: Offset): Record<'ax' | 'ay', Series> {
  const yawAcceleration = yawRate.map((_, i) => {
    const [before, after] = [Math.max(i - 1, 0), Math.min(i + 1, time.length - 1)];
    return (yawRate[after] - yawRate[before]) / (time[after] - time[before]);
  });
  const forward = ax.map((at, i) => at - yawAcceleration[i] * offset.y - yawRate[i] ** 2 * offset.x);
  const left = ay.map((at, i) => at + yawAcceleration[i] * offset.x - yawRate[i] ** 2 * offset.y);
  const [cos, sin] = [Math.cos(offset.yaw), Math.sin(offset.yaw)];
  return {
    ax: {time, value: forward.map((at, i) => at * cos + left[i] * sin)},
    ay: {time, value: left.map((at, i) => at * cos - forward[i] * sin)},
  };
}
