// What is priorMean of each parameter before the logs are fitted.
import type {Identification} from '../../domain/identification.js';
import {findParameter, frontNameOf, householdStddev, parameter, PARAMETERS} from '../../domain/parameters.js';
import {type Mount, POSE_SENSORS, type PoseSensor, sensorOf} from '../../domain/recording.js';
import {BENCH_NAMES, type Session} from '../../domain/session.js';
import type {Values} from '../../domain/vehicle-values.js';
import {DriveKind, SpeedKind} from '../../model/batch/layout.js';
import {clamp} from '../../signal/statistics.js';
import type {PreparedLog} from '../data/dataset.js';
import {samplePeriod} from '../data/sources.js';
import type {Window} from '../data/window.js';

/** `spread` is a stddev on the parameter's scale, and 0 for a value that is taken as given. */
export interface ScalarPrior {
  value: number;
  spread: number;
}

export type Priors = Record<string, ScalarPrior>;

export function priorMeans(priors: Priors): Values {
  return Object.fromEntries(Object.entries(priors).map(([name, {value}]) => [name, value]));
}

/** Metres. A mount from /tf_static or the session was measured with a ruler, to an axle that is hard to reach. */
const MOUNT_SPREAD = {x: 0.02, y: 0.01};
/** Seconds. A sensor slower than this is being held and relayed, and may be late by a whole period. */
const SLOW_PERIOD = 0.05;

function benchPriors(priors: Priors, {car}: Session): void {
  for (const name of BENCH_NAMES) {
    const value = car.bench[name];
    if (value === undefined) continue;
    const stddev = car.benchStddev[name] ?? householdStddev(name, value);
    priors[name] = {value, spread: parameter(name).spread && stddev / value};
  }
  const ratio = (...names: string[]): number =>
    names.reduce((sum, name) => sum + priors[name].value, 0) /
    names.reduce((sum, name) => sum + parameter(name).typical, 0);
  // Tyres are chosen to carry the car.
  for (const name of ['c_alpha_f', 'c_alpha_r', 'c_kappa']) priors[name].value *= ratio('mass');
  if (car.bench.izz === undefined) priors.izz.value *= ratio('mass') * ratio('lf', 'lr') ** 2;
}

function mountPriors(priors: Priors, sensor: PoseSensor | 'imu', mount?: Mount): void {
  if (mount)
    for (const axis of ['x', 'y'] as const)
      priors[`${sensor}_${axis}`] = {value: mount[axis], spread: MOUNT_SPREAD[axis]};
  else if (sensor !== 'scan') priors[`${sensor}_x`].value = priors.lr.value;
}

/** Only differences between latencies show in a log, so the quickest sensor sets the clock. */
function latencyPriors(priors: Priors, logs: readonly PreparedLog[]): void {
  const believe = (
    name: string,
    timeOf: (log: PreparedLog) => Float64Array | undefined,
    belief: (period: number) => ScalarPrior,
  ): void => {
    const time = logs.map(timeOf).find(Boolean);
    if (time) priors[name] = belief(samplePeriod(time));
  };
  const poseTimes =
    (sensor: PoseSensor) =>
    ({recording: {pose}}: PreparedLog) =>
      sensorOf(pose) === sensor ? pose?.time : undefined;
  // A driver stamps the start of a sweep, or by mistake its end.
  believe('scan_latency', poseTimes('scan'), period => ({value: 0, spread: clamp(period / 2, 0.01, 0.05)}));
  const onBoard = (period: number): ScalarPrior =>
    period > SLOW_PERIOD
      ? {value: period / 2, spread: period}
      : {value: period / 4, spread: Math.max(period / 2, 0.005)};
  believe('imu_latency', ({recording}) => (recording.yawRate ?? recording.ay ?? recording.ax)?.time, onBoard);
  believe('wheel_latency', ({signals}) => signals.driven?.series.time, onBoard);
  believe('pose_latency', poseTimes('pose'), period => ({
    value: Math.min(1.5 * period, 0.06),
    spread: clamp(2 * period, 0.02, 0.1),
  }));
}

export function carPriors(session: Session, logs: readonly PreparedLog[], earlier?: Identification): Priors {
  const priors: Priors = {};
  for (const {name, typical, spread} of PARAMETERS) if (!frontNameOf(name)) priors[name] = {value: typical, spread};
  benchPriors(priors, session);
  const recordings = logs.map(log => log.recording);
  mountPriors(priors, 'imu', recordings.map(({mounts}) => mounts.imu).find(Boolean));
  for (const sensor of POSE_SENSORS) {
    mountPriors(
      priors,
      sensor,
      recordings.find(({pose, mounts}) => sensorOf(pose) === sensor && mounts.pose)?.mounts.pose,
    );
  }
  for (const {commandLimits: {min, max} = {}} of recordings.filter(({unclippedSteer}) => unclippedSteer)) {
    if (max) priors.clip_left.value = max;
    if (min) priors.clip_right.value = -min;
  }
  latencyPriors(priors, logs);
  priors.steer_gain.value = Math.abs(session.steering?.gain ?? priors.steer_gain.value);
  for (const [name, estimate] of Object.entries(earlier?.parameters ?? {})) {
    const known = findParameter(name);
    if (!known) continue;
    const given =
      estimate.label === 'measured' && (estimate.stddev ?? 0) / (known.scale === 'log' ? estimate.value : 1);
    priors[name] = {value: estimate.value, spread: given === false ? (priors[name] ?? known).spread : given};
  }
  for (const [name, value] of Object.entries(session.fixed)) priors[name] = {value, spread: 0};
  return priors;
}

// prettier-ignore
const ALWAYS = [
  'c_alpha_f', 'c_alpha_r', 'c_kappa', 'mu_y0', 'mu_x0', 'k_mu', 'shape_c', 'curvature_e', 'relax_length',
  'steer_bandwidth', 'steer_damping', 'steer_rate_max', 'steer_delay', 'steer_gain', 'steer_offset', ...BENCH_NAMES,
];
const RESISTANCE = ['roll_resist', 'drag_coeff'];
const BY_DRIVE: Record<DriveKind, string[]> = {
  [DriveKind.MotorCurrent]: [...RESISTANCE, 'torque_per_amp', 'current_lead'],
  [DriveKind.AccelCommand]: [
    ...RESISTANCE,
    'torque_per_amp',
    'current_max',
    'regen_current_max',
    'torque_stall',
    'omega_free',
  ],
  [DriveKind.SpeedChange]: [],
};
const SPIN = ['wheel_spin', 'wheel_spin_lag'];
const ACCELEROMETER = ['imu_x', 'imu_y', 'imu_yaw', 'imu_latency'];
const BY_SENSOR: Record<Window['sensors'][number]['name'], string[]> = {
  yaw_rate: ['gyro_scale', 'gyro_bias', 'imu_latency'],
  ax: [...ACCELEROMETER, 'accel_scale_x', 'accel_bias_x'],
  ay: [...ACCELEROMETER, 'accel_scale_y', 'accel_bias_y'],
  wheel_speed: SPIN,
  rolling_speed: [],
  pose: ['pose_x', 'pose_y', 'pose_yaw', 'pose_latency'],
  scan: ['scan_x', 'scan_y', 'scan_yaw', 'scan_latency'],
};

/** The parameters that these windows' residuals depend on. */
export function parametersSeen(windows: readonly Window[]): Set<string> {
  const seen = new Set(ALWAYS);
  for (const {source, sensors, clips} of windows) {
    const spin = source.speed === SpeedKind.DrivenWheels ? SPIN : [];
    const names = [
      source.latency,
      source.scale,
      ...clips,
      ...spin,
      ...BY_DRIVE[source.drive],
      ...sensors.flatMap(({name}) => BY_SENSOR[name]),
    ];
    for (const name of names) if (name) seen.add(name);
  }
  return seen;
}
