import {GRAVITY} from '../domain/vehicle.js';
import type {TopicToWrite} from '../logs/write-mcap.js';
import {clamp} from '../signal/statistics.js';
import type {Schedule} from './schedule.js';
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
export const TRUTH_NAMES = TRUTH_SIGNALS.map(name => name.replace(/[A-Z]/, capital => `_${capital.toLowerCase()}`));

export function header(time: number, frame = ''): object {
  const nanoseconds = Math.round(time * 1e9);
  return {stamp: {sec: EPOCH + Math.floor(nanoseconds / 1e9), nanosec: nanoseconds % 1e9}, frame_id: frame};
}

export function topic<Item extends {time: number}>(
  name: string,
  type: string,
  items: readonly Item[],
  message: (item: Item) => object,
): TopicToWrite {
  const messages = items.map(item => ({receivedAt: EPOCH + item.time + TRANSPORT_SECONDS, message: message(item)}));
  return {name, type, messages};
}

export const rotation = (yaw: number): object => ({z: Math.sin(yaw / 2), w: Math.cos(yaw / 2)});

function sentPoints({points, rate}: Schedule): (Schedule['points'][number] & {time: number})[] {
  return points
    .map((point, i) => ({...point, time: i / rate}))
    .filter(({speed, accel}) => speed !== undefined || accel !== undefined);
}

/** A bag that is to be played has no stamps, which would be stale by then and pass for a wrong clock. */
export function driveTopic(schedule: Schedule, name = '/drive'): TopicToWrite {
  return topic(name, 'ackermann_msgs/msg/AckermannDriveStamped', sentPoints(schedule), point => ({
    header: header(point.time),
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
  return topic('/sensors/imu/raw', 'sensor_msgs/msg/Imu', readings.imu, ({time, values, status}) => {
    // By the message's definition, -1 here says that the sensor has no estimate.
    const covariance = Float64Array.from({length: 9}, (_, i) => (i === 0 && status ? -1 : 0));
    return {
      header: header(time),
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
  return topic('/sensors/core', 'vesc_msgs/msg/VescStateStamped', readings.wheels, ({time, values, status}) => ({
    header: header(time),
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

export function odometry(
  frames: [string, string],
  {time, values, status}: Reading<'x' | 'y' | 'yaw'>,
  twist = {},
): object {
  const covariance = Float64Array.from({length: 36}, (_, i) => (status && i % 7 === 0 ? LOST_VARIANCE : 0));
  return {
    header: header(time, frames[0]),
    child_frame_id: frames[1],
    pose: {pose: {position: {x: values.x, y: values.y}, orientation: rotation(values.yaw)}, covariance},
    twist: {twist},
  };
}

function laserMountTopic({settings}: Simulation): TopicToWrite {
  const {x, y, yaw} = block(settings, 'pose');
  const transform = {translation: {x, y}, rotation: rotation(yaw)};
  return topic('/tf_static', 'tf2_msgs/msg/TFMessage', [{time: 0}], () => ({
    transforms: [{header: header(0, 'base_link'), child_frame_id: 'laser', transform}],
  }));
}

/** Of types that no signal is ever taken from. */
function truthTopics({motion, settings, seed, faults, ballastMass}: Simulation): TopicToWrite[] {
  const stride = Math.round(1 / (TRUTH_RATE * motion.time[1]));
  const steps = Array.from({length: Math.ceil(motion.time.length / stride)}, (_, i) => i * stride);
  const samples = steps.map(n => ({time: motion.time[n], data: TRUTH_SIGNALS.map(name => motion[name][n])}));
  const layout = {dim: [{label: TRUTH_NAMES.join(','), size: TRUTH_NAMES.length, stride: TRUTH_NAMES.length}]};
  const setup = JSON.stringify({seed, ballast_mass: ballastMass, faults, settings});
  return [
    topic('/ground_truth/state', 'std_msgs/msg/Float64MultiArray', samples, ({data}) => ({layout, data})),
    topic('/ground_truth/setup', 'std_msgs/msg/String', [{time: 0}], () => ({data: setup})),
  ];
}

/** The stock F1TENTH stack's topics, in its units, and the truth. A sensor that is not fitted has no topic. */
export function stockTopics(simulation: Simulation): TopicToWrite[] {
  const {readings, schedule} = simulation;
  return [
    laserMountTopic(simulation),
    driveTopic(schedule),
    servoTopic(simulation),
    imuTopic(simulation),
    coreTopic(simulation),
    topic('/odom', 'nav_msgs/msg/Odometry', readings.odom, reading =>
      odometry(['odom', 'base_link'], reading, {
        linear: {x: reading.values.speed},
        angular: {z: reading.values.yawRate},
      }),
    ),
    topic('/pf/pose/odom', 'nav_msgs/msg/Odometry', readings.pose, reading => odometry(['map', 'laser'], reading)),
    ...truthTopics(simulation),
  ].filter(({messages}) => messages.length > 0);
}
