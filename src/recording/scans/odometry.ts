// The scanner's motion through a run of scans, from the scans alone. A first pass predicts each pose from the last two.
// A second de-skews each scan by the motion that the first found on both sides of it.
import {between, compose, NOWHERE, type Placement} from '../../signal/planar.js';
import {clamp} from '../../signal/statistics.js';
import type {Match, ScanKernel, SweepMotion} from './kernel.js';

/** The motion from the scan before. */
export interface ScanStep extends Placement {
  /** Radians in the earlier scan's axes: the direction that is fixed least, and whether the step along it is only a guess. */
  weakest: number;
  blind: boolean;
  /** The share of the scan that lies on its key frame. */
  agreement: number;
}

/** Into each scan, where a match was found. */
type Steps = (ScanStep | undefined)[];

/** Surfels' worth of surface that fixes a direction, and the same at a lever of 1 m for the turn. */
const ENOUGH = {position: 3, turn: 3};
/** The share of a scan that must lie on its key frame. Below the second, other guesses are tried. */
const AGREEMENT = {least: 0.2, drop: 0.7};
/** A key frame serves until the scanner is this many metres or radians from it, or the agreement falls to this share. */
const KEY_REACH = {metres: 0.6, radians: 0.5, agreement: 0.8};
/** Metres by which a guess may be off: this much, and what this acceleration adds over one step. */
const SLACK = {metres: 0.03, acceleration: 30, searching: 0.3};
/** m/s². The tyres cannot change the speed faster, so a match that says so has caught on something that moves. */
export const HARDEST = 15;
/** Seconds. No motion is sought across a longer silence. */
const LONGEST_STEP = 0.35;
/** rad/s and m/s, tried where there is no guess or it has failed. */
const SEARCH = {turns: [0, -2, 2, -4, 4], speed: 4};
const CLEARLY_BETTER = 1.03;
const PICTURED_EVERY = 20;
const EXTRA_PASSES = 2;

const scaled = ({x, y, yaw}: Placement, factor: number): Placement => ({
  x: factor * x,
  y: factor * y,
  yaw: factor * yaw,
});

/** The arc of a steady motion: its speeds in its own axes times the seconds, and back. */
const arcOf = (motion: Placement): Placement => ({
  ...compose({...NOWHERE, yaw: motion.yaw / 2}, motion),
  yaw: motion.yaw,
});
const motionOf = (arc: Placement): Placement => ({...compose({...NOWHERE, yaw: -arc.yaw / 2}, arc), yaw: arc.yaw});

function steady(rate: Placement): SweepMotion {
  return {rate, bend: {x: (-rate.y * rate.yaw) / 2, y: (rate.x * rate.yaw) / 2, yaw: 0}};
}

/** `moved`, brought back along one direction to within `most` of `held`. */
function heldAlong(direction: number, moved: Placement, held: Placement, most: number): Placement {
  const [cos, sin] = [Math.cos(direction), Math.sin(direction)];
  const along = cos * (moved.x - held.x) + sin * (moved.y - held.y);
  const excess = along - clamp(along, -most, most);
  return {x: moved.x - cos * excess, y: moved.y - sin * excess, yaw: moved.yaw};
}

const isBlind = ({support}: Match): boolean => support.weakest < ENOUGH.position;

function isUsable({support, agreement}: Match): boolean {
  return support.strongest >= ENOUGH.position && support.turn >= ENOUGH.turn && agreement >= AGREEMENT.least;
}

/** Matches the scan in hand to a key frame, and takes a new one when the old has served. */
class Tracker {
  /** Of the last scan, in the key frame. */
  private pose = NOWHERE;
  private wasBlind = false;
  private bestAgreement = 0;

  constructor(private readonly kernel: ScanKernel) {}

  restart(): void {
    this.kernel.makeKey();
    this.pose = NOWHERE;
    this.wasBlind = false;
    this.bestAgreement = 0;
  }

  attempt(guess: Placement, slack: number): Match {
    const expected = compose(this.pose, guess);
    const found = this.kernel.match(expected, slack);
    // The little that faces a blind direction may be a passer-by.
    return isBlind(found) ? {...found, pose: heldAlong(found.weakest, found.pose, expected, 0)} : found;
  }

  accept(found: Match): ScanStep | undefined {
    if (!isUsable(found)) return void this.restart();
    const {pose, agreement} = found;
    const {x, y, yaw} = between(this.pose, pose);
    const step = {x, y, yaw, weakest: found.weakest - this.pose.yaw, blind: isBlind(found) || this.wasBlind, agreement};
    this.pose = pose;
    this.wasBlind = isBlind(found);
    this.bestAgreement = Math.max(this.bestAgreement, agreement);
    const isFar = pose.x ** 2 + pose.y ** 2 > KEY_REACH.metres ** 2 || Math.abs(pose.yaw) > KEY_REACH.radians;
    if (isFar || agreement < KEY_REACH.agreement * this.bestAgreement) this.restart();
    return step;
  }
}

/** The steady motion under which a scan best matches the one before, for a start or after a failure. */
function search(kernel: ScanKernel, slot: number, seconds: number, last: Placement, isLost: boolean): Placement {
  const {turns, speed} = SEARCH;
  const others = [NOWHERE, {x: speed, y: 0}, {x: 0, y: speed}, {x: -speed, y: 0}, {x: 0, y: -speed}];
  kernel.take(slot - 1, steady(NOWHERE));
  kernel.makeKey();
  kernel.take(slot, steady(NOWHERE));
  const best = (isLost ? [last, ...others] : [last])
    .flatMap(({x, y}) => turns.map(yaw => kernel.match(arcOf(scaled({x, y, yaw}, seconds)), SLACK.searching)))
    // An equal match from a later guess has only slid along a wall.
    .reduce((first, later) => (later.agreement > CLEARLY_BETTER * first.agreement ? later : first));
  const rate = scaled(motionOf(best.pose), 1 / seconds);
  if (isBlind(best)) return heldAlong(best.weakest, rate, last, 0);
  return isLost ? rate : heldAlong(best.weakest, rate, last, HARDEST * seconds);
}

function firstPass(kernel: ScanKernel, times: readonly number[]): Steps {
  const tracker = new Tracker(kernel);
  const steps: Steps = [undefined];
  let rate = NOWHERE;
  for (let i = 1; i < times.length; i++) {
    const seconds = times[i] - times[i - 1];
    if (!(seconds < LONGEST_STEP) || Math.min(kernel.counts[i - 1], kernel.counts[i]) < 3 * ENOUGH.position) {
      steps.push(undefined);
      continue;
    }
    const attempt = (): Match => {
      kernel.take(i, steady(rate));
      return tracker.attempt(arcOf(scaled(rate, seconds)), SLACK.metres + SLACK.acceleration * seconds ** 2);
    };
    const before = steps[i - 1];
    let found = before && attempt();
    if (!found || !isUsable(found) || found.agreement < AGREEMENT.drop * before!.agreement) {
      rate = search(kernel, i, seconds, rate, !before);
      kernel.take(i - 1, steady(rate));
      tracker.restart();
      found = attempt();
    }
    const step = tracker.accept(found);
    if (step) rate = heldAlong(step.weakest, scaled(motionOf(step), 1 / seconds), rate, HARDEST * seconds);
    steps.push(step);
  }
  return steps;
}

/** The parabola through the poses before and after a scan. */
function sweepMotion(steps: Steps, times: readonly number[], i: number): SweepMotion {
  const [into, out] = [steps[i], steps[i + 1]];
  const [back, ahead] = [times[i] - times[i - 1], times[i + 1] - times[i]];
  if (!into || !out)
    return steady(into ? scaled(motionOf(into), 1 / back) : out ? scaled(motionOf(out), 1 / ahead) : NOWHERE);
  const [early, late] = [scaled(between(into, NOWHERE), -1 / back), scaled(out, 1 / ahead)];
  const mix = (ofEarly: number, ofLate: number): Placement => {
    const [a, b] = [scaled(early, ofEarly), scaled(late, ofLate)];
    return scaled({x: a.x + b.x, y: a.y + b.y, yaw: a.yaw + b.yaw}, 1 / (back + ahead));
  };
  return {rate: mix(ahead, back), bend: mix(-1, 1)};
}

export interface MatchedScan {
  time: number;
  /** Absent for the first, and where no match was found. */
  step?: ScanStep;
  /** Of a few scans, for the picture: de-skewed, in the scanner's axes. */
  points?: {x: Float32Array; y: Float32Array};
}

/** Each scan is de-skewed by the steps on both sides of it, and matched again. */
function refined(kernel: ScanKernel, times: readonly number[], steps: Steps): MatchedScan[] {
  const tracker = new Tracker(kernel);
  return steps.map((guess, i) => {
    kernel.take(i, sweepMotion(steps, times, i));
    const points = i % PICTURED_EVERY === PICTURED_EVERY / 2 ? kernel.points() : undefined;
    const slack = (SLACK.acceleration * (times[i] - times[i - 1]) ** 2) / 3;
    return {
      time: times[i],
      points,
      step: guess ? tracker.accept(tracker.attempt(guess, slack)) : void tracker.restart(),
    };
  });
}

/** Of the scans that the kernel holds. A slow sweep is bent so much that its motion and its shape settle only in turns. */
export function scanOdometry(kernel: ScanKernel, times: readonly number[], isSlow: boolean): MatchedScan[] {
  let scans = refined(kernel, times, firstPass(kernel, times));
  if (!isSlow) return scans;
  for (let pass = 0; pass < EXTRA_PASSES; pass++) {
    const steps = scans.map(({step}) => step);
    scans = refined(kernel, times, steps);
  }
  // At the end of a run of matches the motion is known on one side only, which leaves such a sweep bent.
  return scans.map((scan, i) => (scans[i - 1]?.step && scans[i + 1]?.step ? scan : {...scan, step: undefined}));
}
