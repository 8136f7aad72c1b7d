// The order of the work: a rough fit on a few windows, the whole fit, and then the choices of structure.
import type {Finding} from '../../domain/finding.js';
import type {DrivetrainChoice, Identification} from '../../domain/identification.js';
import {frontNameOf, parameter} from '../../domain/parameters.js';
import type {Values} from '../../domain/vehicle-values.js';
import {DriveKind} from '../../model/batch/layout.js';
import type {PreparedLog} from '../data/dataset.js';
import type {Window} from '../data/window.js';
import {isNearlyExact, typicalNoise} from '../engine/noise.js';
import type {Pool} from '../engine/pool.js';
import {type Priors, parametersSeen} from './priors.js';
import type {Setup} from './car-problem.js';
import {chooseDifferential} from './differential.js';
import {chooseFloor, onAnyFloor, withDrift} from './earlier-fit.js';
import {fitFrom, type Fitted, ROUGH_RULE} from './fitted.js';
import {CHASSIS, fitAndRefine} from './refinements.js';
import {ParameterSpace} from './space.js';
import {fewOf, withSteadyThinned} from './thinning.js';

export interface SearchRequest {
  pool: Pool;
  logs: readonly PreparedLog[];
  priors: Priors;
  start: Values;
  /** The names that the session or an earlier one fixed. */
  given: ReadonlySet<string>;
  /** Its basis is `assumed` where the differential is to be chosen. */
  drivetrain: DrivetrainChoice;
  earlier?: Identification;
  onIteration(activity: string): void;
}

export interface SearchResult {
  fitted: Fitted;
  drivetrain: DrivetrainChoice;
  floorChanged: boolean;
  findings: Finding[];
}

const LIMITS = ['steer_max', 'accel_max', 'decel_max', 'v_max'];

/** m/s. */
const DISTRUSTED_SPEED_ERROR = 0.04;

/** Moving every latency one way and the steering's delay the other changes nothing, so one latency is pinned as the clock. */
function clockOf(windows: readonly Window[]): string[] {
  const sources = windows.map(({source}) => source);
  if (sources.some(({drive}) => drive === DriveKind.AccelCommand)) return [];
  return ['wheel_latency', 'scan_latency', 'pose_latency']
    .filter(name => sources.some(({latency}) => latency === name))
    .slice(0, 1);
}

export async function search(request: SearchRequest): Promise<SearchResult> {
  const {pool, logs, priors, earlier, drivetrain} = request;
  const windows = [...pool.windows.keys()].filter(index => !logs[pool.windows[index].log].alreadyFitted);
  const carried = earlier && (windows.length > 0 ? withDrift(earlier.covariance) : earlier.covariance);
  const mayHaveMoved = carried && carried.names.length > 0 && windows.length > 0;
  const names = [
    ...parametersSeen(pool.windows),
    ...(carried?.names ?? []),
    ...Object.keys(priors).filter(frontNameOf),
  ];
  let activity = 'Finding a first fit';
  const setup: Setup = {
    pool,
    windows,
    space: new ParameterSpace(
      names,
      priors,
      mayHaveMoved ? onAnyFloor(carried, priors) : carried,
      clockOf(pool.windows),
    ),
    layout: drivetrain.layout,
    differential: drivetrain.differential,
    slack: Object.fromEntries(
      LIMITS.filter(name => !request.given.has(name)).map(name => [name, parameter(name).bounds[1]]),
    ),
    polishing: true,
    distrustsForce: false,
    onIteration: () => request.onIteration(activity),
  };

  const roughSpace = setup.space.over(setup.space.names.filter(name => !CHASSIS.includes(name)));
  const rough = await fitFrom(
    {...setup, space: roughSpace, windows: fewOf(windows, pool.windows), polishing: false},
    request.start,
    ROUGH_RULE,
  );
  setup.distrustsForce = typicalNoise(rough.noise, 'wheel_speed') > DISTRUSTED_SPEED_ERROR;
  if (isNearlyExact(rough.noise)) setup.windows = withSteadyThinned(windows, pool.windows);
  activity = `Fitting ${setup.windows.length} windows`;
  const result: SearchResult = {
    fitted: await fitAndRefine(setup, rough),
    drivetrain,
    floorChanged: false,
    findings: [],
  };
  if (drivetrain.basis === 'assumed' && windows.length > 0) {
    activity = 'Trying a spool';
    const {fitted, basis, finding} = await chooseDifferential(result.fitted, setup);
    Object.assign(result, {
      fitted,
      drivetrain: {...drivetrain, differential: fitted.setup.differential, basis},
      findings: [finding],
    });
  }
  activity = 'Comparing with the earlier fit';
  return mayHaveMoved ? {...result, ...(await chooseFloor(result.fitted, carried))} : result;
}
