// Each of the car's parameters' prior: the table's, moved by the session, the logs' mounts and rates, and an earlier fit.
import type {Identification} from '../../domain/identification.js';
import {findParameter, householdStddev, parameter, type ParameterName, PARAMETERS} from '../../domain/parameters.js';
import {sensorOf} from '../../domain/recording.js';
import {entriesOf} from '../../domain/records.js';
import {BENCH_NAMES, type Session} from '../../domain/session.js';
import {GRAVITY} from '../../domain/vehicle.js';
import type {Deviation} from '../../estimator/deviations.js';
import {type Priors, type ScalarPrior, tablePriors} from '../../estimator/space.js';
import {mountShifts, statedMounts} from '../../sensors/sensors.js';
import {typicalInterval} from '../../signal/rough-statistics.js';
import {clamp, sumOf} from '../../signal/statistics.js';
import type {PreparedLog} from '../data/dataset.js';

/** Metres. A mount from /tf_static or the session was measured with a ruler, to an axle that is hard to reach. */
const mountSpread = (name: ParameterName): number => (name.endsWith('_x') ? 0.02 : 0.01);
/** Seconds. A sensor slower than this is being held and relayed, and may be late by a whole period. */
const SLOW_PERIOD = 0.05;

/** Of the car's weight times its wheel radius. */
const PRELOAD_SPREAD = 0.15;

function benchPriors(priors: Priors, {car}: Session): void {
  for (const name of BENCH_NAMES) {
    const value = car.bench[name];
    if (value === undefined) continue;
    const stddev = car.benchStddev[name] ?? householdStddev(name, value);
    priors[name] = {value, spread: parameter(name).spread && stddev / value};
  }
  const ratio = (...names: ParameterName[]): number =>
    sumOf(names, name => priors[name].value) / sumOf(names, name => parameter(name).typical);
  // Tyres are chosen to carry the car.
  for (const name of ['c_alpha_f', 'c_alpha_r', 'c_kappa'] as const) priors[name].value *= ratio('mass');
  priors.lsd_preload.spread = PRELOAD_SPREAD * priors.mass.value * GRAVITY * priors.wheel_radius.value;
  if (car.bench.izz === undefined) priors.izz.value *= ratio('mass') * ratio('lf', 'lr') ** 2;
}

/** The first mount that a log states is the car's. */
function mountPriors(priors: Priors, logs: readonly PreparedLog[]): void {
  priors.imu_x.value = priors.pose_x.value = priors.lr.value;
  for (const {recording} of logs.toReversed())
    for (const [name, value] of entriesOf(statedMounts(recording))) priors[name] = {value, spread: mountSpread(name)};
}

/** For each log that states a mount other than the car's. */
export function statedDeviations(logs: readonly PreparedLog[]): Deviation<ParameterName>[] {
  const stated = logs.map(({recording}) => statedMounts(recording));
  return stated.flatMap((own, log) =>
    entriesOf(mountShifts(own, stated)).map(([of, value]) => ({of, log, value, spread: mountSpread(of) / 2})),
  );
}

/** Only differences between latencies show in a log, so the quickest sensor sets the clock. */
function latencyPriors(priors: Priors, logs: readonly PreparedLog[]): void {
  const periodOf = (timeOf: (log: PreparedLog) => Float64Array | undefined): number =>
    typicalInterval(logs.map(timeOf).find(Boolean) ?? new Float64Array());
  const [scan, pose] = ['scan', 'pose'].map(sensor =>
    periodOf(({recording}) => (sensorOf(recording.pose) === sensor ? recording.pose?.time : undefined)),
  );
  const imu = periodOf(({recording}) => (recording.yawRate ?? recording.ay ?? recording.ax)?.time);
  const wheels = periodOf(({signals}) => signals.driven?.series.time);
  const onBoard = (period: number): ScalarPrior =>
    period > SLOW_PERIOD
      ? {value: period / 2, spread: period}
      : {value: period / 4, spread: Math.max(period / 2, 0.005)};
  // A driver stamps the start of a sweep, or by mistake its end.
  if (scan) priors.scan_latency = {value: 0, spread: clamp(scan / 2, 0.01, 0.05)};
  if (pose) priors.pose_latency = {value: Math.min(1.5 * pose, 0.06), spread: clamp(2 * pose, 0.02, 0.1)};
  if (imu) priors.imu_latency = onBoard(imu);
  if (wheels) priors.wheel_latency = onBoard(wheels);
}

export function carPriors(session: Session, logs: readonly PreparedLog[], earlier?: Identification): Priors {
  const priors = tablePriors(PARAMETERS);
  benchPriors(priors, session);
  const recordings = logs.map(log => log.recording);
  mountPriors(priors, logs);
  for (const {commandLimits: {min, max} = {}} of recordings.filter(({unclippedSteer}) => unclippedSteer)) {
    if (max) priors.clip_left.value = max;
    if (min) priors.clip_right.value = -min;
  }
  latencyPriors(priors, logs);
  priors.imu_filter.value = Math.min(
    Math.max(...recordings.map(({imuSmoothing = 0}) => imuSmoothing)),
    parameter('imu_filter').bounds[1],
  );
  priors.steer_gain.value = Math.abs(session.steering?.gain ?? priors.steer_gain.value);
  for (const [name, estimate] of Object.entries(earlier?.parameters ?? {})) {
    const known = findParameter(name);
    if (!known || known.inMap) continue;
    const given =
      estimate.label === 'measured' && (estimate.stddev ?? 0) / (known.scale === 'log' ? estimate.value : 1);
    priors[known.name] = {
      value: estimate.value,
      spread: given === false ? (priors[known.name] ?? known).spread : given,
    };
  }
  for (const [name, value] of entriesOf(session.fixed)) priors[name] = {value, spread: 0};
  return priors;
}
