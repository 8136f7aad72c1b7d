// Point-to-line ICP of one scan against a key frame, by Gauss-Newton under a Geman-McClure loss whose scale shrinks.
import type {Placement} from '../../signal/planar.js';
import type {Surfels} from './surfels.js';

const SECTORS = 1024;
/** Surfels to either side of a bearing among which the nearest is sought, before walking on while they get nearer. */
const REACH = 2;
/** The cosine of the widest angle between the normals of a pair. */
const SAME_FACING = 0.75;
/** The loss's final scale, in stddevs of a pair. */
const LOSS_SCALE = 3;
/** Radians of doubt in a normal: a pair that lies apart along the surface is less sure by this much of that distance. */
const NORMAL_ERROR = 0.06;
/** Metres along the surface beyond which two surfels are no pair, and the same for each metre of range. */
const FURTHEST = {metres: 0.2, perMetre: 0.03};
/** Metres and radians: a weak pull towards the guess, which keeps a direction that nothing fixes where it was. */
const GUESS_ERROR = {position: 0.1, yaw: 0.2};
/** Metres, and radians times the lever below: a step that ends the search. */
const SETTLED = 0.0004;
const LEVER = 3;
const SHRINK = 0.4;
const MOST_ITERATIONS = 12;
/** A surface fixes a direction only if both normals have this much along it. Less is the noise of a flat wall's. */
const FACES = 0.35;
/** With this share of the normals along the weakest direction, that noise no longer matters. */
const WELL_ROUNDED = 0.15;
/** A surface of so few surfels may be a leg or a person, and counts for no more than this in fixing a direction. */
const SMALL_OBJECT = {surfels: 10, support: 1.2};

/** A scan with an index of its surfels by bearing. */
export interface KeyFrame extends Surfels {
  bySector: Uint16Array;
}

export interface Match {
  pose: Placement;
  /** How many of the scan's surfels lie on their partners. */
  inliers: number;
  /** Radians in the key frame: the direction that the surfaces fix least. */
  weakest: number;
  /** The surfels' worth of surface that faces each way, and that resists a turn. */
  support: {weakest: number; strongest: number; turn: number};
}

/** Rises with the bearing like atan2, from 0 to SECTORS, for one division. */
function sectorAt(x: number, y: number): number {
  const ratio = x / (Math.abs(x) + Math.abs(y) + 1e-12);
  return ((y < 0 ? 1 + ratio : 3 - ratio) * (SECTORS / 4)) & (SECTORS - 1);
}

export function keyFrameOf(surfels: Surfels): KeyFrame {
  const {count, x, y} = surfels;
  const bySector = new Uint16Array(SECTORS);
  for (let i = 0; i < count; i++) {
    const next = (i + 1) % count;
    const from = sectorAt(x[i], y[i]);
    const gap = (sectorAt(x[next], y[next]) - from) & (SECTORS - 1);
    bySector[from] = i;
    // De-skewing can put a surfel just behind the one before it.
    if (gap < SECTORS - 32) for (let k = 1; k < gap; k++) bySector[(from + k) & (SECTORS - 1)] = 2 * k < gap ? i : next;
  }
  return {...surfels, bySector};
}

/** For each pair: the normal, the lever of a turn about the scanner, the residual, its weights, and the two normals. */
const enum Pair {
  NormalX,
  NormalY,
  Lever,
  Residual,
  Weight,
  Inlier,
  /** Half the difference of the two normals. */
  SpreadX,
  SpreadY,
  Surface,
  Size,
}

let pairs = new Float64Array(0);

/** Fills `pairs`, and gives its length. `slack` is how far off the pose may still be, in metres. */
function pairUp(key: KeyFrame, scan: Surfels, pose: Placement, slack: number): number {
  const cos = Math.cos(pose.yaw);
  const sin = Math.sin(pose.yaw);
  const {x: keyX, y: keyY, bySector} = key;
  const last = key.count - 1;
  let at = 0;
  for (let i = 0; i < scan.count; i++) {
    const armX = cos * scan.x[i] - sin * scan.y[i];
    const armY = sin * scan.x[i] + cos * scan.y[i];
    const x = armX + pose.x;
    const y = armY + pose.y;
    const start = bySector[sectorAt(x, y)];
    let nearest = start;
    let least = Infinity;
    for (let k = Math.max(start - REACH, 0); k <= last && (k <= start + REACH || nearest === k - 1); k++) {
      const distance = (keyX[k] - x) * (keyX[k] - x) + (keyY[k] - y) * (keyY[k] - y);
      if (distance < least) {
        least = distance;
        nearest = k;
      }
    }
    for (let k = start - REACH - 1; k >= 0 && nearest === k + 1; k--) {
      const distance = (keyX[k] - x) * (keyX[k] - x) + (keyY[k] - y) * (keyY[k] - y);
      if (distance < least) {
        least = distance;
        nearest = k;
      }
    }
    const range = Math.abs(armX) + Math.abs(armY);
    const furthest = FURTHEST.metres + FURTHEST.perMetre * range + 2 * slack;
    if (least > furthest * furthest) continue;

    const ownX = cos * scan.normalX[i] - sin * scan.normalY[i];
    const ownY = sin * scan.normalX[i] + cos * scan.normalY[i];
    if (ownX * key.normalX[nearest] + ownY * key.normalY[nearest] < SAME_FACING) continue;
    // The mean of both normals makes the residual zero on an arc as well as on a line.
    const normalX = (ownX + key.normalX[nearest]) / 2;
    const normalY = (ownY + key.normalY[nearest]) / 2;
    const residual = normalX * (x - keyX[nearest]) + normalY * (y - keyY[nearest]);
    const variance = scan.variance[i] + key.variance[nearest] + NORMAL_ERROR ** 2 * (least - residual * residual);
    const doubt = slack * (1 + range / (2 * LEVER));
    const scale = LOSS_SCALE ** 2 * variance + doubt * doubt;
    const inlier = scale / (scale + residual * residual);
    pairs[at + Pair.NormalX] = normalX;
    pairs[at + Pair.NormalY] = normalY;
    pairs[at + Pair.Lever] = armX * normalY - armY * normalX;
    pairs[at + Pair.Residual] = residual;
    pairs[at + Pair.Weight] = (inlier * inlier) / variance;
    pairs[at + Pair.Inlier] = inlier * inlier;
    pairs[at + Pair.SpreadX] = ownX - normalX;
    pairs[at + Pair.SpreadY] = ownY - normalY;
    pairs[at + Pair.Surface] = scan.surface[i];
    at += Pair.Size;
  }
  return at;
}

/** The direction along which the fewest normals lie, and its share of them all: the minor axis of Σ n·nᵀ. */
function weakestDirection(length: number): {weakest: number; share: number} {
  let total = 0;
  let difference = 0;
  let cross = 0;
  for (let at = 0; at < length; at += Pair.Size) {
    const x = pairs[at + Pair.NormalX];
    const y = pairs[at + Pair.NormalY];
    difference += pairs[at + Pair.Inlier] * (x * x - y * y);
    cross += pairs[at + Pair.Inlier] * 2 * x * y;
    total += pairs[at + Pair.Inlier];
  }
  return {weakest: Math.atan2(-cross, -difference) / 2, share: (1 - Math.hypot(cross, difference) / total) / 2};
}

/** One Gauss-Newton step, in the axes of the weakest direction, so that a flat wall's noise pulls nothing along it. */
function step(length: number, pose: Placement, guess: Placement): Match {
  const {weakest, share} = weakestDirection(length);
  const cos = Math.cos(weakest);
  const sin = Math.sin(weakest);
  // The normal equations of (along, across, turn), and the same without the noise's weights for `support`.
  let aa = GUESS_ERROR.position ** -2;
  let bb = aa;
  let tt = GUESS_ERROR.yaw ** -2;
  let ab = 0;
  let at_ = 0;
  let bt = 0;
  let ga = aa * (cos * (pose.x - guess.x) + sin * (pose.y - guess.y));
  let gb = bb * (cos * (pose.y - guess.y) - sin * (pose.x - guess.x));
  let gt = tt * (pose.yaw - guess.yaw);
  let inliers = 0;
  let facing = 0;
  let ofSurface = 0;
  let onSurface = 0;
  let across = 0;
  let weights = 0;
  for (let at = 0; at < length; at += Pair.Size) {
    const along = cos * pairs[at + Pair.NormalX] + sin * pairs[at + Pair.NormalY];
    const spread = cos * pairs[at + Pair.SpreadX] + sin * pairs[at + Pair.SpreadY];
    const faces = Math.abs(along) - Math.abs(spread) > FACES;
    const a = faces || share > WELL_ROUNDED ? along : 0;
    const b = cos * pairs[at + Pair.NormalY] - sin * pairs[at + Pair.NormalX];
    const t = pairs[at + Pair.Lever];
    const weight = pairs[at + Pair.Weight];
    const pull = weight * pairs[at + Pair.Residual];
    aa += weight * a * a;
    ab += weight * a * b;
    at_ += weight * a * t;
    bb += weight * b * b;
    bt += weight * b * t;
    tt += weight * t * t;
    ga += pull * a;
    gb += pull * b;
    gt += pull * t;
    const inlier = pairs[at + Pair.Inlier];
    inliers += inlier;
    weights += weight;
    across += inlier * b * b;
    if (faces) ofSurface += inlier * a * a;
    onSurface++;
    if (at + Pair.Size === length || pairs[at + Pair.Size + Pair.Surface] !== pairs[at + Pair.Surface]) {
      facing += onSurface > SMALL_OBJECT.surfels ? ofSurface : Math.min(ofSurface, SMALL_OBJECT.support);
      ofSurface = onSurface = 0;
    }
  }
  // By elimination: `turn` is what the pairs say of the turn once the position is free.
  const bb2 = bb - (ab * ab) / aa;
  const bt2 = bt - (ab * at_) / aa;
  const gb2 = gb - (ab * ga) / aa;
  const turn = tt - (at_ * at_) / aa - (bt2 * bt2) / bb2;
  const dt = -(gt - (at_ * ga) / aa - (bt2 * gb2) / bb2) / turn;
  const db = -(gb2 + bt2 * dt) / bb2;
  const da = -(ga + ab * db + at_ * dt) / aa;
  return {
    pose: {x: pose.x + cos * da - sin * db, y: pose.y + sin * da + cos * db, yaw: pose.yaw + dt},
    inliers,
    weakest,
    support: {weakest: facing, strongest: across, turn: (turn * inliers) / weights || 0},
  };
}

/** @param slack Metres by which the guess may be off. */
export function match(key: KeyFrame, scan: Surfels, guess: Placement, slack: number): Match {
  if (pairs.length < scan.count * Pair.Size) pairs = new Float64Array(2 * scan.count * Pair.Size);
  let pose = guess;
  for (let iteration = 1; ; iteration++) {
    const length = key.count > 0 ? pairUp(key, scan, pose, slack) : 0;
    const next = step(length, pose, guess);
    const moved = Math.hypot(next.pose.x - pose.x, next.pose.y - pose.y, LEVER * (next.pose.yaw - pose.yaw));
    pose = next.pose;
    if ((slack === 0 && moved < SETTLED) || iteration === MOST_ITERATIONS) return next;
    slack = Math.min(slack, Math.max(SHRINK * slack, moved / 2), 4 * moved);
    if (slack < 0.01) slack = 0;
  }
}
