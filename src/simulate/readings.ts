import type {Series} from '../domain/series.js';
import {GRAVITY} from '../domain/vehicle.js';
import {FORWARD_ACCELEROMETER, LATERAL_ACCELEROMETER} from '../sensors/accelerometer.js';
import {GYRO} from '../sensors/gyro.js';
import {LOCALISER} from '../sensors/pose.js';
import {readAlong, type Sensor} from '../sensors/sensor.js';
import {interpolate} from '../signal/series.js';
import {clamp} from '../signal/statistics.js';
import type {TrueMotion} from './drive.js';
import {activeFaults, type Fault, faultyReading} from './faults.js';
import type {Random} from './random.js';
import type {Schedule} from './schedule.js';
import {type Errors, EXACT, type Reading, readSensor, type SensorChannel, type Timing} from './sensor.js';
import {block, type Settings} from './settings.js';

export const FAULT_SIGNALS = ['gyro', 'accel', 'imu', 'wheels', 'current', 'pose', 'position', 'heading', 'odom'];

/** What a stock car's sensors sent, in SI units. */
export interface Readings {
  imu: Reading<'rollRate' | 'pitchRate' | 'yawRate' | 'ax' | 'ay' | 'az'>[];
  wheels: Reading<'speed' | 'current' | 'packCurrent' | 'voltage'>[];
  pose: Reading<'x' | 'y' | 'yaw'>[];
  odom: Reading<'x' | 'y' | 'yaw' | 'speed' | 'yawRate'>[];
}

export interface SimulatedDrive {
  settings: Settings;
  schedule: Schedule;
  motion: TrueMotion;
  faults: readonly Fault[];
  random: Random;
}

/** A chassis shakes more about its long and cross axes, and up and down, than it does on the plane. */
const TILT_SHAKE = 3;
const VERTICAL_SHAKE = 1.5;

class Instruments {
  constructor(private readonly scene: SimulatedDrive) {}

  private series(value: Float64Array): Series {
    return {time: this.scene.motion.time, value};
  }

  private constant(value: number): Series {
    return {time: Float64Array.of(0), value: Float64Array.of(value)};
  }

  private faultsOn(...signals: string[]): Fault[] {
    return this.scene.faults.filter(fault => signals.includes(fault.signal));
  }

  private channel(truth: Series, part: string, ...signals: string[]): SensorChannel {
    return {truth, errors: block<Errors>(this.scene.settings, part), faults: this.faultsOn(...signals)};
  }

  /** An axis on which a flat world shows nothing but noise. It dies with the rest of its sensor. */
  private idleAxis(value: number, like: SensorChannel, shake: number): SensorChannel {
    const errors = {...like.errors, bias: 0, scale: 1, shake: shake * like.errors.shake};
    return {
      truth: this.constant(value),
      errors,
      faults: like.faults?.filter(({kind}) => kind !== 'bias' && kind !== 'scale'),
    };
  }

  /** What a sensor with no errors would read, with the mount and the filters that the settings give it. */
  private truthOf(sensor: Sensor, part: 'imu' | 'pose'): Series[] {
    const {settings, motion} = this.scene;
    const {x, y, yaw, tracker: pose_tracker, blend: pose_blend} = block(settings, part);
    return readAlong(sensor, motion, {
      lr: Number(settings['car.lr']),
      [`${part}_x`]: x,
      [`${part}_y`]: y,
      [`${part}_yaw`]: yaw,
      pose_tracker,
      pose_blend,
    });
  }

  private read<Name extends string>(part: string, channels: Record<Name, SensorChannel>): Reading<Name>[] {
    const {settings, motion, random} = this.scene;
    const [timing, duration] = [block<Timing>(settings, part), motion.time.at(-1)!];
    return readSensor({timing, channels, duration, speed: this.series(motion.vx), random: random.fork(part)});
  }

  imu(): Readings['imu'] {
    const yawRate = this.channel(this.truthOf(GYRO, 'imu')[0], 'gyro', 'gyro', 'imu');
    const ax = this.channel(this.truthOf(FORWARD_ACCELEROMETER, 'imu')[0], 'accel_x', 'accel', 'imu');
    const ay = this.channel(this.truthOf(LATERAL_ACCELEROMETER, 'imu')[0], 'accel_y', 'accel', 'imu');
    const tilt = this.idleAxis(0, yawRate, TILT_SHAKE);
    const az = this.idleAxis(GRAVITY, ax, VERTICAL_SHAKE);
    return this.read('imu', {rollRate: tilt, pitchRate: tilt, yawRate, ax, ay, az});
  }

  wheels(): Readings['wheels'] {
    const {motion} = this.scene;
    const wheelSpeed = this.series(motion.wheelSpeed);
    const readings = this.read('wheels', {
      speed: this.channel(wheelSpeed, 'wheels', 'wheels'),
      current: this.channel(this.series(motion.current), 'current', 'current'),
      packCurrent: {truth: this.series(motion.packCurrent), errors: {...EXACT, quantum: 0.01}},
      voltage: {truth: this.series(motion.voltage), errors: {...EXACT, quantum: 0.1}},
    });
    // A motor controller at rest counts no turns and drives no current, so it has no noise.
    for (const {time, values} of readings) {
      const atRest = interpolate(wheelSpeed, time) === 0;
      if (atRest && activeFaults(this.faultsOn('wheels'), time).length === 0) values.speed = 0;
      if (atRest && activeFaults(this.faultsOn('current'), time).length === 0) values.current = 0;
    }
    return readings;
  }

  pose(): Readings['pose'] {
    const [x, y, yaw] = this.truthOf(LOCALISER, 'pose');
    return this.read('pose', {
      x: this.channel(x, 'position', 'position', 'pose'),
      y: this.channel(y, 'position', 'position', 'pose'),
      yaw: this.channel(yaw, 'heading', 'heading', 'pose'),
    });
  }

  /** Speed from whole counts, over the wheels whose bits are set. */
  encoder(): Reading<'speed'>[] {
    const {motion, settings} = this.scene;
    const {counts, radius, wheels, rate} = block(settings, 'encoder');
    const used = motion.omega.filter((_, wheel) => (wheels >> wheel) & 1);
    const turned = new Float64Array(motion.time.length);
    for (let n = 1; n < turned.length; n++)
      turned[n] = turned[n - 1] + (used.reduce((sum, omega) => sum + omega[n], 0) / used.length) * motion.time[1];
    const counted = (time: number): number =>
      Math.floor((interpolate(this.series(turned), time) * counts) / (2 * Math.PI));
    const speed = motion.time.map(
      time => ((counted(time) - counted(time - 1 / rate)) * 2 * Math.PI * radius * rate) / counts,
    );
    return this.read('encoder', {speed: {truth: this.series(speed), errors: EXACT}});
  }

  /** As the stock driver does it: from the measured speed and the steering that was asked for. */
  deadReckoning(speeds: readonly Reading<'speed'>[], scale: number): Readings['odom'] {
    const {settings, schedule} = this.scene;
    const [car, servo] = [block(settings, 'car'), block(settings, 'servo')];
    const odometry: Readings['odom'] = [];
    let last = {time: 0, x: 0, y: 0, yaw: 0, speed: 0, yawRate: 0};
    for (const {time, values} of speeds) {
      const faults = activeFaults(this.faultsOn('odom'), time);
      const {steer} = schedule.points[Math.min(Math.floor(time * schedule.rate), schedule.points.length - 1)];
      const speed = faultyReading(faults, values.speed * scale, last.speed);
      const yawRate = (speed * Math.tan(clamp(steer, servo.command_min, servo.command_max))) / (car.lf + car.lr);
      const travelled = speed * (time - last.time);
      const [x, y] = [last.x + travelled * Math.cos(last.yaw), last.y + travelled * Math.sin(last.yaw)];
      last = {time, x, y, yaw: last.yaw + yawRate * (time - last.time), speed, yawRate};
      const status = faults.find(({kind}) => kind === 'status')?.value ?? 0;
      if (!faults.some(({kind}) => kind === 'dropout')) odometry.push({time, values: last, status});
    }
    return odometry;
  }
}

export function readSensors(scene: SimulatedDrive): Readings {
  const {settings} = scene;
  const instruments = new Instruments(scene);
  const wheels = instruments.wheels();
  const odom = settings['encoder.rate']
    ? instruments.deadReckoning(instruments.encoder(), 1)
    : instruments.deadReckoning(wheels, Number(settings['car.erpm_gain']) / Number(settings['drive.erpm_gain']));
  return {imu: instruments.imu(), wheels, pose: instruments.pose(), odom};
}
