import {type Equations, predictedChange, type Prior, priorEquations, sumEquations} from './equations.js';
import {addInto, multiply, solve, submatrix, subvector} from './matrix.js';

export interface Problem {
  prior: Prior;
  /** One set of equations for each block of data. */
  linearise(point: Float64Array): Promise<Equations[]>;
  /** The blocks' summed cost, which is far cheaper than their equations. */
  cost(point: Float64Array): Promise<number>;
}

export interface Solution {
  point: Float64Array;
  /** At `point`. */
  blocks: Equations[];
  /** False when the iterations ran out while the cost was still falling. */
  converged: boolean;
}

export interface StoppingRule {
  iterations: number;
  /** Stop when a step gains less than this. A cost of 0.5 is one stddev. */
  tolerance: number;
}

/** In units of the prior's precision, which makes the damping a trust region measured in prior stddevs. */
const DAMPING = {first: 1, least: 1e-2, most: 1e9, up: 8, down: 6};
/** Reweighted least squares takes steps that are too short, so a good step is tried at these lengths too. */
const STRETCHES = [1.6, 2.6, 4];

function damped(total: Equations, prior: Prior, damping: number): Float64Array {
  const size = total.gradient.length;
  const hessian = total.hessian.slice();
  for (let i = 0; i < size; i++) hessian[i * size + i] += damping * prior.precision[i * size + i];
  return hessian;
}

/** An unknown that would leave its bounds is pinned there, and the others are solved again. */
function boundedStep(total: Equations, prior: Prior, point: Float64Array, damping: number): Float64Array {
  const hessian = damped(total, prior, damping);
  const pinned = new Float64Array(point.length);
  let free = [...point.keys()].filter(i => prior.lower[i] < prior.upper[i]);
  for (;;) {
    const pull = addInto(multiply(hessian, pinned), total.gradient);
    const descent = solve(submatrix(hessian, free), subvector(pull, free));
    const step = pinned.slice();
    free.forEach((index, i) => (step[index] = -descent[i]));
    const room = (index: number): number => (step[index] < 0 ? prior.lower : prior.upper)[index] - point[index];
    const leaving = free.filter(index => Math.abs(step[index]) > Math.abs(room(index)));
    if (leaving.length === 0) return step;
    const first = leaving.reduce((a, b) => (room(a) / step[a] <= room(b) / step[b] ? a : b));
    pinned[first] = room(first);
    free = free.filter(index => index !== first);
  }
}

interface Trial {
  point: Float64Array;
  cost: number;
}

async function tryStep(problem: Problem, from: Float64Array, step: Float64Array, length: number): Promise<Trial> {
  const {lower, upper} = problem.prior;
  const point = from.map((value, i) => Math.min(Math.max(value + length * step[i], lower[i]), upper[i]));
  return {point, cost: (await problem.cost(point)) + priorEquations(problem.prior, point).cost};
}

async function stretch(problem: Problem, from: Float64Array, step: Float64Array, first: Trial): Promise<Trial> {
  let best = first;
  for (const length of STRETCHES) {
    const longer = await tryStep(problem, from, step, length);
    if (!(longer.cost < best.cost)) break;
    best = longer;
  }
  return best;
}

/** Levenberg-Marquardt with a Gaussian prior and bounds. */
export async function minimise(problem: Problem, start: Float64Array, rule: StoppingRule): Promise<Solution> {
  const {prior} = problem;
  let point = start;
  let damping = DAMPING.first;
  let settled = false;
  for (let iteration = 0; ; iteration++) {
    const blocks = await problem.linearise(point);
    if (settled || iteration === rule.iterations) return {point, blocks, converged: settled};
    const total = sumEquations(point.length, [...blocks, priorEquations(prior, point)]);
    for (;;) {
      const step = boundedStep(total, prior, point, damping);
      const promised = -predictedChange(total, step);
      if (!(promised > rule.tolerance) || damping > DAMPING.most) return {point, blocks, converged: true};
      let trial = await tryStep(problem, point, step, 1);
      const kept = (total.cost - trial.cost) / promised;
      if (!(kept > 0.1)) {
        damping *= DAMPING.up;
        continue;
      }
      if (kept > 1.2) trial = await stretch(problem, point, step, trial);
      if (kept > 0.6) damping = Math.max(damping / DAMPING.down, DAMPING.least);
      settled = total.cost - trial.cost < rule.tolerance;
      point = trial.point;
      break;
    }
  }
}
