// The core holds for a car that drives forwards above its `v_eps`. A log also starts, stops and sometimes spins.
import {GRAVITY, type Vehicle} from '../domain/vehicle.js';
import type {State} from '../model/state.js';

/** Below this speed friction holds a car that is asked to stop. */
export const STICKING_SPEED = 0.05;
/** m/s at the rear axle. A slow car that slides sideways faster than this is not rolling. */
const ROLLING_SIDESLIP = 0.1;

export function holdStill(state: State): void {
  state.vx = state.vy = state.yawRate = state.ax = state.ay = 0;
  state.laggedSlip.fill(0);
  state.omega.fill(0);
}

export function isCrawling(state: State, {v_eps, lr}: Vehicle): boolean {
  return state.vx < v_eps && Math.abs(state.vy - lr * state.yawRate) < ROLLING_SIDESLIP;
}

/** At a crawl the core's tyres have no damping and can shake a car round. Real ones roll where they point. */
export function rollWithoutSlip(state: State, {lf, lr}: Vehicle, earlierVy: number, dt: number): void {
  state.yawRate = (state.vx * Math.tan(state.steer)) / (lf + lr);
  state.vy = lr * state.yawRate;
  state.ay = (state.vy - earlierVy) / dt + state.vx * state.yawRate;
  state.laggedSlip.fill(0);
}

/** One step of a car that has spun: it slides to rest against its tyres' friction. */
export function slide(state: State, {tyre_front: front, tyre_rear: rear}: Vehicle, dt: number): void {
  const {vx, vy, yaw, yawRate} = state;
  const braking = Math.min((Math.min(front.mu_y0, rear.mu_y0) * GRAVITY) / Math.hypot(vx, vy), 1 / dt);
  const kept = 1 - braking * dt;
  const turn = yawRate * dt;
  state.x += (vx * Math.cos(yaw) - vy * Math.sin(yaw)) * dt;
  state.y += (vx * Math.sin(yaw) + vy * Math.cos(yaw)) * dt;
  state.yaw += turn;
  state.vx = kept * (vx * Math.cos(turn) + vy * Math.sin(turn));
  state.vy = kept * (vy * Math.cos(turn) - vx * Math.sin(turn));
  state.yawRate *= kept;
  [state.ax, state.ay] = [-braking * vx, -braking * vy];
  state.omega.fill(0);
  state.driveDelivered = 0;
}
