import {MOVING} from '../../domain/recording.js';
import {wrapAngle} from '../../signal/planar.js';
import {typicalInterval} from '../../signal/rough-statistics.js';
import {hasAny} from '../../signal/series.js';
import type {Pose} from '../signals.js';

const MOST_STRETCHES = 100;

/** Sums over some steps of a pose, in which noise, rounding and held rows cancel. */
export interface PoseIncrement {
  from: number;
  to: number;
  distance: number;
  turn: number;
  /** Radians of travel to the left of the heading at the start of each step, and of turn in one step. */
  slip: number;
  stepTurn: number;
}

/** An even sample of the stretches in which the pose moves, unbroken. Reversing counts as driving forwards. */
export function movingIncrements(
  {time, columns: [x, y, yaw], jumps = [], blind}: Pose,
  seconds: number,
): PoseIncrement[] {
  const rows = Math.max(Math.round(seconds / typicalInterval(time)), 1);
  const stride = Math.max(rows, Math.ceil(time.length / MOST_STRETCHES));
  const stretches: PoseIncrement[] = [];
  for (let first = 0; first + rows < time.length; first += stride) {
    const [from, to] = [time[first], time[first + rows]];
    if (hasAny(jumps, from, to) || hasAny(blind?.time ?? [], from, to)) continue;
    let [along, across, turn, stepTurns, path] = [0, 0, 0, 0, 0];
    for (let i = first; i < first + rows; i++) {
      const dx = x[i + 1] - x[i];
      const dy = y[i + 1] - y[i];
      const change = wrapAngle(yaw[i + 1] - yaw[i]);
      const step = Math.sqrt(dx * dx + dy * dy);
      along += dx * Math.cos(yaw[i]) + dy * Math.sin(yaw[i]);
      across += dy * Math.cos(yaw[i]) - dx * Math.sin(yaw[i]);
      turn += change;
      stepTurns += step * change;
      path += step;
    }
    const distance = Math.hypot(along, across);
    if (distance > MOVING * (to - from)) {
      stretches.push({from, to, distance, turn, slip: Math.atan(across / along), stepTurn: stepTurns / path});
    }
  }
  return stretches;
}
