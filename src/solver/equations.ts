import {addInto, dot, multiply, type Square} from './matrix.js';

/** A cost and its Gauss-Newton model: cost + gradient·step + step·hessian·step / 2. */
export interface NormalEquations {
  cost: number;
  gradient: Float64Array;
  hessian: Square;
}

/** A Gaussian with bounds, in the coordinates that are fitted. */
export interface Prior {
  mean: Float64Array;
  precision: Square;
  lower: Float64Array;
  upper: Float64Array;
}

/** The places of those that equal bounds do not pin. */
export const freeUnknowns = ({lower, upper}: Prior): number[] => [...lower.keys()].filter(i => lower[i] < upper[i]);

/** Model minus measurement, with the noise of each. A residual block knows nothing of the loss. */
export interface Residuals {
  value: Float64Array;
  stddev: Float64Array;
  /** The share of an independent sample that each is worth. */
  weight: Float64Array;
}

/** In stddevs: where the Cauchy loss halves a residual's weight. It keeps 97% of the efficiency on Gaussian noise. */
const CAUCHY_WIDTH = 2.8;
/** In stddevs: the residual of a prediction that is not a number. */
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

export function emptyEquations(size: number): NormalEquations {
  return {cost: 0, gradient: new Float64Array(size), hessian: new Float64Array(size * size)};
}

/** The residuals' derivative by each unknown, or nothing where the block cannot see it. Every entry is finite. */
export type Columns = readonly (Float64Array | undefined)[];

/** What the Cauchy loss leaves of each residual's weight, over its variance. */
function precisions(residuals: Residuals): Float64Array {
  const {value, stddev, weight} = residuals;
  const precision = new Float64Array(value.length);
  for (let row = 0; row < value.length; row++) {
    if (Number.isFinite(value[row]))
      precision[row] =
        weight[row] / (stddev[row] * stddev[row] + (value[row] * value[row]) / (CAUCHY_WIDTH * CAUCHY_WIDTH));
  }
  return precision;
}

export function blockGradient(residuals: Residuals, columns: Columns): Float64Array {
  const pull = precisions(residuals);
  for (let row = 0; row < pull.length; row++) if (pull[row] > 0) pull[row] *= residuals.value[row];
  const gradient = new Float64Array(columns.length);
  columns.forEach((column, i) => (gradient[i] = column ? dot(column, pull) : 0));
  return gradient;
}

export function blockHessian(residuals: Residuals, columns: Columns): Square {
  const size = columns.length;
  const hessian = new Float64Array(size * size);
  const precision = precisions(residuals);
  const weighted = new Float64Array(precision.length);
  for (let i = 0; i < size; i++) {
    const column = columns[i];
    if (!column) continue;
    for (let row = 0; row < weighted.length; row++) weighted[row] = precision[row] * column[row];
    for (let j = 0; j <= i; j++) {
      const other = columns[j];
      if (other) hessian[i * size + j] = hessian[j * size + i] = dot(weighted, other);
    }
  }
  return hessian;
}

/** One block's equations under the Cauchy loss. */
export function blockEquations(residuals: Residuals, columns: Columns): NormalEquations {
  return {
    cost: robustCost(residuals),
    gradient: blockGradient(residuals, columns),
    hessian: blockHessian(residuals, columns),
  };
}

export function priorEquations({mean, precision}: Prior, point: Float64Array): NormalEquations {
  const offset = addInto(point.slice(), mean, -1);
  const gradient = multiply(precision, offset);
  return {cost: 0.5 * dot(offset, gradient), gradient, hessian: precision.slice()};
}

/** Sums in the order given, so that the result does not depend on which thread made which block. */
export function sumEquations(size: number, blocks: readonly NormalEquations[]): NormalEquations {
  const total = emptyEquations(size);
  for (const {cost, gradient, hessian} of blocks) {
    total.cost += cost;
    addInto(total.gradient, gradient);
    addInto(total.hessian, hessian);
  }
  return total;
}

export function withoutBlock(total: NormalEquations, {cost, gradient, hessian}: NormalEquations): NormalEquations {
  return {
    cost: total.cost - cost,
    gradient: addInto(total.gradient.slice(), gradient, -1),
    hessian: addInto(total.hessian.slice(), hessian, -1),
  };
}

export function predictedChange({gradient, hessian}: NormalEquations, step: Float64Array): number {
  return dot(gradient, step) + 0.5 * dot(step, multiply(hessian, step));
}

/** The posterior's: those of the data and of the prior, at one point. */
export function totalEquations(prior: Prior, at: {point: Float64Array; blocks: NormalEquations[]}): NormalEquations {
  return sumEquations(at.point.length, [...at.blocks, priorEquations(prior, at.point)]);
}
