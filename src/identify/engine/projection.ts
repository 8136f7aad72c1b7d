// Averages a trace over the instants at which a sensor sampled it.
import type {Batch, Rollouts} from '../../model/batch/batch.js';
import type {Signal} from '../../model/batch/layout.js';
import type {Bins} from '../data/bins.js';

/** A run of neighbouring signals. */
export interface SignalRange {
  first: Signal;
  count: number;
}

export interface TraceClock {
  /** The time of step 0, on the sensor's clock. */
  start: number;
  dt: number;
  steps: number;
}

/** `data[(bin · signals + signal) · width + lane]`. */
export interface Means {
  data: Float64Array;
  bins: number;
  signals: number;
  width: number;
}

/** Fills `weights` from the step that it returns, by cubic interpolation: a straight line would blunt the servo. */
function weighSteps(
  weights: Float64Array,
  {sampleTimes, edges}: Bins,
  bin: number,
  {start, dt, steps}: TraceClock,
): [first: number, count: number] {
  const stepAt = (sample: number): number => Math.min(Math.max((sampleTimes[sample] - start) / dt, 0), steps);
  const baseOf = (position: number): number => Math.min(Math.max(Math.floor(position) - 1, 0), steps - 3);
  const first = baseOf(stepAt(edges[bin]));
  const count = baseOf(stepAt(edges[bin + 1] - 1)) + 4 - first;
  const share = 1 / (6 * (edges[bin + 1] - edges[bin]));
  for (let step = 0; step < count; step++) weights[step] = 0;
  for (let sample = edges[bin]; sample < edges[bin + 1]; sample++) {
    const position = stepAt(sample);
    const base = baseOf(position);
    const u = position - base;
    weights[base - first] -= share * (u - 1) * (u - 2) * (u - 3);
    weights[base - first + 1] += 3 * share * u * (u - 2) * (u - 3);
    weights[base - first + 2] -= 3 * share * u * (u - 1) * (u - 3);
    weights[base - first + 3] += share * u * (u - 1) * (u - 2);
  }
  return [first, count];
}

export function project(batch: Batch, trace: Rollouts, range: SignalRange, bins: Bins, clock: TraceClock): Means {
  const {signals, width} = trace;
  const binCount = bins.edges.length - 1;
  const length = range.count * width;
  const stride = signals * width;
  const data = batch.reserve(binCount * length);
  for (let bin = 0; bin < binCount; bin++) {
    const [first, count] = weighSteps(batch.weights, bins, bin, clock);
    batch.weightedSum(first * stride + range.first * width, stride, count, length, data, bin * length);
  }
  return {data, bins: binCount, signals: range.count, width};
}
