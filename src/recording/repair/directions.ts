import {MOVING} from '../../domain/recording.js';
import {commandOnGrid, poseMotion, trackOnGrid} from '../cells.js';
import type {Diagnosis} from '../diagnosis.js';
import {metresPerSecond, scaled, type Signals} from '../signals.js';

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

/** The car is taken to drive mostly forwards, unless every signal says otherwise. */
export function forwards(signals: Signals, cells: number, diagnosis: Diagnosis): Signals {
  const {pose, wheels, speedCommand} = signals;
  const wheelSigns =
    wheels?.tracks.map(track => direction(trackOnGrid(track, cells), metresPerSecond(wheels.kind))) ?? [];
  const poseSign = direction(poseMotion(pose, cells).forward);
  const commandSign = direction(commandOnGrid(speedCommand, cells));
  const wheelVote = Math.sign(wheelSigns.reduce((sum, sign) => sum + sign, 0));
  const votes = [poseSign, wheelVote, commandSign].filter(sign => sign !== 0);
  const wrong = votes.length > 1 && votes.every(sign => sign < 0) ? 1 : -1;
  const result = {...signals};
  if (wheels && wheelSigns.includes(wrong)) {
    const message = `The wheel speed in ${wheels.tracks[0].source} is negative when the car drives forwards. Its sign was changed.`;
    diagnosis.warn('wheel-speed-sign', message);
    result.wheels = {
      ...wheels,
      tracks: wheels.tracks.map((track, i) => scaled(track, wheelSigns[i] === wrong ? -1 : 1)),
    };
  }
  if (speedCommand && commandSign === wrong) {
    diagnosis.warn(
      'wheel-speed-sign',
      `The speed command in ${speedCommand.source} is negative for forwards. Its sign was changed.`,
    );
    result.speedCommand = scaled(speedCommand, -1);
  }
  if (pose && poseSign === wrong) {
    diagnosis.warn('pose-orientation', `The heading in ${pose.source} points backwards. It was turned by 180°.`);
    const [x, y, yaw] = pose.columns;
    result.pose = {...pose, columns: [x, y, yaw.map(angle => angle + Math.PI)]};
  }
  return result;
}
