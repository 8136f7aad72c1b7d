import {GRAVITY, type Vehicle} from '../domain/vehicle.js';
import type {Input, State} from './state.js';

// V8 boxes a number that crosses a call which it did not inline. So the larger parts of a step hand each other objects
// with number fields, and that is what keeps the step from allocating.

/** Keeps a slip angle's denominator away from zero. */
export function floorSpeed(speed: number, least: number): number {
  return speed >= 0 ? Math.max(speed, least) : Math.min(speed, -least);
}

/** Drag and rolling resistance together, in newtons, against the motion. */
export function resistance(vehicle: Vehicle, vx: number): number {
  const rolling = vehicle.roll_resist * vehicle.mass * GRAVITY;
  return vehicle.drag_coeff * vx * Math.abs(vx) + rolling * Math.tanh(vx / vehicle.v_eps);
}

/** The standing load on a whole axle, in newtons. */
export function staticAxleLoad({mass, lf, lr}: Vehicle, axle: 'front' | 'rear'): number {
  return (mass * GRAVITY * (axle === 'front' ? lr : lf)) / (lf + lr);
}

/** Of a single track on linear tyres, in radians per m/s². */
export function understeerGradient({mass, lf, lr, c_alpha_f, c_alpha_r}: Vehicle): number {
  return (mass / (lf + lr)) * (lr / c_alpha_f - lf / c_alpha_r);
}

/** Writes to `held` the part of `input` that the car's limits let through. */
export function limitInput(vehicle: Vehicle, input: Input, held: Input): void {
  held.steer = Math.min(Math.max(input.steer, -vehicle.steer_max), vehicle.steer_max);
  held.accel = Math.min(Math.max(input.accel, -vehicle.decel_max), vehicle.accel_max);
}

export function wrapYaw(state: State): void {
  if (state.yaw > Math.PI || state.yaw <= -Math.PI) {
    state.yaw -= 2 * Math.PI * Math.ceil((state.yaw - Math.PI) / (2 * Math.PI));
  }
}
