// What the user should know about the fit itself.
import {type Estimate, formatEstimate, formatWithError, significant, withUnit} from '../../domain/estimate.js';
import type {Finding} from '../../domain/finding.js';
import type {Identification} from '../../domain/identification.js';
import {parameter, type ParameterName, PARAMETERS} from '../../domain/parameters.js';
import {entriesOf} from '../../domain/records.js';
import {BENCH_NAMES, WEIGHED} from '../../domain/session.js';
import {POOR_FIT} from '../../estimator/misfit.js';
import {GRID_STEP} from '../../signal/grid.js';
import {padded, whereText} from '../../signal/spans.js';
import {listed} from '../../domain/list.js';
import type {PreparedLog} from '../data/dataset.js';
import type {Fitted} from '../search/fitted.js';
import {statedDeviations} from '../search/priors.js';
import {REFINEMENTS} from '../search/refinements.js';
import {type Case, isWeighed, ownEstimates} from './estimates.js';

type Estimates = Identification['parameters'];

/** In stddevs of the prior: a bench measurement's error, or the spread of the cars that are known. */
const UNUSUAL = 3;

const isFarFrom = (value: number, expected: number, logSpread: number): boolean =>
  logSpread > 0 && Math.abs(Math.log(value / expected)) > UNUSUAL * logSpread;

function stockChassis(facts: Case): Finding[] {
  const missing = WEIGHED.filter(name => !isWeighed(name, facts));
  if (missing.length === 0) return [];
  const message = `The car's ${listed(missing)} ${missing.length > 1 ? 'were' : 'was'} not given, so a stock F1TENTH chassis is assumed. This makes the error bars wider.`;
  const fix = 'Weigh and measure the car with `slipx-id init`, and pass the file with --session.';
  return [{code: 'stock-chassis', severity: 'warning', message, fix}];
}

function benchDisagreements({session, priors}: Case, estimates: Estimates): Finding[] {
  return BENCH_NAMES.flatMap((name): Finding[] => {
    const given = session.car.bench[name];
    const {value, unit, label} = estimates[name];
    const {spread} = priors[name];
    if (given === undefined || label !== 'identified' || !isFarFrom(value, given, spread)) return [];
    const message = `The logs give ${name} = ${significant(value)} ${unit}, but you measured ${formatWithError(given, spread * given)} ${unit}. The value from the logs is used.`;
    const fix = `Measure again: ${parameter(name).meaning.toLowerCase()}.`;
    return [{code: 'bench-disagrees', severity: 'warning', message, fix}];
  });
}

function refinements(estimates: Estimates): Finding[] {
  const used = REFINEMENTS.filter(({names}) => names.some(name => name in estimates)).map(({meaning}) => meaning);
  const message = `The fit added these effects to the model, because they improve its predictions (by cross-validation): ${used.join('; ')}.`;
  return used.length === 0 ? [] : [{code: 'refined-model', severity: 'info', message}];
}

function ownValues(facts: Case, logs: readonly PreparedLog[]): Finding[] {
  const moved = statedDeviations(logs);
  return logs.flatMap(({recording}, log) =>
    entriesOf<ParameterName, Estimate>(ownEstimates(facts, log)).flatMap(([name, estimate]): Finding | [] => {
      const {meaning, unit, group, floor, inMap} = parameter(name);
      if (floor || inMap) return [];
      const isStated = moved.some(one => one.log === log && one.of === name);
      const others = significant(facts.uncertainty.values[name], 2);
      return {
        code: 'log-differs',
        severity: isStated || group !== 'sensor' ? 'warning' : 'info',
        log: recording.name,
        message: `${meaning} (${name}) is ${withUnit(formatEstimate(estimate), unit)} in this log, and about ${withUnit(others, unit)} in the others. ${isStated ? 'This log gives a different sensor mounting, and is fitted with that mounting.' : 'This log is fitted with its own value.'}`,
      };
    }),
  );
}

function floorDisagreement(facts: Case, estimates: Estimates, logs: readonly PreparedLog[]): Finding[] {
  const grips = logs.map((_, log) => ownEstimates(facts, log).mu_y0);
  if (!grips.some(grip => grip?.label === 'identified') || facts.seen.loadsAtLimit.length === 0) return [];
  const each = logs.flatMap(({recording}, log) =>
    grips[log] ? `${formatEstimate(grips[log])} in ${recording.name}` : [],
  );
  return [
    {
      code: 'logs-disagree',
      severity: 'warning',
      message: `The friction differs between the logs. It is ${each.join(', ')}, and about ${significant(estimates.mu_y0.value, 2)} in the other logs. The value from the other logs is used, and its uncertainty includes the difference.`,
      fix: 'Fit the logs of each floor separately. To find k_mu, drive with and without ballast on one floor.',
    },
  ];
}

/** A value far from every known car's is more often a wrong input than a discovery. */
function unusualValues({priors}: Case, estimates: Estimates): Finding[] {
  return PARAMETERS.flatMap(({name, group, scale, spread, unit, meaning, front}): Finding | [] => {
    const estimate = estimates[name];
    // A command may be in any unit.
    const isComparable = !front && scale === 'log' && !['sensor', 'bench', 'calibration'].includes(group);
    if (estimate?.label !== 'identified' || !isComparable) return [];
    if (!isFarFrom(estimate.value, priors[name].value, spread)) return [];
    return {
      code: 'unusual-value',
      severity: 'warning',
      message: `${meaning} (${name}) is ${withUnit(formatEstimate(estimate), unit)}, but about ${withUnit(significant(priors[name].value, 2), unit)} was expected.`,
      fix: 'If the car and the floor are not unusual, check the measurements under car.bench and the units in the log.',
    };
  });
}

function unusedLogs(logs: readonly PreparedLog[], {setup}: Fitted): Finding[] {
  return logs.flatMap(({recording: {name}, alreadyFitted}, log): Finding[] => {
    if (alreadyFitted) {
      const message = 'The earlier fit already used this log, so it is not used again.';
      return [{code: 'duplicate-log', severity: 'warning', log: name, message}];
    }
    if (setup.pool.windows.some(window => window.log === log)) return [];
    const message = 'This log was not used: it never drives forwards for long enough.';
    return [{code: 'log-unused', severity: 'warning', log: name, message, fix: 'Run `slipx-id inspect` on it.'}];
  });
}

function lostDriving(logs: readonly PreparedLog[], {setup: {lost = []}}: Fitted): Finding[] {
  return logs.flatMap(({recording: {name}}, log): Finding | [] => {
    const own = lost.filter(window => window.log === log);
    const spans = padded(own, GRID_STEP);
    if (spans.length === 0) return [];
    const message = `The model cannot follow the car ${whereText(spans)}. This happens when the car spins or hits something. That part was left out.`;
    return {code: 'spin', severity: 'warning', log: name, message, spans};
  });
}

/**
 * What shows that no error bar of this fit can be trusted.
 * @param yawRateMisfit The yaw rate's residual as a share of its size.
 */
export function failureOf({stopped}: Fitted, yawRateMisfit: number): Finding | undefined {
  if (yawRateMisfit > POOR_FIT) {
    return {
      code: 'poor-fit',
      severity: 'error',
      message: `The fitted model often has a yaw rate error of ${Math.round(100 * yawRateMisfit)}%, so it does not describe this car.`,
      fix: 'Check the steering signal and the measurements under car.bench. Check that all logs are from one car on one floor.',
    };
  }
  if (stopped === 'converged') return undefined;
  return {
    code: 'not-converged',
    severity: 'error',
    message:
      stopped === 'stalled'
        ? 'The fit did not converge: it stopped improving before it reached the best values.'
        : 'The fit did not converge: it was still improving when it stopped.',
    fix: 'In the report, find a time range where the model does not follow the log, and leave it out with --exclude.',
  };
}

export function fitFindings(
  facts: Case,
  estimates: Estimates,
  logs: readonly PreparedLog[],
  fitted: Fitted,
): Finding[] {
  const findings = [
    ...stockChassis(facts),
    ...benchDisagreements(facts, estimates),
    ...refinements(estimates),
    ...floorDisagreement(facts, estimates, logs),
    ...unusualValues(facts, estimates),
    ...ownValues(facts, logs),
    ...unusedLogs(logs, fitted),
    ...lostDriving(logs, fitted),
  ];
  return facts.failure ? [...findings, facts.failure] : findings;
}
