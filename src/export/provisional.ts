import {carEstimates} from '../domain/car-estimates.js';
import type {Car} from '../domain/car.js';
import type {Vehicle} from '../domain/vehicle.js';

export interface ProvisionalValue {
  name: string;
  reason: string;
}

/** What decides a steady corner of the double-track model. */
export function corneringParameters({differential}: Vehicle): string[] {
  const tyres = ['c_alpha_f', 'c_alpha_r', 'mu_y0', 'mu_x0', 'k_mu', 'shape_c', 'curvature_e'];
  const chassis = ['mass', 'lf', 'lr', 'h_cog', 'track_front', 'track_rear', 'steer_max', 'roll_resist'];
  const locking = {open: [], spool: ['c_kappa'], lsd: ['c_kappa', 'lsd_preload']}[differential];
  return [...tyres, ...locking, ...chassis, 'differential'];
}

// prettier-ignore
export const MOTOR_PARAMETERS = [
  'mass', 'wheel_radius', 'torque_per_amp', 'current_max', 'torque_stall', 'omega_free', 'accel_max', 'roll_resist',
];
export const TRACTION_PARAMETERS = ['mu_x0', 'k_mu', 'lf', 'lr', 'h_cog'];
export const BRAKING_PARAMETERS = ['mass', 'wheel_radius', 'torque_per_amp', 'regen_current_max', 'decel_max'];

/** Those of `names` that the car does not vouch for, with the rear tyre's where it has its own. */
export function provisionalValues(car: Car, names: readonly string[]): ProvisionalValue[] {
  const drivetrain = car.identification?.drivetrain;
  const values = Object.entries(carEstimates(car)).flatMap(([name, estimate]) => {
    const isUsed = names.includes(name) || names.includes(name.replace(/_rear$/, ''));
    return isUsed && estimate.label === 'provisional' ? [{name, reason: estimate.reason}] : [];
  });
  if (!names.includes('differential') || drivetrain?.basis !== 'assumed') return values;
  const reason = `It was not given, and the logs do not show it. It is assumed to be ${drivetrain.differential}.`;
  return [...values, {name: 'differential', reason}];
}
