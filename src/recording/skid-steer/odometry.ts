// A yaw rate or a pose that was computed from the wheels would give back the controller's own settings, with tiny error
// bars. A two-wheeled robot really does move where it points, so the lack of sideslip alone proves nothing here.
import type {Series} from '../../domain/series.js';
import {ROBOT_MOVING} from '../../domain/skid-steer.js';
import {wrapAngle} from '../../signal/planar.js';
import {tabulate} from '../../signal/rough-statistics.js';
import {interpolate} from '../../signal/series.js';
import {robustSpread} from '../../signal/statistics.js';
import {dot, solve} from '../../solver/matrix.js';
import type {Track} from '../signals.js';
import {isDeadReckoned} from '../sources/dead-reckoning.js';

export interface Rims {
  left: Series;
  right: Series;
  separation: number;
}

const MOST_SAMPLES = 3000;
const FEWEST_SAMPLES = 20;
/** No sensor of its own follows the wheels more closely than this share of their noise. */
const COPIES_NOISE = 0.3;
/** Relative: how near to the nominal geometry counts as it, and how small a miss is no miss. */
const NOMINAL = 0.01;
const EXACT = 1e-4;

interface Likeness {
  /** It repeats the wheels' noise, or is the nominal model's output to the last digits. */
  isCopy: boolean;
  isNominal: boolean;
}

/** A second difference removes a ramp. */
function rollingNoise({value}: Series): number {
  const rolling = value.filter(speed => Math.abs(speed) > ROBOT_MOVING);
  const bends = rolling.slice(2).map((speed, i) => speed - 2 * rolling[i + 1] + rolling[i]);
  return robustSpread(bends, 0) / Math.sqrt(6) || 0;
}

function likeness(time: Float64Array, yawRate: Float64Array, {left, right, separation}: Rims): Likeness {
  const isRolling = (at: number): boolean =>
    Math.abs(interpolate(left, at)) + Math.abs(interpolate(right, at)) > ROBOT_MOVING;
  const rows = [...time.keys()].filter(row => isRolling(time[row])).slice(0, MOST_SAMPLES);
  if (rows.length < FEWEST_SAMPLES) return {isCopy: false, isNominal: false};
  const [l, r] = [left, right].map(side => Float64Array.from(rows, row => interpolate(side, time[row])));
  const rate = Float64Array.from(rows, row => yawRate[row]);
  // The ridge decides a log of one curvature for the nominal geometry.
  const ridge = 1e-9 * (dot(l, l) + dot(r, r));
  const [a, b] = solve(
    Float64Array.of(dot(l, l) + ridge, dot(l, r), dot(l, r), dot(r, r) + ridge),
    Float64Array.of(dot(l, rate) - ridge / separation, dot(r, rate) + ridge / separation),
  );
  const misses = l.map((speed, i) => a * speed + b * r[i] - rate[i]);
  const miss = robustSpread(misses, 0);
  const noise = Math.hypot(a * rollingNoise(left), b * rollingNoise(right));
  const size = Math.sqrt(dot(rate, rate) / rate.length);
  const isNominal = Math.abs(a * separation + 1) < NOMINAL && Math.abs(b * separation - 1) < NOMINAL;
  return {isNominal, isCopy: noise > EXACT * size ? miss < COPIES_NOISE * noise : isNominal && miss < EXACT * size};
}

const isColumnCalledOdometry = ({source}: Track): boolean => source.startsWith('"') && /odom/i.test(source);

export function gyroIsOdometry(gyro: Track, rims: Rims): boolean {
  return isColumnCalledOdometry(gyro) || likeness(gyro.time, gyro.columns.at(-1)!, rims).isCopy;
}

export function poseIsOdometry(pose: Track, rims: Rims): boolean {
  const {time, columns} = pose;
  const rates = tabulate(time.length - 1, i => wrapAngle(columns[2][i + 1] - columns[2][i]) / (time[i + 1] - time[i]));
  // An integrator takes the speeds at the start, the middle or the end of its step.
  const found = [0, 0.5, 1].map(share => {
    const taken = rates.map((_, i) => time[i] + share * (time[i + 1] - time[i]));
    return likeness(taken, rates, rims);
  });
  if (found.some(({isCopy}) => isCopy)) return true;
  const isNamed = isColumnCalledOdometry(pose);
  return (isNamed || found.some(({isNominal}) => isNominal)) && isDeadReckoned(pose, isNamed, undefined);
}
