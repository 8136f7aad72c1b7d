import type {Car} from '../domain/car.js';
import type {Values} from '../domain/parameters.js';
import {type Recording, SLOWEST_SCORED} from '../domain/recording.js';
import {Refusal} from '../domain/refusal.js';
import type {Series} from '../domain/series.js';
import {sensorValues} from '../sensors/sensors.js';
import {Grid, GRID_STEP} from '../signal/grid.js';
import {runs} from '../signal/spans.js';
import {groundSpeed} from './ground-speed.js';
import {type MeasuredPose, measuredPose} from './pose.js';
import type {RunScore} from './validation.js';

/** After a stretch in which its inputs were not known, the model gets this many seconds to catch up. */
const RECOVERY_SECONDS = 0.5;
/** A log with less to score than this many seconds is refused. */
const LEAST_SECONDS = 0.5;

/** One log on the scoring grid, with the sensors' latency, scale and bias taken out. */
export interface MeasuredRun {
  recording: Recording;
  sensors: Values;
  grid: Grid;
  time: Float64Array;
  scored: boolean[];
  speed: Float64Array;
  speedFrom: RunScore['speed_from'];
  yawRate: Float64Array;
  yawRateFrom: RunScore['yaw_rate_from'];
  /** At the IMU, along its own axis. */
  ay?: Float64Array;
  pose?: MeasuredPose;
}

/** `own` has the values in which this log differs from the car. */
export function measureRun(car: Car, recording: Recording, own: Partial<Values>): MeasuredRun {
  const sensors = {...sensorValues(car, recording), ...own};
  const grid = new Grid(0, recording.duration);
  const {time} = grid;
  const pose = recording.pose && measuredPose(recording.pose, sensors, grid);
  const {speed, from: speedFrom} = groundSpeed(recording, car.vehicle.layout, sensors, grid, pose);
  const excluded = Array.from(time, at => recording.excluded.some(({from, to}) => at >= from && at <= to));
  const drivable = drivableRows(recording.steer, excluded, time, speed);
  // Or a kerb strike would reach the scored samples beside it, through the filter.
  const trusted = (values: Float64Array): Float64Array => values.map((value, i) => (excluded[i] ? NaN : value));
  const coverage = (values?: Float64Array): number =>
    values ? values.filter((value, i) => drivable[i] && !Number.isNaN(value)).length : 0;
  const inertial = (series: Series | undefined, scale: number, bias: number): Float64Array | undefined =>
    series && grid.sampled(series, sensors.imu_latency).map(value => (value - bias) / scale);

  // A gyro is the better witness, unless it died for most of the run.
  const gyro = inertial(recording.yawRate, sensors.gyro_scale, sensors.gyro_bias);
  const yawRate = 2 * coverage(gyro) >= coverage(pose?.yawRate) ? (gyro ?? pose?.yawRate) : pose?.yawRate;
  if (!yawRate) {
    throw new Refusal(
      'signal-missing',
      `${recording.name} has neither a gyro nor a pose, so the model cannot be checked against it.`,
      "Record the IMU or a localiser's pose.",
    );
  }
  if (coverage(yawRate) * GRID_STEP < LEAST_SECONDS) {
    throw new Refusal(
      'no-motion',
      `${recording.name} has only ${(coverage(yawRate) * GRID_STEP).toFixed(1)} s of measured driving above ${SLOWEST_SCORED} m/s.`,
      'Validate on a log of laps or a slalom.',
    );
  }
  const ay = inertial(recording.ay, sensors.accel_scale_y, sensors.accel_bias_y);
  return {
    ...{recording, sensors, grid, time},
    scored: drivable.map((flag, i) => flag && !Number.isNaN(yawRate[i])),
    speed,
    speedFrom,
    yawRate: trusted(yawRate),
    yawRateFrom: yawRate === gyro ? 'gyro' : 'pose',
    ay: ay && coverage(ay) * GRID_STEP >= LEAST_SECONDS ? trusted(ay) : undefined,
    pose,
  };
}

function drivableRows(steer: Series, excluded: boolean[], time: Float64Array, speed: Float64Array): boolean[] {
  const unknown = Array.from(time, (at, i) => Number.isNaN(speed[i]) || at < steer.time[0] || excluded[i]);
  const drivable = Array.from(speed, value => value > SLOWEST_SCORED);
  drivable.fill(false, 0, Math.round(RECOVERY_SECONDS / GRID_STEP));
  for (const {from, to} of runs(unknown.length, row => unknown[row]))
    drivable.fill(false, from, to + Math.round(RECOVERY_SECONDS / GRID_STEP));
  return drivable;
}
