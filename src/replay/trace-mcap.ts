import {GRAVITY} from '../domain/vehicle.js';
import {encodeMcap, rosHeader, rotation, type TopicToWrite} from '../logs/write-mcap.js';
import type {Replay} from './replay.js';

const WORLD = 'map';
const CAR = 'replay/centre_of_gravity';
const MOST_PATH_POSES = 5000;
/** How sensor_msgs/Imu says that it has no orientation. */
const NOT_GIVEN = [-1, 0, 0, 0, 0, 0, 0, 0, 0];

/** A ROS 2 bag of standard types, marked as simulated. Its clock is the trace's, moved up to 0 if that starts below. */
export function traceMcap(trace: Replay): Promise<Uint8Array> {
  const {x, y, yaw, vx, vy, yawRate, ax, ay, steer} = trace;
  const rows = Array.from(trace.time.keys());
  const clock = (row: number): number => trace.time[row] - Math.min(trace.time[0], 0);
  const header = (row: number, frame: string): object => rosHeader(Math.floor(clock(row)), clock(row) % 1, frame);
  const position = (row: number): object => ({x: x[row], y: y[row]});
  const pose = (row: number): object => ({position: position(row), orientation: rotation(yaw[row])});
  const transform = (row: number): object => ({translation: position(row), rotation: rotation(yaw[row])});
  const stampedPose = (row: number): object => ({header: header(row, WORLD), pose: pose(row)});
  const topic = (name: string, type: string, message: (row: number) => object, at = rows): TopicToWrite => ({
    name,
    type,
    messages: at.map(row => ({receivedAt: clock(row), message: message(row)})),
  });
  const path = rows.filter(row => row % Math.ceil(rows.length / MOST_PATH_POSES) === 0).map(stampedPose);

  const topics = [
    topic('/tf', 'tf2_msgs/msg/TFMessage', row => ({
      transforms: [{header: header(row, WORLD), child_frame_id: CAR, transform: transform(row)}],
    })),
    topic('/replay/pose', 'geometry_msgs/msg/PoseStamped', stampedPose),
    topic('/replay/path', 'nav_msgs/msg/Path', row => ({header: header(row, WORLD), poses: path}), [0]),
    topic('/replay/odom', 'nav_msgs/msg/Odometry', row => ({
      header: header(row, WORLD),
      child_frame_id: CAR,
      pose: {pose: pose(row)},
      twist: {twist: {linear: {x: vx[row], y: vy[row]}, angular: {z: yawRate[row]}}},
    })),
    topic('/replay/imu', 'sensor_msgs/msg/Imu', row => ({
      header: header(row, CAR),
      orientation_covariance: NOT_GIVEN,
      angular_velocity: {z: yawRate[row]},
      linear_acceleration: {x: ax[row], y: ay[row], z: GRAVITY},
    })),
    topic('/replay/steering', 'sensor_msgs/msg/JointState', row => ({
      header: header(row, CAR),
      name: ['road_wheel_angle'],
      position: [steer[row]],
    })),
  ];
  return encodeMcap({topics, simulated: true});
}
