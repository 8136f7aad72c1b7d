import {jackknifeCovariance} from '../../solver/covariance.js';
import {type Prior, sumEquations} from '../../solver/equations.js';
import type {Square} from '../../solver/matrix.js';
import {minimise} from '../../solver/minimise.js';
import type {Holds} from './excitation.js';
import type {SkidSteerProblem} from './problem.js';
import {UNKNOWNS} from './unknowns.js';

/** The noise is measured again before each round, until a round no longer moves the fit. */
const MOST_ROUNDS = 8;
const STOPPING = {iterations: 25, tolerance: 0.02};

export interface Solved {
  point: Float64Array;
  covariance: Square;
  converged: boolean;
}

export async function solveFor(problem: SkidSteerProblem, prior: Prior, holds: Holds): Promise<Solved> {
  const pin = (bound: number, i: number): number => (UNKNOWNS[i] in holds ? prior.mean[i] : bound);
  const pinned = {...prior, lower: prior.lower.map(pin), upper: prior.upper.map(pin)};
  for (let round = 1, point = prior.mean; ; round++) {
    problem.reweigh(point);
    const task = problem.under(pinned);
    const before = problem.cost(point);
    const solution = await minimise(task, point, STOPPING);
    point = solution.point;
    const converged = solution.converged && before - sumEquations(point.length, solution.blocks).cost < 1;
    if (converged || round === MOST_ROUNDS)
      return {point, converged, covariance: jackknifeCovariance(pinned, solution)};
  }
}
