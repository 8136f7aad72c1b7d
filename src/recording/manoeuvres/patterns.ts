// The stretches of driving by which each manoeuvre is known.
import {MOVING} from '../../domain/recording.js';
import type {Span} from '../../domain/series.js';
import {evenSlope} from '../../signal/grid.js';
import {knownMean, quantileOf, rangeOf, relate, roughQuantiles, tabulate} from '../../signal/rough-statistics.js';
import {lengthOf, merged} from '../../signal/spans.js';
import {CELL, during, spansWhere} from '../cells.js';
import type {Driving} from './driving.js';

/** Radians of steering within which the car is going straight. */
export const STRAIGHT = 0.035;

const CIRCLE = {seconds: 2.5, wobble: 0.25};
const RAMP = {seconds: 2.5, angle: 0.06, fastest: 0.12, straightness: 0.97, speedChange: 0.35};
const STEP = {angle: 0.03, cells: 3, before: 6, after: 10, wobble: 0.15};
const LAUNCH = {acceleration: 1.2, gain: 1.2};
const COAST = {seconds: 1.5, least: 0.03, most: 2.5, mostIfUnknown: 1.5, downhill: -0.5, loss: 0.2};

/** m/s². Gaining speed more gently is only the run-up to something else. */
const HARD_LAUNCH = 2.5;
/** A circle has reached the limit if it corners this hard (m/s²) and has widened to this share of its curvature. */
const AT_LIMIT = {cornering: 5.5, curvature: 0.75};

const cellsIn = (seconds: number): number => Math.round(seconds / CELL);

/** The steering moves slowly and evenly, at a nearly steady speed. */
export function ramps({cells, steer, speed}: Driving): Span[] {
  const width = cellsIn(RAMP.seconds);
  const clock = tabulate(width, k => k * CELL);
  const windows: (Span & {sign: number})[] = [];
  for (let start = 0; start + width <= cells; start += cellsIn(0.5)) {
    const {slope, correlation} = relate(clock, steer.subarray(start, start + width));
    const isEven = Math.abs(correlation) > RAMP.straightness && Math.abs(slope) < RAMP.fastest;
    if (isEven && speed.subarray(start, start + width).every(value => value > MOVING)) {
      windows.push({from: start * CELL, to: (start + width - 1) * CELL, sign: Math.sign(slope)});
    }
  }
  const sweeps = [1, -1].flatMap(sign => merged(windows.filter(window => window.sign === sign)));
  return merged(
    sweeps.filter(sweep => {
      const [slow, fast] = roughQuantiles(during(speed, sweep), 0.1, 0.9);
      return rangeOf(during(steer, sweep)) > RAMP.angle && fast - slow < RAMP.speedChange * fast;
    }),
  );
}

/** The steering is held to one side, as well as a thumb can. */
export function circles({cells, steer, speed}: Driving): Span[] {
  const spans: Span[] = [];
  for (let start = 0; start < cells;) {
    let [low, high, end] = [Infinity, 0, start];
    while (end < cells && speed[end] > MOVING && steer[end] * Math.sign(steer[start]) > STRAIGHT) {
      [low, high] = [Math.min(low, Math.abs(steer[end])), Math.max(high, Math.abs(steer[end]))];
      if (high - low > CIRCLE.wobble * high) break;
      end++;
    }
    const isLong = end - start >= cellsIn(CIRCLE.seconds);
    if (isLong) spans.push({from: start * CELL, to: (end - 1) * CELL});
    start = isLong ? end : start + 1 + ((end - start) >> 2);
  }
  return spans;
}

/** The steering jumps from one held value to another. Each span is the hold after a jump. */
export function steps({cells, steer, speed}: Driving): Span[] {
  const spans: Span[] = [];
  for (let i = STEP.before; i + STEP.cells + STEP.after <= cells; i++) {
    const settled = i + STEP.cells;
    const size = Math.abs(steer[settled] - steer[i]);
    if (!(size > STEP.angle && speed[i] > MOVING && speed[settled] > MOVING)) continue;
    const wobble = STEP.wobble * size;
    const holds = [steer.subarray(i - STEP.before, i + 1), steer.subarray(settled, settled + STEP.after)];
    if (holds.some(hold => rangeOf(hold) > wobble)) continue;
    let end = settled;
    while (end + 1 < cells && Math.abs(steer[end + 1] - steer[settled]) <= wobble && speed[end + 1] > MOVING) end++;
    spans.push({from: i * CELL, to: end * CELL});
    i = settled;
  }
  return spans;
}

/** The car gains speed quickly on a straight. */
export function launches({cells, steer, speed, acceleration}: Driving): Span[] {
  const pulling = spansWhere(
    cells,
    i => acceleration[i] > LAUNCH.acceleration && speed[i] > 0 && Math.abs(steer[i]) < 2 * STRAIGHT,
  );
  return pulling.filter(span => rangeOf(during(speed, span)) > LAUNCH.gain);
}

/** The car rolls by itself on a straight. Downhill it need not slow, so that counts where the motor is known to be off. */
export function coasts({cells, steer, speed, powered}: Driving): Span[] {
  const slowing = evenSlope(speed, CELL, cellsIn(0.5)).map(slope => -slope);
  const isRolling = (i: number): boolean => {
    const [least, most] = powered[i] === 0 ? [COAST.downhill, COAST.most] : [COAST.least, COAST.mostIfUnknown];
    return slowing[i] > least && slowing[i] < most;
  };
  const isFree = (i: number): boolean =>
    powered[i] !== 1 && speed[i] > MOVING && Math.abs(steer[i]) < 2 * STRAIGHT && isRolling(i);
  return merged(spansWhere(cells, isFree), 0.3).filter(
    span =>
      lengthOf(span) >= COAST.seconds &&
      (knownMean(during(powered, span)) === 0 || rangeOf(during(speed, span)) > COAST.loss),
  );
}

export function reachesTheLimit(driving: Driving, circle: Span): boolean {
  const [speed, yawRate] = [during(driving.speed, circle), during(driving.yawRate, circle)];
  const curvature = speed.map((value, i) => Math.abs(yawRate[i] / value));
  const [widest, tightest] = roughQuantiles(curvature, 0.05, 0.9);
  const peakCornering = quantileOf(speed.length, 0.97, i => Math.abs(speed[i] * yawRate[i]));
  return peakCornering > AT_LIMIT.cornering && widest < AT_LIMIT.curvature * tightest;
}

export function isHardLaunch({acceleration}: Driving, launch: Span): boolean {
  return knownMean(during(acceleration, launch)) > HARD_LAUNCH;
}
