import {newtonStep, restricted} from '../solver/covariance.js';
import {freeUnknowns, predictedChange, totalEquations} from '../solver/equations.js';
import type {Setup, Solved} from './problem.js';

/**
 * How much the logs' cost rises when one unknown takes another value and the rest are fitted again, by one Newton step.
 * An error bar cannot tell this where the cost levels off, as it does above a limit that is barely reached.
 */
export async function costOfOtherValue({problem, values}: Solved<Setup>, name: string, value: number): Promise<number> {
  const {space} = problem.setup;
  const others = freeUnknowns(space.prior).filter(i => space.names[i] !== name);
  const leastCost = async (at: typeof values): Promise<number> => {
    const blocks = await problem.update(space.pointOf(at));
    const total = restricted(totalEquations(space.prior, {point: space.pointOf(values), blocks}), others);
    return total.cost + predictedChange(total, newtonStep(total));
  };
  return (await leastCost({...values, [name]: value})) - (await leastCost(values));
}
