import {significant, weakestLabel} from '../../domain/estimate.js';
import type {Finding} from '../../domain/finding.js';
import type {Values} from '../../domain/parameters.js';
import {mapRecord} from '../../domain/records.js';
import {Refusal} from '../../domain/refusal.js';
import {
  type NominalGeometry,
  SKID_STEER_FORMAT,
  SKID_STEER_VALUES,
  type SkidSteerIdentification,
  type SkidSteerRecording,
} from '../../domain/skid-steer.js';
import {startPool} from '../../estimator/pool.js';
import {solveFrom} from '../../estimator/problem.js';
import {ParameterSpace, priorMeans, tablePriors} from '../../estimator/space.js';
import {type Host, withJobs} from '../../host/host.js';
import {RADIUS_SPREAD, type RobotName, robotParameters} from '../../plants/skid-steer/skid-steer-plant.js';
import {totalLength} from '../../signal/spans.js';
import {jackknifeCovariance} from '../../solver/covariance.js';
import {ENOUGH, excitationOf, type Holds, holdsFor} from './excitation.js';
import {estimateOf, relativeTo} from './labels.js';
import {relativeError, type Traces, tracesOf} from './traces.js';
import {type RobotFit, robotWindows, wheelSpeedsOf} from './windows.js';

export interface SkidSteerOutcome {
  identification: SkidSteerIdentification;
  recording: SkidSteerRecording;
  traces: Traces;
}

const STOPPING = {iterations: 40, tolerance: 0.005};
/** Leaving one window out says little when there are fewer. */
const FEWEST_WINDOWS = 4;
/** Relative errors of the fitted motion: worth a warning, and too large for the model to be this robot's. */
const MISFIT = {warned: 0.2, rejected: 0.3};
/** Outside these, a value is more likely a wrong flag than a robot. */
const USUAL = {scale: [0.8, 1.2], separation: [0.85, 3]};

function objectionTo(windows: number, converged: boolean, misfit: number): string | undefined {
  if (misfit > MISFIT.rejected)
    return `The model differs from the measured motion by ${Math.round(100 * misfit)}%. Check that these are the driven wheels of a skid-steer robot.`;
  if (windows < FEWEST_WINDOWS)
    return `The log is too short: it gives ${windows} time windows, and an error bar needs ${FEWEST_WINDOWS}. Record 30 s or more.`;
  return converged ? undefined : 'The fit did not converge. Check the findings, and record again.';
}

function findingsOn(values: Values<RobotName>, nominal: NominalGeometry, holds: Holds, misfit: number): Finding[] {
  const findings: Finding[] = [];
  const isOutside = (value: number, [least, most]: number[]): boolean => value < least || value > most;
  const multiplier = values.track / nominal.wheel_separation;
  if (holds.scale && !holds.track) {
    const message = `No sensor in the log measures distance, so the track width depends on the given wheel radius. Its error is assumed to be ± ${100 * RADIUS_SPREAD}%.`;
    findings.push({code: 'radius-assumed', severity: 'info', message});
  }
  if (isOutside(values.scale, USUAL.scale) || isOutside(multiplier, USUAL.separation)) {
    findings.push({
      code: 'unusual-geometry',
      severity: 'warning',
      message: `The robot moves as if its wheels had ${significant(values.scale)} times the radius given, and ${significant(multiplier)} times the separation.`,
      fix: 'Check that --wheel-radius is not the diameter, that both flags are in metres, and that the speeds are those of the wheels and not the motors.',
    });
  }
  if (misfit > MISFIT.warned) {
    findings.push({
      code: 'poor-fit',
      severity: 'warning',
      message: `The model differs from the measured motion by ${Math.round(100 * misfit)}%. The effective track width changes from turn to turn, or a sensor is noisy.`,
      fix: "Record on one level surface, at the robot's usual speeds.",
    });
  }
  return findings;
}

export async function identifySkidSteer(
  host: Host,
  recording: SkidSteerRecording,
  nominal: NominalGeometry,
): Promise<SkidSteerOutcome> {
  const wheels = wheelSpeedsOf(recording);
  const windows = robotWindows(recording, wheels);
  const driven = excitationOf(wheels, windows);
  if (driven.moving < ENOUGH.driving) {
    throw new Refusal(
      'no-motion',
      `${recording.name} has ${driven.moving} s of driving with a pose or a gyro signal, and ${ENOUGH.driving} s are needed.`,
      'Drive for 60 s: straight, in curves and turning on the spot. If the robot did move, check --wheel-radius and the unit of the wheel speeds.',
    );
  }
  const holds = holdsFor(recording, driven);
  const table = robotParameters(recording, nominal, !holds.scale);
  const space = new ParameterSpace(
    table,
    table.map(({name}) => name),
    tablePriors(table),
    undefined,
    Object.keys(holds) as RobotName[],
  );
  const setup = {
    pool: await startPool(withJobs(host, 1), windows),
    windows,
    space,
    plant: {name: 'skid-steer'} as const,
    polishing: true,
  };
  const solved: RobotFit = await solveFrom(setup, priorMeans(space.priors), STOPPING);
  const {values} = solved;
  const covariance = jackknifeCovariance(space.prior, solved);
  const traces = await tracesOf(recording, nominal, solved);

  const turned = holds.track ? undefined : traces.yawRate;
  const travelled = holds.scale ? undefined : traces.speed;
  const misfit = Math.max(0, ...[turned, travelled].flatMap(trace => (trace ? relativeError(trace, 'fitted') : [])));
  const objection = objectionTo(windows.length, solved.stopped === 'converged', misfit);
  const parameters = mapRecord(SKID_STEER_VALUES, (_, name) => estimateOf(name, solved, covariance, holds, objection));
  const multipliers = {
    wheel_separation_multiplier: relativeTo(parameters.track, nominal.wheel_separation),
    left_wheel_radius_multiplier: parameters.left_scale,
    right_wheel_radius_multiplier: parameters.right_scale,
  };
  const {name, sha256, sources, simulated} = recording;
  const identification: SkidSteerIdentification = {
    format: SKID_STEER_FORMAT,
    model: 'skid-steer',
    label: weakestLabel(Object.values(multipliers).map(({label}) => label)),
    simulated,
    nominal,
    parameters,
    lag_reference: recording.yawRate ? 'gyro' : 'pose',
    multipliers,
    yaw_rate_error: turned
      ? {fitted: relativeError(turned, 'fitted'), nominal: relativeError(turned, 'nominal')}
      : null,
    findings: [...recording.findings, ...findingsOn(values, nominal, holds, misfit)],
    log: {name, sha256, sources, seconds: totalLength(windows)},
  };
  return {identification, recording, traces};
}
