// What a real car has and the plain model lacks is added only where it predicts windows that were left out.
import {leftOutCosts} from '../../solver/covariance.js';
import {advantage, FINAL_RULE, fitFrom, type Fitted} from './fitted.js';

export const REFINEMENTS = [
  {names: ['mu_y0_rear'], meaning: 'a friction of its own for the rear tyre'},
  {names: ['shape_c_rear', 'curvature_e_rear'], meaning: 'a curve of its own for the rear tyre'},
  {names: ['steer_asymmetry'], meaning: 'a lopsided steering map'},
  {names: ['steer_curve'], meaning: 'a curved steering map'},
];

/** A useless term gains about 0.5 by chance. The gain must also be spread over the windows, not owed to one. */
const NEEDED = {total: 6, consistency: 2};
const FEWEST_WINDOWS = 6;
/** Each round judges by a linearisation, so a second can find what the first could not see. */
const ROUNDS = 2;

/** The names that cross-validation supports, chosen greedily from one linearisation. */
async function supportedNames(fitted: Fitted): Promise<string[]> {
  const {space} = fitted.setup;
  const widest = space.with(REFINEMENTS.flatMap(({names}) => names));
  let candidates = REFINEMENTS.map(({names}) =>
    names.filter(name => widest.names.includes(name) && !space.names.includes(name)),
  ).filter(names => names.length > 0);
  if (candidates.length === 0) return [];
  const linearised = await fitFrom({...fitted.setup, space: widest, heldNoise: fitted.noise}, fitted.values, {
    iterations: 0,
    tolerance: 0,
  });
  const costsWith = (names: readonly string[]): number[] =>
    leftOutCosts(
      widest.prior,
      linearised,
      [...space.names, ...names].map(name => widest.names.indexOf(name)),
    );

  const chosen: string[] = [];
  for (let costs = costsWith([]); ;) {
    const [best] = candidates
      .map(names => ({names, costs: costsWith([...chosen, ...names])}))
      .map(trial => ({...trial, ...advantage(costs, trial.costs)}))
      .filter(({total, consistency}) => total > NEEDED.total && consistency > NEEDED.consistency)
      .sort((a, b) => b.total - a.total);
    if (!best) return chosen;
    chosen.push(...best.names);
    costs = best.costs;
    candidates = candidates.filter(names => names !== best.names);
  }
}

export async function refine(plain: Fitted): Promise<Fitted> {
  let fitted = plain;
  for (let round = 0; round < ROUNDS && fitted.blocks.length >= FEWEST_WINDOWS; round++) {
    const names = await supportedNames(fitted);
    if (names.length === 0) break;
    fitted = await fitFrom({...fitted.setup, space: fitted.setup.space.with(names)}, fitted.values, FINAL_RULE);
  }
  return fitted;
}
