// From a solution to values and a covariance that include what no spread of windows can show.
import {parameter, type ParameterName, type Values} from '../../domain/parameters.js';
import {recordOf} from '../../domain/records.js';
import {WEIGHED} from '../../domain/session.js';
import {clamp} from '../../signal/statistics.js';
import {conditionalShift, jackknifeCovariance, totalEquations} from '../../solver/covariance.js';
import {addInto, addOuter, diagonalOf, invert, type Square} from '../../solver/matrix.js';
import type {Fitted} from '../search/fitted.js';

/** A bench value stands unless the logs narrow it to this share of its error, or move it by this many stddevs. */
const BENCH_STANDS = {narrowedTo: 0.5, movedBy: 3};

export interface Uncertainty {
  names: ParameterName[];
  values: Values;
  /** Of the values themselves. */
  covariance: Square;
  /** The bench values that stand as they were given. */
  standing: ReadonlySet<ParameterName>;
  /** The share of each value's prior variance that these logs took away. */
  learnt: Values;
}

export function uncertaintyOf(fitted: Fitted): Uncertainty {
  const {space} = fitted.setup;
  const {names, prior} = space;
  const size = names.length;
  const covariance = jackknifeCovariance(prior, fitted);
  const before = diagonalOf(invert(prior.precision));
  const remaining = diagonalOf(covariance).map((variance, i) => variance / before[i]);

  const pinned = (i: number): boolean => space.pinned.includes(names[i]);
  const stands = (i: number): boolean =>
    remaining[i] > BENCH_STANDS.narrowedTo ** 2 &&
    Math.abs(fitted.point[i] - prior.mean[i]) < BENCH_STANDS.movedBy * Math.sqrt(before[i]);
  const standing = [...names.keys()].filter(i => parameter(names[i]).group === 'bench' && (pinned(i) || stands(i)));
  // Putting them back moves the others along the valley floor, and that move counts as error.
  const inverseHessian = invert(totalEquations(prior, fitted).hessian);
  const puttingBack = (indices: number[]): Float64Array =>
    conditionalShift(
      inverseHessian,
      indices,
      Float64Array.from(indices, i => prior.mean[i] - fitted.point[i]),
    );
  const shift = puttingBack(standing);
  // Where the logs overrule a scale or a ruler, either may be the one that is wrong.
  const overruled = WEIGHED.map(name => names.indexOf(name)).filter(
    i => i >= 0 && !standing.includes(i) && space.priors[names[i]].spread < parameter(names[i]).spread,
  );
  const point = addInto(fitted.point.slice(), shift).map((value, i) => clamp(value, prior.lower[i], prior.upper[i]));
  for (const move of [shift, puttingBack(overruled), ...fitted.rejectedShifts]) addOuter(covariance, move);
  const learnt = remaining.map(share => clamp(1 - share, 0, 1));
  // An earlier fit's covariance has its own bias in it already.
  names.forEach((name, i) => (covariance[i * size + i] += learnt[i] * (parameter(name).bias ?? 0) ** 2));
  const delay = names.indexOf('steer_delay');
  if (delay >= 0 && space.pinned.some(name => name.endsWith('_latency'))) {
    // No log shows a shift of every latency at once, whatever a chattering command does to the finite differences.
    const shared = names.reduce(
      (sum, name, i) => sum + (i === delay || name.endsWith('_latency') ? 1 / before[i] : 0),
      0,
    );
    covariance[delay * size + delay] = Math.max(covariance[delay * size + delay], 1 / shared);
  }
  const asGiven = Object.fromEntries(standing.map(i => [names[i], space.priors[names[i]].value]));
  return {
    names,
    values: {...space.valuesAt(point), ...asGiven},
    covariance: space.inOwnUnits(covariance, point),
    standing: new Set(standing.map(i => names[i])),
    learnt: recordOf(names, (_, i) => learnt[i]),
  };
}
