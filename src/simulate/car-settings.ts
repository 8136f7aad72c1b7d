import type {Car, SensorEntry} from '../domain/car.js';
import type {Identification} from '../domain/identification.js';
import {valuesOfVehicle} from '../domain/vehicle-values.js';
import {STEERING_NAMES, steeringCalibration} from '../model/steering.js';
import {type Settings, STOCK_SETTINGS, UNLIMITED} from './settings.js';

type SomeSettings = Record<string, number | string | undefined>;

/** The fit's sensor parameters, as settings. */
// prettier-ignore
const FITTED_SENSORS: Record<string, string> = {
  gyro_scale: 'gyro.scale', accel_scale_x: 'accel_x.scale', accel_scale_y: 'accel_y.scale',
  imu_x: 'imu.x', imu_y: 'imu.y', imu_yaw: 'imu.yaw', imu_latency: 'imu.delay', wheel_latency: 'wheels.delay',
  pose_x: 'pose.x', pose_y: 'pose.y', pose_yaw: 'pose.yaw', pose_latency: 'pose.delay',
  pose_tracker: 'pose.tracker', pose_blend: 'pose.blend',
};

/** In Hz, or 0 for no filter. */
const cornerOf = (seconds = 0): number => (seconds > 0.001 ? 1 / (2 * Math.PI * seconds) : 0);

function calibrationSettings(identification?: Identification): SomeSettings {
  const steering = steeringCalibration(identification);
  const {driver = {}, parameters = {}, command_limits: limits = {}} = identification ?? {};
  const erpmGain = parameters.erpm_gain?.value ?? driver.speed_to_erpm_gain ?? STOCK_SETTINGS['drive.erpm_gain'];
  // Behind the stock driver, a clip that no log has reached is still there.
  const hasStockServo = driver.steering_angle_to_servo_gain !== undefined;
  return {
    ...Object.fromEntries(STEERING_NAMES.map(name => [`car.${name}`, steering[name]])),
    'car.erpm_gain': erpmGain,
    'drive.erpm_gain': driver.speed_to_erpm_gain ?? erpmGain,
    'servo.gain': driver.steering_angle_to_servo_gain ?? Number(STOCK_SETTINGS['servo.gain']) * steering.steer_gain,
    'servo.offset': driver.steering_angle_to_servo_offset,
    'servo.command_min': limits.min ?? (hasStockServo ? undefined : -UNLIMITED),
    'servo.command_max': limits.max ?? (hasStockServo ? undefined : UNLIMITED),
    ...Object.fromEntries(Object.entries(FITTED_SENSORS).map(([name, setting]) => [setting, parameters[name]?.value])),
    // A fitted latency already holds the lag of a filter too quick to be fitted.
    'imu.low_pass': parameters.imu_latency ? cornerOf(parameters.imu_filter?.value) : undefined,
    'pose.low_pass': cornerOf(parameters.pose_filter?.value),
  };
}

function timingSettings(part: string, sensor: SensorEntry, addedDelay = 0): SomeSettings {
  return {
    [`${part}.rate`]: sensor.rate,
    [`${part}.phase`]: sensor.phase ?? 0,
    [`${part}.delay`]: (sensor.latency?.constant ?? 0) + addedDelay,
    [`${part}.jitter`]: sensor.latency?.jitter ?? 0,
    [`${part}.dropout`]: sensor.dropout_probability ?? 0,
  };
}

function imuSettings(sensor: SensorEntry): SomeSettings {
  const {imu, rate} = sensor;
  if (!imu) return timingSettings('imu', sensor);
  const errors = (part: string, kind: string, bias: number): SomeSettings => ({
    [`${part}.noise`]: imu[`${kind}_noise_density`] * Math.sqrt(rate),
    [`${part}.walk`]: imu[`${kind}_bias_walk`],
    [`${part}.scale`]: 1 + imu[`${kind}_scale_error`],
    [`${part}.bias`]: bias,
  });
  return {
    ...timingSettings('imu', sensor),
    ...errors('gyro', 'gyro', imu.gyro_bias_z),
    ...errors('accel_x', 'accel', imu.accel_bias_x),
    ...errors('accel_y', 'accel', imu.accel_bias_y),
  };
}

function encoderSettings(sensor: SensorEntry, wheelRadius: number): SomeSettings {
  const encoder = sensor.wheel_encoder;
  return {
    ...timingSettings('encoder', sensor),
    'encoder.counts': encoder?.counts_per_revolution,
    'encoder.radius': encoder?.wheel_radius ?? wheelRadius,
    'encoder.wheels':
      encoder?.wheels_used.reduce((bits, used, wheel) => bits + (used ? 2 ** wheel : 0), 0) || undefined,
  };
}

/** What a localiser takes to turn a scan into a pose. */
const LOCALISER_SECONDS = 0.035;

/** The first sensor of each kind in sensors.yaml. The laser sets the pace of the pose. */
function sensorFileSettings({sensors = [], vehicle}: Car): SomeSettings {
  const [imu, encoder, laser] = ['imu', 'wheel_encoder', 'lidar'].map(kind =>
    sensors.find(({type}) => type.startsWith(kind)),
  );
  return {
    ...(imu && imuSettings(imu)),
    ...(encoder && encoderSettings(encoder, vehicle.wheel_radius)),
    ...(laser && timingSettings('pose', laser, LOCALISER_SECONDS)),
  };
}

/** A car directory as settings. What its files do not describe is a stock car's. */
export function settingsOfCar(car: Car): Settings {
  const {vehicle, body, identification} = car;
  const {v_eps, layout, differential} = vehicle;
  const values = {...valuesOfVehicle(vehicle, body), v_eps, layout, differential};
  const given: SomeSettings = {
    ...Object.fromEntries(Object.entries(values).map(([name, value]) => [`car.${name}`, value])),
    ...calibrationSettings(identification),
    ...sensorFileSettings(car),
  };
  const stated = Object.entries(given).filter((entry): entry is [string, number | string] => entry[1] !== undefined);
  return {...STOCK_SETTINGS, ...Object.fromEntries(stated)};
}
