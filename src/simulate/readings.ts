import {GRAVITY} from '../domain/vehicle.js';
import {FORWARD_ACCELEROMETER, LATERAL_ACCELEROMETER} from '../sensors/accelerometer.js';
import {GYRO} from '../sensors/gyro.js';
import {interpolate} from '../signal/series.js';
import {clamp} from '../signal/statistics.js';
import type {TrueMotion} from './drive.js';
import {activeFaults, faultyReading} from './faults.js';
import {Instruments, type Surroundings} from './instruments.js';
import type {Schedule} from './schedule.js';
import {EXACT, type Reading, type SensorChannel} from './sensor.js';
import {block} from './settings.js';

export const FAULT_SIGNALS = ['gyro', 'accel', 'imu', 'wheels', 'current', 'pose', 'position', 'heading', 'odom'];

/** What a stock car's sensors sent, in SI units. */
export interface Readings {
  imu: Reading<'rollRate' | 'pitchRate' | 'yawRate' | 'ax' | 'ay' | 'az'>[];
  wheels: Reading<'speed' | 'current' | 'packCurrent' | 'voltage'>[];
  pose: Reading<'x' | 'y' | 'yaw'>[];
  odom: Reading<'x' | 'y' | 'yaw' | 'speed' | 'yawRate'>[];
}

export interface SimulatedDrive extends Surroundings {
  schedule: Schedule;
  motion: TrueMotion;
}

/** A chassis shakes more about its long and cross axes, and up and down, than it does on the plane. */
const TILT_SHAKE = 3;
const VERTICAL_SHAKE = 1.5;

/** An axis on which a flat world shows nothing but noise. It dies with the rest of its sensor. */
function idleAxis(value: number, like: SensorChannel, shake: number): SensorChannel {
  return {
    truth: {time: Float64Array.of(0), value: Float64Array.of(value)},
    errors: {...like.errors, bias: 0, scale: 1, shake: shake * like.errors.shake},
    faults: like.faults?.filter(({kind}) => kind !== 'bias' && kind !== 'scale'),
  };
}

class CarInstruments extends Instruments<SimulatedDrive> {
  imu(): Readings['imu'] {
    const yawRate = this.channel(this.truthOf(GYRO, 'imu')[0], 'gyro', 'gyro', 'imu');
    const ax = this.channel(this.truthOf(FORWARD_ACCELEROMETER, 'imu')[0], 'accel_x', 'accel', 'imu');
    const ay = this.channel(this.truthOf(LATERAL_ACCELEROMETER, 'imu')[0], 'accel_y', 'accel', 'imu');
    const tilt = idleAxis(0, yawRate, TILT_SHAKE);
    const az = idleAxis(GRAVITY, ax, VERTICAL_SHAKE);
    return this.read('imu', {rollRate: tilt, pitchRate: tilt, yawRate, ax, ay, az});
  }

  wheels(): Readings['wheels'] {
    const {motion} = this.scene;
    const readings = this.read('wheels', {
      speed: this.channel(motion.wheelSpeed, 'wheels', 'wheels'),
      current: this.channel(motion.current, 'current', 'current'),
      packCurrent: {truth: this.series(motion.packCurrent), errors: {...EXACT, quantum: 0.01}},
      voltage: {truth: this.series(motion.voltage), errors: {...EXACT, quantum: 0.1}},
    });
    // A motor controller at rest counts no turns and drives no current, so it has no noise.
    for (const {time, values} of readings) {
      const atRest = interpolate(this.series(motion.wheelSpeed), time) === 0;
      if (atRest && activeFaults(this.faultsOn('wheels'), time).length === 0) values.speed = 0;
      if (atRest && activeFaults(this.faultsOn('current'), time).length === 0) values.current = 0;
    }
    return readings;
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
  const instruments = new CarInstruments(scene);
  const wheels = instruments.wheels();
  const odom = settings['encoder.rate']
    ? instruments.deadReckoning(instruments.encoder(), 1)
    : instruments.deadReckoning(wheels, Number(settings['car.erpm_gain']) / Number(settings['drive.erpm_gain']));
  return {imu: instruments.imu(), wheels, pose: instruments.pose(), odom};
}
