// Signals are compared with each other on one coarse, smoothed grid. Nothing on it reaches the fit.
import {remembered} from '../domain/records.js';
import type {Span} from '../domain/series.js';
import {evenSlope} from '../signal/grid.js';
import {tabulate, typicalInterval} from '../signal/rough-statistics.js';
import {indexAtOrBefore} from '../signal/series.js';
import {runs} from '../signal/spans.js';
import {poseSteps} from '../signal/trajectory.js';
import {addInto} from '../solver/matrix.js';
import {metresPerSecond, type Pose, type Track, type Wheels} from './signals.js';

/** Seconds. Cell i stands for the time i · CELL. */
export const CELL = 0.05;
/** Each cell is a mean over this many cells to either side. */
const HALF_WINDOW = 3;
export const SMOOTHING = HALF_WINDOW * CELL;

const DROPOUT = {seconds: 0.25, intervals: 5};

export function cellCount(duration: number): number {
  return Math.floor(duration / CELL) + 1;
}

/** A silence longer than this is a fault of the sensor, and is reported. */
export function dropoutLimit(time: Float64Array): number {
  return Math.max(DROPOUT.seconds, DROPOUT.intervals * typicalInterval(time) || 0);
}

/** `rates[i]` holds from sample i to the next, or is NaN. A cell that is less than half covered is NaN. */
function smoothed(time: Float64Array, rates: Float64Array, cells: number): Float64Array {
  const sum = new Float64Array(cells);
  const covered = new Float64Array(cells);
  for (let i = 0; i < time.length - 1; i++) {
    const rate = rates[i];
    if (Number.isNaN(rate)) continue;
    const from = time[i];
    const to = time[i + 1];
    for (let cell = from > 0 ? (from / CELL) | 0 : 0; cell < cells; cell++) {
      const start = cell * CELL;
      if (start >= to) break;
      const overlap = (to < start + CELL ? to : start + CELL) - (from > start ? from : start);
      sum[cell] += rate * overlap;
      covered[cell] += overlap;
    }
  }
  return windowMeans(sum, covered);
}

function windowMeans(sum: Float64Array, covered: Float64Array): Float64Array {
  const cells = sum.length;
  const result = new Float64Array(cells);
  for (let cell = 0; cell < cells; cell++) {
    let total = 0;
    let seconds = 0;
    for (let k = Math.max(cell - HALF_WINDOW, 0), end = Math.min(cell + HALF_WINDOW, cells); k < end; k++) {
      total += sum[k];
      seconds += covered[k];
    }
    result[cell] = seconds > SMOOTHING ? total / seconds : NaN;
  }
  return result;
}

export function onGrid(time: Float64Array, value: Float64Array, cells: number): Float64Array {
  const limit = dropoutLimit(time);
  const rates = new Float64Array(time.length);
  for (let i = 0; i < time.length - 1; i++) {
    rates[i] = time[i + 1] - time[i] > limit ? NaN : (value[i] + value[i + 1]) / 2;
  }
  return smoothed(time, rates, cells);
}

/** A held signal's mean around each cell, to match the smoothing of the others. */
export function heldMean({time, columns}: Track, cells: number, column = 0): Float64Array {
  const untilTheEnd = new Float64Array(time.length + 1).fill(cells * CELL);
  untilTheEnd.set(time);
  return smoothed(untilTheEnd, columns[column], cells);
}

export function unknown(cells: number): Float64Array {
  return new Float64Array(cells).fill(NaN);
}

export function trackOnGrid(track: Track | undefined, cells: number, column = 0): Float64Array {
  return track ? onGrid(track.time, track.columns[column], cells) : unknown(cells);
}

/** A command as it stood at each cell, unsmoothed. NaN before the first. */
export function commandOnGrid(track: Track | undefined, cells: number): Float64Array {
  if (!track) return unknown(cells);
  return tabulate(cells, cell => track.columns[0][indexAtOrBefore(track.time, cell * CELL)] ?? NaN);
}

export interface PoseMotion {
  sideways: Float64Array;
  /** Along the heading, and over the ground whatever the heading. */
  forward: Float64Array;
  speed: Float64Array;
  yawRate: Float64Array;
}

const poseMotions = new WeakMap<Track, PoseMotion>();

/** Remembered, since several stages ask. */
export function poseMotion(pose: Pose | undefined, cells: number): PoseMotion {
  if (!pose) return {forward: unknown(cells), sideways: unknown(cells), speed: unknown(cells), yawRate: unknown(cells)};
  return remembered(poseMotions, pose, () => motionAlong(pose, cells));
}

function motionAlong(pose: Pose, cells: number): PoseMotion {
  const {time, columns} = pose;
  const [x, y, yaw] = columns;
  const limit = dropoutLimit(time);
  const [along, across, turn] = poseSteps({...pose, x, y, yaw}).map(steps =>
    tabulate(steps.length, i => (time[i + 1] - time[i] > limit ? NaN : steps[i] / (time[i + 1] - time[i]))),
  );
  const [forward, sideways] = [smoothed(time, along, cells), smoothed(time, across, cells)];
  const speed = tabulate(cells, i => Math.sqrt(forward[i] ** 2 + sideways[i] ** 2));
  return {forward, sideways, speed, yawRate: smoothed(time, turn, cells)};
}

const wheelSpeeds = new WeakMap<Track[], Float64Array>();

/** Roughly in m/s. Remembered, since several stages ask. */
export function wheelSpeedOnGrid(wheels: Wheels | undefined, cells: number): Float64Array {
  if (!wheels) return unknown(cells);
  const scale = metresPerSecond(wheels.kind) / wheels.tracks.length;
  const total = remembered(wheelSpeeds, wheels.tracks, () =>
    wheels.tracks.map(track => trackOnGrid(track, cells)).reduce((sum, speed) => addInto(sum, speed)),
  );
  return addInto(new Float64Array(cells), total, scale);
}

/** The first where it is known, otherwise the second. */
export function either(first: Float64Array, second: Float64Array): Float64Array {
  return tabulate(first.length, i => (Number.isNaN(first[i]) ? second[i] : first[i]));
}

export function rateOfChange(values: Float64Array): Float64Array {
  return evenSlope(values, CELL, HALF_WINDOW);
}

export function cellAt(time: number): number {
  return Math.max(Math.round(time / CELL), 0);
}

/** A view of the cells in a span. */
export function during(values: Float64Array, {from, to}: Span): Float64Array {
  return values.subarray(cellAt(from), cellAt(to) + 1);
}

export function blanked(values: Float64Array, spans: readonly Span[]): Float64Array {
  const result = values.slice();
  for (const span of spans) during(result, span).fill(NaN);
  return result;
}

export function spansWhere(cells: number, holds: (cell: number) => boolean, shortest = 0): Span[] {
  return runs(cells, holds)
    .filter(({from, to}) => (to - from) * CELL >= shortest)
    .map(({from, to}) => ({from: from * CELL, to: (to - 1) * CELL}));
}

/** For how long in the span the magnitude exceeds a level. */
export function secondsAbove(values: Float64Array, span: Span, level: number): number {
  let count = 0;
  for (const value of during(values, span)) if (Math.abs(value) > level) count++;
  return count * CELL;
}
