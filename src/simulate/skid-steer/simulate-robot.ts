import type {Series} from '../../domain/series.js';
import type {NominalGeometry, SkidSteer, SkidSteerRoute, SkidSteerValue} from '../../domain/skid-steer.js';
import {driveSkidSteer, nominalRobot} from '../../plants/skid-steer/model.js';
import {LOCALISER} from '../../sensors/pose.js';
import {readAlong} from '../../sensors/sensor.js';
import type {Fault} from '../faults.js';
import {seededRandom} from '../random.js';
import {type Errors, EXACT, type Reading, readSensor, type SensorChannel, type Timing} from '../sensor.js';
import {block, STOCK_SETTINGS} from '../settings.js';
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

const stock = <T>(part: string): T => block<T>(STOCK_SETTINGS, part);

/** The robot is seen through a stock car's sensors, but its gyro is as prompt as its encoders, so the lag is its own. */
export function simulateRobot(setup: RobotSetup): RobotSimulation {
  const {robot, nominal} = setup;
  const rims = wheelSpeedsFor(setup.route, nominal);
  const motion = driveSkidSteer(robot, rims);
  const duration = motion.time.at(-1)!;
  const series = (value: Float64Array): Series => ({time: motion.time, value});
  const channel = (truth: Series, errors: Errors, ...signals: string[]): SensorChannel => ({
    truth,
    errors,
    faults: setup.faults.filter(({signal}) => signals.includes(signal)),
  });
  const read = <Name extends string>(
    part: string,
    timing: Timing,
    channels: Record<Name, SensorChannel>,
  ): Reading<Name>[] =>
    readSensor({timing, channels, duration, speed: series(motion.vx), random: seededRandom(setup.seed).fork(part)});

  const timing = {wheels: stock<Timing>('wheels'), pose: stock<Timing>('pose')};
  const encoder = {...EXACT, noise: stock<Errors>('wheels').noise / nominal.wheel_radius};
  const joints = (setup.wheels === 4 ? ['front_', 'rear_'] : ['']).flatMap(axle =>
    (['left', 'right'] as const).map(side => {
      const turning = series(rims[side].map(speed => speed / nominal.wheel_radius));
      return [`${axle}${side}_wheel_joint`, channel(turning, encoder, 'wheels', side)];
    }),
  );
  const gyroErrors = {...stock<Errors>('gyro'), ...setup.gyroErrors};
  const gyroTiming = {...stock<Timing>('imu'), low_pass: 0, delay: timing.wheels.delay};
  const [x, y, yaw] = readAlong(LOCALISER, motion, {pose_x: LASER_MOUNT.x});
  const reckoned = driveSkidSteer(nominalRobot(nominal), rims);
  return {
    setup,
    duration,
    wheels: read('wheels', timing.wheels, Object.fromEntries(joints)),
    gyro: setup.gyro ? read('imu', gyroTiming, {yawRate: channel(series(motion.yawRate), gyroErrors, 'gyro')}) : [],
    pose: setup.pose
      ? read('pose', timing.pose, {
          x: channel(x, stock('position'), 'pose', 'position'),
          y: channel(y, stock('position'), 'pose', 'position'),
          yaw: channel(yaw, stock('heading'), 'pose', 'heading'),
        })
      : [],
    odometry: read('wheels', timing.wheels, {
      x: channel(series(reckoned.x), EXACT),
      y: channel(series(reckoned.y), EXACT),
      yaw: channel(series(reckoned.yaw), EXACT),
    }),
    truth: {
      track: robot.track,
      left_scale: robot.left_scale,
      right_scale: robot.right_scale,
      scale_ratio: robot.right_scale / robot.left_scale,
      lag: robot.time_constant + (setup.gyro ? 0 : timing.pose.delay - timing.wheels.delay),
    },
  };
}
