// A mux's input can ask for far more than the servo gives. With no servo topic, the car's turning shows where it stops.
import {MOVING, type Recording} from '../../domain/recording.js';
import {DEGREE} from '../../signal/planar.js';
import {extremes, quantileOf, relate} from '../../signal/rough-statistics.js';
import {clamp} from '../../signal/statistics.js';
import {commandOnGrid, heldMean} from '../cells.js';
import {NOMINAL, type Track} from '../signals.js';

/** Radians: the locks that are tried, in steps of this ratio. No such car steers further than the second. */
const LOCK = {least: 0.15, most: 0.6, ratio: 1.08};
/** A clip must leave at most this share of the turning that the command itself leaves unexplained. */
const MUCH_BETTER = 0.6;
/** The same, against reading the command as degrees, which is as much a guess as the clip is. */
const BETTER_THAN_DEGREES = 0.8;
/** A command that leaves more than this share of the turning unexplained is not what steers the car. */
const POOR_MATCH = 0.5;
/** No command in radians, or from -1 to 1, is larger than the first; none in degrees is larger than the second. */
export const LARGEST_COMMAND = {radians: 2, degrees: 60};
/** Cells by which the turning trails the command. */
const RESPONSE = 2;
/** Radians for one unit, within which a command is an angle. One that runs from -1 to 1 has less. */
const GAIN_OF_ANGLE = {least: 0.6, most: 2};

/** Where the wheels stop, in the command's unit. */
export type CommandLimits = NonNullable<Recording['commandLimits']>;

/** The commands on the grid. A controller may ask for anything while the car is held. */
export function whileMoving(steer: Track, speed: Float64Array): Float64Array {
  return commandOnGrid(steer, speed.length).filter((_, i) => Math.abs(speed[i]) > MOVING);
}

export function clipped(steer: Track, {min = -Infinity, max = Infinity}: CommandLimits): Track {
  return {...steer, columns: [steer.columns[0].map(command => clamp(command, min, max))]};
}

/**
 * The commands at which the wheels stop, for one in radians that goes past any lock.
 * @param turning The yaw rate on the grid, in rad/s or deg/s and of either sign.
 */
export function limitsFromMotion(steer: Track, speed: Float64Array, turning: Float64Array): CommandLimits | undefined {
  const values = whileMoving(steer, speed);
  const [least, most] = extremes(values);
  const sides = [...(least < -LOCK.most ? ['min'] : []), ...(most > LOCK.most ? ['max'] : [])];
  if (sides.length === 0) return undefined;
  const line = (limits: CommandLimits): {mismatch: number; slope: number} => {
    const steered = heldMean(clipped(steer, limits), speed.length).map((angle, i) =>
      speed[i] > MOVING ? (angle * speed[i]) / NOMINAL.wheelbase : NaN,
    );
    const {correlation, slope} = relate(steered, turning, RESPONSE);
    return {mismatch: 1 - correlation ** 2, slope: Math.abs(slope)};
  };
  const isAngle = (slope: number): boolean =>
    [slope, slope * DEGREE].some(gain => gain > GAIN_OF_ANGLE.least && gain < GAIN_OF_ANGLE.most);
  const isLarge = Math.max(-least, most) > LARGEST_COMMAND.radians;
  const unclipped = line({});
  let best = {limits: {}, mismatch: Infinity, slope: NaN};
  for (const changed of [sides, ...(sides.length > 1 ? [['min'], ['max']] : [])]) {
    const others = best.limits;
    for (let lock = LOCK.least; lock < LOCK.most; lock *= LOCK.ratio) {
      const limits = {...others, ...Object.fromEntries(changed.map(side => [side, side === 'min' ? -lock : lock]))};
      const tried = line(limits);
      if (tried.mismatch < best.mismatch && (!isLarge || isAngle(tried.slope))) best = {limits, ...tried};
    }
  }
  const limitsIfUnder = (mismatch: number): CommandLimits | undefined =>
    isAngle(best.slope) && best.mismatch < mismatch ? best.limits : undefined;
  if (!isLarge) return limitsIfUnder(MUCH_BETTER * unclipped.mismatch);
  // A few wild commands change the turning too little to show in the match, and the rest are then plainly angles.
  if (quantileOf(values.length, 0.8, i => Math.abs(values[i]) || NaN) < LOCK.most && limitsIfUnder(unclipped.mismatch))
    return best.limits;
  const gainInDegrees = unclipped.slope / DEGREE;
  const turnsMoreThanDegrees = gainInDegrees > GAIN_OF_ANGLE.most && !isAngle(gainInDegrees);
  return limitsIfUnder(turnsMoreThanDegrees ? POOR_MATCH : BETTER_THAN_DEGREES * unclipped.mismatch);
}
