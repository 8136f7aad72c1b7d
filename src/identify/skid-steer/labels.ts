import type {Estimate} from '../../domain/estimate.js';
import {SKID_STEER_VALUES, type SkidSteerValue} from '../../domain/skid-steer.js';
import type {Prior} from '../../solver/equations.js';
import {type Square, dot, invert, multiply} from '../../solver/matrix.js';
import type {Holds} from './holds.js';
import type {Solved} from './solve.js';
import {UNKNOWNS, type Unknown} from './unknowns.js';

/** Each value, or its logarithm, as a sum of the fitted coordinates. */
const TERMS: Record<SkidSteerValue, Partial<Record<Unknown, number>>> = {
  track: {track: 1},
  left_scale: {scale: 1, scale_ratio: -0.5},
  right_scale: {scale: 1, scale_ratio: 0.5},
  scale_ratio: {scale_ratio: 1},
  lag: {lag: 1},
};
/** An identified value's error bar is at most this share of its prior's. */
const NARROWING = 0.35;
const ON_BOUND = 1e-6;

const stddevAlong = (covariance: Square, weights: Float64Array): number =>
  Math.sqrt(dot(weights, multiply(covariance, weights)));

/** `doubt` is a reason to vouch for nothing in this fit. */
export function estimateOf(name: SkidSteerValue, prior: Prior, solved: Solved, holds: Holds, doubt?: string): Estimate {
  const {unit, signed} = SKID_STEER_VALUES[name];
  const {point, covariance} = solved;
  const weights = Float64Array.from(UNKNOWNS, unknown => TERMS[name][unknown] ?? 0);
  const value = signed ? dot(weights, point) : Math.exp(dot(weights, point));
  const spread = stddevAlong(covariance, weights);
  const stddev = signed ? spread : spread * value;
  const involved = UNKNOWNS.filter(unknown => unknown in TERMS[name]);
  const isOnBound = weights.some(
    (weight, i) => weight !== 0 && Math.min(point[i] - prior.lower[i], prior.upper[i] - point[i]) < ON_BOUND,
  );
  const reason =
    doubt ??
    involved.map(unknown => holds[unknown]).find(Boolean) ??
    (isOnBound ? 'The fit ran to its bound. Check the wheel radius, the separation and the units.' : undefined) ??
    (spread <= NARROWING * stddevAlong(invert(prior.precision), weights)
      ? undefined
      : 'The log narrows it too little. Drive longer, with straights, arcs and spins in both directions.');
  return reason === undefined
    ? {label: 'identified', value, stddev, unit}
    : {label: 'provisional', value, unit, reason};
}

/** The same estimate, as a share of `whole`. */
export function relativeTo(estimate: Estimate, whole: number): Estimate {
  const share = {...estimate, value: estimate.value / whole, unit: '1'};
  return share.label === 'identified' ? {...share, stddev: share.stddev / whole} : share;
}
