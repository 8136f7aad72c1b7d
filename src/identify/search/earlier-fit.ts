// An earlier fit is the prior of the next. Since then the car may have moved to another floor, or got new driver settings.
import type {Covariance} from '../../domain/identification.js';
import {findParameter, type Parameter} from '../../domain/parameters.js';
import type {Priors} from '../../estimator/space.js';
import {priorEquations} from '../../solver/equations.js';
import {finalRule, fitFrom, type Fitted} from './fitted.js';

/** Parameters of one `floor` kind change together by about this factor's logarithm, and each a little on its own. */
const FLOOR_CHANGE = {together: 0.35, alone: 0.1};
/** The cost of holding on to the old floor, or the old calibration, beyond which it has changed. By chance it is about 2. */
const CHANGED_COST = 7;

/** What is no longer as in the earlier fit. */
export type Changed = Record<'floor' | 'driver', boolean>;
export const NOTHING_CHANGED: Changed = {floor: false, driver: false};
export const ALL_CHANGED: Changed = {floor: true, driver: true};

function widened({names, matrix}: Covariance, extra: (a: Parameter, b: Parameter) => number): Covariance {
  const entries = names.map(findParameter);
  const added = (a?: Parameter, b?: Parameter): number => (a && b ? extra(a, b) : 0);
  return {names, matrix: matrix.map((row, i) => row.map((value, j) => value + added(entries[i], entries[j])))};
}

/** What belongs to a log may have moved since. */
export function withDrift(covariance: Covariance): Covariance {
  return widened(covariance, (a, b) => (a === b ? (a.logSpread ?? 0) ** 2 : 0));
}

export function released(covariance: Covariance, priors: Priors, changed: Changed): Covariance {
  return widened(covariance, (a, b) => {
    if (changed.driver && a.driver && a === b) return (a.spread * (a.scale === 'log' ? priors[a.name].value : 1)) ** 2;
    if (!changed.floor || !a.floor || a.floor !== b.floor) return 0;
    const shared = FLOOR_CHANGE.together ** 2 + (a === b ? FLOOR_CHANGE.alone ** 2 : 0);
    return priors[a.name].value * priors[b.name].value * shared;
  });
}

function totalCost({blocks, point, setup}: Fitted): number {
  return blocks.reduce((sum, {cost}) => sum + cost, priorEquations(setup.space.prior, point).cost);
}

/**
 * Given a fit that let everything change, goes back to as much of the earlier fit as the new logs do not contradict.
 * @param isNewFloor The user says so, whatever the logs can tell.
 */
export async function chooseChanges(
  free: Fitted,
  carried: Covariance,
  isNewFloor: boolean,
): Promise<{fitted: Fitted; changed: Changed}> {
  const {space} = free.setup;
  const score = ({fitted, changed}: {fitted: Fitted; changed: Changed}): number =>
    totalCost(fitted) + CHANGED_COST * (Number(changed.floor) + Number(changed.driver));
  const least = {floor: isNewFloor, driver: false};
  const candidates = [{fitted: free, changed: ALL_CHANGED}];
  for (const changed of isNewFloor ? [least] : [least, {floor: true, driver: false}, {floor: false, driver: true}]) {
    const tied = space.over(space.names, space.pinned, released(carried, space.priors, changed));
    const held = await fitFrom({...free.setup, space: tied, heldNoise: free.noise}, free.values, finalRule(free.noise));
    candidates.push({fitted: {...held, rejectedShifts: free.rejectedShifts}, changed});
    // No other choice can gain more than the free fit does.
    if (changed === least && totalCost(held) - totalCost(free) <= CHANGED_COST) break;
  }
  return candidates.reduce((best, next) => (score(next) < score(best) ? next : best));
}
