// From a solution to values and a covariance that include what no spread of windows can show.
import {parameter, type ParameterName, type Values} from '../../domain/parameters.js';
import {recordOf} from '../../domain/records.js';
import {WEIGHED} from '../../domain/session.js';
import type {Disagreements} from '../../estimator/agreement.js';
import {valuesInLog} from '../../estimator/deviations.js';
import {clamp, sumOf} from '../../signal/statistics.js';
import {conditionalShift, jackknifeCovariance, rescaled} from '../../solver/covariance.js';
import {freeUnknowns, totalEquations} from '../../solver/equations.js';
import {addInto, addOuter, diagonalOf, invert, sandwich, type Square, submatrix} from '../../solver/matrix.js';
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
  /** The values that a log has to itself. */
  own: {name: ParameterName; log: number; value: number; stddev: number}[];
}

/** The mean z² that parts which agree reach by chance, about once in twenty. */
const BY_CHANCE = 4;

/** Where sensors, logs or parts of the driving scatter by more than chance, their scatter sets the variance. */
function withScatter(covariance: Square, fitted: Fitted, agreement: Disagreements): Square {
  const {prior} = fitted.setup.space;
  const free = freeUnknowns(prior);
  const inverse = invert(submatrix(totalEquations(prior, fitted).hessian, free));
  // What the priors decide is the same whichever part is left out.
  const formal = addInto(diagonalOf(inverse), diagonalOf(sandwich(inverse, submatrix(prior.precision, free))), -1);
  const factors = diagonalOf(covariance).map((variance, i) => {
    const worst = Math.max(...Object.values(agreement).map(scatter => scatter[i]));
    return Math.sqrt(1 + (Math.max(worst - BY_CHANCE, 0) * Math.max(formal[free.indexOf(i)] ?? 0, 0)) / variance);
  });
  return rescaled(covariance, factors);
}

export function uncertaintyOf(fitted: Fitted, agreement: Disagreements): Uncertainty {
  const {space} = fitted.setup;
  const {names, unknowns, prior} = space;
  const size = names.length;
  const inverseHessian = invert(totalEquations(prior, fitted).hessian);
  const covariance = withScatter(jackknifeCovariance(prior, fitted), fitted, agreement);
  const before = diagonalOf(invert(prior.precision));
  const remaining = diagonalOf(covariance).map((variance, i) => variance / before[i]);

  const pinned = (i: number): boolean => space.pinned.includes(names[i]);
  const stands = (i: number): boolean =>
    remaining[i] > BENCH_STANDS.narrowedTo ** 2 &&
    Math.abs(fitted.point[i] - prior.mean[i]) < BENCH_STANDS.movedBy * Math.sqrt(before[i]);
  const standing = [...names.keys()].filter(i => unknowns[i].group === 'bench' && (pinned(i) || stands(i)));
  // Putting them back moves the others along the valley floor, and that move counts as error.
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
  unknowns.forEach(({bias = 0}, i) => (covariance[i * size + i] += learnt[i] * bias ** 2));
  const delay = names.indexOf('steer_delay');
  if (delay >= 0 && space.pinned.some(name => name.endsWith('_latency'))) {
    // No log shows a shift of every latency at once, whatever a chattering command does to the finite differences.
    const shared = sumOf(names, (name, i) => (i === delay || name.endsWith('_latency') ? 1 / before[i] : 0));
    covariance[delay * size + delay] = Math.max(covariance[delay * size + delay], 1 / shared);
  }
  const asGiven = Object.fromEntries(standing.map(i => [names[i], space.priors[names[i]].value]));
  const values = {...space.valuesAt(point), ...asGiven};
  const whole = space.inOwnUnits(covariance, point);
  const own = unknowns.flatMap(({deviation}, i) => {
    if (!deviation) return [];
    const {of: name, log} = deviation;
    const value = valuesInLog(values, unknowns, log)[name];
    const variance = submatrix(covariance, [names.indexOf(name), i]).reduce((sum, part) => sum + part);
    return {name, log, value, stddev: Math.sqrt(variance) * (parameter(name).scale === 'log' ? value : 1)};
  });
  // Where the logs differ, the car's value is no better known than they agree.
  const logCount = new Set(fitted.setup.pool.windows.map(({log}) => log)).size;
  for (const {name, value} of own) whole[names.indexOf(name) * (size + 1)] += (value - values[name]) ** 2 / logCount;
  const shared = [...names.keys()].filter(i => !unknowns[i].deviation);
  return {
    names: shared.map(i => names[i]),
    values,
    covariance: submatrix(whole, shared),
    own,
    standing: new Set(standing.map(i => names[i])),
    learnt: recordOf(names, (_, i) => learnt[i]),
  };
}
