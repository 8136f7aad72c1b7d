import {freeUnknowns, type NormalEquations, predictedChange, type Prior, totalEquations} from './equations.js';
import {addInto, diagonalMatrix, diagonalOf, dot, multiply, solve, submatrix, subvector} from './matrix.js';

export interface Problem {
  prior: Prior;
  /** For each unknown, the damping that it has beside the common one. The solver adds what its steps show. */
  curvature?: Float64Array;
  /** One set of equations for each block of data. */
  linearise(point: Float64Array): Promise<NormalEquations[]>;
  /** The same with fresh residuals and the last linearisation's Jacobians, where that is far cheaper. */
  update?(point: Float64Array): Promise<NormalEquations[]>;
  /** Whether the step on the last linearisation is all that is wanted. */
  isNearEnough?(): boolean;
}

/** `iterations`: they ran out while the cost was still falling. `stalled`: the gradient shows a far lower cost, and no step reaches it. */
export type Stop = 'converged' | 'iterations' | 'stalled';

export interface Solution {
  point: Float64Array;
  /** At `point`. */
  blocks: NormalEquations[];
  stopped: Stop;
  /** From the point of the last linearisation. */
  lastMove: Float64Array;
}

export interface StoppingRule {
  /** Of linearising. */
  iterations: number;
  /** Stop when a step gains less than this. A cost of 0.5 is one stddev. */
  tolerance: number;
  /** A linearisation whose steps came to rest by themselves still fits, and may be the last if it gained less than this. */
  trustedGain?: number;
}

/** In units of the prior's precision, which makes the damping a trust region measured in prior stddevs. */
const DAMPING = {first: 1, least: 1e-2, most: 1e9, up: 10, down: 6};
/** How many steps may share one linearisation, and the gain, in tolerances, beyond which it has gone stale. */
const SHARED = {steps: 6, staleGain: 20};

/** A step that falls short adds this many times its own curvature, up to `most` in units of damping. */
const CURVATURE = {times: 5, most: 100};

type Model = Pick<Problem, 'prior' | 'curvature'>;

/** An unknown that would leave its bounds is pinned there, and the others are solved again. */
export function boundedStep(
  total: NormalEquations,
  {prior, curvature}: Model,
  point: Float64Array,
  damping: number,
): Float64Array {
  const hessian = addInto(
    diagonalMatrix(diagonalOf(prior.precision).map((own, i) => own * (damping + (curvature?.[i] ?? 0)))),
    total.hessian,
  );
  const pinned = addInto(within(prior, point), point, -1);
  let free = freeUnknowns(prior);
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
  /** No further step on this linearisation is worth taking. */
  atRest?: boolean;
  point: Float64Array;
  blocks: NormalEquations[];
  /** With the prior. */
  total: NormalEquations;
}

function within({lower, upper}: Prior, point: Float64Array): Float64Array {
  return point.map((value, i) => Math.min(Math.max(value, lower[i]), upper[i]));
}

function trialOf({prior}: Problem, point: Float64Array, blocks: NormalEquations[]): Trial {
  return {point, blocks, total: totalEquations(prior, {point, blocks})};
}

/**
 * Several steps on one linearisation. The first may go uphill: in a curved valley it leaves the floor, and the second
 * brings it back. Later ones also make up for reweighting, whose steps are too short.
 */
async function descend(
  problem: Problem,
  from: Trial,
  damping: number,
  {tolerance, trustedGain = 0}: StoppingRule,
): Promise<Trial> {
  let [best, last] = [from, from];
  for (let taken = 0; taken < SHARED.steps; taken++) {
    const step = boundedStep(last.total, problem, last.point, damping);
    const promised = -predictedChange(last.total, step);
    if (last === best && promised < tolerance / 2) return {...best, atRest: damping <= DAMPING.first};
    if (last === best && from.total.cost - best.total.cost > Math.max(trustedGain, 50 * promised)) break;
    const point = within(problem.prior, addInto(step, last.point));
    last = trialOf(problem, point, await (problem.update?.(point) ?? problem.linearise(point)));
    if (last.total.cost < best.total.cost) best = last;
    else if (taken > 0 || !Number.isFinite(last.total.cost)) break;
  }
  return best;
}

/**
 * Large residuals in a curved valley add a curvature that Gauss-Newton lacks, and its steps swing from end to end. The
 * step s has the curvature 2·promised, and the unknowns share what is added by sᵢ², in prior stddevs.
 */
function addCurvature({prior, curvature}: Model, step: Float64Array, promised: number): void {
  if (!curvature) return;
  const squares = diagonalOf(prior.precision).map((own, i) => own * step[i] ** 2);
  const factor = (CURVATURE.times * 2 * promised) / dot(squares, squares);
  curvature.set(curvature.map((own, i) => Math.min(own + factor * squares[i], CURVATURE.most)));
}

/** Heavy damping makes any gain small, so the end is judged by what a lightly damped step still promises. */
function endAt({total, point}: Trial, prior: Prior, {tolerance, trustedGain = 0}: StoppingRule): Stop {
  const promised = -predictedChange(total, boundedStep(total, {prior}, point, DAMPING.first));
  return Number.isFinite(total.cost) && promised < Math.max(SHARED.staleGain * tolerance, trustedGain)
    ? 'converged'
    : 'stalled';
}

/** Levenberg-Marquardt with a Gaussian prior and bounds. */
export async function minimise(problem: Problem, start: Float64Array, rule: StoppingRule): Promise<Solution> {
  const {prior} = problem;
  const {trustedGain = 0} = rule;
  let point = within(prior, start);
  let damping = DAMPING.first;
  for (let iteration = 1; ; iteration++) {
    const blocks = await problem.linearise(point);
    const here = trialOf(problem, point, blocks);
    let best: Trial = here;
    // The larger of what the step gained and what it promised: one that fell short has not found the least cost.
    let gain = 0;
    for (; damping < DAMPING.most; damping = Math.max(damping, DAMPING.first) * DAMPING.up) {
      const step = boundedStep(here.total, problem, point, damping);
      const promised = -predictedChange(here.total, step);
      gain = promised;
      if (!(promised > rule.tolerance)) break;
      best = await descend(problem, here, damping, rule);
      const kept = (here.total.cost - best.total.cost) / promised;
      gain = promised * Math.max(kept, 1);
      if (kept > 0.6) damping = Math.max(damping / DAMPING.down, DAMPING.least);
      else if (promised < trustedGain) addCurvature(problem, step, promised);
      if (kept > 0.1) break;
    }
    const isOver = !(gain >= Math.max(SHARED.staleGain * rule.tolerance, best.atRest ? trustedGain : 0));
    if (isOver || iteration >= rule.iterations || problem.isNearEnough?.()) {
      const stopped = isOver ? endAt(best, prior, rule) : 'iterations';
      return {point: best.point, blocks: best.blocks, stopped, lastMove: addInto(best.point.slice(), point, -1)};
    }
    point = best.point;
  }
}
