// From a solved problem to labelled values.
import {carLabel} from '../documents/car-labels.js';
import {saysSimulated} from '../domain/car.js';
import {type Estimate, valuesOfEstimates} from '../domain/estimate.js';
import type {Finding} from '../domain/finding.js';
import {type FittedLog, type Identification, IDENTIFICATION_FORMAT, isIdentified} from '../domain/identification.js';
import {findParameter, parameter, type ParameterName} from '../domain/parameters.js';
import {identityOf} from '../domain/recording.js';
import {recordOf} from '../domain/records.js';
import {vehicleFromValues} from '../domain/vehicle-values.js';
import {BODY_NAMES} from '../domain/vehicle.js';
import {agreementOf} from '../estimator/agreement.js';
import {valuesInLog} from '../estimator/deviations.js';
import {costOfOtherValue} from '../estimator/likelihood-ratio.js';
import {yawRateMisfit} from '../estimator/misfit.js';
import {describesTheCar} from '../estimator/noise.js';
import {ShootingProblem} from '../estimator/problem.js';
import {channelOutcomes, informationShares, windowTrace} from '../estimator/traces.js';
import {steeringCalibration} from '../model/steering.js';
import {keptSpans} from '../recording/same-driving.js';
import {statedMounts} from '../sensors/sensors.js';
import {metresPerReading} from '../sensors/wheels.js';
import {totalLength} from '../signal/spans.js';
import type {PreparedLog} from './data/dataset.js';
import type {FitOutcome, LogOutcome} from './outcome.js';
import type {Fitted} from './search/fitted.js';
import type {SearchResult} from './search/search.js';
import {nextSteps} from './verdict/advice.js';
import {type Case, labelEstimates, ownEstimates, storedCovariance} from './verdict/estimates.js';
import {
  type Evidence,
  gatherEvidence,
  loadsAtLimit,
  type Moment,
  momentsOf,
  type Replayed,
} from './verdict/evidence.js';
import {failureOf, fitFindings} from './verdict/findings.js';
import {gripChanges, gripHistory} from './verdict/grip-history.js';
import {motorLimits} from './verdict/motor-limits.js';
import {type Circumstances, MORE} from './verdict/requirements.js';
import {limitSettings, packSettings} from './verdict/settings.js';
import {changeFindings, floorChange, reachedSoFar} from './verdict/since-earlier.js';
import {uncertaintyOf} from './verdict/uncertainty.js';

/** Replays every window, those of logs that an earlier fit has counted too. A lost one is drawn, but is no evidence. */
async function replayAll(
  {fitted}: SearchResult,
  logs: readonly PreparedLog[],
): Promise<{replayed: Replayed[]; outcomes: LogOutcome[]}> {
  const {setup, point, values} = fitted;
  const {windows} = setup.pool;
  const results = await new ShootingProblem({...setup, windows}).replay(point);
  const outcomes = informationShares(fitted, logs.length).map((information, log): LogOutcome => ({
    recording: logs[log].recording,
    values: valuesInLog(values, setup.space.unknowns, log),
    windows: [],
    thinned: !logs[log].alreadyFitted && windows.some(one => one.log === log && !setup.windows.includes(one)),
    information,
  }));
  const replayed = results.map((result, i) => {
    const [window, log] = [windows[i], logs[windows[i].log]];
    outcomes[window.log].windows.push(windowTrace(window, result, metresPerReading(log.signals.driven?.scale, values)));
    return {window, log, trajectory: result.trajectory!, dt: result.dt};
  });
  return {replayed: replayed.filter(({window}) => !setup.lost?.includes(window)), outcomes};
}

function fittedLog(
  {recording, role, ballastMass}: PreparedLog,
  {windows}: LogOutcome,
  own: Record<string, Estimate>,
): FittedLog {
  return {
    ...identityOf(recording),
    manoeuvres: role ? [role] : [...new Set(recording.segments.map(({manoeuvre}) => manoeuvre))],
    ballast_mass: ballastMass,
    seconds: Number(totalLength(windows).toFixed(2)),
    kept: keptSpans(recording),
    stated_mounts: statedMounts(recording),
    own,
  };
}

/** The ballast masses with which an earlier fit found the limit on this floor. */
function earlierLoads(earlier: Identification | undefined, floorChanged: boolean): number[] {
  if (floorChanged || !earlier || !isIdentified(earlier, 'mu_y0')) return [];
  const slides = (log: FittedLog): boolean =>
    log.manoeuvres.some(name => name === 'circle-to-slip' || name === 'ramp-steer');
  return earlier.logs.filter(slides).map(log => log.ballast_mass);
}

/** Labels twice: what is read off the logs depends on the fitted values and their labels. */
function labelAll(
  facts: Case,
  moments: readonly Moment[],
  known: Pick<Identification, 'command_limits' | 'drivetrain'>,
): Record<string, Estimate> {
  const parameters = labelEstimates(facts);
  const values = {...facts.uncertainty.values, ...valuesOfEstimates(parameters)};
  const readOff = {
    ...facts.readOff,
    ...limitSettings(facts.seen, steeringCalibration({parameters, command_limits: known.command_limits})),
    ...(!facts.failure &&
      motorLimits(moments, vehicleFromValues(values, known.drivetrain), values, parameters.torque_per_amp)),
  };
  return labelEstimates({...facts, readOff});
}

/** Only for the limits that the fitted car reaches. */
async function costsOfMore(fitted: Fitted, {longestSlew, seconds}: Evidence): Promise<Circumstances['costOfMore']> {
  const costOf = (name: ParameterName, factor: number): Promise<number> =>
    costOfOtherValue(fitted, name, factor * fitted.values[name]);
  return {
    rate: longestSlew > 0 ? await costOf('steer_rate_max', MORE.rate) : 0,
    grip: seconds.spinning > 0 ? await costOf('mu_x0', MORE.grip) : 0,
  };
}

export async function conclude(
  {session, earlier}: Pick<Case, 'session' | 'earlier'>,
  logs: readonly PreparedLog[],
  result: SearchResult,
  notes: Finding[],
): Promise<FitOutcome> {
  const {fitted, drivetrain, changed} = result;
  const {priors, names} = fitted.setup.space;
  const recordings = logs.map(log => log.recording);
  const {replayed, outcomes} = await replayAll(result, logs);
  const moments = momentsOf(replayed);
  const model = vehicleFromValues(fitted.values, drivetrain);
  const evidence = gatherEvidence(replayed, moments, model, fitted.values);
  // A log on a floor of its own says nothing of how the grip changes with the load.
  const onOneFloor = moments.filter(({window}) => outcomes[window.log].values.mu_y0 === fitted.values.mu_y0);
  const seen = {
    ...evidence,
    loadsAtLimit: [...loadsAtLimit(onOneFloor, model), ...earlierLoads(earlier, changed.floor)],
    commandDerived: recordings.some(({driver}) => driver.assumed_wheelbase !== undefined),
    twoSpeeds: recordings.some(({pose, wheelSpeed}) => pose && wheelSpeed?.kind === 'speed'),
    vehicle: model,
    isDescribed: describesTheCar(fitted.noise),
    costOfMore: await costsOfMore(fitted, evidence),
    imuFilter: Math.max(fitted.values.imu_filter, priors.imu_filter.value),
    separate: new Set(names.filter(name => findParameter(name)?.front)),
  };
  const traces = outcomes.flatMap(({windows}) => windows);
  const facts: Case = {
    failure: failureOf(fitted, yawRateMisfit(traces)),
    session,
    earlier,
    changed,
    priors,
    seen,
    uncertainty: uncertaintyOf(fitted, await agreementOf(fitted)),
    readOff: packSettings(recordings),
  };

  const sameDriver = changed.driver ? undefined : earlier;
  const limits = Object.assign({}, sameDriver?.command_limits, ...recordings.map(recording => recording.commandLimits));
  if (names.includes('clip_left')) limits.max = fitted.values.clip_left;
  if (names.includes('clip_right')) limits.min = -fitted.values.clip_right;
  const command_limits = Object.keys(limits).length > 0 ? limits : undefined;
  const parameters = labelAll(facts, moments, {command_limits, drivetrain});

  const reachesLimit = !facts.failure && loadsAtLimit(moments, model).length > 0;
  const fittedLogs = [
    ...(earlier?.logs ?? []),
    ...logs.flatMap((log, i) =>
      log.alreadyFitted
        ? []
        : {
            ...fittedLog(log, outcomes[i], ownEstimates(facts, i)),
            grip: reachesLimit ? gripHistory(fitted, i) : undefined,
          },
    ),
  ];
  const floor = logs.every(log => log.alreadyFitted) ? undefined : floorChange(facts, parameters, reachesLimit);
  const identification: Identification = {
    format: IDENTIFICATION_FORMAT,
    label: 'identified',
    simulated:
      (earlier?.simulated ?? false) || fittedLogs.some(log => log.simulated) || saysSimulated(session.provenance),
    parameters,
    findings: [
      ...fitFindings(facts, parameters, logs, fitted),
      ...changeFindings(facts, parameters, floor),
      ...fittedLogs.slice(earlier?.logs.length).flatMap(gripChanges),
      ...notes,
      ...recordings.flatMap(({name, findings}) => findings.map(finding => ({log: name, ...finding}))),
    ],
    drivetrain,
    command_limits,
    driver: Object.assign({}, sameDriver?.driver, ...recordings.map(recording => recording.driver)),
    covariance: storedCovariance(facts, parameters),
    logs: fittedLogs,
    next: nextSteps(
      parameters,
      fittedLogs.flatMap(log => log.manoeuvres),
    ),
    reached: reachedSoFar(facts, floor),
    floor,
  };
  const values = valuesOfEstimates(parameters);

  return {
    identification: {...identification, label: carLabel(identification)},
    vehicle: vehicleFromValues(values, drivetrain),
    body: recordOf(BODY_NAMES, name => values[name] ?? parameter(name).typical),
    logs: outcomes,
    channels: channelOutcomes(traces, fitted.noise),
    slipVisited: evidence.slip,
  };
}
