import {extremes} from '../../signal/rough-statistics.js';

/**
 * The rows that keep the look of some lines: the first, the last, both sides of each gap, and each column's lowest and
 * highest in each of `buckets` equal parts. `to` is just past the last row.
 */
export function peakIndices(
  columns: readonly ArrayLike<number>[],
  buckets: number,
  from = 0,
  to = columns[0].length,
): number[] {
  const count = to - from;
  if (count <= 2 * buckets + 2) return Array.from({length: count}, (_, index) => from + index);
  const kept = new Set([from, to - 1]);
  for (const values of columns) {
    for (let bucket = 0, row = from; bucket < buckets; bucket++) {
      let [low, high] = [row, row];
      for (const end = from + Math.floor(((bucket + 1) * count) / buckets); row < end; row++) {
        if (values[row] < values[low] || Number.isNaN(values[low])) low = row;
        if (values[row] > values[high] || Number.isNaN(values[high])) high = row;
        if (row > from && Number.isNaN(values[row]) !== Number.isNaN(values[row - 1])) kept.add(row - 1).add(row);
      }
      kept.add(low).add(high);
    }
  }
  return [...kept].sort((first, second) => first - second);
}

/** At most `most` points, one of each occupied cell of a grid, so that a cloud keeps its outline and its outliers. */
export function cloudIndices(x: ArrayLike<number>, y: ArrayLike<number>, most: number): number[] {
  let kept = Array.from({length: x.length}, (_, row) => row).filter(row => Number.isFinite(x[row] + y[row]));
  const [[left, right], [bottom, top]] = [x, y].map(values => extremes(kept.map(row => values[row])));
  for (let cells = 1000; kept.length > most; cells /= 1.4) {
    const cell = (value: number, low: number, high: number): number =>
      Math.floor((cells * (value - low)) / (high - low)) || 0;
    kept = [...new Map(kept.map(row => [1024 * cell(x[row], left, right) + cell(y[row], bottom, top), row])).values()];
  }
  return kept;
}
