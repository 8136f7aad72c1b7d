// SI units and ISO 8855 axes: x forward, y left, z up; positive steer and yaw turn left.
// Wheels are in the order FL, FR, RL, RR. Keys are SlipX's own names, as users meet them in its files.

export const GRAVITY = 9.80665;

export const LAYOUTS = ['2WD_rear', '2WD_front', '4WD'] as const;
export type Layout = (typeof LAYOUTS)[number];

export const DIFFERENTIALS = ['open', 'spool', 'lsd'] as const;
export type Differential = (typeof DIFFERENTIALS)[number];

export const AXLES = ['front', 'rear'] as const;
export type AxleName = (typeof AXLES)[number];

export type Tier = 'L0' | 'L1' | 'L2';

/** One axle's tyre, at that axle's static load. */
export interface TyreParameters {
  mu_y0: number;
  mu_x0: number;
  k_mu: number;
  relax_length: number;
  shape_c: number;
  curvature_e: number;
}

/** All that the dynamics core reads. */
export interface Vehicle {
  mass: number;
  izz: number;
  lf: number;
  lr: number;
  track_front: number;
  track_rear: number;
  h_cog: number;
  wheel_radius: number;
  /** Per axle. */
  c_alpha_f: number;
  c_alpha_r: number;
  /** Per tyre. */
  c_kappa: number;
  mu_clip: number;
  tyre_front: TyreParameters;
  tyre_rear: TyreParameters;
  layout: Layout;
  differential: Differential;
  lsd_preload: number;
  accel_max: number;
  decel_max: number;
  v_max: number;
  torque_stall: number;
  omega_free: number;
  torque_per_amp: number;
  drive_efficiency: number;
  current_max: number;
  regen_current_max: number;
  pack_nominal_v: number;
  pack_v_full: number;
  pack_v_empty: number;
  pack_capacity_ah: number;
  pack_internal_resistance: number;
  steer_max: number;
  steer_rate_max: number;
  steer_bandwidth: number;
  steer_damping: number;
  drag_coeff: number;
  roll_resist: number;
  v_eps: number;
}

/** What SlipX's files hold beside the model's parameters. */
export interface Body {
  length: number;
  width: number;
  ixx: number;
  iyy: number;
}
