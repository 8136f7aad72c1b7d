// Gives every value its label. docs/method.md states the rule.
import {isKnown} from '../../documents/car-labels.js';
import type {Estimate} from '../../domain/estimate.js';
import type {Finding} from '../../domain/finding.js';
import {marginal, type Covariance, type Identification} from '../../domain/identification.js';
import {byParameter, type Parameter, parameter, type ParameterName, PARAMETERS} from '../../domain/parameters.js';
import {recordOf} from '../../domain/records.js';
import type {Session} from '../../domain/session.js';
import {posteriorShortfall, type Shortfall} from '../../estimator/label-rule.js';
import type {Priors} from '../../estimator/space.js';
import type {Changed} from '../search/earlier-fit.js';
import {remedyFor} from './advice.js';
import {type Circumstances, missingExcitation} from './requirements.js';
import type {Uncertainty} from './uncertainty.js';

export interface Case {
  session: Session;
  earlier?: Identification;
  changed: Changed;
  /** The fit as a whole went wrong, so it identifies nothing. */
  failure?: Finding;
  priors: Priors;
  uncertainty: Uncertainty;
  seen: Circumstances;
  /** What was read straight off the logs, for values that the rollouts do not fit. */
  readOff: Record<string, Estimate>;
}

/** An earlier value stands while new logs take away less than this share of its variance. */
const UNTOUCHED = 0.01;

export function provisional(entry: Parameter, value: number, {why, ...bound}: Shortfall): Estimate {
  return {label: 'provisional', value, unit: entry.unit, reason: `${why} ${remedyFor(entry)}`, ...bound};
}

const inOwnUnit = ({scale}: Parameter, spread: number, value: number): number =>
  scale === 'log' ? spread * value : spread;

/** What an earlier fit says of it, where that still holds today. */
function inherited({name, floor, driver, inMap}: Parameter, {earlier, changed}: Case): Estimate | undefined {
  return inMap || (changed.floor && floor) || (changed.driver && driver) ? undefined : earlier?.parameters[name];
}

/** Given in the session, or known to the earlier fit. */
export function isWeighed(name: ParameterName, {session, earlier}: Case): boolean {
  return name in session.car.bench || isKnown(earlier, name);
}

/** What an earlier fit saw the car do still bounds the value. */
function withEarlierBound(estimate: Estimate, before?: Estimate): Estimate {
  if (estimate.label !== 'provisional' || before?.label !== 'provisional' || before.at_least === undefined)
    return estimate;
  return before.at_least > (estimate.at_least ?? -Infinity)
    ? {...before, value: Math.max(estimate.value, before.at_least)}
    : estimate;
}

function unfitted(entry: Parameter, facts: Case): Estimate | undefined {
  const {name, unit, group, stored} = entry;
  const {session, priors, readOff, seen} = facts;
  if (name in session.fixed || name in session.car.bench) return {label: 'measured', value: priors[name].value, unit};
  const before = inherited(entry, facts);
  if (before && before.label !== 'provisional' && readOff[name]?.label !== 'identified') return before;
  const found = readOff[name] ? withEarlierBound(readOff[name], before) : before;
  if (found || !stored || !priors[name]) return found;
  const why =
    group === 'bench' || group === 'setting'
      ? "This value is not fitted. A stock car's value is used."
      : 'The logs have no information about this value.';
  return provisional(entry, priors[name].value, missingExcitation(entry, seen) ?? {why});
}

function standingBench(entry: Parameter, facts: Case): Estimate {
  const {name, unit} = entry;
  const {value, spread} = facts.priors[name];
  if (name in facts.session.car.bench) return {label: 'measured', value, stddev: inOwnUnit(entry, spread, value), unit};
  return inherited(entry, facts) ?? provisional(entry, value, {why: 'The value of a stock F1TENTH chassis is used.'});
}

function shortfallOf(entry: Parameter, facts: Case, value: number, stddev: number): Shortfall | undefined {
  const {name, unit, bounds, scale, spread} = entry;
  // The logs only add to a bench measurement, so the result is at least as well founded.
  if (entry.group === 'bench' && name !== 'izz' && isWeighed(name, facts)) return undefined;
  const lacking = missingExcitation(entry, facts.seen);
  if (lacking && inherited(entry, facts)?.label !== 'identified') return lacking;

  const hasOwnPrior = ['sensor', 'bench', 'setting'].includes(entry.group);
  const priorStddev = inOwnUnit(entry, hasOwnPrior ? facts.priors[name].spread : spread, value);
  return posteriorShortfall({value, unit, stddev, priorStddev, bounds, positive: scale === 'log'});
}

function fittedEstimate(entry: Parameter, facts: Case, index: number): Estimate {
  const {name, unit} = entry;
  const {names, values, covariance, standing, learnt} = facts.uncertainty;
  if (standing.has(name)) return standingBench(entry, facts);
  const value = values[name];
  const stddev = Math.sqrt(covariance[index * names.length + index]);
  if (facts.failure)
    return {label: 'provisional', value, unit, reason: `${facts.failure.message} ${facts.failure.fix}`};
  const shortfall = shortfallOf(entry, facts, value, stddev);
  if (!shortfall) return {label: 'identified', value, stddev, unit};
  const before = inherited(entry, facts);
  if (before?.label !== 'provisional') return provisional(entry, value, shortfall);
  if (learnt[name] < UNTOUCHED) return {...before, value};
  return withEarlierBound(provisional(entry, value, shortfall), before);
}

export function labelEstimates(facts: Case): Record<string, Estimate> {
  return byParameter(entry => {
    const index = facts.uncertainty.names.indexOf(entry.name);
    return index < 0 ? unfitted(entry, facts) : fittedEstimate(entry, facts, index);
  });
}

const STORED_DIGITS = 9;

/** A value that lacked its excitation gets its prior's width back, so that no band or later fit leans on it. */
export function storedCovariance(
  {uncertainty: {names, values, covariance, standing}, seen}: Case,
  estimates: Record<string, Estimate>,
): Covariance {
  const matrix = names.map((_, i) => [...covariance.subarray(i * names.length, (i + 1) * names.length)]);
  for (const entry of PARAMETERS) {
    const i = names.indexOf(entry.name);
    const isOpen = i >= 0 && !standing.has(entry.name) && estimates[entry.name].label === 'provisional';
    if (isOpen && missingExcitation(entry, seen))
      matrix[i][i] = Math.max(matrix[i][i], inOwnUnit(entry, entry.spread, values[entry.name]) ** 2);
  }
  const stored = matrix.map(row => row.map(value => Number(value.toPrecision(STORED_DIGITS))));
  return marginal({names, matrix: stored}, name => !parameter(name as ParameterName).inMap);
}

/** The values that one log has to itself. */
export function ownEstimates({uncertainty, failure}: Case, log: number): Record<string, Estimate> {
  const own = uncertainty.own.filter(one => one.log === log);
  return recordOf(
    own.map(({name}) => name),
    (name, i): Estimate => {
      const [{value, stddev}, {unit, spread, bounds}] = [own[i], parameter(name)];
      const reason =
        failure?.message ??
        posteriorShortfall({value, unit, stddev, priorStddev: spread, bounds, positive: false})?.why;
      return reason ? {label: 'provisional', value, unit, reason} : {label: 'identified', value, stddev, unit};
    },
  );
}
