import {type Estimate, significant} from '../../domain/estimate.js';
import {SKID_STEER_VALUES, type SkidSteerValue} from '../../domain/skid-steer.js';
import {posteriorShortfall} from '../../estimator/label-rule.js';
import type {RobotName} from '../../plants/skid-steer/skid-steer-plant.js';
import {dot, invert, multiply, type Square} from '../../solver/matrix.js';
import type {Holds} from './excitation.js';
import type {RobotFit} from './windows.js';

/** Each value, or its logarithm, as a sum of the fitted coordinates. */
const TERMS: Record<SkidSteerValue, Partial<Record<RobotName, number>>> = {
  track: {track: 1},
  left_scale: {scale: 1, scale_ratio: -0.5},
  right_scale: {scale: 1, scale_ratio: 0.5},
  scale_ratio: {scale_ratio: 1},
  lag: {lag: 1},
};
const REMEDY =
  'Drive for longer: straight, in curves and turning on the spot, both ways. Check the wheel radius and separation.';

/** `objection` is a reason to vouch for nothing in this fit. */
export function estimateOf(
  name: SkidSteerValue,
  {point, setup}: RobotFit,
  covariance: Square,
  holds: Holds,
  objection?: string,
): Estimate {
  const {unit, signed} = SKID_STEER_VALUES[name];
  const {names} = setup.space;
  // A pinned unknown's bounds are its mean.
  const {prior} = setup.space.over(names, []);
  const weights = Float64Array.from(names, unknown => TERMS[name][unknown] ?? 0);
  const inOwnUnit = (coordinate: number): number => (signed ? coordinate : Math.exp(coordinate));
  const value = inOwnUnit(dot(weights, point));
  const stddevOf = (matrix: Square): number =>
    Math.sqrt(dot(weights, multiply(matrix, weights))) * (signed ? 1 : value);
  const stddev = stddevOf(covariance);
  const involved = names.filter(unknown => unknown in TERMS[name]);
  const bound = (near: Float64Array, far: Float64Array): number =>
    Number(significant(inOwnUnit(weights.reduce((sum, weight, i) => sum + weight * (weight > 0 ? near : far)[i], 0))));
  const bounds: [number, number] = [bound(prior.lower, prior.upper), bound(prior.upper, prior.lower)];
  const priorStddev = stddevOf(invert(prior.precision));
  const shortfall = posteriorShortfall({value, unit, stddev, priorStddev, bounds, positive: !signed});
  const reason =
    objection ?? involved.map(unknown => holds[unknown]).find(Boolean) ?? (shortfall && `${shortfall.why} ${REMEDY}`);
  return reason === undefined
    ? {label: 'identified', value, stddev, unit}
    : {label: 'provisional', value, unit, reason};
}

/** The same estimate, as a share of `whole`. */
export function relativeTo(estimate: Estimate, whole: number): Estimate {
  const share = {...estimate, value: estimate.value / whole, unit: '1'};
  return share.label === 'identified' ? {...share, stddev: share.stddev / whole} : share;
}
