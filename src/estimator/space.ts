import type {Covariance} from '../domain/identification.js';
import {type Parameter, type ParameterName, parameterOf, type Values} from '../domain/parameters.js';
import {mapRecord, recordOf} from '../domain/records.js';
import {clamp} from '../signal/statistics.js';
import type {Prior} from '../solver/equations.js';
import {addInto, diagonalMatrix, invert, sandwich, type Square} from '../solver/matrix.js';
import type {Deviation} from './deviations.js';
import type {Perturbation} from './evaluate.js';

/** `spread` is a stddev on the parameter's scale, and 0 for a value that is taken as given. */
export interface ScalarPrior {
  value: number;
  spread: number;
}

export type Priors<Name extends string = ParameterName> = Record<Name, ScalarPrior>;

/** A rear tyre's value has no prior of its own. */
export function tablePriors<Name extends string>(table: readonly Parameter<Name>[]): Priors<Name> {
  const own = table.filter(({front}) => !front);
  return Object.fromEntries(own.map(({name, typical, spread}) => [name, {value: typical, spread}])) as Priors<Name>;
}

export function priorMeans<Name extends string>(priors: Priors<Name>): Values<Name> {
  return mapRecord(priors, ({value}) => value);
}

/** For finite differences, in table spreads. */
const DIFFERENCE_STEP = 1e-5;
/** How far the rear tyre is expected to differ from the front, in table spreads. */
const REAR_SPREAD = 0.6;
/** Stored covariances are rounded, and this keeps them positive definite. */
const ROUNDING = 1e-6;

const onScale = ({scale}: Parameter<string>, value: number): number => (scale === 'log' ? Math.log(value) : value);
const offScale = ({scale}: Parameter<string>, coordinate: number): number =>
  scale === 'log' ? Math.exp(coordinate) : coordinate;

/**
 * The unknowns of a fit, and the coordinates that the solver moves them in: a logarithm for a positive quantity,
 * and for a rear tyre's value its difference from the front's, so that 0 means one tyre for both axles.
 */
export class ParameterSpace<Name extends string = ParameterName> {
  readonly unknowns: readonly Parameter<Name>[];
  readonly names: Name[];
  readonly prior: Prior;
  /** For each unknown, the index of the one that it is counted from, or -1. */
  private readonly origins: number[];
  private readonly given: Values<Name>;

  /**
   * @param carried An earlier fit's covariance, which replaces the priors' spreads where it has the name.
   * @param pinned Unknowns that stay at their priors' means, and only lend their uncertainty to the others.
   */
  constructor(
    private readonly table: readonly Parameter<Name>[],
    names: Iterable<string>,
    readonly priors: Priors<Name>,
    readonly carried?: Covariance,
    readonly pinned: readonly Name[] = [],
  ) {
    const wanted = new Set(names);
    this.unknowns = table.filter(({name, front}) => wanted.has(name) && priors[front ?? name].spread > 0);
    this.names = this.unknowns.map(({name}) => name);
    this.origins = this.unknowns.map(({front}) => this.names.findIndex(name => name === front));
    this.given = priorMeans(priors);
    const mean = this.pointOf(this.given);
    const bound = (side: 0 | 1): Float64Array =>
      Float64Array.from(this.unknowns, (unknown, i) => {
        if (pinned.includes(unknown.name)) return mean[i];
        return this.origins[i] < 0 ? onScale(unknown, unknown.bounds[side]) : (side - 0.5) * Infinity;
      });
    this.prior = {mean, precision: invert(this.priorCovariance(mean)), lower: bound(0), upper: bound(1)};
  }

  /** The same priors over other unknowns. */
  over(names: Iterable<string>, pinned = this.pinned, carried = this.carried): ParameterSpace<Name> {
    return new ParameterSpace(this.table, names, this.priors, carried, pinned);
  }

  /** With these as unknowns too, after all the others. */
  withDeviations(deviations: readonly Deviation<Name>[]): ParameterSpace<Name> {
    const priors = {...this.priors};
    const added = deviations.flatMap(({of, log, value, spread}): Parameter<Name> | [] => {
      const shared = this.unknowns.find(({name}) => name === of);
      if (!shared) return [];
      const [name, reach] = [`${of}@${log}` as Name, shared.bounds[1] - shared.bounds[0]];
      priors[name] = {value, spread};
      return {
        ...parameterOf('sensor', [name, '', '', shared.unit, 'linear', 0, spread, [-reach, reach]]),
        deviation: {of, log},
      };
    });
    const names = [...this.names, ...added.map(({name}) => name)];
    return new ParameterSpace([...this.table, ...added], names, priors, this.carried, this.pinned);
  }

  pointOf(values: Values<Name>): Float64Array {
    return Float64Array.from(this.unknowns, unknown => {
      const coordinate = (name: Name): number =>
        onScale(unknown, clamp(values[name] ?? this.given[name], ...unknown.bounds));
      const {name, front} = unknown;
      if (!front) return coordinate(name);
      return name in values ? coordinate(name) - coordinate(front) : 0;
    });
  }

  /** Every parameter's value, the given ones too. */
  valuesAt(point: Float64Array): Values<Name> {
    return {...this.given, ...recordOf(this.names, (_, i) => this.valueAt(point, i))};
  }

  perturbationsAt(point: Float64Array, unvaried: readonly string[] = []): Perturbation[] {
    return this.unknowns.map(({name, spread, trial, bounds}, i) => {
      const size = (this.pinned.includes(name) && trial) || DIFFERENCE_STEP * (spread || this.priors[name].spread);
      const step = this.origins[i] < 0 && point[i] + size > onScale(this.unknowns[i], bounds[1]) ? -size : size;
      const moved = point.with(i, point[i] + step);
      // A deviation has the column of the value that it deviates from.
      if (this.unknowns[i].deviation || unvaried.includes(name)) return {step, changes: {}};
      const affected = [i, this.origins.indexOf(i)].filter(index => index >= 0);
      return {step, changes: Object.fromEntries(affected.map(k => [this.names[k], this.valueAt(moved, k)]))};
    });
  }

  /** From a covariance of the coordinates to one of the values. */
  inOwnUnits(covariance: Square, point: Float64Array): Square {
    const size = point.length;
    const map = new Float64Array(size * size);
    this.origins.forEach((origin, i) => {
      map[i * size + i] = this.slopeAt(point, i);
      if (origin >= 0) map[i * size + origin] = this.slopeAt(point, i);
    });
    return sandwich(map, covariance);
  }

  private valueAt(point: Float64Array, i: number): number {
    const coordinate = point[i] + (this.origins[i] < 0 ? 0 : point[this.origins[i]]);
    return clamp(offScale(this.unknowns[i], coordinate), ...this.unknowns[i].bounds);
  }

  private slopeAt(point: Float64Array, i: number): number {
    return this.unknowns[i].scale === 'log' ? this.valueAt(point, i) : 1;
  }

  private priorCovariance(mean: Float64Array): Square {
    const {names: carriedNames = [], matrix = []} = this.carried ?? {};
    const places = this.names.map(name => carriedNames.indexOf(name));
    const spreads = this.unknowns.map(({name, spread}, i) =>
      this.origins[i] < 0 ? this.priors[name].spread : REAR_SPREAD * spread,
    );
    const covariance = diagonalMatrix(spreads.map((spread, i) => (places[i] < 0 ? spread ** 2 : 0)));
    if (carriedNames.length === 0) return covariance;

    const map = new Float64Array(mean.length * carriedNames.length);
    this.origins.forEach((origin, i) => {
      if (places[i] < 0) return;
      map[i * carriedNames.length + places[i]] = 1 / this.slopeAt(mean, i);
      if (origin >= 0 && places[origin] >= 0)
        map[i * carriedNames.length + places[origin]] = -1 / this.slopeAt(mean, origin);
    });
    const stored = Float64Array.from(matrix.flatMap((row, i) => row.with(i, row[i] * (1 + ROUNDING))));
    return addInto(covariance, sandwich(map, stored));
  }
}
