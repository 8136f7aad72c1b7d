import type {Car} from '../domain/car.js';
import {valuesOfEstimates} from '../domain/estimate.js';
import {byParameter, idealValue, type Values} from '../domain/parameters.js';
import {type Mount, type Recording, sensorOf} from '../domain/recording.js';
import {entriesOf, mapRecord, recordOf} from '../domain/records.js';
import {FORWARD_ACCELEROMETER, LATERAL_ACCELEROMETER} from './accelerometer.js';
import {GYRO} from './gyro.js';
import {LOCALISER, SCAN_MATCHER} from './pose.js';
import type {ChannelSpec, Sensor} from './sensor.js';
import {DRIVEN_WHEELS, ROLLING_WHEELS} from './wheels.js';

/** In the order of a window's rows. */
export const SENSORS = [
  GYRO,
  FORWARD_ACCELEROMETER,
  LATERAL_ACCELEROMETER,
  DRIVEN_WHEELS,
  ROLLING_WHEELS,
  LOCALISER,
  SCAN_MATCHER,
] as const;

type ChannelOf<One> = One extends Sensor<infer Name> ? Name : never;
export type Channel = ChannelOf<(typeof SENSORS)[number]>;

export const CHANNELS = Object.fromEntries(
  SENSORS.flatMap((sensor: Sensor) => entriesOf(sensor.channels).map(([name, info]) => [name, {...info, sensor}])),
) as Record<Channel, ChannelSpec & {sensor: Sensor}>;

/** The best witness of the turning first. */
export const TURNING_CHANNELS = ['yaw_rate', 'scan_turn', 'pose_turn'] as const;

/**
 * The sensors' parameters for one log of a car: what its fit found. Without one, a sensor is taken at its word, and at
 * the mount that the log states. A low-pass filter counts as more latency.
 */
export function sensorValues(
  {identification, vehicle}: Pick<Car, 'identification' | 'vehicle'>,
  recording: Recording,
): Values {
  const values: Values = {
    ...byParameter(({name, group}) => (group === 'sensor' || group === 'calibration' ? idealValue(name) : undefined)),
    erpm_gain: recording.driver.speed_to_erpm_gain ?? NaN,
    ...recordOf(['imu_x', 'pose_x', 'scan_x'], () => vehicle.lr),
    ...statedMounts(recording),
    ...valuesOfEstimates(identification?.parameters),
    lr: vehicle.lr,
    wheel_radius: vehicle.wheel_radius,
  };
  return {
    ...values,
    ...recordOf(
      SENSORS.flatMap(({filters = []}: Sensor) => filters.map(({time}) => time)),
      () => 0,
    ),
    imu_latency: values.imu_latency + values.imu_filter,
    pose_latency: values.pose_latency + values.pose_filter,
  };
}

/** From /tf_static or the session. */
export function statedMounts({mounts, pose}: Recording): Partial<Values> {
  const named = (sensor: string, mount?: Mount): Partial<Values> =>
    mount ? {[`${sensor}_x`]: mount.x, [`${sensor}_y`]: mount.y} : {};
  return {...named('imu', mounts.imu), ...named(sensorOf(pose), mounts.pose)};
}

/** Metres. */
const SAME_MOUNT_WITHIN = 0.002;

/** How far each of a log's stated mounts lies from the first that the `others` state, where they differ. */
export function mountShifts(own: Partial<Values>, others: readonly Partial<Values>[]): Partial<Values> {
  return mapRecord(own, (value, name) => {
    const shift = value - (others.find(other => name in other)?.[name] ?? value);
    return Math.abs(shift) > SAME_MOUNT_WITHIN ? shift : undefined;
  });
}
