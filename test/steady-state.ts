// A steady corner found by driving it, at any tier: an independent check of model/trim.ts.
import type {Model} from '../src/model/model.js';
import type {Input, State} from '../src/model/state.js';
import {stableStep} from '../src/model/step-size.js';

/** rad/s. Wound on faster, the steering could throw the car out of a corner that it can hold. */
const STEER_RATE = 0.2;
/** A critically damped PI loop on the speed, in 1/s and 1/s². */
const SPEED_GAIN = 30;
const SPEED_INTEGRAL_GAIN = SPEED_GAIN ** 2 / 4;
/** Settled: over one watch, no speed at the car's axles moves by more than this share of the forward speed. */
const WATCH_SECONDS = 0.25;
const TOLERANCE = 1e-6;
const PATIENCE_SECONDS = 15;
/** tan of the sideslip past which the car has spun. */
const SPUN = 1;

/**
 * The car cornering steadily at a forward speed (`vx`) and a road-wheel angle, on a full pack. Undefined where it
 * spins, cannot hold the speed or keeps swaying. A sweep is quicker when it passes the last point as `from`.
 */
export function settledCorner(model: Model, speed: number, steer: number, from?: State): State | undefined {
  const {vehicle} = model;
  const state = from?.clone() ?? model.start({vx: speed});
  const dt = stableStep(model, speed);
  const drive = state.driveDemanded / vehicle.mass;
  const input: Input = {steer: state.steer, accel: Number.isNaN(drive) ? 0 : drive};
  const wheelbase = vehicle.lf + vehicle.lr;
  const deadline = Math.abs(steer - state.steer) / STEER_RATE + PATIENCE_SECONDS;

  for (let elapsed = 0; elapsed < deadline; elapsed += WATCH_SECONDS) {
    const {vy, yawRate} = state;
    let moved = 0;
    for (let watched = 0; watched < WATCH_SECONDS; watched += dt) {
      const before = state.vx;
      input.steer += Math.min(Math.max(steer - input.steer, -STEER_RATE * dt), STEER_RATE * dt);
      model.step(state, input, dt);
      if (model.tier === 'L2') state.soc = 1;
      input.accel += SPEED_INTEGRAL_GAIN * (speed - state.vx) * dt - SPEED_GAIN * (state.vx - before);
      const swing = wheelbase * Math.abs(state.yawRate - yawRate);
      moved = Math.max(moved, Math.abs(state.vx - speed), Math.abs(state.vy - vy), swing);
    }
    if (!(Math.abs(state.vy) < SPUN * state.vx)) return undefined;
    if (moved <= TOLERANCE * speed) return state;
  }
  return undefined;
}
