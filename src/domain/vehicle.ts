// SI units and ISO 8855 axes: x forward, y left, z up; positive steer and yaw turn left.
// Wheels are in the order FL, FR, RL, RR. Keys are SlipX's own names, as users meet them in its files.
import type {PerAxleName, StoredName} from './parameters.js';

export const GRAVITY = 9.80665;

export const LAYOUTS = ['2WD_rear', '2WD_front', '4WD'] as const;
export type Layout = (typeof LAYOUTS)[number];

export const DIFFERENTIALS = ['open', 'spool', 'lsd'] as const;
export type Differential = (typeof DIFFERENTIALS)[number];

export const DRIVETRAIN_NAMES: Record<Layout | Differential, string> = {
  '4WD': 'four-wheel drive',
  '2WD_rear': 'rear-wheel drive',
  '2WD_front': 'front-wheel drive',
  open: 'an open differential',
  spool: 'a spool',
  lsd: 'a limited-slip differential',
};

export const AXLES = ['front', 'rear'] as const;
export type AxleName = (typeof AXLES)[number];

export type Tier = 'L0' | 'L1' | 'L2';

/** One axle's tyre, at that axle's static load. */
export type TyreParameters = Record<PerAxleName, number>;

/** What SlipX's files hold beside the model's parameters. */
export const BODY_NAMES = ['length', 'width', 'ixx', 'iyy'] as const;
export type Body = Record<(typeof BODY_NAMES)[number], number>;

/** The parameters of the table that the whole car has one of. */
export type ScalarName = Exclude<StoredName, PerAxleName | keyof Body>;

/** All that the dynamics core reads. The cornering stiffnesses are per axle, and c_kappa is per tyre. */
export interface Vehicle extends Record<ScalarName, number> {
  mu_clip: number;
  tyre_front: TyreParameters;
  tyre_rear: TyreParameters;
  layout: Layout;
  differential: Differential;
  v_eps: number;
}
