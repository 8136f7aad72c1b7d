import type {ParameterName, Values} from '../../domain/parameters.js';
import {describesTheCar, type Noise} from '../../estimator/noise.js';
import {type Setup, type Solved, solveFrom} from '../../estimator/problem.js';
import type {PlantChoice} from '../../plants/plants.js';
import {mean, rms} from '../../signal/statistics.js';
import type {StoppingRule} from '../../solver/minimise.js';
import type {CarWindow} from '../data/dataset.js';

export type CarSetup = Setup<ParameterName, CarWindow, PlantChoice & {name: 'car'}> & {
  /** The windows that were left out because the model lost the car in them. */
  lost?: readonly CarWindow[];
};

export interface Fitted extends Solved<CarSetup> {
  /** For each refinement that was turned down, how far it would have moved the solution. */
  rejectedShifts: Float64Array[];
}

export const ROUGH_RULE: StoppingRule = {iterations: 10, tolerance: 0.5};
/** Near enough for the tests of structure, which take the last Newton step themselves. */
export const PROBE_RULE: StoppingRule = {iterations: 25, tolerance: 5, trustedGain: 100};

/** Where the model does not match the car, the error bars are far wider than one unit of cost suggests. */
export function finalRule(noise: Noise): StoppingRule {
  return {iterations: 25, tolerance: describesTheCar(noise) ? 0.1 : 0.4, trustedGain: 100};
}

export async function fitFrom(setup: CarSetup, start: Values, rule: StoppingRule): Promise<Fitted> {
  return {...(await solveFrom(setup, start, rule)), rejectedShifts: []};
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
