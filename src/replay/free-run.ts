import type {Series} from '../domain/series.js';
import type {Model} from '../model/model.js';
import {askedAngle, type Steering} from '../model/steering.js';
import {stableStep} from '../model/step-size.js';
import {heldMeanOver} from '../signal/series.js';

/** The forward speed at each of `time` of a car that is given its commands and its first speed, and nothing more. */
export function freeRunSpeed(
  model: Model,
  calibration: Steering,
  commands: Record<'steer' | 'accel', Series>,
  time: Float64Array,
  firstSpeed: number,
): Float64Array {
  const steering = askedAngle(calibration, commands.steer);
  let state = model.start({vx: firstSpeed});
  return time.map((to, row) => {
    if (row === 0) return firstSpeed;
    const from = time[row - 1];
    const steps = Math.ceil((to - from) / stableStep(model, state.vx));
    const dt = (to - from) / steps;
    for (let n = 0; n < steps; n++) {
      const now = from + n * dt;
      const input = {steer: heldMeanOver(steering, now, now + dt), accel: heldMeanOver(commands.accel, now, now + dt)};
      model.step(state, input, dt);
      // Brakes stop a car; they do not reverse it.
      if (state.vx < 0) state = model.start({steer: state.steer});
    }
    return state.vx;
  });
}
