// A sensor's samples, averaged in short bins. The model is averaged over the same instants, so binning adds no bias.
import type {PoseTrack} from '../../domain/recording.js';
import type {Series, Span} from '../../domain/series.js';
import {hasAny, indexAtOrBefore} from '../../signal/series.js';
import {mean as meanOf} from '../../signal/statistics.js';

export interface Bins {
  sampleTimes: Float64Array;
  /** Bin i holds the samples from edges[i] up to edges[i + 1]. */
  edges: number[];
}

export interface PoseMean {
  x: number;
  y: number;
  yaw: number;
  cos: number;
  sin: number;
}

interface Picked extends Bins {
  indices: number[];
}

/** Equal bins that fill the span, the empty ones left out. */
function pick(time: Float64Array, {from, to}: Span, width: number, stride: number): Picked {
  const evenWidth = (to - from) / Math.max(1, Math.round((to - from) / width));
  const indices: number[] = [];
  const edges: number[] = [];
  let lastBin = -1;
  for (let i = indexAtOrBefore(time, from) + 1; i < time.length && time[i] < to; i++) {
    if (i % stride !== 0) continue;
    const bin = Math.floor((time[i] - from) / evenWidth);
    if (bin !== lastBin) edges.push(indices.length);
    lastBin = bin;
    indices.push(i);
  }
  edges.push(indices.length);
  const sampleTimes = new Float64Array(indices.length);
  for (let i = 0; i < indices.length; i++) sampleTimes[i] = time[indices[i]];
  return {sampleTimes, edges, indices};
}

function means({edges, indices}: Picked, value: (index: number) => number): number[] {
  return edges.slice(1).map((end, bin) => {
    let sum = 0;
    for (let i = edges[bin]; i < end; i++) sum += value(indices[i]);
    return sum / (end - edges[bin]);
  });
}

export function binSeries(
  series: Series,
  span: Span,
  width: number,
  stride: number,
): {bins: Bins; time: number[]; value: number[]} {
  const picked = pick(series.time, span, width, stride);
  return {
    bins: {sampleTimes: picked.sampleTimes, edges: picked.edges},
    time: means(picked, i => series.time[i]),
    value: means(picked, i => series.value[i]),
  };
}

/** From one bin of a pose to the next. */
export interface Increment {
  bin: number;
  /** Radians from the heading: a direction along which the scans did not fix it. */
  blind?: number;
  positionOnly?: boolean;
}

/**
 * How far the pose went, in the frame of its mean heading. A part that its sensor does not measure is NaN: with a blind
 * direction only the motion across it is known, and with no heading only the distance and the turn of the path.
 */
export function poseIncrement(
  meanAt: (bin: number) => PoseMean,
  {bin, blind, positionOnly}: Increment,
): [along: number, across: number, turn: number] {
  const from = meanAt(bin);
  const to = meanAt(bin + 1);
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  if (positionOnly) {
    const next = meanAt(bin + 2);
    const [nextX, nextY] = [next.x - to.x, next.y - to.y];
    return [Math.hypot(dx, dy), NaN, Math.atan2(dx * nextY - dy * nextX, dx * nextX + dy * nextY)];
  }
  const cos = from.cos + to.cos;
  const sin = from.sin + to.sin;
  const length = Math.sqrt(cos * cos + sin * sin);
  const along = (dx * cos + dy * sin) / length;
  const across = (dy * cos - dx * sin) / length;
  const turn = to.yaw - from.yaw;
  return blind === undefined ? [along, across, turn] : [NaN, across * Math.cos(blind) - along * Math.sin(blind), turn];
}

export interface BinnedPose {
  bins: Bins;
  increments: Increment[];
  time: number[];
  measured: [number, number, number][];
}

/** Radians. Blind directions that lie further apart within one increment leave no direction known. */
const ONE_DIRECTION = 0.02;

export function binPose(pose: PoseTrack, span: Span, width: number, stride: number): BinnedPose {
  const picked = pick(pose.time, span, width, stride);
  const {sampleTimes, edges} = picked;
  const {time, x, y, yaw, jumps, blind, positionOnly} = pose;
  const [at, xs, ys, yaws] = [time, x, y, yaw].map(values => means(picked, i => values[i]));
  const [cos, sin] = [Math.cos, Math.sin].map(of => means(picked, i => of(yaw[i])));
  const mean = (bin: number): PoseMean => ({x: xs[bin], y: ys[bin], yaw: yaws[bin], cos: cos[bin], sin: sin[bin]});
  const reach = positionOnly ? 2 : 1;
  const increments = [...at.keys()].slice(0, -reach).flatMap((bin): Increment | [] => {
    const [first, last] = [sampleTimes[edges[bin]], sampleTimes[edges[bin + reach + 1] - 1]];
    if (at[bin + reach] - at[bin] >= (reach + 1) * width || hasAny(jumps, first, last)) return [];
    const directions = blind?.value.subarray(
      indexAtOrBefore(blind.time, first) + 1,
      indexAtOrBefore(blind.time, last) + 1,
    );
    if (!directions?.length) return {bin, positionOnly};
    const heading = Math.atan2(sin[bin] + sin[bin + 1], cos[bin] + cos[bin + 1]);
    // A direction and its opposite are one, so the angles are doubled.
    const [doubledCos, doubledSin] = [Math.cos, Math.sin].map(of =>
      meanOf(directions.map(angle => of(2 * (angle - heading)))),
    );
    return Math.hypot(doubledCos, doubledSin) > Math.cos(2 * ONE_DIRECTION)
      ? {bin, blind: Math.atan2(doubledSin, doubledCos) / 2}
      : {bin, blind: NaN};
  });
  return {
    bins: {sampleTimes, edges},
    increments,
    time: increments.map(({bin}) => (at[bin] + at[bin + 1]) / 2),
    measured: increments.map(increment => poseIncrement(mean, increment)),
  };
}
