import {GRAVITY} from '../domain/vehicle.js';
import {rosHeader, rotation, type TopicToWrite} from '../logs/write-mcap.js';
import {columnName} from '../replay/replay.js';
import type {Placement} from '../signal/planar.js';
import {clamp} from '../signal/statistics.js';
import {isSent, type Schedule, type SetPoint} from './schedule.js';
import type {Reading} from './sensor.js';
import {block} from './settings.js';
import type {Simulation} from './simulate.js';

/** The recorder's clock at the start of every simulated log. A stamp near 0 would look like a clock fault. */
const EPOCH = 1_700_000_000;
const TRANSPORT_SECONDS = 0.0005;
const TRUTH_RATE = 100;
/** The variance by which a localiser says that it is lost. */
const LOST_VARIANCE = 1e6;

export const TRUTH_SIGNALS = ['x', 'y', 'yaw', 'vx', 'vy', 'yawRate', 'ax', 'ay', 'steer', 'wheelSpeed'] as const;

/** A type that has a header gets the item's time as its stamp. */
export function topic<Item extends {time: number}>(
  name: string,
  type: string,
  items: readonly Item[],
  message: (item: Item) => object,
): TopicToWrite {
  const messages = items.map(item => ({
    receivedAt: EPOCH + item.time + TRANSPORT_SECONDS,
    message: {header: rosHeader(EPOCH, item.time), ...message(item)},
  }));
  return {name, type, messages};
}

function sentPoints({points, rate}: Schedule): (SetPoint & {time: number})[] {
  return points.map((point, i) => ({...point, time: i / rate})).filter(isSent);
}

export function driveTopic(schedule: Schedule, name = '/drive'): TopicToWrite {
  return topic(name, 'ackermann_msgs/msg/AckermannDriveStamped', sentPoints(schedule), point => ({
    drive: {steering_angle: point.steer, speed: point.speed ?? 0, acceleration: point.accel ?? 0},
  }));
}

function servoTopic({settings, schedule}: Simulation): TopicToWrite {
  const servo = block(settings, 'servo');
  return topic('/sensors/servo_position_command', 'std_msgs/msg/Float64', sentPoints(schedule), ({steer}) => ({
    data: servo.gain * clamp(steer, servo.command_min, servo.command_max) + servo.offset,
  }));
}

function imuTopic({settings, readings}: Simulation): TopicToWrite {
  const [turn, force] = settings['imu.units'] === 'si' ? [1, 1] : [180 / Math.PI, 1 / GRAVITY];
  return topic('/sensors/imu/raw', 'sensor_msgs/msg/Imu', readings.imu, ({values, status}) => {
    // By the message's definition, -1 here says that the sensor has no estimate.
    const covariance = Float64Array.from({length: 9}, (_, i) => (i === 0 && status ? -1 : 0));
    return {
      orientation: rotation(0),
      angular_velocity: {x: turn * values.rollRate, y: turn * values.pitchRate, z: turn * values.yawRate},
      angular_velocity_covariance: covariance,
      linear_acceleration: {x: force * values.ax, y: force * values.ay, z: force * values.az},
      linear_acceleration_covariance: covariance,
    };
  });
}

function coreTopic({settings, readings}: Simulation): TopicToWrite {
  const car = block(settings, 'car');
  return topic('/sensors/core', 'vesc_msgs/msg/VescStateStamped', readings.wheels, ({values, status}) => ({
    state: {
      speed: Math.round(values.speed * car.erpm_gain),
      current_motor: values.current,
      avg_iq: values.current,
      current_input: values.packCurrent,
      voltage_input: values.voltage,
      fault_code: status,
    },
  }));
}

/** A reading with no speed or yaw rate has no twist. */
export function odometryTopic(
  name: string,
  [frame, child]: [string, string],
  readings: readonly (Reading<'x' | 'y' | 'yaw'> & {values: {speed?: number; yawRate?: number}})[],
): TopicToWrite {
  return topic(name, 'nav_msgs/msg/Odometry', readings, ({time, values, status}) => {
    const {x, y, yaw, speed = 0, yawRate = 0} = values;
    const covariance = Float64Array.from({length: 36}, (_, i) => (status && i % 7 === 0 ? LOST_VARIANCE : 0));
    return {
      header: rosHeader(EPOCH, time, frame),
      child_frame_id: child,
      pose: {pose: {position: {x, y}, orientation: rotation(yaw)}, covariance},
      twist: {twist: {linear: {x: speed}, angular: {z: yawRate}}},
    };
  });
}

export function laserMountTopic({x, y, yaw}: Placement): TopicToWrite {
  const transform = {translation: {x, y}, rotation: rotation(yaw)};
  return topic('/tf_static', 'tf2_msgs/msg/TFMessage', [{time: 0}], () => ({
    transforms: [{header: rosHeader(EPOCH, 0, 'base_link'), child_frame_id: 'laser', transform}],
  }));
}

export const setupTopic = (setup: object): TopicToWrite =>
  topic('/ground_truth/setup', 'std_msgs/msg/String', [{time: 0}], () => ({data: JSON.stringify(setup)}));

/** Like the setup, of a type that no signal is ever taken from. */
function truthTopic({motion}: Simulation): TopicToWrite {
  const stride = Math.round(1 / (TRUTH_RATE * motion.time[1]));
  const steps = Array.from({length: Math.ceil(motion.time.length / stride)}, (_, i) => i * stride);
  const samples = steps.map(n => ({time: motion.time[n], data: TRUTH_SIGNALS.map(name => motion[name][n])}));
  const size = TRUTH_SIGNALS.length;
  const layout = {dim: [{label: TRUTH_SIGNALS.map(columnName).join(','), size, stride: size}]};
  return topic('/ground_truth/state', 'std_msgs/msg/Float64MultiArray', samples, ({data}) => ({layout, data}));
}

/** The stock F1TENTH stack's topics, in its units, and the truth. A sensor that is not fitted has no topic. */
export function stockTopics(simulation: Simulation): TopicToWrite[] {
  const {readings, schedule, settings, seed, faults, ballastMass} = simulation;
  return [
    laserMountTopic(block(settings, 'pose')),
    driveTopic(schedule),
    servoTopic(simulation),
    imuTopic(simulation),
    coreTopic(simulation),
    odometryTopic('/odom', ['odom', 'base_link'], readings.odom),
    odometryTopic('/pf/pose/odom', ['map', 'laser'], readings.pose),
    truthTopic(simulation),
    setupTopic({seed, ballast_mass: ballastMass, faults, settings}),
  ].filter(({messages}) => messages.length > 0);
}
