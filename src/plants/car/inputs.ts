// What drives the car through a window, and its samples at the kernel's half steps.
import type {Values} from '../../domain/parameters.js';
import type {PoseSensor} from '../../domain/recording.js';
import type {Series} from '../../domain/series.js';
import {DriveKind, InputSlot, SpeedKind} from '../../model/batch/layout.js';
import {commandPlay, withPlay} from '../../model/steering.js';
import type {WheelScale} from '../../sensors/wheels.js';
import {indexAtOrBefore} from '../../signal/series.js';
import type {Stepping} from '../../signal/trajectory.js';
import type {RolloutSpan} from '../plant.js';

/** Where a rollout gets its drive force and its speed from. */
export interface DriveSource {
  drive: DriveKind;
  driveInput: Series;
  speed: SpeedKind;
  speedInput: Series;
  /** Absent for the pose, which is in metres already. */
  scale?: WheelScale;
  latency: 'wheel_latency' | `${PoseSensor}_latency`;
  /** Sample times that a stretch must have for this source to serve it. */
  needs: Float64Array[];
}

export interface CarInputs extends RolloutSpan {
  source: DriveSource;
  steer: Series;
  /** The sides on which `steer` is still to be clipped, at the fitted limit. */
  clips: {left?: boolean; right?: boolean};
  yawRate: Series;
  /** At the start, in the pose's map, or else from the log's start. */
  heading: number;
  ballastMass: number;
  /** m/s: the model's `v_eps`. Under it a tyre's slip angle is wrong, so slow driving needs a lower one than SlipX's. */
  speedFloor: number;
  topSpeed: number;
  lowestSpeed: number;
  /** The largest size of the drive input that a rollout can meet. */
  hardestDrive: number;
  /** The steering hardly moves, so the rollout can take long steps. */
  steady: boolean;
  /** The command does not change at all, so the servo is at rest. */
  holdsSteering: boolean;
}

/**
 * Observer gains, per second. Where the force is known, a gentle one leaves the wheel speed free to test it. A firm one is for a
 * force that is only guessed, unless the speed comes from the pose, which is too noisy to follow closely.
 */
const SPEED_GAIN = {gentle: 5, firm: 12};
const YAW_GAIN = 20;
/** The share of the warm-up in which the yaw rate is drawn to the measured one. The rest lets the gyro's noise die. */
const GUIDED_SHARE = 0.5;
const STRIDE: number = InputSlot.Count;

/** The kernel's inputs, and the times at which their nodes read a signal. */
interface Nodes {
  inputs: Float64Array;
  first: number;
  step: number;
  count: number;
}

function fillInterpolated(nodes: Nodes, {time, value}: Series, at: InputSlot, slopeAt?: InputSlot): void {
  const last = time.length - 1;
  let index = indexAtOrBefore(time, nodes.first);
  for (let node = 0; node < nodes.count; node++) {
    const now = nodes.first + node * nodes.step;
    while (index < last && time[index + 1] <= now) index++;
    const from = Math.max(index, 0);
    const slope = index < 0 || index === last ? 0 : (value[index + 1] - value[index]) / (time[index + 1] - time[index]);
    nodes.inputs[node * STRIDE + at] = value[from] + slope * (now - time[from]);
    if (slopeAt !== undefined) nodes.inputs[node * STRIDE + slopeAt] = slope;
  }
}

/** A held command's mean from each node to the next, which moves smoothly with a delay although the command jumps. */
function fillHeld(nodes: Nodes, {time, value}: Series, at: InputSlot, slopeAt?: InputSlot): void {
  const last = time.length - 1;
  let index = Math.max(indexAtOrBefore(time, nodes.first), 0);
  for (let node = 0; node < nodes.count; node++) {
    const end = nodes.first + (node + 1) * nodes.step;
    const before = value[index];
    let mean = before;
    for (; index < last && time[index + 1] <= end; index++) {
      mean += ((value[index + 1] - value[index]) * (end - time[index + 1])) / nodes.step;
    }
    nodes.inputs[node * STRIDE + at] = mean;
    if (slopeAt !== undefined) nodes.inputs[node * STRIDE + slopeAt] = (value[index] - before) / nodes.step;
  }
}

/** Seconds after an instant at which the log shows its drive input. A command is on time however late the sensors are. */
export function driveLatency({drive, latency}: DriveSource, values: Values): number {
  if (drive === DriveKind.AccelCommand) return 0;
  return values[latency] - (drive === DriveKind.MotorCurrent ? values.current_lead : 0);
}

const lastPlayed = new WeakMap<Series, {play: number} & ReturnType<typeof withPlay>>();

/** The play remembers the whole log, so its windows share one pass. */
function played(steer: Series, play: number): ReturnType<typeof withPlay> {
  if (lastPlayed.get(steer)?.play !== play) lastPlayed.set(steer, {play, ...withPlay(steer.value, play)});
  return lastPlayed.get(steer)!;
}

export function fillInputs(
  inputs: Float64Array,
  window: CarInputs,
  values: Values,
  {steps, dt}: Stepping,
  {distrustsForce, variesPlay}: {distrustsForce: boolean; variesPlay: boolean},
): void {
  const {source, start, from} = window;
  const step = dt / 2;
  const count = 2 * steps + 1;
  const shifted = (seconds: number): Nodes => ({inputs, first: start + seconds, step, count});
  const [{time}, {value, side}] = [window.steer, played(window.steer, commandPlay(values))];
  fillHeld(shifted(-values.steer_delay), {time, value}, InputSlot.Steer, InputSlot.SteerSlope);
  if (variesPlay) fillHeld(shifted(-values.steer_delay), {time, value: side}, InputSlot.PlaySide);
  inputs[InputSlot.CosHeading] = Math.cos(window.heading);
  inputs[InputSlot.SinHeading] = Math.sin(window.heading);
  if (source.drive === DriveKind.AccelCommand)
    fillHeld(shifted(-step / 2), source.driveInput, InputSlot.Drive, InputSlot.DriveSlope);
  else
    fillInterpolated(shifted(driveLatency(source, values)), source.driveInput, InputSlot.Drive, InputSlot.DriveSlope);
  fillInterpolated(shifted(values[source.latency]), source.speedInput, InputSlot.Speed, InputSlot.SpeedSlope);
  fillInterpolated(shifted(values.imu_latency), window.yawRate, InputSlot.YawRate);

  const isFirm = source.speed !== SpeedKind.Ground && (distrustsForce || source.drive === DriveKind.SpeedChange);
  const gain = isFirm ? SPEED_GAIN.firm : SPEED_GAIN.gentle;
  const guidedNodes = (GUIDED_SHARE * (from - start)) / step;
  // RK4 gives the middle of a step two thirds of its weight.
  const impulseNode = 2 * Math.floor(guidedNodes / 2) + 1;
  for (let node = 0; node < count; node++) {
    inputs[node * STRIDE + InputSlot.SpeedGain] = gain;
    inputs[node * STRIDE + InputSlot.Impulse] = node === impulseNode ? 1.5 / dt : 0;
    inputs[node * STRIDE + InputSlot.YawGain] = node < guidedNodes ? YAW_GAIN * (1 - node / guidedNodes) : 0;
  }
}
