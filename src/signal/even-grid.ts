// Signals at even steps. NaN marks a sample that is not known: it stays NaN, and its neighbours do without it.

/** From `from` to `to` or just past it. */
export function evenTimes(from: number, to: number, step: number): Float64Array {
  const times = new Float64Array(Math.max(Math.ceil((to - from) / step - 1e-9) + 1, 0) || 0);
  for (let i = 0; i < times.length; i++) times[i] = from + i * step;
  return times;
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

/** Central differences, and one-sided ones at the ends. */
export function evenSlope(values: Float64Array, step: number): Float64Array {
  const last = values.length - 1;
  return values.map((_, i) => {
    const [before, after] = [Math.max(i - 1, 0), Math.min(i + 1, last)];
    return after > before ? (values[after] - values[before]) / ((after - before) * step) : 0;
  });
}
