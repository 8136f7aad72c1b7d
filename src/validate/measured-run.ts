import type {Car} from '../domain/car.js';
import type {Recording} from '../domain/recording.js';
import {Refusal} from '../domain/refusal.js';
import type {Series} from '../domain/series.js';
import {evenTimes} from '../signal/even-grid.js';
import {STEP, sampled, stretches} from './grid.js';
import {groundSpeed} from './ground-speed.js';
import {type MeasuredPose, measuredPose} from './pose.js';
import {type Response, type Sensors, sensorsOf} from './sensors.js';
import type {RunScore} from './validation.js';

/** m/s. Below it a tyre model has little to say, and a sensor's noise much. */
export const LEAST_SPEED = 0.8;
/** After a stretch in which its inputs were not known, the model gets this many seconds to catch up. */
const RECOVERY_SECONDS = 0.5;
/** A log with less to score than this many seconds is refused. */
const LEAST_SECONDS = 0.5;

/** One log on the scoring grid, with the sensors' latency, scale and bias taken out. */
export interface MeasuredRun {
  recording: Recording;
  sensors: Sensors;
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

export function measureRun(car: Car, recording: Recording): MeasuredRun {
  const sensors = sensorsOf(car, recording);
  const time = evenTimes(0, recording.duration, STEP);
  const pose = recording.pose && measuredPose(recording.pose, sensors.pose, time);
  const {speed, from: speedFrom} = groundSpeed(recording, car.vehicle, sensors, time, pose);
  const excluded = Array.from(time, at => recording.excluded.some(({from, to}) => at >= from && at <= to));
  const drivable = drivableRows(recording.steer, excluded, time, speed);
  // Or a kerb strike would reach the scored samples beside it, through the filter.
  const trusted = (values: Float64Array): Float64Array => values.map((value, i) => (excluded[i] ? NaN : value));
  const coverage = (values?: Float64Array): number =>
    values ? values.filter((value, i) => drivable[i] && !Number.isNaN(value)).length : 0;
  const inertial = (series: Series | undefined, {scale, bias}: Response): Float64Array | undefined =>
    series && sampled(series, sensors.imu.latency, time).map(value => (value - bias) / scale);

  // A gyro is the better witness, unless it died for most of the run.
  const gyro = inertial(recording.yawRate, sensors.gyro);
  const yawRate = 2 * coverage(gyro) >= coverage(pose?.yawRate) ? (gyro ?? pose?.yawRate) : pose?.yawRate;
  if (!yawRate) {
    throw new Refusal(
      'signal-missing',
      `${recording.name} has neither a gyro nor a pose, so nothing in it can check the model.`,
      "Record the IMU or a localiser's pose.",
    );
  }
  if (coverage(yawRate) * STEP < LEAST_SECONDS) {
    throw new Refusal(
      'no-motion',
      `${recording.name} has ${(coverage(yawRate) * STEP).toFixed(1)} s of measured driving above ${LEAST_SPEED} m/s.`,
      'Validate on a log of laps or a slalom.',
    );
  }
  const ay = inertial(recording.ay, sensors.lateral);
  return {
    recording,
    sensors,
    time,
    scored: drivable.map((flag, i) => flag && !Number.isNaN(yawRate[i])),
    speed,
    speedFrom,
    yawRate: trusted(yawRate),
    yawRateFrom: yawRate === gyro ? 'gyro' : 'pose',
    ay: ay && coverage(ay) * STEP >= LEAST_SECONDS ? trusted(ay) : undefined,
    pose,
  };
}

function drivableRows(steer: Series, excluded: boolean[], time: Float64Array, speed: Float64Array): boolean[] {
  const unknown = Array.from(time, (at, i) => Number.isNaN(speed[i]) || at < steer.time[0] || excluded[i]);
  const drivable = Array.from(speed, value => value > LEAST_SPEED);
  drivable.fill(false, 0, Math.round(RECOVERY_SECONDS / STEP));
  for (const {from, to} of stretches(unknown)) drivable.fill(false, from, to + Math.round(RECOVERY_SECONDS / STEP));
  return drivable;
}
