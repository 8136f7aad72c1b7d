// A sensor's samples, averaged in short bins. The model is averaged over the same instants, so binning adds no bias.
import type {Span} from '../domain/series.js';
import {tabulate} from '../signal/rough-statistics.js';
import {indexAtOrBefore} from '../signal/series.js';

export interface Bins {
  /** Of the samples that are used, and their times. */
  indices: number[];
  sampleTimes: Float64Array;
  /** Bin i holds the samples from edges[i] up to edges[i + 1]. */
  edges: number[];
}

export interface Binning extends Span {
  /** Seconds. */
  width: number;
  /** Only every Nth sample is used. */
  stride: number;
}

/** Equal bins that fill the span, the empty ones left out. */
export function binsOf(time: Float64Array, {from, to, width, stride}: Binning): Bins {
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
  return {indices, sampleTimes: tabulate(indices.length, i => time[indices[i]]), edges};
}

export function binMeans({edges, indices}: Bins, value: (index: number) => number): number[] {
  return edges.slice(1).map((end, bin) => {
    let sum = 0;
    for (let i = edges[bin]; i < end; i++) sum += value(indices[i]);
    return sum / (end - edges[bin]);
  });
}
