// The wheel speed and the pose: each is the other's witness.
import {MOVING} from '../../domain/recording.js';
import {tabulate} from '../../signal/rough-statistics.js';
import {cellCount, commandOnGrid, either, poseMotion, trackOnGrid, wheelSpeedOnGrid} from '../cells.js';
import type {Diagnosis} from '../diagnosis.js';
import {mapTracks, metresPerSecond, type Pose, scaled, type Signals, type Track} from '../signals.js';
import {changeDuring, dropStuck, type Freeze, freezes, isMovingDuring, reportGaps} from './dropouts.js';
import {conventionalPose, turnedRound} from './pose-conventions.js';
import {withJumps} from './pose-jumps.js';
import {withoutSpikes} from './spikes.js';
import {inKnownUnit, withoutStuckWheels} from './wheels.js';

/** Radians. A moving car cannot turn this far and keep its x or its y, nor veer this far and keep its yaw. */
const PLAIN_TURN = 0.4;

/** Where x, y or yaw stops on its own. */
function frozenParts(pose: Track, speed: Float64Array): Freeze[] {
  const cells = speed.length;
  const turning = (column: number): Float64Array => {
    if (column < 2) return trackOnGrid(pose, cells, 2);
    const ground = poseMotion(pose, cells);
    return tabulate(cells, i => (ground.speed[i] > 2 * MOVING ? Math.acos(ground.forward[i] / ground.speed[i]) : NaN));
  };
  return pose.columns.flatMap((values, column) => {
    const moving = freezes(pose, [values]).filter(freeze => isMovingDuring(speed, freeze));
    if (moving.length === 0) return [];
    const witness = turning(column);
    return moving.filter(freeze => freeze.abrupt || changeDuring(witness, freeze) > PLAIN_TURN);
  });
}

function repairPose(logged: Pose, duration: number, speed: Float64Array, diagnosis: Diagnosis): Pose | undefined {
  // The matcher has already said where it lost its way.
  if (logged.sensor === 'scan') return conventionalPose(logged, speed, diagnosis);
  reportGaps(logged, duration, speed, diagnosis);
  const frozen = freezes(logged).filter(freeze => isMovingDuring(speed, freeze));
  const live = dropStuck(logged, 'pose', frozen, diagnosis);
  const conventional = live && conventionalPose(live, speed, diagnosis);
  const whole = conventional?.positionOnly
    ? conventional
    : conventional && dropStuck(conventional, 'pose', frozenParts(conventional, speed), diagnosis);
  return whole && withJumps(whole, speed, diagnosis);
}

/** By how much one direction must outweigh the other. */
const CLEAR_MAJORITY = {cells: 10, share: 0.4};

/** 1 or -1 by the direction in which the car mostly moves, and 0 for a car that stays put or goes both ways. */
function direction(speed: Float64Array, scale = 1): number {
  let [net, moving] = [0, 0];
  for (const value of speed) {
    if (!(Math.abs(value * scale) > MOVING)) continue;
    net += Math.sign(value);
    moving++;
  }
  return Math.abs(net) < Math.max(CLEAR_MAJORITY.cells, CLEAR_MAJORITY.share * moving) ? 0 : Math.sign(net);
}

export function withSignChanged(track: Track, what: string, diagnosis: Diagnosis): Track {
  const message = `The ${what} in ${track.source} is negative when the car is driven forwards. Its sign was changed.`;
  diagnosis.warn('wheel-speed-sign', message);
  return scaled(track, -1);
}

/** The car is taken to drive mostly forwards, unless every signal says otherwise. */
function forwards(signals: Signals, cells: number, diagnosis: Diagnosis): Signals {
  const {pose, wheels, speedCommand} = signals;
  const wheelSigns =
    wheels?.tracks.map(track => direction(trackOnGrid(track, cells), metresPerSecond(wheels.kind))) ?? [];
  const poseSign = direction(poseMotion(pose, cells).forward);
  const commandSign = direction(commandOnGrid(speedCommand, cells));
  const wheelVote = Math.sign(wheelSigns.reduce((sum, sign) => sum + sign, 0));
  const votes = [poseSign, wheelVote, commandSign].filter(sign => sign !== 0);
  const wrong = votes.length > 1 && votes.every(sign => sign < 0) ? 1 : -1;
  const forwardsPositive = (track: Track, what: string, sign: number): Track =>
    sign === wrong ? withSignChanged(track, what, diagnosis) : track;
  return {
    ...signals,
    wheels: wheels && mapTracks(wheels, (track, i) => forwardsPositive(track, 'wheel speed', wheelSigns[i])),
    speedCommand: speedCommand && forwardsPositive(speedCommand, 'speed command', commandSign),
    pose: pose && poseSign === wrong ? turnedRound(pose, diagnosis) : pose,
  };
}

/** Leaves the pose and the wheel speed in their proper units, forwards positive, and free of what is stuck or wild. */
export function repairTravel(signals: Signals, diagnosis: Diagnosis): Signals {
  const {duration} = signals;
  const cells = cellCount(duration);
  const command = commandOnGrid(signals.speedCommand, cells);
  let wheels = signals.wheels && mapTracks(signals.wheels, track => withoutSpikes(track, diagnosis));
  const driven = either(wheelSpeedOnGrid(wheels, cells), command);
  const pose = signals.pose && repairPose(signals.pose, duration, driven, diagnosis);
  const ground = poseMotion(pose, cells).speed;
  if (wheels) reportGaps(wheels.tracks[0], duration, either(ground, driven), diagnosis);
  wheels &&= withoutStuckWheels(inKnownUnit(wheels, ground, diagnosis), ground, command, diagnosis);

  return forwards({...signals, pose, wheels}, cells, diagnosis);
}
