import type {NominalGeometry, SkidSteerRoute} from '../../domain/skid-steer.js';
import type {WheelSpeeds} from '../../plants/skid-steer/model.js';
import {evenTimes} from '../../signal/grid.js';
import {interpolate} from '../../signal/series.js';

/** What the controller is asked for: m/s and rad/s. */
type Leg = [seconds: number, speed: number, yawRate: number];

const PARKED: Leg = [3, 0, 0];
// prettier-ignore
const LEGS: Record<SkidSteerRoute, Leg[]> = {
  mixed: [
    [4, 0.6, 0], [3, 0, 1.2], [3, 0.8, 0], [4, 0.6, -0.8], [2, 0.3, 0], [4, 0.5, 1.2], [3, 0, -1.5], [3, -0.5, 0],
    [2, 0.7, 1], [2, 0.7, -1], [2, 0.7, 1], [2, 0.7, -1], [3, 1, 0], [3, 0, 2], [4, 0.9, -0.6], [2, 0, -1], [3, 0.4, 0.7],
  ],
  straight: [[5, 0.5, 0], [5, -0.5, 0], [4, 1, 0], [4, -1, 0], [6, 0.3, 0], [4, -0.7, 0]],
  circle: [[30, 0.6, 1]],
  spin: [[5, 0, 1], [5, 0, -1], [5, 0, 2], [5, 0, -2], [5, 0, 0.6], [5, 0, -0.6]],
};
/** Seconds. */
const [STEP, RAMP] = [0.002, 0.3];

/** The rim speeds that a controller with the nominal geometry drives a route with, from rest to rest. */
export function wheelSpeedsFor(route: SkidSteerRoute, {wheel_separation}: NominalGeometry): WheelSpeeds {
  const legs = [PARKED, ...LEGS[route], PARKED];
  let end = 0;
  const time = Float64Array.from(legs.flatMap(([seconds]) => [end + RAMP, (end += seconds)]));
  const side = (sign: number): Float64Array => {
    const speeds = legs.map(([, speed, yawRate]) => speed + (sign * yawRate * wheel_separation) / 2);
    const value = Float64Array.from(speeds.flatMap(speed => [speed, speed]));
    return evenTimes(0, end, STEP).map(at => interpolate({time, value}, at));
  };
  return {step: STEP, left: side(-1), right: side(1)};
}
