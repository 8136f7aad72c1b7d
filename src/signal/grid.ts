// Signals at even steps. NaN marks a sample that is not known: it stays NaN, and its neighbours do without it.
import type {Series} from '../domain/series.js';
import {tabulate, typicalInterval} from './rough-statistics.js';
import {indexAtOrBefore, interpolate} from './series.js';
import {runs} from './spans.js';

/** From `from` to `to` or just past it. */
export function evenTimes(from: number, to: number, step: number): Float64Array {
  return tabulate(Math.max(Math.ceil((to - from) / step - 1e-9) + 1, 0) || 0, i => from + i * step);
}

const KERNEL_REACH = 3;

/**
 * A Gaussian filter with no lag, whose stddev is `width` samples. It fits a line rather than a level, so that a ramp
 * is not bent where the samples end.
 */
export function gaussianSmooth(values: Float64Array, width: number): Float64Array {
  const reach = Math.ceil(KERNEL_REACH * width);
  const weights = Float64Array.from({length: reach + 1}, (_, k) => Math.exp(-0.5 * (k / width) ** 2));
  const wholeWeight = weights.reduce((sum, weight) => sum + 2 * weight, -1);
  return values.map((own, i) => {
    if (Number.isNaN(own)) return NaN;
    if (i >= reach && i + reach < values.length) {
      // With every neighbour there, the line's level is the weighted mean.
      let mean = own;
      for (let k = 1; k <= reach; k++) mean += weights[k] * (values[i - k] + values[i + k]);
      if (!Number.isNaN(mean)) return mean / wholeWeight;
    }
    let total = 0;
    let sumK = 0;
    let sumKK = 0;
    let sum = 0;
    let sumKValue = 0;
    for (let k = -Math.min(reach, i); k <= reach && i + k < values.length; k++) {
      const value = values[i + k];
      if (Number.isNaN(value)) continue;
      const weight = weights[Math.abs(k)];
      total += weight;
      sumK += weight * k;
      sumKK += weight * k * k;
      sum += weight * value;
      sumKValue += weight * k * value;
    }
    return sumKK > 0 ? (sumKK * sum - sumK * sumKValue) / (total * sumKK - sumK * sumK) : own;
  });
}

/** Central differences over `reach` samples to either side, and one-sided ones at the ends. */
export function evenSlope(values: Float64Array, step: number, reach = 1): Float64Array {
  return tabulate(values.length, i => {
    const before = Math.max(i - reach, 0);
    const after = Math.min(i + reach, values.length - 1);
    return after > before ? (values[after] - values[before]) / ((after - before) * step) : 0;
  });
}

/** Where in its step a signal is read. The mean of these keeps a fast sensor's vibration from aliasing. */
const WITHIN_STEP = [-0.375, -0.125, 0.125, 0.375];
/** A wait is a gap when it is longer than this many usual intervals, and than this many seconds. */
const GAP = {intervals: 3.5, seconds: 0.15};

/** The longest wait between samples that may be interpolated across. */
export const gapLimit = (time: Float64Array): number =>
  Math.max(GAP.seconds, GAP.intervals * typicalInterval(time) || 0);

/** Reads a sensor at the times when things happened, which are `latency` before its stamps. NaN in a gap. */
export function reader(series: Series, latency: number): (at: number) => number {
  const longestWait = gapLimit(series.time);
  return at => {
    const before = indexAtOrBefore(series.time, at + latency);
    const covered = before >= 0 && series.time[before + 1] - series.time[before] <= longestWait;
    return covered ? interpolate(series, at + latency) : NaN;
  };
}

/** Seconds. Fits and validations lay their signals on a grid of this step. */
export const GRID_STEP = 0.02;

export class Grid {
  readonly time: Float64Array;

  constructor(
    from: number,
    to: number,
    readonly step = GRID_STEP,
  ) {
    this.time = evenTimes(from, to, step);
  }

  static over({time}: Series, step?: number): Grid {
    return new Grid(time[0], time[time.length - 1], step);
  }

  rows(seconds: number): number {
    return Math.round(seconds / this.step);
  }

  /** Straight across any gap. */
  interpolated(series: Series): Float64Array {
    return this.time.map(at => interpolate(series, at));
  }

  /** Each step's mean, and NaN in a gap. */
  sampled(series: Series, latency: number): Float64Array {
    const read = reader(series, latency);
    return this.time.map(
      at => WITHIN_STEP.reduce((sum, part) => sum + read(at + part * this.step), 0) / WITHIN_STEP.length,
    );
  }

  smoothed(values: Float64Array, seconds: number): Float64Array {
    return gaussianSmooth(values, seconds / this.step);
  }

  smoothSlope(values: Float64Array, seconds: number): Float64Array {
    return evenSlope(this.smoothed(values, seconds), this.step);
  }

  /** Draws a line across each hole of up to `seconds`. */
  bridged(values: Float64Array, seconds: number): Float64Array {
    const filled = values.slice();
    for (const {from, to} of runs(values.length, row => Number.isNaN(values[row]))) {
      const [last, rows] = [from - 1, to - from + 1];
      if (rows * this.step > seconds) continue;
      for (let k = from; k < to; k++) filled[k] = values[last] + ((values[to] - values[last]) * (k - last)) / rows;
    }
    return filled;
  }
}
