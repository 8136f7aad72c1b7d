import type {Series} from '../domain/series.js';
import {LOCALISER} from '../sensors/pose.js';
import {readAlong, type Sensor} from '../sensors/sensor.js';
import type {Trajectory} from '../signal/trajectory.js';
import type {Fault} from './faults.js';
import {seededRandom} from './random.js';
import {type Errors, type Reading, readSensor, type SensorChannel, type Timing} from './sensor.js';
import {block, type Settings} from './settings.js';

export interface Surroundings {
  settings: Settings;
  motion: Trajectory;
  faults: readonly Fault[];
  seed: string | number;
}

/** The sensors that the settings describe, on any vehicle. A `part` is a prefix of the settings. */
export class Instruments<Seen extends Surroundings = Surroundings> {
  constructor(protected readonly scene: Seen) {}

  series(value: Float64Array): Series {
    return {time: this.scene.motion.time, value};
  }

  faultsOn(...signals: string[]): Fault[] {
    return this.scene.faults.filter(fault => signals.includes(fault.signal));
  }

  channel(value: Float64Array, part: string, ...signals: string[]): SensorChannel {
    const errors = block<Errors>(this.scene.settings, part);
    return {truth: this.series(value), errors, faults: this.faultsOn(...signals)};
  }

  /** What a sensor with no errors would read, with the mount and the filters that the settings give it. */
  truthOf(sensor: Sensor, part: 'imu' | 'pose'): Float64Array[] {
    const {settings, motion} = this.scene;
    const {x, y, yaw, tracker: pose_tracker, blend: pose_blend} = block(settings, part);
    const mount = {lr: Number(settings['car.lr']), [`${part}_x`]: x, [`${part}_y`]: y, [`${part}_yaw`]: yaw};
    return readAlong(sensor, motion, {...mount, pose_tracker, pose_blend}).map(({value}) => value);
  }

  read<Name extends string>(part: string, channels: Record<Name, SensorChannel>): Reading<Name>[] {
    const {settings, motion, seed} = this.scene;
    const [timing, duration] = [block<Timing>(settings, part), motion.time.at(-1)!];
    const random = seededRandom(seed).fork(part);
    return readSensor({timing, channels, duration, speed: this.series(motion.vx), random});
  }

  pose(): Reading<'x' | 'y' | 'yaw'>[] {
    const [x, y, yaw] = this.truthOf(LOCALISER, 'pose');
    return this.read('pose', {
      x: this.channel(x, 'position', 'position', 'pose'),
      y: this.channel(y, 'position', 'position', 'pose'),
      yaw: this.channel(yaw, 'heading', 'heading', 'pose'),
    });
  }
}
