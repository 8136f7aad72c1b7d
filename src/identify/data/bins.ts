// A sensor's samples, averaged in short bins. The model is averaged over the same instants, so binning adds no bias.
import type {PoseTrack} from '../../domain/recording.js';
import type {Series, Span} from '../../domain/series.js';
import {indexAtOrBefore} from '../../signal/series.js';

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

/** How far the pose went between two bins, in the frame of their mean heading. */
export function poseIncrement(from: PoseMean, to: PoseMean): [along: number, across: number, turn: number] {
  const [cos, sin] = [from.cos + to.cos, from.sin + to.sin];
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.sqrt(cos * cos + sin * sin);
  return [(dx * cos + dy * sin) / length, (dy * cos - dx * sin) / length, to.yaw - from.yaw];
}

export interface BinnedPose {
  bins: Bins;
  /** Each increment is from this bin to the next. */
  starts: number[];
  time: number[];
  increments: [number, number, number][];
}

export function binPose(pose: PoseTrack, span: Span, width: number, stride: number): BinnedPose {
  const picked = pick(pose.time, span, width, stride);
  const {sampleTimes, edges} = picked;
  const {time, x, y, yaw} = pose;
  const [at, xs, ys, yaws] = [time, x, y, yaw].map(values => means(picked, i => values[i]));
  const [cos, sin] = [Math.cos, Math.sin].map(of => means(picked, i => of(yaw[i])));
  const mean = (bin: number): PoseMean => ({x: xs[bin], y: ys[bin], yaw: yaws[bin], cos: cos[bin], sin: sin[bin]});
  const unbroken = (bin: number): boolean => {
    const [first, last] = [sampleTimes[edges[bin]], sampleTimes[edges[bin + 2] - 1]];
    return at[bin + 1] - at[bin] < 2 * width && !pose.jumps.some(jump => jump >= first && jump <= last);
  };
  const starts = [...at.keys()].slice(0, -1).filter(unbroken);
  return {
    bins: {sampleTimes, edges},
    starts,
    time: starts.map(bin => (at[bin] + at[bin + 1]) / 2),
    increments: starts.map(bin => poseIncrement(mean(bin), mean(bin + 1))),
  };
}
