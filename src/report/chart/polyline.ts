import type {ChartFrame} from './frame.js';
import {type Pixels, cornerIndices, peakIndices} from './thin.js';

export type Point = [x: number, y: number];

/** Less than the eye sees beside a line's own width. */
const TOLERANCE = 0.35;
const PIXELS_PER_BUCKET = 3;
const MOST_PATH_POINTS = 600;

export const pointAt = ({x, y}: Pixels, index: number): Point => [x[index], y[index]];

export function finiteRuns({x, y}: Pixels): number[][] {
  const runs: number[][] = [[]];
  for (let index = 0; index < x.length; index++) {
    if (Number.isFinite(x[index] + y[index])) runs[runs.length - 1].push(index);
    else if (runs[runs.length - 1].length > 0) runs.push([]);
  }
  return runs.filter(run => run.length > 0);
}

/** Breaks too narrow to see are closed, so that a signal full of holes costs no more than a whole one. */
function joinCloseRuns({x}: Pixels, runs: number[][]): number[][] {
  const joined: number[][] = [];
  for (const run of runs) {
    const previous = joined.at(-1);
    if (previous && x[run[0]] - x[previous.at(-1)!] < 1) for (const index of run) previous.push(index);
    else joined.push(run);
  }
  return joined;
}

export function thinSignal(pixels: Pixels, run: number[], width: number): number[] {
  const length = Math.min(pixels.x[run.at(-1)!], width) - Math.max(pixels.x[run[0]], 0);
  const values = run.map(index => pixels.y[index]);
  const peaks = peakIndices(values, Math.max(Math.ceil(length / PIXELS_PER_BUCKET), 1)).map(at => run[at]);
  return cornerIndices(pixels, peaks, TOLERANCE);
}

/** A long path that doubles back is drawn more coarsely, within the width of its line. */
function thinPath(pixels: Pixels, runs: number[][]): number[][] {
  let thinned = runs;
  for (const tolerance of [TOLERANCE, 0.7, 1.4]) {
    thinned = thinned.map(run => cornerIndices(pixels, run, tolerance));
    if (thinned.reduce((count, run) => count + run.length, 0) <= MOST_PATH_POINTS) break;
  }
  return thinned;
}

/** Liang and Barsky's rule: the part of a segment that lies in the plot, as fractions of its length. */
function insidePart([x0, y0]: Point, [x1, y1]: Point, {width, height}: ChartFrame): [number, number] | undefined {
  let [enter, leave] = [0, 1];
  for (const [start, change, size] of [
    [x0, x1 - x0, width],
    [y0, y1 - y0, height],
  ]) {
    if (change === 0 && (start < -TOLERANCE || start > size + TOLERANCE)) return undefined;
    if (change === 0) continue;
    const [first, second] = [-start / change, (size - start) / change];
    enter = Math.max(enter, Math.min(first, second));
    leave = Math.min(leave, Math.max(first, second));
  }
  return enter <= leave ? [enter, leave] : undefined;
}

/** Cutting here spares the SVG a clip path, and with it the ids that would clash between a page's charts. */
function clip(points: Point[], frame: ChartFrame): Point[][] {
  const inside = ([x, y]: Point): boolean => x >= 0 && x <= frame.width && y >= 0 && y <= frame.height;
  if (points.every(inside)) return [points.length > 1 ? points : [points[0], points[0]]];
  const pieces: Point[][] = [];
  let open = false;
  for (let index = 1; index < points.length; index++) {
    const [from, to] = [points[index - 1], points[index]];
    const part = insidePart(from, to, frame);
    const at = (share: number): Point => [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])];
    if (part && !open) pieces.push([at(part[0])]);
    if (part) pieces[pieces.length - 1].push(at(part[1]));
    open = part?.[1] === 1;
  }
  return pieces;
}

function isSignal({x}: Pixels): boolean {
  let latest = -Infinity;
  for (let index = 0; index < x.length; index++) {
    if (x[index] < latest) return false;
    if (x[index] > latest) latest = x[index];
  }
  return true;
}

/** The unbroken pieces of a line that lie in the plot, with no more points than it can show. */
export function visiblePieces(pixels: Pixels, frame: ChartFrame): Point[][] {
  const runs = finiteRuns(pixels);
  const inView = (run: number[]): number[] =>
    run.filter((_, at) => !(pixels.x[run[at + 1]] < 0 || pixels.x[run[at - 1]] > frame.width));
  const thinned = isSignal(pixels)
    ? joinCloseRuns(pixels, runs).map(run => thinSignal(pixels, inView(run), frame.width))
    : thinPath(pixels, runs);
  return thinned.flatMap(run =>
    clip(
      run.map(index => pointAt(pixels, index)),
      frame,
    ),
  );
}
