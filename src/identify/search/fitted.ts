import type {Values} from '../../domain/vehicle-values.js';
import {mean, rms} from '../../signal/statistics.js';
import {minimise, type Solution, type StoppingRule} from '../../solver/minimise.js';
import {describesTheCar, type Noise} from '../engine/noise.js';
import {CarProblem, type Setup} from './car-problem.js';

/** A solved problem. */
export interface Fitted extends Solution {
  setup: Setup;
  noise: Noise;
  values: Values;
  /** For each refinement that was turned down, how far it would have moved the solution. */
  rejectedShifts: Float64Array[];
}

export const ROUGH_RULE: StoppingRule = {iterations: 10, tolerance: 0.5};

/** Where the model does not match the car, the error bars are far wider than one unit of cost suggests. */
export function finalRule(noise: Noise): StoppingRule {
  return {iterations: 25, tolerance: describesTheCar(noise) ? 0.1 : 0.4, trustedGain: 100};
}

export async function fitFrom(setup: Setup, start: Values, rule: StoppingRule): Promise<Fitted> {
  const problem = new CarProblem(setup);
  const solution = await minimise(problem, setup.space.pointOf(start), rule);
  return {...solution, setup, noise: problem.noise, values: setup.space.valuesAt(solution.point), rejectedShifts: []};
}

export interface Advantage {
  total: number;
  /** The mean gain per window over its standard error. */
  consistency: number;
}

/** How much lower the challenger's costs are than the holder's, window by window. */
export function advantage(holder: readonly number[], challenger: readonly number[]): Advantage {
  const gains = holder.map((cost, i) => cost - challenger[i]);
  const average = mean(gains);
  const standardError = rms(gains.map(gain => gain - average)) / Math.sqrt(gains.length - 1);
  return {total: average * gains.length, consistency: average / standardError};
}
