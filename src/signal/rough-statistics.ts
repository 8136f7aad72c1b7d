// Quick, rough statistics for telling what a signal is. NaN stands for "not known here" and is skipped.
import {remembered} from '../domain/records.js';

const MOST_SORTED = 600;

/** Quantiles of an even subsample, so that the cost does not grow with the log. NaN for no values. */
export function roughQuantiles(values: ArrayLike<number>, ...fractions: number[]): number[] {
  // An odd stride does not lock onto a signal that alternates.
  const stride = Math.ceil(values.length / MOST_SORTED) | 1;
  const sample = new Float64Array(Math.ceil(values.length / stride));
  let count = 0;
  for (let i = 0; i < values.length; i += stride) if (!Number.isNaN(values[i])) sample[count++] = values[i];
  const sorted = sample.subarray(0, count).sort();
  return fractions.map(fraction => sorted[Math.round(fraction * (count - 1))] ?? NaN);
}

export function roughMedian(values: ArrayLike<number>): number {
  return roughQuantiles(values, 0.5)[0];
}

export function tabulate(length: number, valueAt: (index: number) => number): Float64Array {
  const values = new Float64Array(length);
  for (let i = 0; i < length; i++) values[i] = valueAt(i);
  return values;
}

export function rowsWhere(length: number, holds: (row: number) => boolean): number[] {
  const rows: number[] = [];
  for (let row = 0; row < length; row++) if (holds(row)) rows.push(row);
  return rows;
}

/** A quantile of `valueAt` over the indices below `length`, evaluated on a subsample only. */
export function quantileOf(length: number, fraction: number, valueAt: (index: number) => number): number {
  const stride = Math.ceil(length / MOST_SORTED) | 1;
  const sample = tabulate(Math.max(Math.ceil(length / stride), 0), i => valueAt(i * stride));
  return roughQuantiles(sample, fraction)[0];
}

const intervals = new WeakMap<Float64Array, number>();

/** Remembered, since every stage asks. */
export function typicalInterval(time: Float64Array): number {
  return remembered(intervals, time, () => quantileOf(time.length - 1, 0.5, i => time[i + 1] - time[i]));
}

export function extremes(values: ArrayLike<number>): [number, number] {
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < values.length; i++) {
    if (values[i] < low) low = values[i];
    if (values[i] > high) high = values[i];
  }
  return [low, high];
}

export function rangeOf(values: ArrayLike<number>): number {
  const [low, high] = extremes(values);
  return high - low;
}

export function knownMean(values: ArrayLike<number>): number {
  let [sum, count] = [0, 0];
  for (let i = 0; i < values.length; i++) {
    if (Number.isNaN(values[i])) continue;
    sum += values[i];
    count++;
  }
  return sum / count;
}

/** How y follows x, where both are known. */
export interface Relation {
  count: number;
  meanX: number;
  meanY: number;
  rmsX: number;
  rmsY: number;
  spreadX: number;
  /** Of the line through the origin, and the cosine between the two signals. */
  gain: number;
  agreement: number;
  /** Of the line with an intercept. */
  slope: number;
  correlation: number;
}

/** With a `lag`, x is paired with the y that many entries later. */
export function relate(x: ArrayLike<number>, y: ArrayLike<number>, lag = 0): Relation {
  let count = 0;
  let sumX = 0;
  let sumY = 0;
  let xx = 0;
  let xy = 0;
  let yy = 0;
  for (let i = Math.max(0, -lag), end = Math.min(x.length, y.length - lag); i < end; i++) {
    const a = x[i];
    const b = y[i + lag];
    if (Number.isNaN(a + b)) continue;
    count++;
    sumX += a;
    sumY += b;
    xx += a * a;
    xy += a * b;
    yy += b * b;
  }
  const [meanX, meanY] = [sumX / count, sumY / count];
  const [varianceX, varianceY] = [Math.max(xx / count - meanX ** 2, 0), Math.max(yy / count - meanY ** 2, 0)];
  const covariance = xy / count - meanX * meanY;
  return {
    count,
    meanX,
    meanY,
    rmsX: Math.sqrt(xx / count),
    rmsY: Math.sqrt(yy / count),
    spreadX: Math.sqrt(varianceX),
    gain: xy / xx,
    agreement: xy / Math.sqrt(xx * yy) || 0,
    slope: covariance / varianceX,
    correlation: varianceX * varianceY > 0 ? covariance / Math.sqrt(varianceX * varianceY) : 0,
  };
}

/** `relate` for the x and y of each item. */
export function relateEach<Item>(items: readonly Item[], pairOf: (item: Item) => number[]): Relation {
  const pairs = items.map(pairOf);
  const [x, y] = [0, 1].map(axis => pairs.map(pair => pair[axis]));
  return relate(x, y);
}

/** The option whose factor is nearest in ratio. */
export function nearestUnit<T extends {factor: number}>(options: readonly T[], factor: number): T {
  const distance = (option: T): number => Math.abs(Math.log(Math.abs(factor) / option.factor));
  return options.reduce((best, option) => (distance(option) < distance(best) ? option : best));
}
