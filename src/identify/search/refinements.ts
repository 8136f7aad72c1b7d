// What a real car has and the plain model lacks is added only where it predicts windows that were left out.
import {namesWhere, parameter, type ParameterName} from '../../domain/parameters.js';
import {supportedDeviations} from '../../estimator/deviations.js';
import {describesTheCar} from '../../estimator/noise.js';
import type {ParameterSpace} from '../../estimator/space.js';
import {leftOutCosts, newtonStep, restricted, totalEquations} from '../../solver/covariance.js';
import {addInto, diagonalOf, subvector} from '../../solver/matrix.js';
import {advantage, type CarSetup, finalRule, fitFrom, type Fitted} from './fitted.js';

/** One is tried only `after` the simpler one that could stand in for it has been taken. */
export const REFINEMENTS: {names: ParameterName[]; after?: ParameterName; meaning: string}[] = [
  {names: ['mu_y0_rear'], meaning: 'a friction of its own for the rear tyre'},
  {names: ['shape_c_rear', 'curvature_e_rear'], after: 'mu_y0_rear', meaning: 'a curve of its own for the rear tyre'},
  {names: ['steer_asymmetry'], meaning: 'a lopsided steering map'},
  {names: ['steer_curve'], meaning: 'a curved steering map'},
];

/** A useless term gains about 0.5 by chance. The gain must also be spread over the windows, not owed to one. */
const NEEDED = {total: 5, consistency: 1.3};
/** In prior stddevs. A very clean log can support a term that is too small to matter. */
const SMALLEST_EFFECT = 0.1;
const FEWEST_WINDOWS = 6;

type Candidates = ParameterName[][];

function candidatesFor(space: ParameterSpace): Candidates {
  const isNew = (name: ParameterName): boolean =>
    !space.names.includes(name) && space.priors[parameter(name).front ?? name].spread > 0;
  return REFINEMENTS.filter(({after}) => !after || space.names.includes(after))
    .map(({names}) => names.filter(isNew))
    .filter(names => names.length > 0);
}

/** The places of the free unknowns, and of these pinned ones. */
function freeWith({names, pinned}: ParameterSpace, extra: readonly string[]): number[] {
  return [...names.keys()].filter(i => !pinned.includes(names[i]) || extra.includes(names[i]));
}

/** Chooses greedily, from the equations of a fit in which every candidate was pinned at no effect. */
function supported(fitted: Fitted, candidates: Candidates): ParameterName[] {
  const {space} = fitted.setup;
  const costsWith = (names: readonly string[]): number[] => leftOutCosts(space.prior, fitted, freeWith(space, names));
  const total = totalEquations(space.prior, fitted);
  const matters = (names: readonly string[]): boolean => {
    const free = freeWith(space, names);
    const step = newtonStep(restricted(total, free));
    const precisions = diagonalOf(space.prior.precision);
    return free.some(
      (index, i) =>
        names.includes(space.names[index]) && Math.abs(step[i]) * Math.sqrt(precisions[index]) > SMALLEST_EFFECT,
    );
  };
  const chosen: ParameterName[] = [];
  if (fitted.blocks.length < FEWEST_WINDOWS) return chosen;
  for (let costs = costsWith([]); ;) {
    const [best] = candidates
      .filter(names => !chosen.includes(names[0]) && matters(names))
      .map(names => ({names, costs: costsWith([...chosen, ...names])}))
      .map(trial => ({...trial, ...advantage(costs, trial.costs)}))
      .filter(({total, consistency}) => total > NEEDED.total && consistency > NEEDED.consistency)
      .sort((a, b) => b.total - a.total);
    if (!best) return chosen;
    chosen.push(...best.names);
    costs = best.costs;
  }
}

/** Drops the candidates that were turned down, and keeps how far each would have moved the rest. */
function without(fitted: Fitted, candidates: Candidates, space: ParameterSpace): Fitted {
  const widest = fitted.setup.space;
  const kept = space.names.map(name => widest.names.indexOf(name));
  const total = totalEquations(widest.prior, fitted);
  const stepWith = (names: readonly string[]): Float64Array => {
    const free = freeWith(widest, names);
    const step = newtonStep(restricted(total, free));
    return Float64Array.from(kept, index => step[free.indexOf(index)] ?? 0);
  };
  const point = subvector(fitted.point, kept);
  return {
    ...fitted,
    setup: {...fitted.setup, space},
    point,
    values: space.valuesAt(point),
    blocks: fitted.blocks.map(block => restricted(block, kept)),
    rejectedShifts: candidates.map(names => addInto(stepWith(names), stepWith([]), -1)),
  };
}

/** Fits, then takes the refinements that the fit supports and fits again, until there are no more. */
export async function fitAndRefine(setup: CarSetup, last: Pick<Fitted, 'values' | 'noise'>): Promise<Fitted> {
  const {space} = setup;
  const candidates = candidatesFor(space);
  const widest = space.over([...space.names, ...candidates.flat()], [...space.pinned, ...candidates.flat()]);
  const fitted = await fitFrom({...setup, space: widest}, last.values, finalRule(last.noise));
  // A log's own value must explain what no refinement can. A trim that moved would pass for a lopsided map, so it goes first.
  const deviations = supportedDeviations(fitted, freeWith(widest, candidates.flat()));
  const chosen = deviations.some(({of}) => of === 'steer_offset') ? [] : supported(fitted, candidates);
  const toPin = describesTheCar(fitted.noise)
    ? []
    : namesWhere(({name, chassis}) => chassis && !space.pinned.includes(name));
  if (chosen.length + toPin.length + deviations.length === 0) return without(fitted, candidates, space);
  const wider = space.over([...space.names, ...chosen], [...space.pinned, ...toPin]).withDeviations(deviations);
  return fitAndRefine({...setup, space: wider}, fitted);
}
