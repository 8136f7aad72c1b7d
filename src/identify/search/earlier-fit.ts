// An earlier fit is the prior of the next. Since then the car may have moved to another floor.
import type {Covariance} from '../../domain/identification.js';
import {findParameter, type Parameter} from '../../domain/parameters.js';
import type {Priors} from '../../estimator/space.js';
import {priorEquations} from '../../solver/equations.js';
import {finalRule, fitFrom, type Fitted} from './fitted.js';

/** Parameters of one `floor` kind change together by about this factor's logarithm, and each a little on its own. */
const FLOOR_CHANGE = {together: 0.35, alone: 0.1};
/** The cost of holding on to the old floor beyond which it has changed. By chance it is about 2. */
const FLOOR_CHANGED_COST = 7;

function widened({names, matrix}: Covariance, extra: (a: Parameter, b: Parameter) => number): Covariance {
  const entries = names.map(findParameter);
  const added = (a?: Parameter, b?: Parameter): number => (a && b ? extra(a, b) : 0);
  return {names, matrix: matrix.map((row, i) => row.map((value, j) => value + added(entries[i], entries[j])))};
}

/** What belongs to a log may have moved since. */
export function withDrift(covariance: Covariance): Covariance {
  return widened(covariance, (a, b) => (a === b ? (a.logSpread ?? 0) ** 2 : 0));
}

export function onAnyFloor(covariance: Covariance, priors: Priors): Covariance {
  return widened(covariance, (a, b) => {
    if (!a.floor || a.floor !== b.floor) return 0;
    const shared = FLOOR_CHANGE.together ** 2 + (a === b ? FLOOR_CHANGE.alone ** 2 : 0);
    return priors[a.name].value * priors[b.name].value * shared;
  });
}

function totalCost({blocks, point, setup}: Fitted): number {
  return blocks.reduce((sum, {cost}) => sum + cost, priorEquations(setup.space.prior, point).cost);
}

/** Given a fit that let the floor change, goes back to the earlier fit's floor unless the new logs contradict it. */
export async function chooseFloor(
  released: Fitted,
  carried: Covariance,
): Promise<{fitted: Fitted; floorChanged: boolean}> {
  const {space} = released.setup;
  const setup = {...released.setup, space: space.over(space.names, space.pinned, carried), heldNoise: released.noise};
  const held = await fitFrom(setup, released.values, finalRule(released.noise));
  const floorChanged = totalCost(held) - totalCost(released) > FLOOR_CHANGED_COST;
  return {fitted: floorChanged ? released : {...held, rejectedShifts: released.rejectedShifts}, floorChanged};
}
