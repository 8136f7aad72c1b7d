// A closed racing line: its steps and its curvature, and what makes one unusable.
import {Refusal} from '../domain/refusal.js';
import {wrapAngle} from '../signal/planar.js';
import {rangeOf, tabulate} from '../signal/rough-statistics.js';

export interface Points {
  x: Float64Array;
  y: Float64Array;
  /** As the file states it, in 1/m. */
  curvature?: Float64Array;
}

export interface RacingLine extends Points {
  /** Metres from each point to the next, and from the last to the first. */
  steps: Float64Array;
  /** Positive to the left. */
  curvature: Float64Array;
  /** For each of the given points, its place here. A point that repeats its neighbour has that one's. */
  placeOf: number[];
}

/** Metres. Points nearer than this are one. */
const SAME_POINT = 1e-4;
/** Metres to each side, about a wheelbase: a car does not follow a finer wiggle. */
const REACH = 0.3;
/** The last point may be this many metres from the first, or this many times the longest other step. */
const CLOSING = {metres: 0.5, steps: 2};
/** Radians. A sharper bend between two far points says nothing of its radius. */
const SHARPEST_BEND = Math.PI / 4;
const LENGTHS = [3, 10_000];

export const placeText = ({x, y}: Pick<RacingLine, 'x' | 'y'>, i: number): string =>
  `(${x[i].toFixed(2)}, ${y[i].toFixed(2)}) m`;

function distinct({x, y}: Points): {kept: number[]; placeOf: number[]} {
  const isSame = (i: number, j: number): boolean => Math.hypot(x[i] - x[j], y[i] - y[j]) < SAME_POINT;
  const kept: number[] = [];
  const placeOf = Array.from(x, (_, i) => (i > 0 && isSame(i, kept[kept.length - 1]) ? kept.length : kept.push(i)) - 1);
  if (kept.length > 1 && isSame(kept[0], kept[kept.length - 1])) kept.pop();
  return {kept, placeOf: placeOf.map(place => place % kept.length)};
}

/** A step that crosses another, by a sweep along the line's longer side. */
function crossing(line: Pick<RacingLine, 'x' | 'y'>): number | undefined {
  const [x, y] = rangeOf(line.x) > rangeOf(line.y) ? [line.x, line.y] : [line.y, line.x];
  const next = (i: number): number => (i + 1) % x.length;
  const isLeft = (i: number, point: number): boolean =>
    (x[next(i)] - x[i]) * (y[point] - y[i]) - (y[next(i)] - y[i]) * (x[point] - x[i]) > 1e-12;
  const parts = (i: number, j: number): boolean => isLeft(i, j) !== isLeft(i, next(j));
  const from = (i: number): number => Math.min(x[i], x[next(i)]);
  const order = [...x.keys()].sort((i, j) => from(i) - from(j));
  return order.find((i, place) => {
    for (let k = place + 1; k < order.length && from(order[k]) <= Math.max(x[i], x[next(i)]); k++) {
      const j = order[k];
      if (next(i) !== j && next(j) !== i && parts(i, j) && parts(j, i)) return true;
    }
    return false;
  });
}

/** @param name The file, for a refusal. */
export function closedLine(points: Points, name: string): RacingLine {
  const refusal = (problem: string, remedy: string): Refusal => new Refusal('bad-line', `${name} ${problem}`, remedy);
  const {kept, placeOf} = distinct(points);
  const count = kept.length;
  const [x, y] = [points.x, points.y].map(values => Float64Array.from(kept, i => values[i]));
  const at = (i: number): number => (i + count) % count;
  const distance = (i: number, j: number): number => Math.hypot(x[j] - x[i], y[j] - y[i]);
  const steps = tabulate(count, i => distance(i, at(i + 1)));
  const length = steps.reduce((sum, step) => sum + step, 0);
  if (count < 3 || !(length >= LENGTHS[0] && length <= LENGTHS[1])) {
    const remedy = `A lap must be ${LENGTHS.join(' to ')} m. If x and y are not in metres, state the unit in the header, as in "x (mm)".`;
    throw refusal(`has ${count} points and is ${length.toFixed(1)} m long.`, remedy);
  }
  const [gap, longest] = [steps[count - 1], steps.subarray(0, -1).reduce((a, b) => Math.max(a, b))];
  if (gap > Math.max(CLOSING.metres, CLOSING.steps * longest))
    throw refusal(`is not a closed lap: it ends ${gap.toFixed(1)} m from its start.`, 'Give one whole lap.');
  const crossed = crossing({x, y});
  if (crossed !== undefined)
    throw refusal(
      `crosses itself near ${placeText({x, y}, crossed)}.`,
      'Give one lap, with its points in driving order.',
    );

  const curvature = tabulate(count, i => {
    const [behind, ahead] = [-1, 1].map(side => {
      let away = 1;
      while (away < count / 3 && distance(i, at(i + side * away)) < REACH) away++;
      return at(i + side * away);
    });
    const heading = (from: number, to: number): number => Math.atan2(y[to] - y[from], x[to] - x[from]);
    const bend = wrapAngle(heading(i, ahead) - heading(behind, i));
    if (Math.abs(bend) > SHARPEST_BEND + 1e-9) {
      const problem = `turns by ${Math.round((180 / Math.PI) * Math.abs(bend))}° in one step at ${placeText({x, y}, i)}.`;
      throw refusal(problem, 'Make that corner smooth, with a point at least every 0.3 m.');
    }
    // The circle through the three points. The file's own figure keeps a short peak that this would flatten.
    const found = (2 * Math.sin(bend)) / distance(behind, ahead);
    const stated = Math.abs(points.curvature?.[kept[i]] ?? 0);
    return stated > Math.abs(found) ? stated * (found < 0 ? -1 : 1) : found;
  });
  return {x, y, steps, curvature, placeOf};
}
