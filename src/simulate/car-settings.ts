import type {Car, SensorEntry} from '../domain/car.js';
import {valuesOfEstimates} from '../domain/estimate.js';
import type {Identification} from '../domain/identification.js';
import {recordOf} from '../domain/records.js';
import {valuesOfVehicle} from '../domain/vehicle-values.js';
import {STEERING_NAMES, steeringOf} from '../model/steering.js';
import {dotted, type Settings, STOCK_SETTINGS, UNLIMITED} from './settings.js';

/** In Hz, or 0 for no filter. */
const cornerOf = (seconds = 0): number => (seconds > 0.001 ? 1 / (2 * Math.PI * seconds) : 0);

function calibrationSettings(identification?: Identification): Settings {
  const {driver = {}, parameters, command_limits: limits = {}} = identification ?? {};
  const fit = valuesOfEstimates(parameters);
  const steering = steeringOf(fit);
  const erpmGain = fit.erpm_gain ?? driver.speed_to_erpm_gain ?? STOCK_SETTINGS['drive.erpm_gain'];
  // Behind the stock driver, a clip that no log has reached is still there.
  const hasStockServo = driver.steering_angle_to_servo_gain !== undefined;
  // A fitted latency already holds the lag of a filter too quick to be fitted.
  const imuCorner = parameters?.imu_latency && cornerOf(fit.imu_filter);
  const poseFilters = {tracker: fit.pose_tracker, blend: fit.pose_blend, low_pass: cornerOf(fit.pose_filter)};
  return dotted({
    car: {...recordOf(STEERING_NAMES, name => steering[name]), erpm_gain: erpmGain},
    drive: {erpm_gain: driver.speed_to_erpm_gain ?? erpmGain},
    servo: {
      gain: driver.steering_angle_to_servo_gain ?? Number(STOCK_SETTINGS['servo.gain']) * steering.steer_gain,
      offset: driver.steering_angle_to_servo_offset,
      command_min: limits.min ?? (hasStockServo ? undefined : -UNLIMITED),
      command_max: limits.max ?? (hasStockServo ? undefined : UNLIMITED),
    },
    gyro: {scale: fit.gyro_scale},
    accel_x: {scale: fit.accel_scale_x},
    accel_y: {scale: fit.accel_scale_y},
    imu: {x: fit.imu_x, y: fit.imu_y, yaw: fit.imu_yaw, delay: fit.imu_latency, low_pass: imuCorner},
    wheels: {delay: fit.wheel_latency},
    pose: {x: fit.pose_x, y: fit.pose_y, yaw: fit.pose_yaw, delay: fit.pose_latency, ...poseFilters},
  });
}

function timingOf({rate, phase = 0, latency, dropout_probability: dropout = 0}: SensorEntry, addedDelay = 0): object {
  return {rate, phase, delay: (latency?.constant ?? 0) + addedDelay, jitter: latency?.jitter ?? 0, dropout};
}

function errorsOf({imu, rate}: SensorEntry, kind: 'gyro' | 'accel', axis: string): object | undefined {
  return (
    imu && {
      noise: imu[`${kind}_noise_density`] * Math.sqrt(rate),
      walk: imu[`${kind}_bias_walk`],
      scale: 1 + imu[`${kind}_scale_error`],
      bias: imu[`${kind}_bias_${axis}`],
    }
  );
}

function encoderOf(sensor: SensorEntry, wheelRadius: number): object {
  const {counts_per_revolution: counts, wheel_radius: radius = wheelRadius, wheels_used} = sensor.wheel_encoder ?? {};
  const wheels = wheels_used?.reduce((bits, used, wheel) => bits + (used ? 2 ** wheel : 0), 0) || undefined;
  return {...timingOf(sensor), counts, radius, wheels};
}

/** What a localiser takes to turn a scan into a pose. */
const LOCALISER_SECONDS = 0.035;

/** The first sensor of each kind in sensors.yaml. The laser sets the pace of the pose. */
function sensorFileSettings({sensors = [], vehicle}: Car): Settings {
  const [imu, encoder, laser] = ['imu', 'wheel_encoder', 'lidar'].map(kind =>
    sensors.find(({type}) => type.startsWith(kind)),
  );
  return dotted({
    imu: imu && timingOf(imu),
    gyro: imu && errorsOf(imu, 'gyro', 'z'),
    accel_x: imu && errorsOf(imu, 'accel', 'x'),
    accel_y: imu && errorsOf(imu, 'accel', 'y'),
    encoder: encoder && encoderOf(encoder, vehicle.wheel_radius),
    pose: laser && timingOf(laser, LOCALISER_SECONDS),
  });
}

/** A car directory as settings. What its files do not describe is a stock car's. */
export function settingsOfCar(car: Car): Settings {
  const {v_eps, layout, differential} = car.vehicle;
  const own = dotted({car: {...valuesOfVehicle(car.vehicle, car.body), v_eps, layout, differential}});
  return {...STOCK_SETTINGS, ...own, ...calibrationSettings(car.identification), ...sensorFileSettings(car)};
}
