// What the user should know about the fit itself.
import {type Estimate, formatEstimate, formatWithError, significant} from '../../domain/estimate.js';
import type {Finding} from '../../domain/finding.js';
import type {Identification} from '../../domain/identification.js';
import {parameter, type ParameterName, PARAMETERS} from '../../domain/parameters.js';
import {entriesOf} from '../../domain/records.js';
import {BENCH_NAMES, WEIGHED} from '../../domain/session.js';
import type {PreparedLog} from '../data/dataset.js';
import type {Fitted} from '../search/fitted.js';
import {statedDeviations} from '../search/priors.js';
import {REFINEMENTS} from '../search/refinements.js';
import {type Case, isWeighed, ownEstimates} from './estimates.js';

type Estimates = Identification['parameters'];

/** The yaw rate's residual, as a share of its size, beyond which the model does not describe the car. */
const POOR_FIT = 0.25;

function stockChassis(facts: Case): Finding[] {
  const missing = WEIGHED.filter(name => !isWeighed(name, facts));
  if (missing.length === 0) return [];
  const message = `No ${missing.join(', ')} was given, so a stock F1TENTH chassis is assumed. The error bars are widened to match.`;
  return [
    {
      code: 'stock-chassis',
      severity: 'warning',
      message,
      fix: 'Weigh and measure the car with `slipx-id init`, and pass the file with --session.',
    },
  ];
}

function benchDisagreements({session, priors}: Case, estimates: Estimates): Finding[] {
  return BENCH_NAMES.flatMap((name): Finding[] => {
    const given = session.car.bench[name];
    const {value, unit, label} = estimates[name];
    const {spread} = priors[name];
    if (
      given === undefined ||
      label !== 'identified' ||
      !(Math.abs(Math.log(value / given)) > 3 * spread && spread > 0)
    )
      return [];
    const message = `The logs put ${name} at ${significant(value)} ${unit}, against ${formatWithError(given, spread * given)} on the bench. The car has the logs' value.`;
    return [
      {
        code: 'bench-disagrees',
        severity: 'warning',
        message,
        fix: `Measure again: ${parameter(name).meaning.toLowerCase()}.`,
      },
    ];
  });
}

function refinements(estimates: Estimates): Finding[] {
  const used = REFINEMENTS.filter(({names}) => names.some(name => name in estimates)).map(({meaning}) => meaning);
  return used.length === 0
    ? []
    : [
        {
          code: 'refined-model',
          severity: 'info',
          message: `Windows that were left out in turn support ${used.join(', ')}.`,
        },
      ];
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
        message: `${meaning} (${name}) is ${formatEstimate(estimate)} ${unit} in this log, and about ${others} ${unit} in the others. ${isStated ? 'This log states another mount, and is fitted with it.' : 'This log is fitted with its own value.'}`,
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
      message: `One floor does not explain all the logs. The friction is ${each.join(', ')}, and about ${significant(estimates.mu_y0.value, 2)} in the rest. The car has the friction of the rest, and its error bar covers the difference.`,
      fix: 'Fit the logs of each floor on their own. To find k_mu, drive with and without ballast on one floor.',
    },
  ];
}

/** In stddevs of the prior, which covers the cars that are known. */
const UNUSUAL = 3;

/** A value far from every known car's is more often a wrong input than a discovery. */
function unusualValues({priors}: Case, estimates: Estimates): Finding[] {
  return PARAMETERS.flatMap(({name, group, scale, spread, unit, meaning, front}): Finding | [] => {
    const estimate = estimates[name];
    // A command may be in any unit.
    if (
      estimate?.label !== 'identified' ||
      front ||
      scale !== 'log' ||
      ['sensor', 'bench', 'calibration'].includes(group)
    )
      return [];
    if (!(Math.abs(Math.log(estimate.value / priors[name].value)) > UNUSUAL * spread)) return [];
    const inUnit = unit === '1' ? '' : ` ${unit}`;
    return {
      code: 'unusual-value',
      severity: 'warning',
      message: `${meaning} (${name}) is ${formatEstimate(estimate)}${inUnit}, and about ${significant(priors[name].value, 2)}${inUnit} was expected.`,
      fix: "If the car and the floor are not unusual, check the bench values and the log's units.",
    };
  });
}

function unusedLogs(logs: readonly PreparedLog[], {setup}: Fitted): Finding[] {
  return logs.flatMap(({recording: {name}, alreadyFitted}, log): Finding[] => {
    if (alreadyFitted)
      return [
        {
          code: 'duplicate-log',
          severity: 'warning',
          log: name,
          message: 'The earlier fit has this log already, so it is not counted again.',
        },
      ];
    if (setup.pool.windows.some(window => window.log === log)) return [];
    return [
      {
        code: 'log-unused',
        severity: 'warning',
        log: name,
        message: 'It has no stretch of forward driving long enough to fit.',
        fix: 'Run `slipx-id inspect` on it.',
      },
    ];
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
      message: `The fitted model often misses the yaw rate by ${Math.round(100 * yawRateMisfit)}%, so it does not describe this car.`,
      fix: 'Check the steering signal and the bench values, and that all logs are of one car on one floor.',
    };
  }
  if (stopped === 'converged') return undefined;
  return {
    code: 'not-converged',
    severity: 'error',
    message:
      stopped === 'stalled'
        ? 'The fit got stuck before it reached the best values.'
        : 'The fit was still improving when it stopped.',
    fix: 'Look in the report for a stretch that the model cannot follow, and leave it out with --exclude.',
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
  ];
  return facts.failure ? [...findings, facts.failure] : findings;
}
