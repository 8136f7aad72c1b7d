// An earlier fit is the prior of the next. Since then the car may have moved to another floor.
import type {Covariance} from '../../domain/identification.js';
import {parameter} from '../../domain/parameters.js';
import {priorEquations} from '../../solver/equations.js';
import type {Priors} from './priors.js';
import {finalRule, fitFrom, type Fitted} from './fitted.js';
import {ParameterSpace} from './space.js';

/** Each group changes together with the floor, by about this factor's logarithm, and each member a little on its own. */
const FLOOR_GROUPS = [['c_alpha_f', 'c_alpha_r', 'c_kappa'], ['mu_y0', 'mu_y0_rear', 'mu_x0'], ['roll_resist']];
const FLOOR_CHANGE = {together: 0.35, alone: 0.1};
export const FLOOR_NAMES = FLOOR_GROUPS.flat();
/** These drift between one switching-on and the next, by about this share of their table spread. */
const DRIFTING = ['gyro_bias', 'accel_bias_x', 'accel_bias_y', 'steer_offset'];
const DRIFT = 0.1;
/** The cost of holding on to the old floor beyond which it has changed. By chance it is about 2. */
const FLOOR_CHANGED_COST = 7;

function widened({names, matrix}: Covariance, extra: (a: string, b: string) => number): Covariance {
  return {names, matrix: matrix.map((row, i) => row.map((value, j) => value + extra(names[i], names[j])))};
}

export function withDrift(covariance: Covariance): Covariance {
  return widened(covariance, (a, b) => (a === b && DRIFTING.includes(a) ? (DRIFT * parameter(a).spread) ** 2 : 0));
}

export function onAnyFloor(covariance: Covariance, priors: Priors): Covariance {
  return widened(covariance, (a, b) => {
    if (!FLOOR_GROUPS.some(group => group.includes(a) && group.includes(b))) return 0;
    return priors[a].value * priors[b].value * (FLOOR_CHANGE.together ** 2 + (a === b ? FLOOR_CHANGE.alone ** 2 : 0));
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
  const setup = {
    ...released.setup,
    space: new ParameterSpace(space.names, space.priors, carried, space.pinned),
    heldNoise: released.noise,
  };
  const held = await fitFrom(setup, released.values, finalRule(released.noise));
  const floorChanged = totalCost(held) - totalCost(released) > FLOOR_CHANGED_COST;
  return {fitted: floorChanged ? released : {...held, rejectedShifts: released.rejectedShifts}, floorChanged};
}
