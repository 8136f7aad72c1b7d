// A held-out log has its own sensor biases and mounts. They are found without the model, so they cannot hide its errors.
import type {Car} from '../domain/car.js';
import type {Values} from '../domain/parameters.js';
import type {Recording} from '../domain/recording.js';
import {mapRecord} from '../domain/records.js';
import {mountShifts, sensorValues, statedMounts} from '../sensors/sensors.js';
import {relate, tabulate} from '../signal/rough-statistics.js';
import {mean} from '../signal/statistics.js';
import {type MeasuredRun, measureRun} from './measured-run.js';

/** The least bias that matters, and how many standard errors it must be. */
const LEAST_BIAS = {gyro_bias: 0.02, accel_bias_y: 0.15, standardErrors: 3};
/** Seconds: long enough for the sideslip's rate to average out, and for the means to be independent. */
const BLOCK_SECONDS = 1;

/** The fitted mounts, moved by as much as this log's stated ones differ from those of the fit. */
function movedMounts(car: Car, recording: Recording): Partial<Values> {
  const fitted = sensorValues(car, recording);
  const statedInFit = car.identification?.logs.map(log => log.stated_mounts ?? {}) ?? [];
  return mapRecord(mountShifts(statedMounts(recording), statedInFit), (shift, name) => fitted[name] + shift);
}

/** What a sensor reads when its witness reads 0, by a straight line, or 0 where that is not plainly a bias. */
function biasAgainst(witness: Float64Array, reading: Float64Array, rows: number, least: number): number {
  const means = (values: Float64Array): Float64Array =>
    tabulate(Math.floor(values.length / rows), i => mean(values.subarray(i * rows, (i + 1) * rows)));
  const {count, meanX, meanY, rmsX, rmsY, spreadX, slope, correlation} = relate(means(witness), means(reading));
  const bias = meanY - slope * meanX;
  const scatter = (rmsY ** 2 - meanY ** 2) * (1 - correlation ** 2);
  const standardError = (Math.sqrt(scatter / (count - 2)) * rmsX) / spreadX;
  return count > 4 && Math.abs(bias) > Math.max(least, LEAST_BIAS.standardErrors * standardError) ? bias : 0;
}

/** The gyro is held against the pose, and the accelerometer against v·r − r²·y. */
function ownBiases({sensors, grid, pose, speed, yawRate, yawRateFrom, ay}: MeasuredRun): Partial<Values> {
  const rows = grid.rows(BLOCK_SECONDS);
  const gyro = pose && yawRateFrom === 'gyro' ? biasAgainst(pose.yawRate, yawRate, rows, LEAST_BIAS.gyro_bias) : 0;
  const centripetal = yawRate.map((rate, i) => (rate - gyro) * (speed[i] - (rate - gyro) * sensors.imu_y));
  const lateral = ay ? biasAgainst(centripetal, ay, rows, LEAST_BIAS.accel_bias_y) : 0;
  return {
    ...(gyro !== 0 && {gyro_bias: sensors.gyro_bias + sensors.gyro_scale * gyro}),
    ...(lateral !== 0 && {accel_bias_y: sensors.accel_bias_y + sensors.accel_scale_y * lateral}),
  };
}

export function heldOutValues(car: Car, recording: Recording): Partial<Values> {
  const mounts = movedMounts(car, recording);
  return {...mounts, ...ownBiases(measureRun(car, recording, mounts))};
}
