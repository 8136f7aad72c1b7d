import {
  freeUnknowns,
  type NormalEquations,
  predictedChange,
  type Prior,
  totalEquations,
  withoutBlock,
} from './equations.js';
import {
  addInto,
  addOuter,
  diagonalOf,
  invert,
  multiply,
  sandwich,
  solve,
  type Square,
  submatrix,
  subvector,
} from './matrix.js';
import type {Solution} from './minimise.js';

/** Parts that check each other less than this say little of their agreement. */
const LEAST_OVERLAP = 0.02;

export function restricted({cost, gradient, hessian}: NormalEquations, indices: readonly number[]): NormalEquations {
  return {cost, gradient: subvector(gradient, indices), hessian: submatrix(hessian, indices)};
}

/** Multiplies each unknown's stddev by its factor, and keeps the correlations. */
export function rescaled(covariance: Square, factors: ArrayLike<number>): Square {
  const size = factors.length;
  return covariance.map((value, at) => value * factors[Math.floor(at / size)] * factors[at % size]);
}

/** The step to the least cost of the quadratic model. */
export function newtonStep({gradient, hessian}: NormalEquations): Float64Array {
  return solve(hessian, gradient).map(step => -step);
}

function jackknife(total: NormalEquations, blocks: readonly NormalEquations[], priorPrecision: Square): Square {
  const inverseHessian = invert(total.hessian);
  const covariance = sandwich(inverseHessian, priorPrecision);
  // At a bound or a kink the gradient is not zero, and that pull is common to all the refits.
  const common = newtonStep(total);
  for (const block of blocks) addOuter(covariance, addInto(newtonStep(withoutBlock(total, block)), common, -1));
  const least = diagonalOf(inverseHessian);
  return rescaled(
    covariance,
    diagonalOf(covariance).map((variance, i) => Math.sqrt(Math.max(1, least[i] / variance))),
  );
}

/**
 * C = Σᵢ dᵢ·dᵢᵀ + H⁻¹·P·H⁻¹, with dᵢ the Newton step of a refit without block i, H the whole Hessian and P the prior's
 * precision. That holds when residuals are correlated or the model is wrong. With few blocks it can be small by
 * chance, so no variance is let fall below that of H⁻¹.
 *
 * An unknown that is pinned by equal bounds keeps its prior's variance, and passes it on to those that lean on it.
 */
export function jackknifeCovariance(prior: Prior, solution: Solution): Square {
  const size = solution.point.length;
  const total = totalEquations(prior, solution);
  const all = [...solution.point.keys()];
  const free = freeUnknowns(prior);
  const own = jackknife(
    restricted(total, free),
    solution.blocks.map(block => restricted(block, free)),
    submatrix(prior.precision, free),
  );
  if (free.length === size) return own;

  const pinned = all.filter(i => !free.includes(i));
  const inverseHessian = invert(total.hessian);
  const leanings = pinned.map(index =>
    conditionalShift(
      inverseHessian,
      pinned,
      Float64Array.from(pinned, other => Number(other === index)),
    ),
  );
  const map = Float64Array.from(all.flatMap(i => leanings.map(leaning => leaning[i])));
  const covariance = sandwich(map, submatrix(invert(prior.precision), pinned));
  free.forEach((row, i) => free.forEach((column, j) => (covariance[row * size + column] += own[i * free.length + j])));
  return covariance;
}

/** Each block's cost, to second order, under a fit of the `free` unknowns to all the other blocks. */
export function leftOutCosts(prior: Prior, solution: Solution, free: readonly number[]): number[] {
  const total = restricted(totalEquations(prior, solution), free);
  return solution.blocks.map(whole => {
    const block = restricted(whole, free);
    const step = newtonStep(withoutBlock(total, block));
    // c + g·s + s·H·s / 2 can be negative, which the cost that it approximates cannot.
    return Math.max(0, block.cost + predictedChange(block, step));
  });
}

/** Where the other unknowns go when the `held` ones are moved by `shifts`. */
export function conditionalShift(covariance: Square, held: readonly number[], shifts: Float64Array): Float64Array {
  const size = Math.sqrt(covariance.length);
  const pull = solve(submatrix(covariance, held), shifts);
  const moved = new Float64Array(size);
  held.forEach((index, i) => addInto(moved, covariance.subarray(index * size, (index + 1) * size), pull[i]));
  return moved;
}

/**
 * How well the parts of some data agree on each unknown, as a mean z² that is 1 where they differ by chance alone. Leaving
 * a part out moves an unknown by d, where chance gives a variance of V₋ − V. A part with the share w of the information
 * counts by w·(1 − w), since one that tells nothing or everything cannot be checked.
 * @param rests The equations without each part, with the prior.
 */
export function disagreement(total: NormalEquations, rests: readonly NormalEquations[]): Float64Array {
  const solved = ({hessian, gradient}: NormalEquations): [Float64Array, Float64Array] => {
    const covariance = invert(hessian);
    return [multiply(covariance, gradient), diagonalOf(covariance)];
  };
  const [[common, variance], others] = [solved(total), rests.map(solved)];
  return variance.map((own, i) => {
    let [sum, weights] = [0, LEAST_OVERLAP];
    for (const [step, wider] of others) {
      const kept = Math.min(own / wider[i], 1);
      // w·(1 − w)·d²/(V₋ − V), with 1 − w = V/V₋.
      sum += (kept * (step[i] - common[i]) ** 2) / wider[i];
      weights += kept * (1 - kept);
    }
    return sum / weights;
  });
}
