import type {LogIdentity, Recording, WheelSpeed} from '../../domain/recording.js';
import type {Series} from '../../domain/series.js';
import {quantileOf, tabulate} from '../../signal/rough-statistics.js';
import {
  blanked,
  CELL,
  cellCount,
  commandOnGrid,
  dropoutLimit,
  either,
  poseMotion,
  rateOfChange,
  trackOnGrid,
  unknown,
  wheelSpeedOnGrid,
} from '../cells.js';
import {NOMINAL, type Track, type Wheels} from '../signals.js';

/** A recording, whichever log it came from. */
export type Driven = Omit<Recording, keyof LogIdentity>;

/** What the driver did and how the car went, on the grid. The speed is NaN in excluded stretches. */
export interface Driving {
  cells: number;
  speed: Float64Array;
  acceleration: Float64Array;
  yawRate: Float64Array;
  /** Roughly in radians. */
  steer: Float64Array;
  /** 1 where the motor is known to drive or brake, 0 where it is known not to, NaN where the log does not say. */
  powered: Float64Array;
}

const COASTING = {current: 0.7, command: 0.02};

const trackOf = ({time, value}: Series): Track => ({source: '', time, columns: [value]});

function wheelsOf(wheels: WheelSpeed): Wheels {
  const all = wheels.kind === 'encoders' ? wheels.wheels : [wheels.kind === 'erpm' ? wheels.erpm : wheels.speed];
  return {kind: wheels.kind, tracks: all.map(trackOf)};
}

function poweredOf({motorCurrent, accelCommand, speedCommand}: Driven, cells: number): Float64Array {
  const exceeds = (values: Float64Array, level: number): Float64Array =>
    tabulate(cells, i => (Number.isNaN(values[i]) ? NaN : Number(Math.abs(values[i]) > level)));
  if (motorCurrent) return exceeds(trackOnGrid(trackOf(motorCurrent), cells), COASTING.current);
  if (accelCommand) return exceeds(commandOnGrid(trackOf(accelCommand), cells), COASTING.command);
  if (!speedCommand) return unknown(cells);
  // A speed set-point that is being sent is being obeyed, unless it is zero: some drivers let go at zero.
  const {time} = speedCommand;
  const [lastSent, setPoint] = [{time, value: time}, speedCommand].map(held => commandOnGrid(trackOf(held), cells));
  const limit = dropoutLimit(time);
  return tabulate(cells, i => (i * CELL - lastSent[i] > limit ? 0 : setPoint[i] === 0 ? NaN : 1));
}

export function drivingOf(recording: Driven): Driving {
  const cells = cellCount(recording.duration);
  const {pose, steer, wheelSpeed, yawRate: gyro} = recording;
  const ground = poseMotion(pose && {...pose, source: '', columns: [pose.x, pose.y, pose.yaw]}, cells);
  const wheels = wheelSpeedOnGrid(wheelSpeed && wheelsOf(wheelSpeed), cells);
  // The wheels are the smoother signal, and the pose gives them their scale.
  const scale = quantileOf(cells, 0.5, i => (wheels[i] > 0.3 ? ground.forward[i] / wheels[i] : NaN)) || 1;
  const rolling = wheels.map(value => scale * value);
  const speed = blanked(either(rolling, ground.forward), recording.excluded);
  const yawRate = either(trackOnGrid(gyro && trackOf(gyro), cells), ground.yawRate);
  const command = commandOnGrid(trackOf(steer), cells);
  const gain = quantileOf(cells, 0.5, i =>
    speed[i] > 0.5 && Math.abs(yawRate[i]) > 0.3 ? (NOMINAL.wheelbase * yawRate[i]) / (speed[i] * command[i]) : NaN,
  );
  const isAngle = !(Number.isFinite(gain) && gain > 0 && Math.abs(Math.log(gain)) > Math.log(2.5));
  return {
    cells,
    speed,
    acceleration: rateOfChange(speed),
    yawRate,
    steer: isAngle ? command : command.map(value => value * gain),
    powered: poweredOf(recording, cells),
  };
}
