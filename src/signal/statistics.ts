export const sumOf = <Item>(items: readonly Item[], term: (item: Item, index: number) => number): number =>
  items.reduce((sum, item, index) => sum + term(item, index), 0);

/** Each of these is NaN for no values. */
export function mean(values: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i];
  return sum / values.length;
}

export function rms(values: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i] * values[i];
  return Math.sqrt(sum / values.length);
}

export function quantile(values: ArrayLike<number>, fraction: number): number {
  if (values.length === 0) return NaN;
  const sorted = new Float64Array(values).sort();
  const position = fraction * (sorted.length - 1);
  const below = Math.floor(position);
  return sorted[below] + (position - below) * (sorted[Math.ceil(position)] - sorted[below]);
}

export function median(values: ArrayLike<number>): number {
  return quantile(values, 0.5);
}

const MAD_TO_STDDEV = 1.4826;

/** The stddev of the bulk of the values about `centre`, which outliers do not move. */
export function robustSpread(values: ArrayLike<number>, centre = median(values)): number {
  const distances = new Float64Array(values);
  for (let i = 0; i < distances.length; i++) distances[i] = Math.abs(distances[i] - centre);
  return MAD_TO_STDDEV * median(distances);
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}
