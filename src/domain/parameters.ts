import type {ManoeuvreName} from './manoeuvre.js';
import {entriesOf, mapRecord} from './records.js';

export type ParameterGroup = 'tyre' | 'resistance' | 'servo' | 'motor' | 'calibration' | 'sensor' | 'bench' | 'setting';

/** A kind of driving. identify/verdict/requirements.ts says how much of each is enough. */
// prettier-ignore
export type Excitation =
  | 'cornering' | 'turning' | 'logged command' | 'lateral limit' | 'past the limit' | 'two loads' | 'steering steps' | 'quick IMU'
  | 'independent speed' | 'rate limit' | 'known force' | 'wheel slip' | 'wheel spin' | 'coasting' | 'motor current' | 'current limit' | 'torque curve';

interface Traits {
  /** Each log may have a value of its own. This is the stddev by which it drifts from one log to the next. */
  logSpread?: number;
  /** What determines it, and the driving without which it is not identified. */
  manoeuvre?: ManoeuvreName;
  needs?: readonly Excitation[];
  /** The rollouts that depend on it. A sensor lists its own parameters, and a refinement is tried later. */
  acts?: 'always' | 'known force' | 'motor current' | 'acceleration command' | 'driven wheels';
  /** The estimator's systematic error, as a stddev on the parameter's scale. docs/method.md says how it was measured. */
  bias?: number;
  /** Where it lands in the car directory, as `file:key.path`. Otherwise it is in identification.json alone. */
  stored?: string;
  /** The rear tyre may have a value of its own, with `_rear` after the name. */
  perAxle?: true;
  /** Those of one kind change together with the floor. */
  floor?: 'stiffness' | 'grip' | 'rolling';
  /** It changes with the driver's settings. */
  driver?: true;
  /** It is pinned where the model does not match the car, since it would bend to hide that. */
  chassis?: true;
  /** Unless it is given, it is set out of the fit's way. */
  limit?: true;
  /** A refinement whose effect starts flat at 0 is tested at this value. */
  trial?: number;
  /** It is measured in one map's axes, so a later fit does not inherit it. */
  inMap?: true;
  /** The stddev of a measurement with household tools, in its own unit. */
  benchError?: number;
}

/** All that is known of one parameter before any log is read. Fits, tables, reports and docs come from this. */
export interface Parameter<Name extends string = ParameterName> extends Traits {
  name: Name;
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
  /** Of a rear tyre's value: the front's, which it is fitted as a difference from. */
  front?: Name;
  /** Of one log's deviation from the car's value. */
  deviation?: {of: Name; log: number};
}

// prettier-ignore
export type ParameterRow<Name extends string = string> = readonly [
  name: Name, symbol: string, meaning: string, unit: string, scale: 'log' | 'linear', typical: number, spread: number,
  bounds: readonly [number, number], traits?: Traits,
];

// prettier-ignore
const ROWS = {
  tyre: [
    ['c_alpha_f', 'Cαf', 'Front cornering stiffness, per axle', 'N/rad', 'log', 150, 1, [2, 4000], {manoeuvre: 'skidpad', stored: 'tyre:linear.c_alpha', needs: ['cornering'], bias: 0.009, acts: 'always', floor: 'stiffness'}],
    ['c_alpha_r', 'Cαr', 'Rear cornering stiffness, per axle', 'N/rad', 'log', 180, 1, [2, 4000], {manoeuvre: 'skidpad', stored: 'tyre:linear.c_alpha', needs: ['cornering'], bias: 0.0058, acts: 'always', floor: 'stiffness'}],
    ['c_kappa', 'Cκ', 'Longitudinal slip stiffness, per tyre', 'N', 'log', 90, 0.6, [5, 1000], {manoeuvre: 'launch', stored: 'tyre:linear.c_kappa', needs: ['known force', 'wheel slip'], bias: 0.0051, acts: 'always', floor: 'stiffness'}],
    ['mu_y0', 'μy', 'Lateral friction', '1', 'log', 0.9, 0.35, [0.1, 3], {manoeuvre: 'circle-to-slip', stored: 'tyre:friction.mu_y0', needs: ['lateral limit'], logSpread: 0.02, bias: 0.0012, acts: 'always', floor: 'grip', perAxle: true}],
    ['mu_x0', 'μx', 'Longitudinal friction', '1', 'log', 0.95, 0.35, [0.1, 3], {manoeuvre: 'launch', stored: 'tyre:friction.mu_x0', needs: ['wheel spin'], bias: 0.0036, acts: 'always', floor: 'grip', perAxle: true}],
    ['k_mu', 'kμ', 'Load sensitivity of friction', '1', 'linear', 0.15, 0.1, [0, 1], {manoeuvre: 'circle-to-slip', stored: 'tyre:friction.k_mu', needs: ['two loads'], bias: 0.0049, acts: 'always', perAxle: true}],
    ['shape_c', 'C', 'Shape of the tyre curve', '1', 'linear', 1.55, 0.25, [1.01, 2.5], {manoeuvre: 'ramp-steer', stored: 'tyre:mf_lite.C', needs: ['past the limit'], bias: 0.064, acts: 'always', perAxle: true}],
    ['curvature_e', 'E', 'Curvature of the tyre curve', '1', 'linear', 0.1, 0.5, [-5, 1], {manoeuvre: 'ramp-steer', stored: 'tyre:mf_lite.E', needs: ['past the limit'], bias: 0.077, acts: 'always', perAxle: true}],
    ['relax_length', 'σ', 'Relaxation length', 'm', 'log', 0.09, 0.6, [0.015, 1], {manoeuvre: 'step-steer', stored: 'tyre:relaxation.sigma', needs: ['steering steps', 'cornering', 'quick IMU'], bias: 0.01, acts: 'always', perAxle: true}],
  ],
  resistance: [
    ['roll_resist', 'fr', 'Rolling resistance', '1', 'log', 0.025, 0.8, [0.0005, 0.2], {manoeuvre: 'coastdown', stored: 'dynamics:resistance.roll_resist', needs: ['known force', 'coasting'], bias: 0.0013, acts: 'known force', floor: 'rolling'}],
    ['drag_coeff', 'cd', 'Drag force per speed squared', 'kg/m', 'log', 0.02, 0.8, [0.0002, 1], {manoeuvre: 'coastdown', stored: 'dynamics:resistance.drag_coeff', needs: ['known force', 'coasting'], bias: 0.0061, acts: 'known force'}],
  ],
  servo: [
    ['steer_bandwidth', 'ωn', 'Servo bandwidth', 'rad/s', 'log', 35, 0.5, [3, 200], {manoeuvre: 'step-steer', stored: 'limits:steering.bandwidth', needs: ['steering steps', 'quick IMU'], bias: 0.0065, acts: 'always'}],
    ['steer_damping', 'ζ', 'Servo damping', '1', 'log', 0.8, 0.3, [0.2, 2.5], {manoeuvre: 'step-steer', stored: 'limits:steering.damping', needs: ['steering steps', 'quick IMU'], bias: 0.0051, acts: 'always'}],
    ['steer_rate_max', 'δ̇max', 'Servo rate limit', 'rad/s', 'log', 7, 0.5, [0.3, 50], {manoeuvre: 'step-steer', stored: 'limits:steering.max_rate', needs: ['steering steps', 'quick IMU', 'rate limit'], bias: 0.016, acts: 'always'}],
    ['steer_delay', 'τδ', 'Delay from command to servo', 's', 'linear', 0.015, 0.04, [-0.3, 0.3], {manoeuvre: 'step-steer', needs: ['steering steps'], acts: 'always'}],
  ],
  motor: [
    ['torque_per_amp', 'kT', 'Wheel torque per motor amp', 'N·m/A', 'log', 0.035, 1, [0.0005, 2], {manoeuvre: 'launch', stored: 'limits:esc.torque_per_amp', needs: ['motor current'], bias: 0.0051, acts: 'known force'}],
    ['current_max', 'Imax', 'Motor current limit', 'A', 'log', 100, 0.6, [1, 300], {manoeuvre: 'launch', stored: 'limits:electrical.current_max', needs: ['current limit'], bias: 0.0019, acts: 'acceleration command'}],
    ['regen_current_max', 'Ibrake', 'Braking current limit', 'A', 'log', 60, 0.6, [1, 300], {manoeuvre: 'launch', stored: 'limits:electrical.regen_current_max', needs: ['current limit'], bias: 0.0058, acts: 'acceleration command'}],
    ['torque_stall', 'Tstall', 'Stall torque at the wheels', 'N·m', 'log', 8, 1.2, [0.05, 50], {manoeuvre: 'launch', stored: 'limits:esc.torque_stall', needs: ['torque curve'], bias: 0.012, acts: 'acceleration command'}],
    ['omega_free', 'ω0', 'Wheel speed at no load', 'rad/s', 'log', 420, 0.7, [20, 5000], {manoeuvre: 'launch', stored: 'limits:esc.omega_free', needs: ['torque curve'], bias: 0.0067, acts: 'acceleration command'}],
  ],
  calibration: [
    ['steer_gain', 'gδ', 'Road-wheel angle per unit of command', 'rad/unit', 'log', 1, 0.3, [0.0005, 20], {manoeuvre: 'skidpad', needs: ['logged command', 'turning'], driver: true, bias: 0.0016, acts: 'always'}],
    ['steer_offset', 'δ0', 'Road-wheel angle at a command of 0', 'rad', 'linear', 0, 0.04, [-0.3, 0.3], {manoeuvre: 'skidpad', driver: true, bias: 0.0000098, acts: 'always', logSpread: 0.004}],
    ['steer_asymmetry', 'δ2', 'Left-right asymmetry of the steering', '1/rad', 'linear', 0, 0.3, [-2, 2], {manoeuvre: 'ramp-steer'}],
    ['steer_curve', 'δ3', 'Non-linearity of the steering', '1/rad²', 'linear', 0, 1, [-6, 6], {manoeuvre: 'ramp-steer'}],
    ['steer_play', 'b', 'Free play in the steering, to each side', 'rad', 'linear', 0, 0.01, [0, 0.08], {manoeuvre: 'step-steer'}],
    ['erpm_gain', 'kω', 'Motor ERPM per m/s', 'ERPM·s/m', 'log', 4614, 0.5, [100, 100_000], {manoeuvre: 'skidpad', bias: 0.00014}],
    ['speed_scale', 'kv', 'Reported speed per m/s', '1', 'log', 1, 0.2, [0.1, 10], {manoeuvre: 'skidpad', needs: ['independent speed'], driver: true}],
  ],
  sensor: [
    ['gyro_bias', 'bg', 'Gyro bias that remains after the parked bias is removed', 'rad/s', 'linear', 0, 0.02, [-1, 1], {logSpread: 0.002}],
    ['gyro_scale', 'kg', 'Gyro reading per rad/s', '1', 'log', 1, 0.04, [0.3, 3]],
    ['accel_bias_x', 'bx', 'Accelerometer bias, forward', 'm/s²', 'linear', 0, 0.2, [-5, 5], {logSpread: 0.02}],
    ['accel_bias_y', 'by', 'Accelerometer bias, left', 'm/s²', 'linear', 0, 0.2, [-5, 5], {logSpread: 0.02}],
    ['accel_scale_x', 'kx', 'Accelerometer scale with body pitch', '1', 'log', 1, 0.04, [0.3, 3]],
    ['accel_scale_y', 'ky', 'Accelerometer scale with body roll', '1', 'log', 1, 0.06, [0.3, 3]],
    ['imu_x', 'xi', 'IMU ahead of the rear axle', 'm', 'linear', 0.16, 0.1, [-0.5, 0.8], {logSpread: 0.003}],
    ['imu_y', 'yi', 'IMU left of the centre line', 'm', 'linear', 0, 0.05, [-0.4, 0.4], {logSpread: 0.003}],
    ['imu_yaw', 'ψi', 'Yaw angle of the IMU on the car', 'rad', 'linear', 0, 0.05, [-0.6, 0.6], {logSpread: 0.003}],
    ['imu_latency', 'τi', 'Latency of the IMU', 's', 'linear', 0.005, 0.01, [-0.3, 0.3], {logSpread: 0.01}],
    ['imu_filter', 'Ti', "Time constant of the IMU's own low-pass filter", 's', 'linear', 0, 0.03, [0, 0.15], {trial: 0.02}],
    ['pose_x', 'xp', 'Pose origin ahead of the rear axle', 'm', 'linear', 0.15, 0.15, [-0.5, 0.8], {logSpread: 0.003}],
    ['pose_y', 'yp', 'Pose origin left of the centre line', 'm', 'linear', 0, 0.02, [-0.4, 0.4], {logSpread: 0.003}],
    ['pose_yaw', 'ψp', 'Yaw angle of the pose frame on the car', 'rad', 'linear', 0, 0.03, [-0.6, 0.6], {logSpread: 0.003}],
    ['pose_latency', 'τp', 'Latency of the pose', 's', 'linear', 0.03, 0.06, [-0.3, 0.3], {logSpread: 0.01}],
    ['pose_filter', 'Tp', "Time constant of the pose's own low-pass filter", 's', 'linear', 0, 0.08, [0, 0.4], {trial: 0.06}],
    ['pose_tracker', 'Tk', "Time constant of the pose's tracking filter, which overshoots", 's', 'linear', 0, 0.1, [0, 0.5], {trial: 0.1}],
    ['pose_blend', 'Tb', 'Time for which the pose follows the odometry', 's', 'linear', 0, 0.3, [0, 2], {trial: 0.2}],
    ['slope_x', 'sx', "Slope of the floor along the pose's x axis", '1', 'linear', 0, 0.025, [-0.2, 0.2], {inMap: true, logSpread: 0.002}],
    ['slope_y', 'sy', "Slope of the floor along the pose's y axis", '1', 'linear', 0, 0.025, [-0.2, 0.2], {inMap: true, logSpread: 0.002}],
    ['scan_x', 'xs', 'Laser scanner ahead of the rear axle', 'm', 'linear', 0.24, 0.12, [-0.5, 0.8], {logSpread: 0.003}],
    ['scan_y', 'ys', 'Laser scanner left of the centre line', 'm', 'linear', 0, 0.02, [-0.4, 0.4], {logSpread: 0.003}],
    ['scan_yaw', 'ψs', 'Yaw angle of the laser scanner on the car', 'rad', 'linear', 0, 0.03, [-0.6, 0.6], {logSpread: 0.003}],
    ['scan_latency', 'τl', 'Latency of the laser scans', 's', 'linear', 0, 0.02, [-0.3, 0.3], {logSpread: 0.01}],
    ['clip_left', 'cl', 'Command at which the steering stops, to the left', 'unit', 'log', 0.34, 0.2, [0.05, 1], {driver: true}],
    ['clip_right', 'cr', 'Command at which the steering stops, to the right', 'unit', 'log', 0.34, 0.2, [0.05, 1], {driver: true}],
    ['wheel_latency', 'τω', 'Latency of the wheel speed', 's', 'linear', 0.005, 0.015, [-0.3, 0.3], {logSpread: 0.01}],
    ['current_lead', 'τI', 'How much sooner the current is reported than the wheel speed', 's', 'linear', 0, 0.015, [-0.2, 0.2], {acts: 'motor current'}],
    ['wheel_spin', 'ks', 'Wheel spin per m/s² that the tyres cannot deliver', 's', 'linear', 0.15, 0.08, [0, 1], {acts: 'driven wheels'}],
    ['wheel_spin_lag', 'τs', 'Time constant of wheel spin', 's', 'log', 0.07, 0.7, [0.02, 1], {acts: 'driven wheels'}],
  ],
  bench: [
    ['mass', 'm', 'Mass', 'kg', 'log', 3.74, 0.4 / 3.74, [0.5, 15], {stored: 'dynamics:mass', acts: 'always', chassis: true, benchError: 0.02}],
    ['lf', 'lf', 'Centre of gravity to front axle', 'm', 'log', 0.159, 0.012 / 0.159, [0.01, 0.6], {stored: 'dynamics:geometry.lf', bias: 0.00072, acts: 'always', chassis: true, benchError: 0.002}],
    ['lr', 'lr', 'Centre of gravity to rear axle', 'm', 'log', 0.171, 0.012 / 0.171, [0.01, 0.6], {stored: 'dynamics:geometry.lr', bias: 0.0087, acts: 'always', chassis: true, benchError: 0.002}],
    ['h_cog', 'h', 'Height of the centre of gravity', 'm', 'log', 0.074, 0.015 / 0.074, [0.005, 0.3], {stored: 'dynamics:geometry.h_cog', bias: 0.014, acts: 'always', chassis: true, benchError: 0.006}],
    ['track_front', 'tf', 'Front track', 'm', 'log', 0.26, 0.015 / 0.26, [0.03, 0.5], {stored: 'dynamics:geometry.track_front', acts: 'always', chassis: true, benchError: 0.002}],
    ['track_rear', 'tr', 'Rear track', 'm', 'log', 0.26, 0.015 / 0.26, [0.03, 0.5], {stored: 'dynamics:geometry.track_rear', acts: 'always', chassis: true, benchError: 0.002}],
    ['wheel_radius', 'R', 'Wheel radius', 'm', 'log', 0.052, 0.003 / 0.052, [0.005, 0.15], {stored: 'dynamics:geometry.wheel_radius', bias: 0.00055, acts: 'always', benchError: 0.0005}],
    ['izz', 'Izz', 'Yaw inertia', 'kg·m²', 'log', 0.055, 0.015 / 0.055, [0.0002, 5], {manoeuvre: 'step-steer', stored: 'dynamics:inertia.izz', needs: ['steering steps', 'cornering'], bias: 0.0071, acts: 'always'}],
    ['length', 'l', 'Overall length', 'm', 'log', 0.58, 0, [0.05, 1.5], {stored: 'dynamics:geometry.length', benchError: 0.002}],
    ['width', 'w', 'Overall width', 'm', 'log', 0.31, 0, [0.03, 1], {stored: 'dynamics:geometry.width', benchError: 0.002}],
  ],
  setting: [
    ['ixx', 'Ixx', 'Roll inertia', 'kg·m²', 'log', 0.025, 0, [0.00001, 5], {stored: 'dynamics:inertia.ixx'}],
    ['iyy', 'Iyy', 'Pitch inertia', 'kg·m²', 'log', 0.05, 0, [0.00001, 5], {stored: 'dynamics:inertia.iyy'}],
    ['lsd_preload', 'Tlsd', 'Preload of a limited-slip differential', 'N·m', 'linear', 0, 0, [0, 20], {stored: 'dynamics:drivetrain.lsd_preload'}],
    ['steer_max', 'δmax', 'Largest road-wheel angle', 'rad', 'log', 0.42, 0, [0.01, 1.2], {stored: 'limits:steering.max_angle', limit: true}],
    ['accel_max', 'amax', 'Largest acceleration command', 'm/s²', 'log', 10, 0, [0.1, 40], {stored: 'limits:drivetrain.accel_max', limit: true}],
    ['decel_max', 'dmax', 'Largest braking command', 'm/s²', 'log', 12, 0, [0.1, 40], {stored: 'limits:drivetrain.decel_max', limit: true}],
    ['v_max', 'vmax', 'Speed limit', 'm/s', 'log', 20, 0, [0.1, 40], {stored: 'limits:drivetrain.v_max', limit: true}],
    ['drive_efficiency', 'η', 'Efficiency of the drive', '1', 'linear', 0.85, 0, [0.01, 1], {stored: 'limits:esc.efficiency'}],
    ['pack_nominal_v', 'Vnom', 'Nominal battery voltage', 'V', 'log', 11.1, 0, [1, 60], {stored: 'limits:electrical.pack_nominal_v'}],
    ['pack_v_full', 'Vfull', 'Voltage of a full battery', 'V', 'log', 12.6, 0, [1, 60], {stored: 'limits:electrical.pack_v_full'}],
    ['pack_v_empty', 'Vempty', 'Voltage of an empty battery', 'V', 'log', 9.9, 0, [1, 60], {stored: 'limits:electrical.pack_v_empty'}],
    ['pack_capacity_ah', 'Q', 'Battery capacity', 'A·h', 'log', 5.2, 0, [0.01, 20], {stored: 'limits:electrical.pack_capacity_ah'}],
    ['pack_internal_resistance', 'Rpack', 'Internal resistance of the battery', 'Ω', 'log', 0.02, 0, [0.00001, 1], {stored: 'limits:electrical.pack_internal_resistance'}],
  ],
} as const satisfies Record<ParameterGroup, readonly ParameterRow[]>;

type AnyRow = (typeof ROWS)[ParameterGroup][number];
export type NameIn<Group extends ParameterGroup> = (typeof ROWS)[Group][number][0];
export type PerAxleName = Extract<AnyRow, {8: {perAxle: true}}>[0];
export type StoredName = Extract<AnyRow, {8: {stored: string}}>[0];
export type ParameterName = AnyRow[0] | `${PerAxleName}_rear`;

/** Plain numbers by name. */
export type Values<Name extends string = ParameterName> = Readonly<Record<Name, number>>;

export function parameterOf<Name extends string>(group: ParameterGroup, row: ParameterRow<Name>): Parameter<Name> {
  const [name, symbol, meaning, unit, scale, typical, spread, bounds, traits] = row;
  return {name, symbol, meaning, unit, group, scale, typical, spread, bounds, ...traits};
}

function withRear(front: Parameter): Parameter[] {
  const {name, symbol, meaning, perAxle, ...rest} = front;
  const rear = {name: `${name}_rear` as ParameterName, symbol: `${symbol},r`, meaning: `${meaning}, rear tyre`};
  return perAxle ? [front, {...rest, ...rear, front: name, acts: undefined}] : [front];
}

/** In the order that tables show them. */
export const PARAMETERS: readonly Parameter[] = entriesOf<ParameterGroup, readonly AnyRow[]>(ROWS).flatMap(
  ([group, rows]) => rows.flatMap(row => withRear(parameterOf<ParameterName>(group, row))),
);

const BY_NAME = new Map<string, Parameter>(PARAMETERS.map(entry => [entry.name, entry]));

/** For a name from a user's file. */
export const findParameter = (name: string): Parameter | undefined => BY_NAME.get(name);
export const parameter = (name: ParameterName): Parameter => BY_NAME.get(name)!;

export function namesWhere<Name extends ParameterName>(holds: (entry: Parameter) => unknown): Name[] {
  return PARAMETERS.filter(holds).map(({name}) => name as Name);
}

/** In the table's order, without the parameters that get undefined. */
export function byParameter<Value>(valueOf: (entry: Parameter) => Value | undefined): Record<ParameterName, Value> {
  return mapRecord(Object.fromEntries(BY_NAME) as Record<ParameterName, Parameter>, valueOf);
}

export const PER_AXLE = namesWhere<PerAxleName>(({perAxle}) => perAxle);

/** The value of a sensor or a steering that does just what it says: a factor of 1, and no offset or delay. */
export const idealValue = (name: ParameterName): number => Number(parameter(name).scale === 'log');

/** The stddev of a bench value that comes without one. A pendulum's error grows with the inertia. */
export function householdStddev(name: ParameterName, value: number): number {
  return parameter(name).benchError ?? 0.12 * value;
}

/** The values that people fit a car for, without its bench values, sensors and settings. */
export const isMainValue = ({group}: Parameter): boolean => !['sensor', 'bench', 'setting'].includes(group);
