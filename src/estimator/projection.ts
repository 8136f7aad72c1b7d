// Averages rollouts over the instants at which a sensor sampled it.
import {Limit} from '../model/batch/layout.js';
import type {Bins} from '../sensors/bins.js';
import type {Sensor} from '../sensors/sensor.js';
import type {Rollouts, Stepping} from '../signal/trajectory.js';

export interface SensorClock extends Omit<Stepping, 'detailed'> {
  /** The time of step 0, on the sensor's clock. */
  start: number;
}

const weights = new Float64Array(Limit.Steps);

/** Fills `weights` from the step that it returns, by cubic interpolation: a straight line would blunt the servo. */
function weighSteps(
  {sampleTimes, edges}: Bins,
  bin: number,
  {start, dt, steps}: SensorClock,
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

/** The means in each bin of a run of signals, for the first `lanes` lanes: `[(bin · count + signal) · lanes + lane]`. */
export function project(
  {data, signals, width}: Rollouts,
  [low, high]: Sensor['signals'],
  lanes: number,
  bins: Bins,
  clock: SensorClock,
): Float64Array {
  const means = new Float64Array((bins.edges.length - 1) * (high - low + 1) * lanes);
  const stride = signals * width;
  for (let bin = 0, to = 0; bin < bins.edges.length - 1; bin++) {
    const [first, count] = weighSteps(bins, bin, clock);
    for (let signal = low; signal <= high; signal++, to += lanes) {
      let step = 0;
      let from = first * stride + signal * width;
      // Four steps at once store each mean a quarter as often, and are still summed in order.
      for (; step + 4 <= count; step += 4, from += 4 * stride) {
        const a = weights[step];
        const b = weights[step + 1];
        const c = weights[step + 2];
        const d = weights[step + 3];
        for (let lane = 0, at = from; lane < lanes; lane++, at++)
          means[to + lane] =
            means[to + lane] +
            a * data[at] +
            b * data[at + stride] +
            c * data[at + 2 * stride] +
            d * data[at + 3 * stride];
      }
      for (; step < count; step++, from += stride)
        for (let lane = 0; lane < lanes; lane++) means[to + lane] += weights[step] * data[from + lane];
    }
  }
  return means;
}
