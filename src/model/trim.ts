// A steady corner of the double-track model as an equilibrium, by Newton's method. It is far quicker than settling.
import type {Vehicle} from '../domain/vehicle.js';
import {Model} from './model.js';
import type {State} from './state.js';

/** Seconds: so short that a step only evaluates the equations. */
export const INSTANT = 1e-7;
/** Over an instant, Euler's step is as exact as RK4's, for half the work. */
export const instantModel = (vehicle: Vehicle): Model => new Model(vehicle, 'L2', 'semi_implicit_euler');

const NEWTON = {iterations: 12, difference: 1e-6, tolerance: 1e-5, halvings: 5};

/** Three numbers. The unknowns are the sideways speed, the yaw rate and the acceleration that is asked of the motor. */
type Vector = number[];

const determinant = ([a, b, c]: Vector[]): number =>
  a[0] * (b[1] * c[2] - b[2] * c[1]) - b[0] * (a[1] * c[2] - a[2] * c[1]) + c[0] * (a[1] * b[2] - a[2] * b[1]);

/** The rates of change of vy, the yaw rate and vx, with the tyres' lag settled. Leaves the car in `state`. */
function ratesAt(model: Model, state: State, speed: number, steer: number, [vy, yawRate, accel]: Vector): Vector {
  // The first step finds the slip angles and the wheel speeds that the second needs.
  for (let pass = 0; pass < 2; pass++) {
    if (pass > 0) state.laggedSlip.set(state.slipAngle);
    Object.assign(state, {vx: speed, vy, yawRate, steer, steerRate: 0, soc: 1});
    model.step(state, {steer, accel}, INSTANT);
  }
  return [state.ay - speed * yawRate, (state.yawRate - yawRate) / INSTANT, state.ax + vy * yawRate];
}

/**
 * The car at a forward speed and a road-wheel angle. Undefined where it cannot hold the speed, or where the corner is
 * a saddle that it would spin out of. A sweep passes the last point as `from`, and so stays on its branch.
 */
export function trimmedCorner(model: Model, speed: number, steer: number, from?: State): State | undefined {
  const state = model.start({vx: speed});
  const rates = (at: Vector): Vector => ratesAt(model, state, speed, steer, at);
  let at: Vector = from ? [from.vy, from.yawRate, from.driveDemanded / model.vehicle.mass] : [0, 0, 0];
  let rate = rates(at);
  for (let iteration = 0; iteration < NEWTON.iterations; iteration++) {
    const columns = at.map((value, i) =>
      rates(at.with(i, value + NEWTON.difference)).map((moved, row) => (moved - rate[row]) / NEWTON.difference),
    );
    const whole = determinant(columns);
    const step = at.map((_, i) => -determinant(columns.with(i, rate)) / whole);
    const size = Math.hypot(...step);
    if (!Number.isFinite(size)) return undefined;
    const [start, before] = [at, Math.hypot(...rate)];
    for (let halving = 0; halving < NEWTON.halvings; halving++) {
      at = start.map((value, i) => value + step[i] / 2 ** halving);
      rate = rates(at);
      if (Math.hypot(...rate) < before || size < NEWTON.tolerance) break;
    }
    // With the speed held, the two modes that are left decay only if this determinant is positive.
    if (size < NEWTON.tolerance) return whole * columns[2][2] > 0 ? state : undefined;
  }
  return undefined;
}
