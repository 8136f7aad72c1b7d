import type {Tier, Vehicle} from '../domain/vehicle.js';
import {INTEGRATORS, type IntegratorName} from '../model/integrator.js';
import {Model} from '../model/model.js';
import {TIERS} from '../model/tiers.js';
import {trajectoryHash} from '../replay/trajectory-hash.js';

/** Straight at first, then one step of steering under a held drive. Changing it or the car changes every hash. */
export const STEP_STEER = {dt: 0.001, steps: 3000, speed: 4, accel: 0.5, steer: 0.12, steer_from_step: 500};

/** No real car. Its axles differ and its differential slips, so that one run goes through most of the equations. */
// prettier-ignore
export const CANONICAL_CAR: Vehicle = {
  mass: 3.6, izz: 0.06, lf: 0.15, lr: 0.17, track_front: 0.25, track_rear: 0.24, h_cog: 0.07, wheel_radius: 0.05,
  c_alpha_f: 140, c_alpha_r: 190, c_kappa: 100, mu_clip: 0.9,
  tyre_front: {mu_y0: 0.9, mu_x0: 1, k_mu: 0.15, relax_length: 0.09, shape_c: 1.5, curvature_e: 0.2},
  tyre_rear: {mu_y0: 1, mu_x0: 1.05, k_mu: 0.12, relax_length: 0.07, shape_c: 1.6, curvature_e: -0.2},
  layout: '4WD', differential: 'lsd', lsd_preload: 0.05, accel_max: 10, decel_max: 12, v_max: 20,
  torque_stall: 8, omega_free: 420, torque_per_amp: 0.035, drive_efficiency: 0.85, current_max: 100, regen_current_max: 60,
  pack_nominal_v: 11.1, pack_v_full: 12.6, pack_v_empty: 9.9, pack_capacity_ah: 5, pack_internal_resistance: 0.02,
  steer_max: 0.4, steer_rate_max: 7, steer_bandwidth: 35, steer_damping: 0.8,
  drag_coeff: 0.02, roll_resist: 0.02, v_eps: 0.5,
};

const HASHED = ['x', 'y', 'yaw', 'vx', 'vy', 'yawRate', 'steer', 'ax', 'ay'] as const;

export interface ConformanceRun {
  tier: Tier;
  integrator: IntegratorName;
  trajectory_hash: string;
  final: {x: number; y: number; yaw: number; vx: number; vy: number; yaw_rate: number};
}

function stepSteer(tier: Tier, integrator: IntegratorName): ConformanceRun {
  const {dt, steps, speed, accel, steer, steer_from_step: from} = STEP_STEER;
  const model = new Model(CANONICAL_CAR, tier, integrator);
  const state = model.start({vx: speed});
  const columns = HASHED.map(() => new Float64Array(steps));
  for (let n = 0; n < steps; n++) {
    model.step(state, {steer: n < from ? 0 : steer, accel}, dt);
    HASHED.forEach((signal, i) => (columns[i][n] = state[signal]));
  }
  const {x, y, yaw, vx, vy, yawRate} = state;
  return {tier, integrator, trajectory_hash: trajectoryHash(columns), final: {x, y, yaw, vx, vy, yaw_rate: yawRate}};
}

/** The step steer at every tier with each integrator, L2 with RK4 first. */
export function conformanceRuns(): ConformanceRun[] {
  return TIERS.toReversed().flatMap(tier => INTEGRATORS.map(integrator => stepSteer(tier, integrator)));
}

/** Machines differ in the last bits of a sine. Over this run, that stays far below the tolerance. */
export const CONFORMANCE_TOLERANCE = 1e-9;

export interface ComparedRun extends ConformanceRun {
  /** The largest difference between the final state and the reference's. */
  deviation: number;
  same_hash: boolean;
  conforms: boolean;
}

export function compareRun(run: ConformanceRun, references: readonly ConformanceRun[]): ComparedRun {
  const reference = references.find(({tier, integrator}) => tier === run.tier && integrator === run.integrator);
  const names = Object.keys(run.final) as (keyof ConformanceRun['final'])[];
  const deviation = Math.max(...names.map(name => Math.abs(run.final[name] - (reference?.final[name] ?? NaN))));
  const same = run.trajectory_hash === reference?.trajectory_hash;
  return {...run, deviation, same_hash: same, conforms: deviation <= CONFORMANCE_TOLERANCE};
}
