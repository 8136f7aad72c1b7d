// What a real car has and the plain model lacks is added only where it predicts windows that were left out.
import {leftOutCosts, newtonStep, restricted, totalEquations} from '../../solver/covariance.js';
import {addInto} from '../../solver/matrix.js';
import {advantage, FINAL_RULE, fitFrom, type Fitted} from './fitted.js';

export const REFINEMENTS = [
  {names: ['mu_y0_rear'], meaning: 'a friction of its own for the rear tyre'},
  {names: ['shape_c_rear', 'curvature_e_rear'], meaning: 'a curve of its own for the rear tyre'},
  {names: ['steer_asymmetry'], meaning: 'a lopsided steering map'},
  {names: ['steer_curve'], meaning: 'a curved steering map'},
];

/** A useless term gains about 0.5 by chance. The gain must also be spread over the windows, not owed to one. */
const NEEDED = {total: 5, consistency: 1.3};
const FEWEST_WINDOWS = 6;

interface Review {
  /** The names that cross-validation supports. */
  chosen: string[];
  doubts: Float64Array[];
}

/** Chooses greedily, from one linearisation with every refinement in it. */
async function review(fitted: Fitted): Promise<Review> {
  const {space} = fitted.setup;
  const widest = space.with(REFINEMENTS.flatMap(({names}) => names));
  let candidates = REFINEMENTS.map(({names}) =>
    names.filter(name => widest.names.includes(name) && !space.names.includes(name)),
  ).filter(names => names.length > 0);
  if (candidates.length === 0) return {chosen: [], doubts: []};
  const linearised = await fitFrom({...fitted.setup, space: widest, heldNoise: fitted.noise}, fitted.values, {
    iterations: 0,
    tolerance: 0,
  });
  const free = space.names.filter(name => !space.pinned.includes(name));
  const indicesWith = (names: readonly string[]): number[] =>
    [...free, ...names].map(name => widest.names.indexOf(name));
  const costsWith = (names: readonly string[]): number[] => leftOutCosts(widest.prior, linearised, indicesWith(names));

  const chosen: string[] = [];
  for (let costs = costsWith([]); fitted.blocks.length >= FEWEST_WINDOWS;) {
    const [best] = candidates
      .map(names => ({names, costs: costsWith([...chosen, ...names])}))
      .map(trial => ({...trial, ...advantage(costs, trial.costs)}))
      .filter(({total, consistency}) => total > NEEDED.total && consistency > NEEDED.consistency)
      .sort((a, b) => b.total - a.total);
    if (!best) break;
    chosen.push(...best.names);
    costs = best.costs;
    candidates = candidates.filter(names => names !== best.names);
  }

  const total = totalEquations(widest.prior, linearised);
  const stepWith = (names: readonly string[]): Float64Array => {
    const step = newtonStep(restricted(total, indicesWith(names)));
    return Float64Array.from(space.names, name => step[free.indexOf(name)] ?? 0);
  };
  return {chosen, doubts: candidates.map(names => addInto(stepWith(names), stepWith([]), -1))};
}

export async function refine(fitted: Fitted): Promise<Fitted> {
  const {chosen, doubts} = await review(fitted);
  if (chosen.length === 0) return {...fitted, doubts};
  // A linearisation at the new solution can find what the last could not see.
  return refine(await fitFrom({...fitted.setup, space: fitted.setup.space.with(chosen)}, fitted.values, FINAL_RULE));
}
