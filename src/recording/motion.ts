import type {Span} from '../domain/series.js';
import {tabulate} from '../signal/rough-statistics.js';
import {padded} from '../signal/spans.js';
import {blanked, cellCount, either, poseMotion, rateOfChange, spansWhere, wheelSpeedOnGrid} from './cells.js';
import type {Signals} from './signals.js';

/** m/s and rad/s. The pose's limits allow for a localiser's noise. */
const STILL = {wheels: 0.02, pose: 0.25, turning: 0.15, poseAlone: 0.12};
/** Seconds left for the body to settle, and for a late sensor to catch up. */
const SETTLING = 0.25;
/** m/s, radians and seconds. A sensor at the nose of a car on full lock travels about half as far off its heading. */
const SPIN = {speed: 0.8, angle: 0.9, seconds: 0.3};
const SHORTEST_PARKED = 0.3;

/** How the car moves, on the grid, by its pose and wheels. NaN where that is not known or the user has cut it out. */
export interface CoarseMotion {
  cells: number;
  /** Forwards, from the wheels or else the pose. */
  speed: Float64Array;
  acceleration: Float64Array;
  wheelSpeed: Float64Array;
  groundSpeed: Float64Array;
  poseYawRate: Float64Array;
  /** Where the car travels far off its heading. Nothing else is known there, since no sensor can be judged by it. */
  spins: Span[];

  parked: Span[];
}

export function motionOf(signals: Signals, userCuts: readonly Span[]): CoarseMotion {
  const cells = cellCount(signals.duration);
  const wheels = wheelSpeedOnGrid(signals.wheels, cells);
  const pose = poseMotion(signals.pose, cells);

  const isStill = (i: number): boolean => {
    if (Math.abs(pose.yawRate[i]) > STILL.turning) return false;
    if (!Number.isNaN(wheels[i])) return Math.abs(wheels[i]) < STILL.wheels && !(pose.speed[i] > STILL.pose);
    return pose.speed[i] < STILL.poseAlone;
  };
  const parked = padded(spansWhere(cells, isStill, SHORTEST_PARKED + 2 * SETTLING), -SETTLING);
  const ground = tabulate(cells, i =>
    pose.speed[i] < STILL.pose ? pose.forward[i] : (pose.forward[i] < 0 ? -1 : 1) * pose.speed[i],
  );
  const isSideways = (i: number): boolean =>
    !(Math.abs(wheels[i]) < STILL.wheels) &&
    pose.speed[i] > SPIN.speed &&
    Math.abs(pose.forward[i]) < Math.cos(SPIN.angle) * pose.speed[i];
  const spins = padded(spansWhere(cells, isSideways, SPIN.seconds), SPIN.seconds, 2 * SPIN.seconds);
  const cuts = [...userCuts, ...spins];
  return {
    cells,
    spins,
    // A trimmed-off parked stretch still shows the IMU's bias, so only the driving is blanked.
    speed: blanked(either(wheels, ground), cuts),
    // Each is differentiated on its own, since their scales differ.
    acceleration: blanked(either(rateOfChange(wheels), rateOfChange(ground)), cuts),
    wheelSpeed: blanked(wheels, cuts),
    groundSpeed: blanked(ground, cuts),
    poseYawRate: blanked(pose.yawRate, cuts),
    parked,
  };
}
