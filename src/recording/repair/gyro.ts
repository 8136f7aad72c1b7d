// From a gyro in any unit and orientation to the car's yaw rate.
import {remembered} from '../../domain/records.js';
import {type Unit, unitsNamed} from '../../logs/csv/units.js';
import {gaussianSmooth} from '../../signal/grid.js';
import {knownMean, nearestUnit, quantileOf, relate, type Relation, tabulate} from '../../signal/rough-statistics.js';
import {CELL, onGrid, unknown} from '../cells.js';
import type {Diagnosis} from '../diagnosis.js';
import type {CoarseMotion} from '../motion.js';
import type {Signals, Track} from '../signals.js';
import {gyroDeparture} from './departures.js';
import type {Gravity} from './gravity.js';
import {whileParked} from './parked.js';
import {winsorised} from './spikes.js';
import {SOME_TURNING} from './steering.js';
import {along, dot, nearestAxis, normalised, snapped, times, type Vector} from './vectors.js';

const RATE_UNITS = unitsNamed('rad/s', 'deg/s');
/** rad/s. A gyro that has calibrated itself is off by less. */
const LARGE_BIAS = 0.035;
const LARGE_SCALE_ERROR = 0.04;
/** Within a real gyro's tolerance the fit finds one scale for all logs. Scaling some of them would set them at odds. */
const FAULTY_SCALE_ERROR = 0.08;
/** rad/s. A scale is only taken from turning that is well above the pose's noise. */
const FIRM_TURNING = 0.3;
/** No gyro that reads rad/s shakes this much on a straight. */
const STRAIGHT_NOISE = 0.35;
/** Nor does any car turn this many times as fast as it is steered to. */
const MOST_OVERSTEER = 3;
const AGREES = 0.6;
const FEWEST_CELLS = 2 / CELL;

export interface YawWitness {
  /** On the grid. From the pose if `isMeasured`, otherwise what the steering asks for. */
  yawRate: Float64Array;
  isMeasured: boolean;
}

/** The axis, in the sensor's frame, about which the car turns left. Undefined where the log does not show it. */
export function turningAxis(axes: Float64Array[], {yawRate}: YawWitness): Vector | undefined {
  const relations = axes.map(axis => relate(yawRate, axis));
  const varies = relations[0].spreadX > SOME_TURNING;
  if (!(relations[0].rmsX > SOME_TURNING)) return undefined;
  const axis = relations.map(({slope, gain}) => (varies ? slope : gain));
  if (!(Math.hypot(...axis) > 0)) return undefined;
  const {correlation, agreement} = relate(yawRate, along(axes, axis));
  return (varies ? correlation : agreement) > AGREES ? normalised(axis) : undefined;
}

/** Which way is up in the sensor's frame. A moving car's mean acceleration only gives the sign. */
export function verticalOf(gravity: Gravity | undefined, turning: Vector | undefined): Vector {
  if (gravity?.isLevel) return gravity.up;
  if (!turning) return gravity ? nearestAxis(gravity.up) : [0, 0, 1];
  return snapped(gravity && dot(gravity.up, turning) < 0 ? times(turning, -1) : turning);
}

/** The relation without the cells where one of the two has gone astray. */
function trimmedRelation(x: Float64Array, y: Float64Array): Relation {
  const gain = relate(x, y).gain || 0;
  const miss = (i: number): number => Math.abs(y[i] - gain * x[i]);
  const limit = 4 * quantileOf(x.length, 0.75, miss);
  const kept = tabulate(y.length, i => (miss(i) <= limit ? y[i] : NaN));
  return relate(x, kept);
}

function unitOf(relation: Relation, turns: boolean, gravity: Gravity | undefined): Unit {
  if (turns) return nearestUnit(RATE_UNITS, 1 / (relation.spreadX > SOME_TURNING ? relation.slope : relation.gain));
  // A driver that leaves acceleration in g leaves the rates in degrees.
  const isRaw = gravity !== undefined && gravity.unit.factor !== 1;
  return RATE_UNITS[Number(relation.rmsY > STRAIGHT_NOISE + MOST_OVERSTEER * (relation.rmsX || 0) || isRaw)];
}

/** Seconds. Over this long a filter on the pose or on the gyro no longer changes how far the car turned. */
const LONG_TURN = 5;

function slowGain(pose: Float64Array, gyro: Float64Array): number {
  const slow = (rate: Float64Array): Float64Array => {
    const known = rate.map((value, i) => (Number.isNaN(pose[i] + gyro[i]) ? 0 : value));
    return gaussianSmooth(known, LONG_TURN / CELL / 2);
  };
  return relate(slow(pose), slow(gyro)).gain;
}

/** reading = scale · truth + bias, as far as the pose shows either to be far from nominal. */
function errorsAgainstPose(
  relation: Relation,
  overLongTurns: () => number,
  factor: number,
  isDebiased: boolean,
): {scale: number; bias: number} {
  const {spreadX, rmsX, meanX, meanY, slope, gain, count} = relation;
  const separable = spreadX > FIRM_TURNING;
  const measured = factor * (separable ? slope : gain);
  const isFirm = count > FEWEST_CELLS && rmsX > FIRM_TURNING;
  const isOff =
    Math.abs(measured - 1) > LARGE_SCALE_ERROR && !(Math.abs(factor * overLongTurns() - 1) < 0.75 * LARGE_SCALE_ERROR);
  const scale = isFirm && isOff ? measured : 1;
  const bias = factor * meanY - (isFirm ? measured : 1) * meanX;
  return {scale, bias: !isDebiased && Math.abs(bias) > LARGE_BIAS ? bias : 0};
}

/** `axis` is the direction in the sensor's frame whose rate is the yaw rate. */
export function yawRateFrom(
  gyro: Track,
  axis: Vector,
  {motion, witness, gravity}: {motion: CoarseMotion; witness: YawWitness; gravity?: Gravity},
  diagnosis: Diagnosis,
): Track | undefined {
  const {source, time} = gyro;
  const raw = along(gyro.columns, axis);
  const parked = whileParked(time, raw, motion.parked);
  const level = parked?.level ?? 0;
  const smooth = onGrid(time, along([winsorised(raw)], [1], level), motion.cells);
  const relation = trimmedRelation(witness.yawRate, smooth);
  const turns = relation.rmsX > SOME_TURNING;
  const agreement = relation.spreadX > SOME_TURNING ? relation.correlation : relation.agreement;
  if (witness.isMeasured && relation.rmsX > FIRM_TURNING && agreement < AGREES) {
    const seen = `The gyro in ${source} does not match the yaw rate of the pose (correlation ${agreement.toFixed(2)}, and ${AGREES} is needed)`;
    return diagnosis.reject('sensor-disagrees', seen);
  }
  const unit = unitOf(
    relation.count > 0 ? relation : relate(new Float64Array(smooth.length), smooth),
    turns && Math.abs(agreement) > AGREES,
    gravity,
  );
  const first = whileParked(time, raw, motion.parked.slice(0, 1))?.level ?? level;
  const departure =
    witness.isMeasured && gyroDeparture(witness.yawRate, along([smooth], [unit.factor], (first - level) * unit.factor));
  if (departure) {
    const {code, size, spans} = departure;
    diagnosis.learn('gyro', {unit: unit.name});
    const rate = {source, time, columns: [along([raw], [unit.factor], first * unit.factor)]};
    return diagnosis.drop(rate, code, `The gyro in ${source} differs from the pose by ${size.toFixed(2)} rad/s`, spans);
  }
  const {scale, bias} = witness.isMeasured
    ? errorsAgainstPose(relation, () => slowGain(witness.yawRate, smooth), unit.factor, parked !== undefined)
    : {scale: 1, bias: 0};
  const offset = level * unit.factor + bias;
  if (Math.abs(offset) > LARGE_BIAS) {
    const seen = parked ? `while the ${diagnosis.subject} is parked` : 'more than the pose';
    const message = `The gyro in ${source} reads ${offset.toFixed(3)} rad/s ${seen}. This bias was subtracted.`;
    diagnosis.warn('gyro-bias', message);
  }
  const divisor = Math.abs(scale - 1) > FAULTY_SCALE_ERROR ? scale : 1;
  if (scale !== 1) {
    const message = `The gyro in ${source} reads ${scale.toFixed(3)} times the yaw rate of the pose. ${divisor === 1 ? 'The fit corrects for this' : 'It was scaled to match'}.`;
    diagnosis.warn('gyro-scale', message);
  }
  diagnosis.learn('gyro', {
    unit: unit.name,
    ...(parked && {parked_bias: offset, parked_noise: (parked.noise * unit.factor) / divisor}),
  });
  return {source, time, columns: [along([raw], [unit.factor / divisor], offset / divisor)]};
}

// Before the gyro is understood, its liveliest axis in its own unit and sign shows when the car turns.

export interface GyroAxis {
  /** On the grid. */
  rate: Float64Array;
  column: number;
  /** 1 or -1 where gravity shows whether a positive rate is a left turn, otherwise 0. */
  leftwards: number;
}

const smoothed = new WeakMap<Track, Float64Array[]>();

/** Each axis on the grid. Remembered, since several stages ask. */
export function smoothAxes(track: Track, cells: number): Float64Array[] {
  return remembered(smoothed, track, () => track.columns.map(column => onGrid(track.time, winsorised(column), cells)));
}

export function gyroAxis({gyro, accel}: Pick<Signals, 'gyro' | 'accel'>, cells: number): GyroAxis | undefined {
  if (!gyro) return undefined;
  const rates = smoothAxes(gyro, cells);
  const spreads = rates.map(rate => relate(rate, rate).spreadX || 0);
  const column = spreads.indexOf(Math.max(...spreads));
  const levels = rates.length === 3 && accel?.axes === 'xyz' ? smoothAxes(accel, cells).map(knownMean) : [];
  const isVertical = Math.abs(levels[column]) > 0.8 * Math.hypot(...levels);
  return {rate: rates[column], column, leftwards: isVertical ? Math.sign(levels[column]) : 0};
}

export function liveliestRate({gyro}: Signals, cells: number): Float64Array {
  return gyroAxis({gyro}, cells)?.rate ?? unknown(cells);
}
