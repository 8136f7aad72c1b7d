// The scan that others are matched to. Its surfels lie in the order of their bearings, and that order is their index.
import {all, at, dot, put, quadAt, sub} from './quads';
import {COLUMN, count, MARGIN, NORMAL_X, NORMAL_Y, variance, X, Y} from './surfels';

const SECTORS = 1024;
/** Metres: where the surfels past either end lie, so that none is ever the nearest. */
const FAR = 1e4;

const BY_SECTOR = memory.data(SECTORS * 2, 16);
export const KEY_X = memory.data(COLUMN, 16) + MARGIN;
export const KEY_Y = memory.data(COLUMN, 16) + MARGIN;
export const KEY_NORMAL_X = memory.data(COLUMN, 16) + MARGIN;
export const KEY_NORMAL_Y = memory.data(COLUMN, 16) + MARGIN;
export const KEY_VARIANCE = memory.data(COLUMN, 16) + MARGIN;

/** Rises with the bearing as atan2 does, from 0 to SECTORS, for one division. */
function sectorAt(x: f32, y: f32): i32 {
  const ratio = x / (abs(x) + abs(y) + 1e-12);
  const quarters: f32 = y < 0 ? 1 + ratio : 3 - ratio;
  return (<i32>(quarters * <f32>(SECTORS / 4))) & (SECTORS - 1);
}

/** Makes the scan in hand the key frame. */
export function makeKey(): void {
  const bytes = <usize>count * 4;
  memory.copy(KEY_X, X, bytes);
  memory.copy(KEY_Y, Y, bytes);
  memory.copy(KEY_NORMAL_X, NORMAL_X, bytes);
  memory.copy(KEY_NORMAL_Y, NORMAL_Y, bytes);
  memory.copy(KEY_VARIANCE, variance, bytes);
  for (let k = 0; k < 8; k++) {
    put(KEY_X, -1 - k, FAR);
    put(KEY_X, count + k, FAR);
    put(KEY_Y, count + k, FAR);
  }
  memory.fill(BY_SECTOR, 0, SECTORS * 2);
  for (let i = 0; i < count; i++) {
    const next = (i + 1) % count;
    const from = sectorAt(at(X, i), at(Y, i));
    const gap = (sectorAt(at(X, next), at(Y, next)) - from) & (SECTORS - 1);
    store<u16>(BY_SECTOR + 2 * from, i);
    // De-skewing can put a surfel behind the one before it, and the end of a whole turn past its start.
    if (gap > (SECTORS * 3) / 4) continue;
    for (let k = 1; k < gap; k++) store<u16>(BY_SECTOR + 2 * ((from + k) & (SECTORS - 1)), 2 * k < gap ? i : next);
  }
}

/** Squared distances, each with its place among eight in its last three bits, so that the least names itself. */
function ranked(first: i32, x: v128, y: v128, places: v128): v128 {
  const dx = sub(quadAt(KEY_X, first), x);
  const dy = sub(quadAt(KEY_Y, first), y);
  return v128.or(v128.andnot(dot(dx, dy, dx, dy), i32x4.splat(7)), places);
}

/** The nearest of the eight surfels around a point's bearing. */
export function nearest(x: f32, y: f32): i32 {
  const first = <i32>load<u16>(BY_SECTOR + 2 * sectorAt(x, y)) - 3;
  const xs = all(x);
  const ys = all(y);
  let least = i32x4.min_s(ranked(first, xs, ys, i32x4(0, 1, 2, 3)), ranked(first + 4, xs, ys, i32x4(4, 5, 6, 7)));
  least = i32x4.min_s(least, i32x4.shuffle(least, least, 2, 3, 0, 1));
  least = i32x4.min_s(least, i32x4.shuffle(least, least, 1, 0, 3, 2));
  return first + (i32x4.extract_lane(least, 0) & 7);
}
