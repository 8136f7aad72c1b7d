// Point-to-line ICP of the scan in hand against the key frame, by Gauss-Newton under a Geman-McClure loss whose scale shrinks.
import {KEY_NORMAL_X, KEY_NORMAL_Y, KEY_VARIANCE, KEY_X, KEY_Y, nearest} from './key-frame';
import {add, addProduct, all, at, cross, dot, mul, putQuad, quadAt, sub, total} from './quads';
import {COLUMN, count, NORMAL_X, NORMAL_Y, surface, variance, X, Y} from './surfels';

export {makeKey} from './key-frame';
export {BODY, deskew, hold, RANGES, X, Y} from './surfels';

/** The cosine of the widest angle between the normals of a pair. */
const SAME_FACING = 0.75;
/** The loss's final scale, in stddevs of a pair. */
const LOSS_SCALE = 3.0;
/** Radians of error in a normal: a pair that lies apart along the surface is less sure by this much of that distance. */
const NORMAL_ERROR = 0.06;
/** Metres beyond which two surfels are no pair, and the same for each metre of range. */
const FURTHEST = 0.2;
const FURTHEST_PER_METRE = 0.03;
/** Metres and radians: a weak pull towards the guess, which keeps a direction that nothing fixes where it was. */
const GUESS_ERROR = 0.1;
const GUESS_YAW_ERROR = 0.2;
/** Metres: a step that ends the search, and the range at which a turn counts as a step. */
const SETTLED = 0.0002;
const LEVER = 3.0;
const SHRINK = 0.4;
const MOST_ITERATIONS = 14;
/** A surface fixes a direction only if both normals have this much along it. Less is the noise of a flat wall's. */
const FACES = 0.35;
/** With this share of the normals along the weakest direction, that noise no longer matters. */
const WELL_ROUNDED = 0.15;
/** A surface that is shorter, in metres, may be a person, and counts for no more surfels than the second in fixing a direction. */
const SMALL_OBJECT: f32 = 0.7;
const SMALL_SUPPORT: f32 = 1.2;

// For each surfel's pair: the mean of the two normals and half their difference, the lever of a turn about the scanner,
// the residual, the loss's weight, that over the variance, and what the pair adds to fixing the weakest direction.
const MEAN_X = memory.data(COLUMN, 16);
const MEAN_Y = memory.data(COLUMN, 16);
const SPREAD_X = memory.data(COLUMN, 16);
const SPREAD_Y = memory.data(COLUMN, 16);
const ARM = memory.data(COLUMN, 16);
const RESIDUAL = memory.data(COLUMN, 16);
const INLIER = memory.data(COLUMN, 16);
const WEIGHT = memory.data(COLUMN, 16);
const FACING = memory.data(COLUMN, 16);

// What a match leaves for its caller, whose `Match` explains each.
export let poseX: f64 = 0;
export let poseY: f64 = 0;
export let poseYaw: f64 = 0;
export let inlierCount: f64 = 0;
export let weakest: f64 = 0;
export let weakestSupport: f64 = 0;
export let strongestSupport: f64 = 0;
export let turnSupport: f64 = 0;

function gathered(column: usize, a: i32, b: i32, c: i32, d: i32): v128 {
  return f32x4(at(column, a), at(column, b), at(column, c), at(column, d));
}

/** Finds the pairs and the weakest direction, the minor axis of Σ n·nᵀ, and gives its share of that sum. */
function pairUp(slack: f64): f64 {
  const cos = all(Math.cos(poseYaw));
  const sin = all(Math.sin(poseYaw));
  const originX = all(poseX);
  const originY = all(poseY);
  let inliers = all(0);
  let difference = all(0);
  let product = all(0);
  for (let i = 0; i < count; i += 4) {
    const armX = cross(cos, sin, quadAt(Y, i), quadAt(X, i));
    const armY = dot(sin, cos, quadAt(X, i), quadAt(Y, i));
    const x = add(armX, originX);
    const y = add(armY, originY);
    const a = nearest(f32x4.extract_lane(x, 0), f32x4.extract_lane(y, 0));
    const b = nearest(f32x4.extract_lane(x, 1), f32x4.extract_lane(y, 1));
    const c = nearest(f32x4.extract_lane(x, 2), f32x4.extract_lane(y, 2));
    const d = nearest(f32x4.extract_lane(x, 3), f32x4.extract_lane(y, 3));
    const dx = sub(x, gathered(KEY_X, a, b, c, d));
    const dy = sub(y, gathered(KEY_Y, a, b, c, d));
    const keyX = gathered(KEY_NORMAL_X, a, b, c, d);
    const keyY = gathered(KEY_NORMAL_Y, a, b, c, d);
    const ownX = cross(cos, sin, quadAt(NORMAL_Y, i), quadAt(NORMAL_X, i));
    const ownY = dot(sin, cos, quadAt(NORMAL_X, i), quadAt(NORMAL_Y, i));
    const range = add(f32x4.abs(armX), f32x4.abs(armY));
    const furthest = addProduct(all(FURTHEST + 2 * slack), range, all(FURTHEST_PER_METRE));
    const apart = dot(dx, dy, dx, dy);
    const isPair = v128.and(
      f32x4.lt(apart, mul(furthest, furthest)),
      f32x4.gt(dot(ownX, ownY, keyX, keyY), all(SAME_FACING)),
    );
    // The mean of both normals makes the residual zero on an arc as well as on a line.
    const normalX = v128.and(mul(add(ownX, keyX), all(0.5)), isPair);
    const normalY = v128.and(mul(add(ownY, keyY), all(0.5)), isPair);
    const residual = v128.and(dot(normalX, normalY, dx, dy), isPair);
    const square = mul(residual, residual);
    const own = add(quadAt(variance, i), gathered(KEY_VARIANCE, a, b, c, d));
    const pairVariance = addProduct(own, all(NORMAL_ERROR * NORMAL_ERROR), sub(apart, square));
    const guessError = addProduct(all(slack), range, all(slack / (2 * LEVER)));
    const scale = addProduct(mul(guessError, guessError), pairVariance, all(LOSS_SCALE * LOSS_SCALE));
    const kept = f32x4.div(scale, add(scale, square));
    const inlier = v128.and(mul(kept, kept), isPair);
    putQuad(MEAN_X, i, normalX);
    putQuad(MEAN_Y, i, normalY);
    putQuad(SPREAD_X, i, sub(ownX, normalX));
    putQuad(SPREAD_Y, i, sub(ownY, normalY));
    putQuad(ARM, i, v128.and(cross(armX, armY, normalX, normalY), isPair));
    putQuad(RESIDUAL, i, residual);
    putQuad(INLIER, i, inlier);
    putQuad(WEIGHT, i, v128.and(f32x4.div(inlier, pairVariance), isPair));
    inliers = add(inliers, inlier);
    difference = addProduct(difference, inlier, cross(normalX, normalY, normalY, normalX));
    product = addProduct(product, inlier, mul(normalX, normalY));
  }
  inlierCount = total(inliers);
  weakest = Math.atan2(-2 * total(product), -total(difference)) / 2;
  return (1 - Math.hypot(2 * total(product), total(difference)) / total(inliers)) / 2;
}

/**
 * One Gauss-Newton step, and how far it went. Its unknowns are the moves along (a) and across (b) the weakest direction
 * and the turn (t), so that a flat wall's noise can be kept from pulling along it.
 */
function step(isRounded: bool, guessX: f64, guessY: f64, guessYaw: f64): f64 {
  const cos = Math.cos(weakest);
  const sin = Math.sin(weakest);
  const cosines = all(cos);
  const sines = all(sin);
  const always = i32x4.splat(isRounded ? -1 : 0);
  let sumAA = all(0),
    sumAB = all(0),
    sumAT = all(0),
    sumBB = all(0),
    sumBT = all(0),
    sumTT = all(0);
  let pullA = all(0),
    pullB = all(0),
    pullT = all(0),
    across = all(0),
    weights = all(0);
  for (let i = 0; i < count; i += 4) {
    const along = dot(cosines, sines, quadAt(MEAN_X, i), quadAt(MEAN_Y, i));
    const spread = dot(cosines, sines, quadAt(SPREAD_X, i), quadAt(SPREAD_Y, i));
    const faces = f32x4.gt(sub(f32x4.abs(along), f32x4.abs(spread)), all(FACES));
    const a = v128.and(along, v128.or(faces, always));
    const b = cross(cosines, sines, quadAt(MEAN_X, i), quadAt(MEAN_Y, i));
    const t = quadAt(ARM, i);
    const weight = quadAt(WEIGHT, i);
    const pull = mul(weight, quadAt(RESIDUAL, i));
    sumAA = addProduct(sumAA, mul(weight, a), a);
    sumAB = addProduct(sumAB, mul(weight, a), b);
    sumAT = addProduct(sumAT, mul(weight, a), t);
    sumBB = addProduct(sumBB, mul(weight, b), b);
    sumBT = addProduct(sumBT, mul(weight, b), t);
    sumTT = addProduct(sumTT, mul(weight, t), t);
    pullA = addProduct(pullA, pull, a);
    pullB = addProduct(pullB, pull, b);
    pullT = addProduct(pullT, pull, t);
    across = addProduct(across, quadAt(INLIER, i), mul(b, b));
    weights = add(weights, weight);
    putQuad(FACING, i, v128.and(mul(quadAt(INLIER, i), mul(a, a)), faces));
  }
  const hold = 1 / (GUESS_ERROR * GUESS_ERROR);
  const holdYaw = 1 / (GUESS_YAW_ERROR * GUESS_YAW_ERROR);
  const offX = poseX - guessX;
  const offY = poseY - guessY;
  const aa = total(sumAA) + hold;
  const ab = total(sumAB);
  const aT = total(sumAT);
  const ga = total(pullA) + hold * (cos * offX + sin * offY);
  // By elimination of a and then b, which leaves what the pairs say of the turn once the position is free.
  const bb = total(sumBB) + hold - (ab * ab) / aa;
  const bT = total(sumBT) - (ab * aT) / aa;
  const gb = total(pullB) + hold * (cos * offY - sin * offX) - (ab * ga) / aa;
  const tt = Math.max(total(sumTT) - (aT * aT) / aa - (bT * bT) / bb, 0);
  const gt = total(pullT) + holdYaw * (poseYaw - guessYaw) - (aT * ga) / aa - (bT * gb) / bb;
  const dt = -gt / (tt + holdYaw);
  const db = -(gb + bT * dt) / bb;
  const da = -(ga + ab * db + aT * dt) / aa;
  poseX = poseX + cos * da - sin * db;
  poseY = poseY + sin * da + cos * db;
  poseYaw += dt;
  strongestSupport = total(across);
  turnSupport = (tt * inlierCount) / Math.max(total(weights), 1);
  return Math.sqrt(da * da + db * db + LEVER * LEVER * dt * dt);
}

function supportAlongWeakest(): f32 {
  let support: f32 = 0;
  let ofSurface: f32 = 0;
  for (let i = 0, first = 0; i < count; i++) {
    ofSurface += at(FACING, i);
    if (i + 1 < count && at(surface, i + 1) === at(surface, i)) continue;
    const dx = at(X, i) - at(X, first);
    const dy = at(Y, i) - at(Y, first);
    support += dx * dx + dy * dy > SMALL_OBJECT * SMALL_OBJECT ? ofSurface : min(ofSurface, SMALL_SUPPORT);
    ofSurface = 0;
    first = i + 1;
  }
  return support;
}

/** `slack` is the metres by which the guess may be off. */
export function match(guessX: f64, guessY: f64, guessYaw: f64, slack: f64): void {
  poseX = guessX;
  poseY = guessY;
  poseYaw = guessYaw;
  for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
    const moved = step(pairUp(slack) > WELL_ROUNDED, guessX, guessY, guessYaw);
    if (slack === 0 && moved < SETTLED) break;
    slack = Math.min(Math.min(slack, Math.max(SHRINK * slack, moved / 2)), 4 * moved);
    if (slack < 0.01) slack = 0;
  }
  weakestSupport = supportAlongWeakest();
}
