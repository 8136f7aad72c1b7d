import {loadManoeuvre, type Manoeuvre} from '../documents/manoeuvre.js';
import type {Estimate, Label} from '../domain/estimate.js';
import type {Identification} from '../domain/identification.js';
import type {ManoeuvreName} from '../domain/manoeuvre.js';
import {parameter, type ParameterName, PARAMETERS} from '../domain/parameters.js';
import type {Host} from '../host/host.js';
import {median} from '../signal/statistics.js';
import type {RunLayout, Site} from './layout.js';
import type {SteeredLayout} from './steered.js';
import type {Trial, TrialResult} from './trial.js';

/** The car so far, and what its next fit will be told. */
export interface PlannedCar extends Pick<Trial, 'rig' | 'session' | 'earlier'> {
  name: string;
  label: Label;
  /** It was fitted to simulated logs. */
  simulated: boolean;
  /** One sentence on what the plan takes the car to be. */
  basis: string;
}

/** One log to record. */
export interface PlanTask {
  name: string;
  manoeuvre: ManoeuvreName;
  definition: Manoeuvre;
  ballastMass: number;
  /** The values that it is driven for. */
  wanted: string[];
}

/** What a value is expected to be after the runs. */
export interface Forecast {
  name: ParameterName;
  unit: string;
  now: Estimate | undefined;
  /** Of the rehearsals, the share that identified it. */
  identified: number;
  /** The median over those that did, in its unit and as a share of its value. NaN unless most did. */
  stddev: number;
  relative: number;
  /** Why the rehearsals did not identify it. */
  reason?: string;
}

export interface Plan extends Site {
  car: PlannedCar;
  /** The one that the bags publish on. */
  driveTopic: string;
  tasks: (PlanTask & RunLayout)[];
  /** Those that do not fit, and those that would gain nothing. */
  skipped: (PlanTask & RunLayout)[];
  rehearsals: number;
  forecasts: Forecast[];
}

/** The skidpad calibrates the steering that the others rely on, and the straights, which need that most, come last. */
const DRIVING_ORDER: ManoeuvreName[] = [
  'skidpad',
  'step-steer',
  'circle-to-slip',
  'ramp-steer',
  'launch',
  'coastdown',
  'laps',
];
/** A value that can be 0 has no relative error, so its error bar is held against this many spreads of its prior. */
const SPREADS_AS_WHOLE = 5;
/** A run is worth its time if it takes an error bar to this share of what it was. */
const WORTHWHILE_SHRINKAGE = 0.8;
/** Values that only some fits have. */
const OPTIONAL = ['speed_scale', 'steer_asymmetry', 'steer_curve'];

function isWanted(name: ParameterName, {earlier, session}: PlannedCar, target: number): boolean {
  if (name in session.fixed) return false;
  const estimate = earlier?.parameters[name];
  if (!estimate) return !OPTIONAL.includes(name) && !(name in session.car.bench);
  if (estimate.label !== 'identified') return estimate.label === 'provisional';
  const {scale, spread} = parameter(name);
  return estimate.stddev > target * (scale === 'log' ? estimate.value : SPREADS_AS_WHOLE * spread);
}

/** The logs for the values that are provisional, or looser than `target`; or those of the `chosen` manoeuvres. */
export function tasksFor(host: Host, car: PlannedCar, target: number, chosen?: readonly ManoeuvreName[]): PlanTask[] {
  const wantedOf = (names: ParameterName[]): string[] => names.filter(name => isWanted(name, car, target));
  const offered = DRIVING_ORDER.filter(name => (chosen ? chosen.includes(name) : name !== 'laps'));
  return offered.flatMap(manoeuvre => {
    const definition = loadManoeuvre(host, manoeuvre);
    const {determines, ballast} = definition;
    const plain = {name: manoeuvre, manoeuvre, definition, ballastMass: 0, wanted: wantedOf(determines)};
    const tasks: PlanTask[] = chosen || plain.wanted.length > 0 ? [plain] : [];
    const wanted = wantedOf(ballast?.determines ?? []);
    if (!ballast || wanted.length === 0) return tasks;
    const ballastMass = Number((ballast.share * Number(car.rig.settings['car.mass'])).toPrecision(1));
    // Load sensitivity is a difference, so it needs both loads on the same floor on the same day.
    return [
      {...plain, wanted: plain.wanted.length > 0 ? plain.wanted : wanted},
      {...plain, name: `${manoeuvre}-ballast`, ballastMass, wanted},
    ];
  });
}

/** A steered run is fitted as laps, and goes up to the limit of grip. */
export function steeredTask(
  host: Host,
  car: PlannedCar,
  target: number,
  {summary, how, ...layout}: SteeredLayout,
): PlanTask & RunLayout {
  const laps = loadManoeuvre(host, 'laps');
  const wanted = [...laps.determines, 'mu_y0' as const].filter(name => isWanted(name, car, target));
  const definition = {...laps, summary, how};
  return {...layout, steered: true, size: 1, manoeuvre: 'laps', definition, ballastMass: 0, wanted};
}

/** For each value that a manoeuvre can determine, what the rehearsed fits made of it. */
export function forecastsFrom(results: readonly TrialResult[], earlier?: Identification): Forecast[] {
  return PARAMETERS.filter(({manoeuvre}) => manoeuvre).flatMap(({name, unit, scale}) => {
    const estimates = results.flatMap(({parameters}) => parameters[name] ?? []);
    if (2 * estimates.length <= results.length || estimates.every(({label}) => label === 'measured')) return [];
    const found = estimates.filter(estimate => estimate.label === 'identified');
    const likely = 2 * found.length > results.length;
    return {
      name,
      unit,
      now: earlier?.parameters[name],
      identified: found.length / results.length,
      stddev: likely ? median(found.map(({stddev}) => stddev)) : NaN,
      relative: likely && scale === 'log' ? median(found.map(({stddev, value}) => stddev / value)) : NaN,
      reason: likely ? undefined : estimates.find(estimate => estimate.label === 'provisional')?.reason,
    };
  });
}

/** Whether the rehearsals newly identified, or much tightened, any value that the task is for. */
export function isWorthwhile({wanted}: PlanTask, forecasts: readonly Forecast[]): boolean {
  return forecasts.some(
    ({name, now, stddev}) =>
      wanted.includes(name) && stddev < (now?.label === 'identified' ? WORTHWHILE_SHRINKAGE * now.stddev : Infinity),
  );
}
