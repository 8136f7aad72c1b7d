// The order of the work: a rough fit on a few windows, the whole fit, and then the choices of structure.
import type {DrivetrainChoice, Identification} from '../../domain/identification.js';
import {
  byParameter,
  findParameter,
  namesWhere,
  type ParameterName,
  PARAMETERS,
  type Values,
} from '../../domain/parameters.js';
import {describesTheCar, isNearlyExact, typicalNoise} from '../../estimator/noise.js';
import type {Pool} from '../../estimator/pool.js';
import {ParameterSpace, type Priors} from '../../estimator/space.js';
import {parametersObserved} from '../../estimator/window.js';
import {DriveKind} from '../../model/batch/layout.js';
import {carParameters} from '../../plants/car/car-plant.js';
import type {CarWindow, PreparedLog} from '../data/dataset.js';
import {type DrivetrainKind, type DrivetrainVerdict, judgeDrivetrain} from './drivetrain.js';
import {ALL_CHANGED, type Changed, chooseChanges, NOTHING_CHANGED, released, withDrift} from './earlier-fit.js';
import {type CarSetup, type Fitted} from './fitted.js';
import {statedDeviations} from './priors.js';
import {fitAndRefine, withoutWindows} from './refinements.js';
import {roughFit} from './rough-fit.js';
import {fewOf, withSteadyThinned} from './thinning.js';

export interface SearchRequest {
  pool: Pool<CarWindow>;
  logs: readonly PreparedLog[];
  priors: Priors;
  start: Values;
  /** The friction that would just have held the car. */
  leastGrip: number;
  /** The names that the session or an earlier one fixed. */
  given: ReadonlySet<string>;
  drivetrain: DrivetrainChoice;
  /** Those that were fitted before it. */
  tried: readonly DrivetrainKind[];
  earlier?: Identification;
  isNewFloor: boolean;
  onIteration(activity: string): void;
}

export interface SearchResult extends Pick<DrivetrainVerdict, 'challenger' | 'hasWon'> {
  fitted: Fitted;
  drivetrain: DrivetrainChoice;
  changed: Changed;
}

/** m/s: a wheel speed's noise beyond which the logged force does not explain it. */
const DISTRUSTED_SPEED_ERROR = 0.04;

const EARLY_WINDOWS = 40;

/** Moving every latency one way and the steering's delay the other changes nothing, so one latency is pinned as the clock. */
function clockOf(windows: readonly CarWindow[]): ParameterName[] {
  const sources = windows.map(({source}) => source);
  if (sources.some(({drive}) => drive === DriveKind.AccelCommand)) return [];
  return (['wheel_latency', 'scan_latency', 'pose_latency'] as const)
    .filter(name => sources.some(({latency}) => latency === name))
    .slice(0, 1);
}

/** For many windows that the model does not match. Each refinement that is taken costs a fit, so the plain ones are found on a few. */
async function fitInStages(setup: CarSetup, rough: Fitted): Promise<Fitted> {
  const windows = fewOf(setup.windows, EARLY_WINDOWS);
  const early = await fitAndRefine({...setup, windows}, {...rough, curvature: {}}, true);
  const all = {...withoutWindows(setup, early.setup.lost), space: early.setup.space};
  if (describesTheCar(early.noise)) return fitAndRefine(all, early);
  const whole = await fitAndRefine(all, early, true);
  return fitAndRefine(whole.setup, whole);
}

export async function search(request: SearchRequest): Promise<SearchResult> {
  const {pool, logs, priors, earlier, drivetrain} = request;
  const windows = pool.windows.filter(({log}) => !logs[log].alreadyFitted);
  const carried = earlier && (windows.length > 0 ? withDrift(earlier.covariance) : earlier.covariance);
  const mayHaveMoved = carried && carried.names.length > 0 && windows.length > 0;
  const names = [
    ...pool.windows.flatMap(window => [...carParameters(window), ...window.observations.flatMap(parametersObserved)]),
    ...(carried?.names ?? []),
    ...(drivetrain.differential === 'lsd' ? ['lsd_preload'] : []),
    ...(priors.imu_filter.value > 0 ? ['imu_filter'] : []),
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
      mayHaveMoved ? released(carried, priors, ALL_CHANGED) : carried,
      // Steady driving does not show the inertia, which would only bend to hide other errors.
      [...clockOf(pool.windows), ...(pool.windows.every(({steady}) => steady) ? ['izz' as const] : [])],
    ).withDeviations(statedDeviations(logs)),
    plant: {name: 'car', layout: drivetrain.layout, differential: drivetrain.differential, distrustsForce: false},
    slack: byParameter(({name, limit, bounds}) => (limit && !request.given.has(name) ? bounds[1] : undefined)),
    polishing: true,
    onIteration: () => request.onIteration(activity),
  };

  const roughSpace = setup.space.over(setup.space.names.filter(name => !findParameter(name)?.chassis));
  const roughSetup = {...setup, space: roughSpace, windows: fewOf(windows), polishing: false};
  const rough = await roughFit(roughSetup, request.start, request.leastGrip);
  setup.plant.distrustsForce = typicalNoise(rough.noise, 'wheel_speed') > DISTRUSTED_SPEED_ERROR;
  const isSound = describesTheCar(rough.noise);
  if (isNearlyExact(rough.noise) || !isSound)
    setup.windows = withSteadyThinned(windows, isSound ? 'exact' : 'mismatched');
  activity = `Fitting ${setup.windows.length} time windows`;
  const isSlow = !isSound && setup.windows.length >= 2 * EARLY_WINDOWS;
  const fitted = await (isSlow ? fitInStages(setup, rough) : fitAndRefine(setup, rough));
  if (windows.length === 0) return {fitted, drivetrain, changed: NOTHING_CHANGED, hasWon: true};
  activity = 'Trying other drivetrains';
  const {choice, shifts, ...contest} = await judgeDrivetrain(fitted, drivetrain, request.tried);
  fitted.rejectedShifts.push(...shifts);
  activity = 'Comparing with the earlier fit';
  const settled = mayHaveMoved
    ? await chooseChanges(fitted, carried, request.isNewFloor)
    : {fitted, changed: {floor: request.isNewFloor, driver: false}};
  return {...settled, ...contest, drivetrain: choice};
}
