// The scanner's motion through a run of scans, from the scans alone. A first pass predicts each pose from the last two.
// A second de-skews each scan by the motion that the first found on both sides of it.
import {between, compose, NOWHERE, type Placement} from '../../signal/planar.js';
import {clamp} from '../../signal/statistics.js';
import {type KeyFrame, keyFrameOf, type Match, match} from './icp.js';
import type {FiringOrder, Scan, Scanner} from './scan.js';
import {deskewed, type RawSurfels, type Surfels, surfelsOf, type SweepMotion} from './surfels.js';

/** The motion from the scan before. */
export interface Step extends Placement {
  /** Radians in the earlier scan's axes: the direction that is fixed least, and whether the step along it is only a guess. */
  weakest: number;
  blind: boolean;
  /** The share of the scan that lies on its key frame. */
  agreement: number;
}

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

const agreementOf = ({inliers}: Match, {count}: Surfels): number => inliers / count || 0;

function isUsable(found: Match, scan: Surfels): boolean {
  const {strongest, turn} = found.support;
  return strongest >= ENOUGH.position && turn >= ENOUGH.turn && agreementOf(found, scan) >= AGREEMENT.least;
}

/** Matches each scan to a key frame, and takes a new one when the old has served. */
class Tracker {
  private key!: KeyFrame;
  /** Of the last scan, in the key frame. */
  private pose = NOWHERE;
  private wasBlind = false;
  private bestAgreement = 0;

  restart(scan: Surfels): void {
    this.key = keyFrameOf(scan);
    this.pose = NOWHERE;
    this.wasBlind = false;
    this.bestAgreement = 0;
  }

  attempt(scan: Surfels, guess: Placement, slack: number): Match {
    const expected = compose(this.pose, guess);
    const found = match(this.key, scan, expected, slack);
    // The little that faces a blind direction may be a passer-by.
    return found.support.weakest < ENOUGH.position
      ? {...found, pose: heldAlong(found.weakest, found.pose, expected, 0)}
      : found;
  }

  accept(scan: Surfels, found: Match): Step | undefined {
    if (!isUsable(found, scan)) return void this.restart(scan);
    const agreement = agreementOf(found, scan);
    const isBlind = found.support.weakest < ENOUGH.position;
    const step = {
      ...between(this.pose, found.pose),
      weakest: found.weakest - this.pose.yaw,
      blind: isBlind || this.wasBlind,
      agreement,
    };
    this.pose = found.pose;
    this.wasBlind = isBlind;
    this.bestAgreement = Math.max(this.bestAgreement, agreement);
    const {x, y, yaw} = found.pose;
    const isFar = Math.hypot(x, y) > KEY_REACH.metres || Math.abs(yaw) > KEY_REACH.radians;
    if (isFar || agreement < KEY_REACH.agreement * this.bestAgreement) this.restart(scan);
    return step;
  }
}

/** The best match of two scans from several steady motions, for a start or after a failure. */
function search(before: RawSurfels, raw: RawSurfels, seconds: number, last: Placement, isLost: boolean): Placement {
  const {turns, speed} = SEARCH;
  const others = [
    NOWHERE,
    ...[speed, -speed].flatMap(v => [
      {x: v, y: 0},
      {x: 0, y: v},
    ]),
  ];
  const speeds = isLost ? [last, ...others] : [last];
  const key = keyFrameOf(deskewed(before, steady(NOWHERE)));
  const scan = deskewed(raw, steady(NOWHERE));
  let best: Match | undefined;
  for (const {x, y} of speeds) {
    for (const yaw of turns) {
      const found = match(key, scan, arcOf(scaled({x, y, yaw}, seconds)), SLACK.searching);
      // An equal match from a later guess has only slid along a wall.
      if (!best || found.inliers > 1.03 * best.inliers) best = found;
    }
  }
  const rate = scaled(motionOf(best!.pose), 1 / seconds);
  if (best!.support.weakest < ENOUGH.position) return heldAlong(best!.weakest, rate, last, 0);
  return isLost ? rate : heldAlong(best!.weakest, rate, last, HARDEST * seconds);
}

function firstPass(raws: readonly RawSurfels[], times: readonly number[]): (Step | undefined)[] {
  const tracker = new Tracker();
  const steps: (Step | undefined)[] = [undefined];
  let rate = NOWHERE;
  for (let i = 1; i < raws.length; i++) {
    const seconds = times[i] - times[i - 1];
    if (!(seconds < LONGEST_STEP) || Math.min(raws[i - 1].count, raws[i].count) < 3 * ENOUGH.position) {
      steps.push(undefined);
      continue;
    }
    const attempt = (): [Surfels, Match] => {
      const scan = deskewed(raws[i], steady(rate));
      return [
        scan,
        tracker.attempt(scan, arcOf(scaled(rate, seconds)), SLACK.metres + SLACK.acceleration * seconds ** 2),
      ];
    };
    const before = steps[i - 1];
    let tried = before && attempt();
    if (
      !tried ||
      !isUsable(tried[1], tried[0]) ||
      agreementOf(tried[1], tried[0]) < AGREEMENT.drop * before!.agreement
    ) {
      rate = search(raws[i - 1], raws[i], seconds, rate, !before);
      tracker.restart(deskewed(raws[i - 1], steady(rate)));
      tried = attempt();
    }
    const step = tracker.accept(...tried);
    if (step) rate = heldAlong(step.weakest, scaled(motionOf(step), 1 / seconds), rate, HARDEST * seconds);
    steps.push(step);
  }
  return steps;
}

/** The parabola through the poses before and after a scan. */
function sweepMotion(steps: readonly (Step | undefined)[], times: readonly number[], i: number): SweepMotion {
  const [into, out] = [steps[i], steps[i + 1]];
  const [back, ahead] = [times[i] - times[i - 1], times[i + 1] - times[i]];
  if (!into || !out)
    return steady(into ? scaled(motionOf(into), 1 / back) : out ? scaled(motionOf(out), 1 / ahead) : NOWHERE);
  const [early, late] = [scaled(between(into, NOWHERE), -1 / back), scaled(out, 1 / ahead)];
  const mix = (ofEarly: number, ofLate: number): Placement =>
    scaled(
      {
        x: ofEarly * early.x + ofLate * late.x,
        y: ofEarly * early.y + ofLate * late.y,
        yaw: ofEarly * early.yaw + ofLate * late.yaw,
      },
      1 / (back + ahead),
    );
  return {rate: mix(ahead, back), bend: mix(-1, 1)};
}

export interface Odometry {
  /** One for each scan. Undefined for the first, and where no match was found. */
  steps: (Step | undefined)[];
  /** De-skewed. */
  surfels: Surfels[];
}

export function scanOdometry(scans: readonly Scan[], scanner: Scanner, order: FiringOrder): Odometry {
  const raws = scans.map(scan => surfelsOf(scan, scanner, order));
  const times = scans.map(({time}) => time);
  const rough = firstPass(raws, times);
  const surfels = raws.map((raw, i) => deskewed(raw, sweepMotion(rough, times, i)));
  const tracker = new Tracker();
  const steps = surfels.map((scan, i) => {
    const guess = rough[i];
    if (!guess) return void tracker.restart(scan);
    return tracker.accept(
      scan,
      tracker.attempt(scan, guess, (SLACK.acceleration * (times[i] - times[i - 1]) ** 2) / 3),
    );
  });
  return {steps, surfels};
}
