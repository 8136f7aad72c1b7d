import type {Model} from './model.js';

/** Even a sluggish car is stepped this often, since its inputs are held over a step. */
const LONGEST_STEP = 0.005;
/** RK4 is stable up to 2.78 times the shortest time constant. This leaves room for load transfer to stiffen a tyre. */
const TIME_CONSTANTS_PER_STEP = 1.2;

/** The longest RK4 step, in seconds, that keeps up with the car's fastest mode at a forward speed. */
export function stableStep({vehicle, tier}: Model, speed: number): number {
  if (tier === 'L0') return LONGEST_STEP;
  const {mass, izz, lf, lr, c_alpha_f: front, c_alpha_r: rear} = vehicle;
  const floored = Math.max(speed, vehicle.v_eps);
  const cornering = Math.max((front + rear) / mass, (front * lf * lf + rear * lr * lr) / izz);
  if (tier === 'L1') return Math.min(LONGEST_STEP, (TIME_CONSTANTS_PER_STEP * floored) / cornering);

  const relaxLength = Math.min(vehicle.tyre_front.relax_length, vehicle.tyre_rear.relax_length);
  const scrub = (vehicle.c_kappa * (vehicle.track_front ** 2 + vehicle.track_rear ** 2)) / (2 * izz * floored);
  const fastest = Math.max(
    speed / relaxLength,
    Math.sqrt(cornering / relaxLength),
    vehicle.steer_bandwidth * Math.max(1, 2 * vehicle.steer_damping),
    vehicle.differential === 'open' ? 0 : scrub,
  );
  return Math.min(LONGEST_STEP, TIME_CONSTANTS_PER_STEP / fastest);
}
