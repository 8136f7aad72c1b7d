import {locateCar} from '../documents/open-car.js';
import {type Car, isSimulatedCar} from '../domain/car.js';
import type {Label} from '../domain/estimate.js';
import {Refusal} from '../domain/refusal.js';
import {encodeCsv} from '../logs/write-csv.js';
import {instantModel, trimmedCorner} from '../model/trim.js';
import {nodeHost} from '../node/host.js';
import {type Destination, prepareFolder} from '../node/output.js';
import {renderCrossoverPlot} from '../report/crossover/plot.js';
import {AGREEMENT, type Crossover, type CrossoverLimit, describeLimit, sweepTiers} from '../validate/crossover.js';

/** m/s, as in SlipX's own comparison. */
const USUAL_SPEED = 5;
const DIGITS = 7;

export interface CrossoverSummary {
  car: string;
  label: Label;
  simulated: boolean;
  speed: number;
  agreement: number;
  limits: (CrossoverLimit & {summary: string})[];
  /** The tyre values that the fit did not determine. The limits rest on them. */
  provisional: string[];
}

/** The first columns are those of SlipX's own table. */
function pointsCsv({limits, points}: Crossover): string {
  const names = limits.map(({differential}) => `l2_${differential}`);
  const [firstAy, ...otherAy] = names.map(name => `ay_${name}`);
  const rows = points.map(({steer, l0, l1, l2}) =>
    [steer, l2[0].ay, ...[l0, l1, ...l2].map(({radius}) => radius), ...l2.slice(1).map(({ay}) => ay)].map(value =>
      Number.isNaN(value) ? 'NaN' : Number(value.toPrecision(DIGITS)),
    ),
  );
  const radii = ['l0', 'l1', ...names].map(name => `radius_${name}`);
  return encodeCsv({header: ['steer_rad', firstAy, ...radii, ...otherAy], rows});
}

function requireSpeed({name, vehicle}: Car, speed: number): void {
  const least = 2 * vehicle.v_eps;
  if (!(speed >= least && speed <= vehicle.v_max)) {
    const remedy = `Give --speed a value from ${least} to ${vehicle.v_max} m/s, the car's v_max.`;
    throw new Refusal('usage', `${name} cannot be simulated at ${speed} m/s.`, remedy);
  }
  // An oversteering car can be unstable on a straight too, so the motor is tried on one that understeers.
  const stable = {...vehicle, v_max: Infinity, c_alpha_f: (vehicle.c_alpha_r * vehicle.lr) / vehicle.lf / 2};
  if (!trimmedCorner(instantModel(stable), speed, 0)) {
    throw new Refusal('usage', `The motor of ${name} cannot hold ${speed} m/s.`, 'Give --speed a lower value.');
  }
}

const SHAPES_THE_LIMIT = /^(c_alpha_[fr]|(mu_y0|shape_c|curvature_e|k_mu)(_rear)?)$/;

/** The plot, the points and the summary, by their file names. */
export async function crossoverFiles(
  car: Car,
  speed = USUAL_SPEED,
): Promise<{summary: CrossoverSummary; files: Map<string, string>}> {
  requireSpeed(car, speed);
  const crossover = sweepTiers(car.vehicle, speed);
  const summary: CrossoverSummary = {
    car: car.name,
    label: car.label,
    simulated: isSimulatedCar(car),
    speed,
    agreement: AGREEMENT,
    limits: crossover.limits.map(limit => ({...limit, summary: describeLimit(limit)})),
    provisional: Object.entries(car.identification?.parameters ?? {})
      .filter(([name, {label}]) => label === 'provisional' && SHAPES_THE_LIMIT.test(name))
      .map(([name]) => name),
  };
  const files = new Map([
    ['crossover.svg', await renderCrossoverPlot(car, crossover, summary.provisional)],
    ['crossover.csv', pointsCsv(crossover)],
    ['crossover.json', `${JSON.stringify(summary, null, 2)}\n`],
  ]);
  return {summary, files};
}

export interface CrossoverRequest extends Destination {
  car: string;
  speed?: number;
}

export async function writeCrossover(request: CrossoverRequest): Promise<CrossoverSummary & {out: string}> {
  const {car, directory} = locateCar(nodeHost, request.car);
  const write = prepareFolder(request, 'crossover plot', [directory]);
  const {summary, files} = await crossoverFiles(car, request.speed);
  await write(files);
  return {...summary, out: request.out};
}
