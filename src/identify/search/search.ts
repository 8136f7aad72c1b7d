// The order of the work: a rough fit on a few windows, the whole fit, and then the choices of structure.
import type {Finding} from '../../domain/finding.js';
import type {DrivetrainChoice, Identification} from '../../domain/identification.js';
import {
  findParameter,
  namesWhere,
  parameter,
  type ParameterName,
  PARAMETERS,
  type Values,
} from '../../domain/parameters.js';
import {recordOf} from '../../domain/records.js';
import {isNearlyExact, typicalNoise} from '../../estimator/noise.js';
import type {Pool} from '../../estimator/pool.js';
import {ParameterSpace, type Priors} from '../../estimator/space.js';
import {parametersObserved} from '../../estimator/window.js';
import {DriveKind} from '../../model/batch/layout.js';
import {carParameters} from '../../plants/car/car-plant.js';
import type {CarWindow, PreparedLog} from '../data/dataset.js';
import {chooseDifferential} from './differential.js';
import {chooseFloor, onAnyFloor, withDrift} from './earlier-fit.js';
import {type CarSetup, fitFrom, type Fitted, ROUGH_RULE} from './fitted.js';
import {statedDeviations} from './priors.js';
import {fitAndRefine} from './refinements.js';
import {fewOf, withSteadyThinned} from './thinning.js';

export interface SearchRequest {
  pool: Pool<CarWindow>;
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

/** m/s: a wheel speed's noise beyond which the logged force does not explain it. */
const DISTRUSTED_SPEED_ERROR = 0.04;

/** Moving every latency one way and the steering's delay the other changes nothing, so one latency is pinned as the clock. */
function clockOf(windows: readonly CarWindow[]): ParameterName[] {
  const sources = windows.map(({source}) => source);
  if (sources.some(({drive}) => drive === DriveKind.AccelCommand)) return [];
  return (['wheel_latency', 'scan_latency', 'pose_latency'] as const)
    .filter(name => sources.some(({latency}) => latency === name))
    .slice(0, 1);
}

export async function search(request: SearchRequest): Promise<SearchResult> {
  const {pool, logs, priors, earlier, drivetrain} = request;
  const windows = [...pool.windows.keys()].filter(index => !logs[pool.windows[index].log].alreadyFitted);
  const carried = earlier && (windows.length > 0 ? withDrift(earlier.covariance) : earlier.covariance);
  const mayHaveMoved = carried && carried.names.length > 0 && windows.length > 0;
  const names = [
    ...pool.windows.flatMap(window => [...carParameters(window), ...window.observations.flatMap(parametersObserved)]),
    ...(carried?.names ?? []),
    ...namesWhere(({name, front}) => front && name in priors),
  ];
  let activity = 'Finding a first fit';
  const setup: CarSetup = {
    pool,
    windows,
    space: new ParameterSpace(
      PARAMETERS,
      names,
      priors,
      mayHaveMoved ? onAnyFloor(carried, priors) : carried,
      clockOf(pool.windows),
    ).withDeviations(statedDeviations(logs)),
    plant: {name: 'car', layout: drivetrain.layout, differential: drivetrain.differential, distrustsForce: false},
    slack: recordOf(
      namesWhere(({name, limit}) => limit && !request.given.has(name)),
      name => parameter(name).bounds[1],
    ),
    polishing: true,
    onIteration: () => request.onIteration(activity),
  };

  const roughSpace = setup.space.over(setup.space.names.filter(name => !findParameter(name)?.chassis));
  const rough = await fitFrom(
    {...setup, space: roughSpace, windows: fewOf(windows, pool.windows), polishing: false},
    request.start,
    ROUGH_RULE,
  );
  setup.plant.distrustsForce = typicalNoise(rough.noise, 'wheel_speed') > DISTRUSTED_SPEED_ERROR;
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
      drivetrain: {...drivetrain, differential: fitted.setup.plant.differential, basis},
      findings: [finding],
    });
  }
  activity = 'Comparing with the earlier fit';
  return mayHaveMoved ? {...result, ...(await chooseFloor(result.fitted, carried))} : result;
}
