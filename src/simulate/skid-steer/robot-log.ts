import {GRAVITY} from '../../domain/vehicle.js';
import type {TableToWrite} from '../../logs/write-csv.js';
import {rotation, type TopicToWrite} from '../../logs/write-mcap.js';
import type {Reading} from '../sensor.js';
import {laserMountTopic, odometryTopic, setupTopic, topic} from '../topics.js';
import {LASER_MOUNT, type RobotSimulation} from './simulate-robot.js';

/** The topics of a ros2_control robot, and the truth where no fit reads it. */
export function robotTopics({wheels, gyro, pose, odometry, setup, truth}: RobotSimulation): TopicToWrite[] {
  return [
    laserMountTopic(LASER_MOUNT),
    topic('/joint_states', 'sensor_msgs/msg/JointState', wheels, ({values}) => ({
      name: Object.keys(values),
      velocity: Object.values(values),
    })),
    topic('/imu/data', 'sensor_msgs/msg/Imu', gyro, ({values}) => ({
      orientation: rotation(0),
      angular_velocity: {z: values.yawRate},
      linear_acceleration: {z: GRAVITY},
    })),
    odometryTopic('/diff_drive_controller/odom', ['odom', 'base_link'], odometry),
    odometryTopic('/localiser/odom', ['map', 'laser'], pose),
    setupTopic({...setup, truth}),
  ].filter(({messages}) => messages.length > 0);
}

/** A row for each message, with the other sensors' cells empty, so that every sample keeps its own time. */
export function robotTable({wheels, gyro, pose}: RobotSimulation): TableToWrite {
  const units: Record<string, string> = {x: 'm', y: 'm', yaw: 'rad'};
  const readings = [...wheels, ...gyro, ...pose] as Reading<string>[];
  const names = [...new Set(readings.flatMap(({values}) => Object.keys(values)))];
  return {
    simulated: true,
    header: ['time [s]', ...names.map(name => `${name.replace('yawRate', 'yaw_rate')} [${units[name] ?? 'rad/s'}]`)],
    rows: readings.sort((a, b) => a.time - b.time).map(({time, values}) => [time, ...names.map(name => values[name])]),
  };
}
