import {addInto, dot, multiply, type Square} from './matrix.js';

/** A cost and its Gauss-Newton model: cost + gradient·step + step·hessian·step / 2. */
export interface Equations {
  cost: number;
  gradient: Float64Array;
  hessian: Square;
}

/** What is believed before the data, in the coordinates that are fitted. */
export interface Prior {
  mean: Float64Array;
  precision: Square;
  lower: Float64Array;
  upper: Float64Array;
}

/** Model minus measurement, with the noise of each. A residual block knows nothing of the loss. */
export interface Residuals {
  value: Float64Array;
  stddev: Float64Array;
  /** The share of an independent sample that each is worth. */
  weight: Float64Array;
}

/** In stddevs: where the Cauchy loss halves a residual's say. It keeps 97% of the efficiency on Gaussian noise. */
const CAUCHY_WIDTH = 2.8;
/** In stddevs: what a prediction that is not a number is charged. */
const LOST = 1e3;

function standardised({value, stddev}: Residuals, row: number): number {
  return Number.isFinite(value[row]) ? value[row] / stddev[row] : LOST;
}

export function robustCost(residuals: Residuals): number {
  let cost = 0;
  for (let row = 0; row < residuals.value.length; row++) {
    cost += residuals.weight[row] * Math.log1p((standardised(residuals, row) / CAUCHY_WIDTH) ** 2);
  }
  return 0.5 * CAUCHY_WIDTH ** 2 * cost;
}

export function emptyEquations(size: number): Equations {
  return {cost: 0, gradient: new Float64Array(size), hessian: new Float64Array(size * size)};
}

/**
 * One block's equations under the Cauchy loss.
 * @param columns The residuals' derivative by each unknown, or nothing where the block cannot see it. Overwritten.
 */
export function blockEquations(residuals: Residuals, columns: readonly (Float64Array | undefined)[]): Equations {
  const size = columns.length;
  const rows = residuals.value.length;
  const {gradient, hessian} = emptyEquations(size);
  const scale = new Float64Array(rows);
  const scaled = new Float64Array(rows);
  for (let row = 0; row < rows; row++) {
    if (!Number.isFinite(residuals.value[row])) continue;
    const say = residuals.weight[row] / (1 + (standardised(residuals, row) / CAUCHY_WIDTH) ** 2);
    scale[row] = Math.sqrt(say) / residuals.stddev[row];
    scaled[row] = scale[row] * residuals.value[row];
  }
  for (let i = 0; i < size; i++) {
    const column = columns[i];
    if (!column) continue;
    for (let row = 0; row < rows; row++) column[row] = Number.isFinite(column[row]) ? column[row] * scale[row] : 0;
    gradient[i] = dot(column, scaled);
    for (let j = 0; j <= i; j++) {
      const other = columns[j];
      if (other) hessian[i * size + j] = hessian[j * size + i] = dot(column, other);
    }
  }
  return {cost: robustCost(residuals), gradient, hessian};
}

export function priorEquations({mean, precision}: Prior, point: Float64Array): Equations {
  const offset = addInto(point.slice(), mean, -1);
  const gradient = multiply(precision, offset);
  return {cost: 0.5 * dot(offset, gradient), gradient, hessian: precision.slice()};
}

/** Sums in the order given, so that the result does not depend on which thread made which block. */
export function sumEquations(size: number, blocks: readonly Equations[]): Equations {
  const total = emptyEquations(size);
  for (const {cost, gradient, hessian} of blocks) {
    total.cost += cost;
    addInto(total.gradient, gradient);
    addInto(total.hessian, hessian);
  }
  return total;
}

export function predictedChange({gradient, hessian}: Equations, step: Float64Array): number {
  return dot(gradient, step) + 0.5 * dot(step, multiply(hessian, step));
}
