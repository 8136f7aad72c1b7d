// A scan as surfels: short pieces of surface, each the mean of some neighbouring beams. There are a third as many of
// them as beams, with less noise and a usable normal.
import {FiringOrder, ScanLimit} from '../../src/recording/scans/layout';
import {add, addProduct, all, at, cross, dot, mul, put, putQuad, quadAt, sub} from './quads';

/** Metres across the beams that one surfel covers. */
const SURFEL_WIDTH = 0.07;
const MOST_BEAMS_IN_SURFEL = 24;
/** Neighbouring returns lie on one surface up to this range step: metres, and beam spacings (an incidence of 85°). */
const SURFACE_STEP = 0.06;
const SURFACE_SPACINGS = 11.0;
/** What averaging does not remove: metres of roughness, and radians for the car's pitch, roll and shake. */
const ROUGHNESS = 0.003;
const SHAKE = 0.0008;
/** Stddevs by which a surfel may lie off the line through its neighbours, and be on a flat surface. */
const FLAT: f32 = 3;
/** The cosine of an incidence beyond which a surface is more likely the smear of a beam that lies on two. */
const GRAZING: f32 = 0.12;

/** Bytes of one column of surfels, with room to read a quad or two past either end. */
export const COLUMN: i32 = (ScanLimit.Surfels + 16) * 4;
export const MARGIN: usize = 32;

/** As measured, each from where the scanner was when it fired: x, y, seconds after mid-sweep, variance and surface. */
const HELD = memory.data(ScanLimit.Scans * 5 * COLUMN, 16);
const COUNTS = memory.data(ScanLimit.Scans * 4, 16);
export const RANGES = memory.data(ScanLimit.Beams * 4, 16);
export const BODY = memory.data(ScanLimit.BodySectors * 4, 16);

/** The scan in hand, as seen from where the scanner was at mid-sweep. A surfel on no usable surface has a zero normal. */
export const X = memory.data(COLUMN, 16);
export const Y = memory.data(COLUMN, 16);
export const NORMAL_X = memory.data(COLUMN, 16);
export const NORMAL_Y = memory.data(COLUMN, 16);
export let variance: usize = 0;
/** Neighbours with one number lie on one unbroken surface. */
export let surface: usize = 0;
export let count = 0;

function heldColumn(slot: i32, column: i32): usize {
  return HELD + <usize>((slot * 5 + column) * COLUMN);
}

/** From -0.5 to 0.5 of the sweep, for a beam's place from 0 to 1 in the message. */
function firedAt(order: FiringOrder, place: f64): f64 {
  if (order === FiringOrder.FirstToLast) return place - 0.5;
  if (order === FiringOrder.LastToFirst) return 0.5 - place;
  if (order === FiringOrder.AllAtOnce) return 0;
  return place < 0.5 ? -place : 1 - place;
}

function isBody(range: f64, bearing: f64): bool {
  const turns = bearing / (2 * Math.PI);
  return range < at(BODY, <i32>((turns - Math.floor(turns)) * ScanLimit.BodySectors) % ScanLimit.BodySectors);
}

/** Keeps the ranges in RANGES as the surfels of a slot, anticlockwise, and gives their number. */
export function hold(
  slot: i32,
  beams: i32,
  angleMin: f64,
  increment: f64,
  duration: f64,
  rangeMin: f64,
  rangeMax: f64,
  noise: f64,
  order: FiringOrder,
): i32 {
  const last = beams - 1;
  const spacing = Math.abs(increment);
  const fewest = (2 * beams) / ScanLimit.Surfels + 1;
  const seam = order === FiringOrder.LastToFirstFromMiddle ? (last + 1) >> 1 : -1;
  const first = increment < 0 ? angleMin + last * increment : angleMin;
  const stepCos = Math.cos(spacing);
  const stepSin = Math.sin(spacing);
  let cos = Math.cos(first);
  let sin = Math.sin(first);
  let kept = 0;
  let surfaces = 0;
  let taken = 0;
  let wanted = 0;
  let sumX = 0.0;
  let sumY = 0.0;
  let before: f64 = NaN;
  for (let beam = 0; beam <= beams && kept < ScanLimit.Surfels; beam++) {
    let range: f64 = beam < beams ? at(RANGES, increment < 0 ? last - beam : beam) : NaN;
    if (!(range > rangeMin && range < rangeMax) || (range < 1 && isBody(range, first + beam * spacing))) range = NaN;
    const isJoined =
      beam !== seam && Math.abs(range - before) < SURFACE_STEP + 2 * noise + SURFACE_SPACINGS * spacing * range;
    if (taken > 0 && (!isJoined || taken >= wanted)) {
      const place = (<f64>beam - <f64>(taken + 1) / 2) / last;
      put(heldColumn(slot, 0), kept, sumX / taken);
      put(heldColumn(slot, 1), kept, sumY / taken);
      put(heldColumn(slot, 2), kept, duration * firedAt(order, increment < 0 ? 1 - place : place));
      put(heldColumn(slot, 3), kept, (noise * noise) / taken + ROUGHNESS * ROUGHNESS + SHAKE * SHAKE * before * before);
      put(heldColumn(slot, 4), kept, surfaces);
      // A sliver at the end of a surface would give its neighbour a noisy normal.
      if (2 * taken >= wanted) kept++;
      taken = 0;
      sumX = sumY = 0;
    }
    if (!isJoined) surfaces++;
    if (!isNaN(range)) {
      if (taken === 0)
        wanted = max(<i32>Math.min(SURFEL_WIDTH / (spacing * range) + 0.5, MOST_BEAMS_IN_SURFEL), fewest);
      sumX += range * cos;
      sumY += range * sin;
      taken++;
    }
    before = range;
    const turned = cos * stepCos - sin * stepSin;
    sin = sin * stepCos + cos * stepSin;
    cos = turned;
  }
  store<i32>(COUNTS + 4 * slot, kept);
  return kept;
}

/** From the chord through the neighbours, or through those beyond them where the surface is flat that far. */
function findNormal(i: i32): void {
  const own = at(surface, i);
  const first = i > 0 && at(surface, i - 1) === own ? i - 1 : i;
  const last = i + 1 < count && at(surface, i + 1) === own ? i + 1 : i;
  if (first === last) return;
  const wideFirst = first > 0 && at(surface, first - 1) === own ? first - 1 : first;
  const wideLast = last + 1 < count && at(surface, last + 1) === own ? last + 1 : last;
  let alongX = at(X, wideLast) - at(X, wideFirst);
  let alongY = at(Y, wideLast) - at(Y, wideFirst);
  const middle = (wideFirst + wideLast) >> 1;
  const off = (at(X, middle) - at(X, wideFirst)) * alongY - (at(Y, middle) - at(Y, wideFirst)) * alongX;
  if (off * off > FLAT * FLAT * at(variance, i) * (alongX * alongX + alongY * alongY)) {
    alongX = at(X, last) - at(X, first);
    alongY = at(Y, last) - at(Y, first);
  }
  const scale: f32 = 1 / sqrt<f32>(alongX * alongX + alongY * alongY);
  const facing = (at(X, i) * alongY - at(Y, i) * alongX) * scale;
  if (!(facing * facing > GRAZING * GRAZING * (at(X, i) * at(X, i) + at(Y, i) * at(Y, i)))) return;
  put(NORMAL_X, i, -alongY * scale);
  put(NORMAL_Y, i, alongX * scale);
}

function moved(t: v128, rate: f64, bend: f64): v128 {
  return mul(t, addProduct(all(rate), t, all(bend)));
}

/** Takes a slot in hand. The scanner's pose at t seconds after mid-sweep is rate·t + bend·t². */
export function deskew(slot: i32, rateX: f64, rateY: f64, rateYaw: f64, bendX: f64, bendY: f64, bendYaw: f64): void {
  count = load<i32>(COUNTS + 4 * slot);
  variance = heldColumn(slot, 3);
  surface = heldColumn(slot, 4);
  for (let i = 0; i < count; i += 4) {
    const x = quadAt(heldColumn(slot, 0), i);
    const y = quadAt(heldColumn(slot, 1), i);
    const t = quadAt(heldColumn(slot, 2), i);
    const yaw = moved(t, rateYaw, bendYaw);
    const square = mul(yaw, yaw);
    const cos = sub(all(1), mul(square, sub(all(1 / 2.0), mul(square, all(1 / 24.0)))));
    const sin = mul(yaw, sub(all(1), mul(square, sub(all(1 / 6.0), mul(square, all(1 / 120.0))))));
    putQuad(X, i, add(moved(t, rateX, bendX), cross(cos, sin, y, x)));
    putQuad(Y, i, add(moved(t, rateY, bendY), dot(sin, cos, x, y)));
    putQuad(NORMAL_X, i, all(0));
    putQuad(NORMAL_Y, i, all(0));
  }
  for (let i = 0; i < count; i++) findNormal(i);
}
