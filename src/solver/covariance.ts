import {type Equations, predictedChange, type Prior, priorEquations, sumEquations} from './equations.js';
import {addInto, diagonalOf, invert, sandwich, solve, type Square, submatrix, subvector} from './matrix.js';
import type {Solution} from './minimise.js';

function restricted({cost, gradient, hessian}: Equations, indices: readonly number[]): Equations {
  return {cost, gradient: subvector(gradient, indices), hessian: submatrix(hessian, indices)};
}

/** Multiplies each unknown's stddev by its factor, and keeps the correlations. */
export function rescaled(covariance: Square, factors: ArrayLike<number>): Square {
  const size = factors.length;
  return covariance.map((value, at) => value * factors[Math.floor(at / size)] * factors[at % size]);
}

/**
 * The covariance of a solution: how far it moves when each block is left out in turn, plus what the prior still
 * decides. That holds when residuals are correlated or the model is wrong, but with few blocks it can come out
 * small by luck, so no stddev is let fall below the textbook one.
 */
export function jackknifeCovariance(prior: Prior, {point, blocks}: Solution): Square {
  const size = point.length;
  const {hessian} = sumEquations(size, [...blocks, priorEquations(prior, point)]);
  const textbook = invert(hessian);
  const covariance = sandwich(textbook, prior.precision);
  for (const block of blocks) {
    const shift = solve(addInto(hessian.slice(), block.hessian, -1), block.gradient);
    for (let i = 0; i < size; i++) addInto(covariance.subarray(i * size, (i + 1) * size), shift, shift[i]);
  }
  const least = diagonalOf(textbook);
  return rescaled(
    covariance,
    diagonalOf(covariance).map((variance, i) => Math.sqrt(Math.max(1, least[i] / variance))),
  );
}

/** Each block's cost, to second order, under a fit of the `free` unknowns to all the other blocks. */
export function leftOutCosts(prior: Prior, {point, blocks}: Solution, free: readonly number[]): number[] {
  const total = restricted(sumEquations(point.length, [...blocks, priorEquations(prior, point)]), free);
  return blocks.map(whole => {
    const block = restricted(whole, free);
    const others = addInto(total.hessian.slice(), block.hessian, -1);
    const step = solve(others, addInto(block.gradient.slice(), total.gradient, -1));
    // The quadratic can promise less than nothing.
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
