import type {ManoeuvreName} from './manoeuvre.js';

export type ParameterGroup = 'tyre' | 'resistance' | 'servo' | 'motor' | 'calibration' | 'sensor' | 'bench' | 'setting';

/** All that is known of one parameter before any log is read. Fits, tables, reports and docs come from this. */
export interface Parameter {
  name: string;
  symbol: string;
  meaning: string;
  unit: string;
  group: ParameterGroup;
  /** A positive quantity is fitted by its logarithm. */
  scale: 'log' | 'linear';
  /** The centre of the prior: a stock F1TENTH car. */
  typical: number;
  /** The prior's stddev on that scale. 0 for a value that is never fitted. */
  spread: number;
  bounds: readonly [number, number];
  /** What determines it. */
  manoeuvre?: ManoeuvreName;
  /** Where it lands in the car directory, as `file:key.path`. Otherwise it is in identification.json alone. */
  stored?: string;
}

type Row = [
  name: string,
  symbol: string,
  meaning: string,
  unit: string,
  scale: Parameter['scale'],
  typical: number,
  spread: number,
  bounds: Parameter['bounds'],
  manoeuvre?: ManoeuvreName,
  stored?: string,
];

const _ = undefined;

// prettier-ignore
const ROWS: Record<ParameterGroup, Row[]> = {
  tyre: [
    ['c_alpha_f', 'Cαf', 'Front cornering stiffness, per axle', 'N/rad', 'log', 150, 1, [2, 4000], 'skidpad', 'tyre:linear.c_alpha'],
    ['c_alpha_r', 'Cαr', 'Rear cornering stiffness, per axle', 'N/rad', 'log', 180, 1, [2, 4000], 'skidpad', 'tyre:linear.c_alpha'],
    ['c_kappa', 'Cκ', 'Longitudinal slip stiffness, per tyre', 'N', 'log', 90, 0.6, [5, 1000], 'launch', 'tyre:linear.c_kappa'],
    ['mu_y0', 'μy', 'Lateral friction', '1', 'log', 0.9, 0.35, [0.1, 3], 'circle-to-slip', 'tyre:friction.mu_y0'],
    ['mu_x0', 'μx', 'Longitudinal friction', '1', 'log', 0.95, 0.35, [0.1, 3], 'launch', 'tyre:friction.mu_x0'],
    ['k_mu', 'kμ', 'Load sensitivity of friction', '1', 'linear', 0.15, 0.1, [0, 1], 'circle-to-slip', 'tyre:friction.k_mu'],
    ['shape_c', 'C', 'Shape of the tyre curve', '1', 'linear', 1.55, 0.25, [1.01, 2.5], 'ramp-steer', 'tyre:mf_lite.C'],
    ['curvature_e', 'E', 'Curvature of the tyre curve', '1', 'linear', 0.1, 0.5, [-5, 1], 'ramp-steer', 'tyre:mf_lite.E'],
    ['relax_length', 'σ', 'Relaxation length', 'm', 'log', 0.09, 0.6, [0.015, 1], 'step-steer', 'tyre:relaxation.sigma'],
  ],
  resistance: [
    ['roll_resist', 'fr', 'Rolling resistance', '1', 'log', 0.025, 0.8, [0.0005, 0.2], 'coastdown', 'dynamics:resistance.roll_resist'],
    ['drag_coeff', 'cd', 'Drag force per speed squared', 'kg/m', 'log', 0.02, 0.8, [0.0002, 1], 'coastdown', 'dynamics:resistance.drag_coeff'],
  ],
  servo: [
    ['steer_bandwidth', 'ωn', 'Servo bandwidth', 'rad/s', 'log', 35, 0.5, [3, 200], 'step-steer', 'limits:steering.bandwidth'],
    ['steer_damping', 'ζ', 'Servo damping', '1', 'log', 0.8, 0.3, [0.2, 2.5], 'step-steer', 'limits:steering.damping'],
    ['steer_rate_max', 'δ̇max', 'Servo rate limit', 'rad/s', 'log', 7, 0.5, [0.3, 50], 'step-steer', 'limits:steering.max_rate'],
    ['steer_delay', 'τδ', 'Delay from command to servo', 's', 'linear', 0.015, 0.04, [-0.3, 0.3], 'step-steer'],
  ],
  motor: [
    ['torque_per_amp', 'kT', 'Wheel torque per motor amp', 'N·m/A', 'log', 0.035, 1, [0.0005, 2], 'launch', 'limits:esc.torque_per_amp'],
    ['current_max', 'Imax', 'Motor current limit', 'A', 'log', 100, 0.6, [1, 300], 'launch', 'limits:electrical.current_max'],
    ['regen_current_max', 'Ibrake', 'Braking current limit', 'A', 'log', 60, 0.6, [1, 300], 'launch', 'limits:electrical.regen_current_max'],
    ['torque_stall', 'Tstall', 'Stall torque at the wheels', 'N·m', 'log', 8, 1.2, [0.05, 50], 'launch', 'limits:esc.torque_stall'],
    ['omega_free', 'ω0', 'Wheel speed at no load', 'rad/s', 'log', 420, 0.7, [20, 5000], 'launch', 'limits:esc.omega_free'],
  ],
  calibration: [
    ['steer_gain', 'gδ', 'Road-wheel angle per unit of command', 'rad/unit', 'log', 1, 0.3, [0.0005, 20], 'skidpad'],
    ['steer_offset', 'δ0', 'Road-wheel angle at a command of 0', 'rad', 'linear', 0, 0.04, [-0.3, 0.3], 'skidpad'],
    ['steer_asymmetry', 'δ2', 'Lopsidedness of the steering map', '1/rad', 'linear', 0, 0.3, [-2, 2], 'ramp-steer'],
    ['steer_curve', 'δ3', 'Curve of the steering map', '1/rad²', 'linear', 0, 1, [-6, 6], 'ramp-steer'],
    ['erpm_gain', 'kω', 'Motor ERPM per m/s', 'ERPM·s/m', 'log', 4614, 0.5, [100, 100_000], 'skidpad'],
    ['speed_scale', 'kv', 'Reported speed per m/s', '1', 'log', 1, 0.2, [0.1, 10], 'skidpad'],
  ],
  sensor: [
    ['gyro_bias', 'bg', 'Gyro bias left after the parked one', 'rad/s', 'linear', 0, 0.02, [-1, 1]],
    ['gyro_scale', 'kg', 'Gyro reading per rad/s', '1', 'log', 1, 0.04, [0.3, 3]],
    ['accel_bias_x', 'bx', 'Accelerometer bias, forward', 'm/s²', 'linear', 0, 0.2, [-5, 5]],
    ['accel_bias_y', 'by', 'Accelerometer bias, left', 'm/s²', 'linear', 0, 0.2, [-5, 5]],
    ['accel_scale_x', 'kx', 'Accelerometer scale with body pitch', '1', 'log', 1, 0.04, [0.3, 3]],
    ['accel_scale_y', 'ky', 'Accelerometer scale with body roll', '1', 'log', 1, 0.06, [0.3, 3]],
    ['imu_x', 'xi', 'IMU ahead of the rear axle', 'm', 'linear', 0.16, 0.1, [-0.5, 0.8]],
    ['imu_y', 'yi', 'IMU left of the centre line', 'm', 'linear', 0, 0.05, [-0.4, 0.4]],
    ['imu_yaw', 'ψi', 'IMU turned from the nose', 'rad', 'linear', 0, 0.05, [-0.6, 0.6]],
    ['imu_latency', 'τi', 'Latency of the IMU', 's', 'linear', 0.005, 0.01, [-0.3, 0.3]],
    ['pose_x', 'xp', 'Pose origin ahead of the rear axle', 'm', 'linear', 0.15, 0.15, [-0.5, 0.8]],
    ['pose_y', 'yp', 'Pose origin left of the centre line', 'm', 'linear', 0, 0.02, [-0.4, 0.4]],
    ['pose_yaw', 'ψp', 'Pose heading turned from the nose', 'rad', 'linear', 0, 0.03, [-0.6, 0.6]],
    ['pose_latency', 'τp', 'Latency of the pose', 's', 'linear', 0.03, 0.06, [-0.3, 0.3]],
    ['scan_x', 'xs', 'Laser scanner ahead of the rear axle', 'm', 'linear', 0.24, 0.12, [-0.5, 0.8]],
    ['scan_y', 'ys', 'Laser scanner left of the centre line', 'm', 'linear', 0, 0.02, [-0.4, 0.4]],
    ['scan_yaw', 'ψs', 'Laser scanner turned from the nose', 'rad', 'linear', 0, 0.03, [-0.6, 0.6]],
    ['scan_latency', 'τl', 'Latency of the laser scans', 's', 'linear', 0, 0.02, [-0.3, 0.3]],
    ['clip_left', 'cl', 'Command at which the steering stops, to the left', 'unit', 'log', 0.34, 0.2, [0.05, 1]],
    ['clip_right', 'cr', 'Command at which the steering stops, to the right', 'unit', 'log', 0.34, 0.2, [0.05, 1]],
    ['wheel_latency', 'τω', 'Latency of the wheel speed', 's', 'linear', 0.005, 0.015, [-0.3, 0.3]],
    ['current_lead', 'τI', 'How much sooner the current is reported than the wheel speed', 's', 'linear', 0, 0.015, [-0.2, 0.2]],
    ['wheel_spin', 'ks', 'Wheel spin per m/s² that the tyres cannot deliver', 's', 'linear', 0.15, 0.08, [0, 1]],
    ['wheel_spin_lag', 'τs', 'Time that wheel spin takes to build', 's', 'log', 0.07, 0.7, [0.02, 1]],
  ],
  bench: [
    ['mass', 'm', 'Mass', 'kg', 'log', 3.74, 0.4 / 3.74, [0.5, 15], _, 'dynamics:mass'],
    ['lf', 'lf', 'Centre of gravity to front axle', 'm', 'log', 0.159, 0.012 / 0.159, [0.01, 0.6], _, 'dynamics:geometry.lf'],
    ['lr', 'lr', 'Centre of gravity to rear axle', 'm', 'log', 0.171, 0.012 / 0.171, [0.01, 0.6], _, 'dynamics:geometry.lr'],
    ['h_cog', 'h', 'Height of the centre of gravity', 'm', 'log', 0.074, 0.015 / 0.074, [0.005, 0.3], _, 'dynamics:geometry.h_cog'],
    ['track_front', 'tf', 'Front track', 'm', 'log', 0.26, 0.015 / 0.26, [0.03, 0.5], _, 'dynamics:geometry.track_front'],
    ['track_rear', 'tr', 'Rear track', 'm', 'log', 0.26, 0.015 / 0.26, [0.03, 0.5], _, 'dynamics:geometry.track_rear'],
    ['wheel_radius', 'R', 'Wheel radius', 'm', 'log', 0.052, 0.003 / 0.052, [0.005, 0.15], _, 'dynamics:geometry.wheel_radius'],
    ['izz', 'Izz', 'Yaw inertia', 'kg·m²', 'log', 0.055, 0.015 / 0.055, [0.0002, 5], 'step-steer', 'dynamics:inertia.izz'],
    ['length', 'l', 'Overall length', 'm', 'log', 0.58, 0, [0.05, 1.5], _, 'dynamics:geometry.length'],
    ['width', 'w', 'Overall width', 'm', 'log', 0.31, 0, [0.03, 1], _, 'dynamics:geometry.width'],
  ],
  setting: [
    ['ixx', 'Ixx', 'Roll inertia', 'kg·m²', 'log', 0.025, 0, [0.00001, 5], _, 'dynamics:inertia.ixx'],
    ['iyy', 'Iyy', 'Pitch inertia', 'kg·m²', 'log', 0.05, 0, [0.00001, 5], _, 'dynamics:inertia.iyy'],
    ['lsd_preload', 'Tlsd', 'Preload of a limited-slip differential', 'N·m', 'linear', 0, 0, [0, 20], _, 'dynamics:drivetrain.lsd_preload'],
    ['steer_max', 'δmax', 'Steering stop', 'rad', 'log', 0.42, 0, [0.01, 1.2], _, 'limits:steering.max_angle'],
    ['accel_max', 'amax', 'Largest acceleration command', 'm/s²', 'log', 10, 0, [0.1, 40], _, 'limits:drivetrain.accel_max'],
    ['decel_max', 'dmax', 'Largest braking command', 'm/s²', 'log', 12, 0, [0.1, 40], _, 'limits:drivetrain.decel_max'],
    ['v_max', 'vmax', 'Speed limit', 'm/s', 'log', 20, 0, [0.1, 40], _, 'limits:drivetrain.v_max'],
    ['drive_efficiency', 'η', 'Efficiency of the drive', '1', 'linear', 0.85, 0, [0.01, 1], _, 'limits:esc.efficiency'],
    ['pack_nominal_v', 'Vnom', 'Nominal pack voltage', 'V', 'log', 11.1, 0, [1, 60], _, 'limits:electrical.pack_nominal_v'],
    ['pack_v_full', 'Vfull', 'Voltage of a full pack', 'V', 'log', 12.6, 0, [1, 60], _, 'limits:electrical.pack_v_full'],
    ['pack_v_empty', 'Vempty', 'Voltage of an empty pack', 'V', 'log', 9.9, 0, [1, 60], _, 'limits:electrical.pack_v_empty'],
    ['pack_capacity_ah', 'Q', 'Pack capacity', 'A·h', 'log', 5.2, 0, [0.01, 20], _, 'limits:electrical.pack_capacity_ah'],
    ['pack_internal_resistance', 'Rpack', 'Internal resistance of the pack', 'Ω', 'log', 0.02, 0, [0.00001, 1], _, 'limits:electrical.pack_internal_resistance'],
  ],
};

/** The rear tyre may have a value of its own for these. The plain name is then the front's. */
export const PER_AXLE = ['mu_y0', 'mu_x0', 'k_mu', 'shape_c', 'curvature_e', 'relax_length'] as const;

/** `mu_y0` for `mu_y0_rear`, and nothing for a name that is not a rear tyre's. */
export function frontNameOf(name: string): string | undefined {
  return PER_AXLE.find(front => name === `${front}_rear`);
}

function record(group: ParameterGroup, row: Row): Parameter[] {
  const [name, symbol, meaning, unit, scale, typical, spread, bounds, manoeuvre, stored] = row;
  const plain = {name, symbol, meaning, unit, group, scale, typical, spread, bounds, manoeuvre, stored};
  if (!(PER_AXLE as readonly string[]).includes(name)) return [plain];
  return [plain, {...plain, name: `${name}_rear`, symbol: `${symbol},r`, meaning: `${meaning}, rear tyre`}];
}

/** In the order that tables show them. */
export const PARAMETERS: readonly Parameter[] = Object.entries(ROWS).flatMap(([group, rows]) =>
  rows.flatMap(row => record(group as ParameterGroup, row)),
);

const BY_NAME = new Map(PARAMETERS.map(entry => [entry.name, entry]));

export function findParameter(name: string): Parameter | undefined {
  return BY_NAME.get(name);
}

export function parameter(name: string): Parameter {
  const found = BY_NAME.get(name);
  if (!found) throw new Error(`The parameter table has no ${name}`);
  return found;
}

/** The stddev of a bench value that comes without one: a kitchen scale, a ruler, a tilt test, a pendulum. */
export function householdStddev(name: string, value: number): number {
  const absolute: Record<string, number> = {mass: 0.02, h_cog: 0.006, wheel_radius: 0.0005};
  return name === 'izz' ? 0.12 * value : (absolute[name] ?? 0.002);
}
