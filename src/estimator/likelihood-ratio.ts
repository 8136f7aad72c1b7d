import {newtonStep, restricted} from '../solver/covariance.js';
import {freeUnknowns, predictedChange, priorEquations, sumEquations} from '../solver/equations.js';
import type {Setup, Solved} from './problem.js';

/**
 * How much the logs' cost rises when one unknown takes another value and the rest are fitted again, by one Newton step.
 * An error bar cannot tell this where the cost levels off, as it does above a limit that is barely reached.
 */
export async function costOfOtherValue({problem, values}: Solved<Setup>, name: string, value: number): Promise<number> {
  const {space} = problem.setup;
  const others = freeUnknowns(space.prior).filter(i => space.names[i] !== name);
  const prior = priorEquations(space.prior, space.pointOf(values));
  const leastCost = async (at: typeof values): Promise<number> => {
    const blocks = await problem.update(space.pointOf(at));
    const total = restricted(sumEquations(space.names.length, [...blocks, prior]), others);
    return total.cost + predictedChange(total, newtonStep(total));
  };
  return (await leastCost({...values, [name]: value})) - (await leastCost(values));
}
