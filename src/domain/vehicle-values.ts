import {PER_AXLE, parameter} from './parameters.js';
import {type Body, type Differential, type Layout, type TyreParameters, type Vehicle} from './vehicle.js';

/** Plain numbers by the names of the parameter table. */
export type Values = Readonly<Record<string, number>>;

export const DEFAULT_V_EPS = 0.5;

// prettier-ignore
const SCALARS = [
  'mass', 'izz', 'lf', 'lr', 'track_front', 'track_rear', 'h_cog', 'wheel_radius', 'c_alpha_f', 'c_alpha_r', 'c_kappa',
  'lsd_preload', 'accel_max', 'decel_max', 'v_max', 'torque_stall', 'omega_free', 'torque_per_amp', 'drive_efficiency',
  'current_max', 'regen_current_max', 'pack_nominal_v', 'pack_v_full', 'pack_v_empty', 'pack_capacity_ah',
  'pack_internal_resistance', 'steer_max', 'steer_rate_max', 'steer_bandwidth', 'steer_damping', 'drag_coeff', 'roll_resist',
] as const;

function pick<Name extends string>(names: readonly Name[], value: (name: Name) => number): Record<Name, number> {
  const picked = {} as Record<Name, number>;
  for (const name of names) picked[name] = value(name);
  return picked;
}

/** A name that is absent takes the stock car's value, and a `_rear` one the front's. */
export function vehicleFromValues(values: Values, drivetrain: {layout: Layout; differential: Differential}): Vehicle {
  const value = (name: string): number => values[name] ?? parameter(name).typical;
  const front: TyreParameters = pick(PER_AXLE, value);
  const rear: TyreParameters = pick(PER_AXLE, name => values[`${name}_rear`] ?? front[name]);
  return {
    ...pick(SCALARS, value),
    mu_clip: Math.min(front.mu_y0, rear.mu_y0),
    tyre_front: front,
    tyre_rear: rear,
    layout: drivetrain.layout,
    differential: drivetrain.differential,
    v_eps: DEFAULT_V_EPS,
  };
}

/** A `_rear` name is present only where the axles differ. */
export function valuesOfVehicle(vehicle: Vehicle, body?: Body): Values {
  const {tyre_front: front, tyre_rear: rear} = vehicle;
  const differing = PER_AXLE.filter(name => Math.abs(rear[name] - front[name]) > 1e-9);
  return {
    ...pick(SCALARS, name => vehicle[name]),
    ...front,
    ...Object.fromEntries(differing.map(name => [`${name}_rear`, rear[name]])),
    ...body,
  };
}
