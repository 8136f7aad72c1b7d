// A scan as surfels: short pieces of surface, each the mean of some neighbouring beams. There are a quarter as many of
// them as beams, with less noise and a usable normal.
import type {Placement} from '../../signal/planar.js';
import {BODY_REACH, FIRING_ORDERS, type FiringOrder, type Scan, type Scanner, sectorOf} from './scan.js';

/** Metres across the beams that one surfel covers. */
const SURFEL_WIDTH = 0.07;
const MOST_BEAMS_IN_SURFEL = 24;
/** Neighbouring returns lie on one surface up to this range step: metres, and beam spacings (an incidence of 85°). */
const SAME_SURFACE = {step: 0.06, spacings: 11};
/** What averaging does not remove: metres of roughness, and radians for the car's pitch, roll and shake. */
const SURFACE_ERROR = {rough: 0.003, perMetre: 0.0008};
/** Stddevs by which a surfel may lie off the line through its neighbours, and be on a flat surface. */
const FLAT = 3;
/** The cosine of an incidence beyond which a surface is more likely the smear of a beam that lies on two. */
const GRAZING = 0.12;

/** As measured: each from where the scanner was when it fired. In the order of their bearings. */
export interface RawSurfels {
  count: number;
  x: Float32Array;
  y: Float32Array;
  /** Seconds after the middle of the sweep. */
  fired: Float32Array;
  variance: Float32Array;
  /** Neighbours with one number lie on one unbroken surface. */
  surface: Float32Array;
}

/** As seen from where the scanner was at the middle of its sweep. */
export interface Surfels extends Omit<RawSurfels, 'fired'> {
  /** A unit vector, or zero for a surfel with no surface to speak of. */
  normalX: Float32Array;
  normalY: Float32Array;
}

/** The scanner's pose at t seconds after the middle of a sweep is `rate`·t + `bend`·t². */
export interface SweepMotion {
  rate: Placement;
  bend: Placement;
}

function columns(count: number, length: number): Float32Array[] {
  const all = new Float32Array(count * length);
  return Array.from({length: count}, (_, i) => all.subarray(i * length, (i + 1) * length));
}

let scratch = columns(5, 0);

export function surfelsOf(scan: Scan, {noise, body}: Scanner, order: FiringOrder): RawSurfels {
  const {ranges, angleMin, angleIncrement, rangeMin, rangeMax, duration} = scan;
  if (scratch[0].length < ranges.length) scratch = columns(5, ranges.length);
  const [x, y, fired, variance, surface] = scratch;
  const spacing = Math.abs(angleIncrement);
  const firedAt = FIRING_ORDERS[order];
  const [stepCos, stepSin] = [Math.cos(angleIncrement), Math.sin(angleIncrement)];
  const last = ranges.length - 1;
  // A sweep that starts in the middle of the list has a seam there, as any has at its ends.
  const seam = firedAt(0.499) < firedAt(0.501) - 0.5 ? Math.ceil(last / 2) : -1;
  let cos = Math.cos(angleMin);
  let sin = Math.sin(angleMin);
  let count = 0;
  let surfaces = 0;
  let beams = 0;
  let wanted = 0;
  let sumX = 0;
  let sumY = 0;
  let before = NaN;
  for (let beam = 0; beam <= last + 1; beam++) {
    let range = beam <= last ? ranges[beam] : NaN;
    if (!(range > rangeMin && range < rangeMax)) range = NaN;
    else if (range < BODY_REACH && range < body[sectorOf(angleMin + beam * angleIncrement, body.length)]) range = NaN;
    const isJoined =
      beam !== seam &&
      Math.abs(range - before) < SAME_SURFACE.step + 2 * noise + SAME_SURFACE.spacings * spacing * range;
    if (beams > 0 && (!isJoined || beams >= wanted)) {
      x[count] = sumX / beams;
      y[count] = sumY / beams;
      fired[count] = duration * firedAt((beam - (beams + 1) / 2) / last);
      variance[count] = (noise * noise) / beams + SURFACE_ERROR.rough ** 2 + (SURFACE_ERROR.perMetre * before) ** 2;
      surface[count] = surfaces;
      // A sliver at the end of a surface would give its neighbour a noisy normal.
      if (2 * beams >= wanted) count++;
      beams = sumX = sumY = 0;
    }
    if (!isJoined) surfaces++;
    if (range === range) {
      if (beams === 0) wanted = Math.min(Math.round(SURFEL_WIDTH / (spacing * range)), MOST_BEAMS_IN_SURFEL);
      sumX += range * cos;
      sumY += range * sin;
      beams++;
    }
    before = range;
    const turned = cos * stepCos - sin * stepSin;
    sin = sin * stepCos + cos * stepSin;
    cos = turned;
  }
  const kept = columns(5, count);
  kept.forEach((column, i) => column.set(scratch[i].subarray(0, count)));
  // Normals and the search by bearing take the surfels to run anticlockwise.
  if (angleIncrement < 0) for (const column of kept) column.reverse();
  return {count, x: kept[0], y: kept[1], fired: kept[2], variance: kept[3], surface: kept[4]};
}

/** From the chord through the neighbours, or through those beyond them where the surface is flat that far. */
function findNormals({count, x, y, variance, surface, normalX, normalY}: Surfels): void {
  for (let i = 0; i < count; i++) {
    const own = surface[i];
    const first = i > 0 && surface[i - 1] === own ? i - 1 : i;
    const last = i + 1 < count && surface[i + 1] === own ? i + 1 : i;
    if (first === last) continue;
    const wideFirst = first > 0 && surface[first - 1] === own ? first - 1 : first;
    const wideLast = last + 1 < count && surface[last + 1] === own ? last + 1 : last;
    let alongX = x[wideLast] - x[wideFirst];
    let alongY = y[wideLast] - y[wideFirst];
    const middle = (wideFirst + wideLast) >> 1;
    const off = (x[middle] - x[wideFirst]) * alongY - (y[middle] - y[wideFirst]) * alongX;
    if (off * off > FLAT * FLAT * variance[i] * (alongX * alongX + alongY * alongY)) {
      alongX = x[last] - x[first];
      alongY = y[last] - y[first];
    }
    const scale = 1 / Math.sqrt(alongX * alongX + alongY * alongY);
    const facing = (x[i] * alongY - y[i] * alongX) * scale;
    if (facing * facing < GRAZING ** 2 * (x[i] * x[i] + y[i] * y[i])) continue;
    normalX[i] = -alongY * scale;
    normalY[i] = alongX * scale;
  }
}

export function deskewed(raw: RawSurfels, {rate, bend}: SweepMotion): Surfels {
  const {count, fired, variance, surface} = raw;
  const [x, y, normalX, normalY] = columns(4, count);
  for (let i = 0; i < count; i++) {
    const t = fired[i];
    const yaw = t * (rate.yaw + t * bend.yaw);
    const square = yaw * yaw;
    const cos = 1 - square * (1 / 2 - square / 24);
    const sin = yaw * (1 - square * (1 / 6 - square / 120));
    x[i] = t * (rate.x + t * bend.x) + cos * raw.x[i] - sin * raw.y[i];
    y[i] = t * (rate.y + t * bend.y) + sin * raw.x[i] + cos * raw.y[i];
  }
  const surfels = {count, x, y, variance, surface, normalX, normalY};
  findNormals(surfels);
  return surfels;
}
