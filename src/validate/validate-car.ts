import {type Car, isSimulatedCar} from '../domain/car.js';
import {significant, withUnit} from '../domain/estimate.js';
import type {Finding} from '../domain/finding.js';
import {parameter, type ParameterName} from '../domain/parameters.js';
import {entriesOf} from '../domain/records.js';
import type {Tier} from '../domain/vehicle.js';
import {availableTiers, missingValues, requireValues} from '../model/tiers.js';
import {inDriverOf} from '../recording/driver-change.js';
import {withoutRepeats} from '../recording/same-driving.js';
import {fittedLogs, requireHeldOut} from './held-out.js';
import {type HeldOutLog, scoreRun} from './score-run.js';
import {gripOf, type Limits, thresholdsFor} from './thresholds.js';
import {type ModelId, type RunScore, type Validation, VALIDATION_FORMAT} from './validation.js';
import {headlines, judge, poorPrediction} from './verdict.js';

export interface ValidateOptions {
  /** Also replay the simpler tiers and the f1tenth_gym's default car. True unless it is turned off. */
  compare?: boolean;
  /** As fractions. They count where they are tighter than the usual ones. */
  limits?: Limits;
}

/** Replays held-out logs open loop and judges the car by them. A log that the car was fitted to is refused. */
export function validateCar(
  car: Car,
  logs: readonly HeldOutLog[],
  {compare = true, limits}: ValidateOptions = {},
): Validation {
  requireValues(car.vehicle, 'L0');
  requireHeldOut(fittedLogs(car), logs);
  const converted = logs.map(log => inDriverOf(car.identification, log));
  const {distinct, findings} = withoutRepeats(converted, log => log, 'info');
  const [tier, ...simpler] = availableTiers(car.vehicle).reverse();
  const ids: ModelId[] = compare ? [tier, ...simpler, 'gym'] : [tier];
  const results = distinct.map(log => scoreRun(car, log, ids));
  const runs = results.map(({score}) => score);
  const simulated = isSimulatedCar(car) || runs.some(run => run.simulated);
  const thresholds = thresholdsFor(car, limits);
  const {verdict, summary} = judge(runs, simulated, thresholds, gripOf(car));
  const poor = poorPrediction(runs);
  return {
    scores: {
      format: VALIDATION_FORMAT,
      car: {name: car.name, label: poor ? 'provisional' : car.label},
      tier,
      simulated,
      verdict,
      validated: verdict === 'pass' && !simulated,
      summary,
      thresholds,
      headlines: headlines(runs),
      runs,
      findings: [
        ...(poor ? [poor] : []),
        ...tierFindings(car, tier),
        ...findings,
        ...runs.flatMap(ownFindings),
        ...runs.flatMap(spinFindings),
        ...distinct.flatMap(faultsIn),
      ],
    },
    traces: results.map(({trace}) => trace),
  };
}

function tierFindings({vehicle}: Car, tier: Tier): Finding[] {
  if (tier === 'L2') return [];
  const message = `The car is checked with the simpler model ${tier}: its files do not give ${missingValues(vehicle, 'L2').join(', ')}, which L2 needs.`;
  return [{code: 'simpler-tier', severity: 'warning', message, fix: 'Add those values, or fit the car.'}];
}

function ownFindings({name, own_values: own = {}}: RunScore): Finding[] {
  return entriesOf<ParameterName, number>(own).map(([key, value]) => ({
    code: 'log-differs',
    severity: 'info',
    log: name,
    message: `${parameter(key).meaning} (${key}) is about ${withUnit(significant(value, 2), parameter(key).unit)} in this log. That value is used to score this log.`,
  }));
}

function spinFindings({name, models: [{spins}]}: RunScore): Finding[] {
  if (spins === 0) return [];
  return [
    {
      code: 'model-spun',
      severity: 'warning',
      message: `The model spun ${spins === 1 ? 'once' : `${spins} times`} and was reset to drive straight. The scores include these errors.`,
      fix: "If the car did not spin, its rear tyres have more grip than the model's. Fit a circle-to-slip run.",
      log: name,
    },
  ];
}

function faultsIn({name, findings}: HeldOutLog): Finding[] {
  return findings
    .filter(({severity, code}) => severity !== 'info' || code === 'driver-changed')
    .map(finding => ({...finding, log: name}));
}
