import {conditionalShift, jackknifeCovariance} from '../../solver/covariance.js';
import {type Prior, priorEquations, sumEquations} from '../../solver/equations.js';
import {type Square, addInto, diagonalMatrix, diagonalOf, invert} from '../../solver/matrix.js';
import {type Solution, minimise} from '../../solver/minimise.js';
import type {Holds} from './holds.js';
import type {SkidSteerProblem} from './problem.js';
import {UNKNOWNS} from './unknowns.js';

/** The noise is measured again before each round, until a round no longer moves the fit. */
const MOST_ROUNDS = 8;
const STOPPING = {iterations: 25, tolerance: 0.02};
/** A held unknown's prior is this many times as precise. */
const HELD = 1e12;

export interface Solved {
  point: Float64Array;
  covariance: Square;
  converged: boolean;
}

/** What a held unknown's own error does to the others is added to their scatter. */
function covarianceOf(prior: Prior, pinned: Prior, solution: Solution, held: readonly number[]): Square {
  const size = UNKNOWNS.length;
  const covariance = jackknifeCovariance(pinned, solution);
  const response = invert(sumEquations(size, [...solution.blocks, priorEquations(pinned, solution.point)]).hessian);
  for (const index of held) {
    const stddev = diagonalOf(prior.precision)[index] ** -0.5;
    const shift = conditionalShift(response, [index], Float64Array.of(stddev));
    shift.forEach((factor, row) => addInto(covariance.subarray(row * size, (row + 1) * size), shift, factor));
  }
  return covariance;
}

export async function solveFor(problem: SkidSteerProblem, prior: Prior, holds: Holds): Promise<Solved> {
  const held = UNKNOWNS.flatMap((name, index) => (name in holds ? [index] : []));
  const precisions = diagonalOf(prior.precision).map((value, index) => (held.includes(index) ? HELD * value : value));
  const pinned = {...prior, precision: diagonalMatrix(precisions)};
  for (let round = 1, point = prior.mean; ; round++) {
    problem.reweigh(point);
    const task = problem.under(pinned);
    const before = await task.cost(point);
    const solution = await minimise(task, point, STOPPING);
    point = solution.point;
    const converged = solution.converged && before - sumEquations(point.length, solution.blocks).cost < 1;
    if (converged || round === MOST_ROUNDS)
      return {point, converged, covariance: covarianceOf(prior, pinned, solution, held)};
  }
}
