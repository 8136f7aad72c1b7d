import type {Vehicle} from '../domain/vehicle.js';
import type {Model} from './model.js';

/** Even a sluggish car is stepped this often, since its inputs are held over a step. */
const LONGEST_STEP = 0.005;
/** RK4 is stable up to 2.78 times the shortest time constant. This leaves room for load transfer to stiffen a tyre. */
const TIME_CONSTANTS_PER_STEP = 1.2;

/** The stiffer of the lateral and the yaw motion, in m/s² or rad/s² per radian of slip. */
function cornering({mass, izz, lf, lr, c_alpha_f: front, c_alpha_r: rear}: Vehicle): number {
  return Math.max((front + rear) / mass, (front * lf * lf + rear * lr * lr) / izz);
}

/** How quick each of L2's modes is at a forward speed, per second. */
export function fastestModes(vehicle: Vehicle, speed: number): Record<'lag' | 'swing' | 'servo' | 'scrub', number> {
  const relaxLength = Math.min(vehicle.tyre_front.relax_length, vehicle.tyre_rear.relax_length);
  const tracks = vehicle.track_front ** 2 + vehicle.track_rear ** 2;
  const scrub = (vehicle.c_kappa * tracks) / (2 * vehicle.izz * Math.max(speed, vehicle.v_eps));
  return {
    lag: speed / relaxLength,
    swing: Math.sqrt(cornering(vehicle) / relaxLength),
    servo: vehicle.steer_bandwidth * Math.max(1, 2 * vehicle.steer_damping),
    scrub: vehicle.differential === 'open' ? 0 : scrub,
  };
}

/** The longest RK4 step, in seconds, that keeps up with the car's fastest mode at a forward speed. */
export function stableStep({vehicle, tier}: Model, speed: number): number {
  if (tier === 'L0') return LONGEST_STEP;
  const {lag, swing, servo, scrub} = fastestModes(vehicle, speed);
  const fastest =
    tier === 'L1' ? cornering(vehicle) / Math.max(speed, vehicle.v_eps) : Math.max(lag, swing, servo, scrub);
  return Math.min(LONGEST_STEP, TIME_CONSTANTS_PER_STEP / fastest);
}
