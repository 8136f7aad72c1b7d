import type {NominalGeometry, SkidSteer, SkidSteerRoute, SkidSteerValue} from '../../domain/skid-steer.js';
import {driveSkidSteer} from '../../plants/skid-steer/model.js';
import type {Fault} from '../faults.js';
import {Instruments} from '../instruments.js';
import {type Errors, EXACT, type Reading, type SensorChannel} from '../sensor.js';
import {dotted, type Settings, STOCK_SETTINGS} from '../settings.js';
import {wheelSpeedsFor} from './routes.js';

export const ROBOT_FAULT_SIGNALS = ['gyro', 'wheels', 'left', 'right', 'pose', 'position', 'heading'];

export interface RobotSetup {
  nominal: NominalGeometry;
  robot: SkidSteer;
  route: SkidSteerRoute;
  wheels: 2 | 4;
  gyro: boolean;
  pose: boolean;
  seed: number;
  faults: readonly Fault[];
  /** In place of a stock car's gyro's. */
  gyroErrors?: Partial<Errors>;
}

type Planar = Reading<'x' | 'y' | 'yaw'>[];

export interface RobotSimulation {
  setup: RobotSetup;
  duration: number;
  /** rad/s, by the name of the joint. */
  wheels: Reading<string>[];
  gyro: Reading<'yawRate'>[];
  pose: Planar;
  /** The controller's dead reckoning. */
  odometry: Planar;
  /** What a fit of this log should find. */
  truth: Record<SkidSteerValue, number>;
}

/** A scanner ahead of the robot's middle. */
export const LASER_MOUNT = {x: 0.15, y: 0, yaw: 0};

/** The robot is seen through a stock car's sensors, but its gyro is as prompt as its encoders, so the lag is its own. */
function sensorSettings({nominal, gyroErrors}: RobotSetup): Settings {
  return {
    ...STOCK_SETTINGS,
    ...dotted({gyro: gyroErrors}),
    'imu.low_pass': 0,
    'imu.delay': STOCK_SETTINGS['wheels.delay'],
    'wheels.noise': Number(STOCK_SETTINGS['wheels.noise']) / nominal.wheel_radius,
    // A robot's mounts are measured from its middle.
    'car.lr': 0,
    'pose.x': LASER_MOUNT.x,
  };
}

export function simulateRobot(setup: RobotSetup): RobotSimulation {
  const {robot, nominal, faults, seed} = setup;
  const rims = wheelSpeedsFor(setup.route, nominal);
  const motion = driveSkidSteer(robot, rims);
  const settings = sensorSettings(setup);
  const instruments = new Instruments({settings, motion, faults, seed});
  const joints = (setup.wheels === 4 ? ['front_', 'rear_'] : ['']).flatMap(axle =>
    (['left', 'right'] as const).map(side => {
      const turning = rims[side].map(speed => speed / nominal.wheel_radius);
      return [`${axle}${side}_wheel_joint`, instruments.channel(turning, 'wheels', 'wheels', side)];
    }),
  );
  const nominalRobot = {track: nominal.wheel_separation, left_scale: 1, right_scale: 1, time_constant: 0};
  const {x, y, yaw} = driveSkidSteer(nominalRobot, rims);
  const exact = (value: Float64Array): SensorChannel => ({truth: instruments.series(value), errors: EXACT});
  const poseLag = Number(settings['pose.delay']) - Number(settings['wheels.delay']);
  return {
    setup,
    duration: motion.time.at(-1)!,
    wheels: instruments.read('wheels', Object.fromEntries(joints)),
    gyro: setup.gyro ? instruments.read('imu', {yawRate: instruments.channel(motion.yawRate, 'gyro', 'gyro')}) : [],
    pose: setup.pose ? instruments.pose() : [],
    odometry: instruments.read('wheels', {x: exact(x), y: exact(y), yaw: exact(yaw)}),
    truth: {
      track: robot.track,
      left_scale: robot.left_scale,
      right_scale: robot.right_scale,
      scale_ratio: robot.right_scale / robot.left_scale,
      lag: robot.time_constant + (setup.gyro ? 0 : poseLag),
    },
  };
}
