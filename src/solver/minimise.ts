import {type Equations, predictedChange, type Prior, priorEquations, sumEquations} from './equations.js';
import {addInto, multiply, solve, submatrix, subvector} from './matrix.js';

export interface Problem {
  prior: Prior;
  /** One set of equations for each block of data. */
  linearise(point: Float64Array): Promise<Equations[]>;
  /** The same with fresh residuals and the last linearisation's Jacobians, where that is far cheaper. */
  update?(point: Float64Array): Promise<Equations[]>;
}

export interface Solution {
  point: Float64Array;
  /** At `point`. */
  blocks: Equations[];
  /** False when the iterations ran out while the cost was still falling. */
  converged: boolean;
}

export interface StoppingRule {
  /** Of linearising. */
  iterations: number;
  /** Stop when a step gains less than this. A cost of 0.5 is one stddev. */
  tolerance: number;
}

/** In units of the prior's precision, which makes the damping a trust region measured in prior stddevs. */
const DAMPING = {first: 1, least: 1e-2, most: 1e9, up: 10, down: 6};
/** How many steps may share one linearisation, and the gain beyond which it has gone stale, in tolerances. */
const SHARED = {steps: 6, staleGain: 20};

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
  blocks: Equations[];
  /** With the prior, and the Hessian of the linearisation. */
  total: Equations;
}

function within({lower, upper}: Prior, point: Float64Array): Float64Array {
  return point.map((value, i) => Math.min(Math.max(value, lower[i]), upper[i]));
}

async function trialAt(problem: Problem, point: Float64Array, hessian: Float64Array): Promise<Trial> {
  const blocks = await (problem.update?.(point) ?? problem.linearise(point));
  const total = {...priorEquations(problem.prior, point), hessian};
  for (const {cost, gradient} of blocks) {
    total.cost += cost;
    addInto(total.gradient, gradient);
  }
  return {point, blocks, total};
}

/**
 * Several steps on one linearisation. The first may go uphill: in a curved valley it leaves the floor, and the second
 * brings it back. Later ones also make up for reweighting, whose steps are too short.
 */
async function descend(problem: Problem, from: Trial, damping: number, tolerance: number): Promise<Trial> {
  let [best, last] = [from, from];
  for (let taken = 0; taken < SHARED.steps; taken++) {
    const step = boundedStep(last.total, problem.prior, last.point, damping);
    if (
      last === best &&
      -predictedChange(last.total, step) < Math.max(tolerance / 2, 0.01 * (from.total.cost - best.total.cost))
    )
      break;
    last = await trialAt(problem, within(problem.prior, addInto(step, last.point)), from.total.hessian);
    if (last.total.cost < best.total.cost) best = last;
    else if (taken > 0 || !Number.isFinite(last.total.cost)) break;
  }
  return best;
}

/** Levenberg-Marquardt with a Gaussian prior and bounds. */
export async function minimise(problem: Problem, start: Float64Array, rule: StoppingRule): Promise<Solution> {
  const {prior} = problem;
  let point = within(prior, start);
  let damping = DAMPING.first;
  for (let iteration = 1; ; iteration++) {
    const blocks = await problem.linearise(point);
    const here = {point, blocks, total: sumEquations(point.length, [...blocks, priorEquations(prior, point)])};
    let [best, gain] = [here, 0];
    for (; damping < DAMPING.most; damping *= DAMPING.up) {
      const promised = -predictedChange(here.total, boundedStep(here.total, prior, point, damping));
      if (!(promised > rule.tolerance)) break;
      best = await descend(problem, here, damping, rule.tolerance);
      gain = here.total.cost - best.total.cost;
      if (gain > 0.6 * promised) damping = Math.max(damping / DAMPING.down, DAMPING.least);
      if (gain > 0.1 * promised) break;
    }
    const converged = gain < SHARED.staleGain * rule.tolerance;
    if (converged || iteration >= rule.iterations) return {point: best.point, blocks: best.blocks, converged};
    point = best.point;
  }
}
