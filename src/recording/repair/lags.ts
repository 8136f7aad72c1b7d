// Clock faults that no stamp shows, as in a CSV merged from two computers, found by matching the signals themselves.
import {remembered} from '../../domain/records.js';
import {relate} from '../../signal/rough-statistics.js';
import {CELL} from '../cells.js';
import type {Diagnosis, SignalRole} from '../diagnosis.js';
import type {CoarseMotion} from '../motion.js';
import {mapTracks, type Pose, type Signals, type Track} from '../signals.js';
import {liveliestRate} from './gyro.js';
import {kinematicYawRate} from './steering.js';

/** Seconds. */
const ORDINARY_LAG = 0.25;
const LONGEST_LAG = 3;
const DRIFT_BETWEEN_HALVES = 0.1;
/** From a steering command to the yaw rate that answers it. */
const USUAL_RESPONSE = 0.1;
/** A lag is believed when the mismatch this many cells to either side is larger by this factor. */
const SHARP = {cells: 4, factor: 1.5};
/** A lag beyond the ordinary must leave at most this share of the mismatch that a small one does. */
const MUCH_BETTER = 0.3;
const GOOD_MATCH = 0.15;
/** m/s or rad/s of variation, without which there is nothing to match. */
const LEAST_SPREAD = 0.1;

/** Seconds by which y comes after x, whatever their units and signs. Undefined where the signals do not show it. */
function lagBetween(x: Float64Array, y: Float64Array): number | undefined {
  const level = relate(x, y);
  if (!(level.spreadX > LEAST_SPREAD)) return undefined;
  const known = new Map<number, number>();
  const mismatch = (lag: number): number =>
    remembered(known, lag, () => {
      const {count, correlation} = relate(x, y, lag);
      return count > 0.7 * level.count ? 1 - correlation ** 2 : 1;
    });
  const bestWithin = (reach: number): number => {
    let best = 0;
    for (let lag = -reach; lag <= reach; lag++) if (mismatch(lag) < mismatch(best)) best = lag;
    return best;
  };
  const reach = Math.round(ORDINARY_LAG / CELL);
  let best = bestWithin(reach);
  if (Math.abs(best) === reach || mismatch(best) > GOOD_MATCH) {
    const far = bestWithin(Math.round(LONGEST_LAG / CELL));
    if (Math.abs(far) >= reach && mismatch(far) > MUCH_BETTER * mismatch(bestWithin(reach >> 1))) return undefined;
    best = far;
  }
  const [before, least, after] = [best - 1, best, best + 1].map(mismatch);
  const isSharp = Math.min(mismatch(best - SHARP.cells), mismatch(best + SHARP.cells)) > SHARP.factor * least + 1e-6;
  if (!isSharp || least > GOOD_MATCH) return undefined;
  return CELL * (best + (before - after) / (2 * (before - 2 * least + after)));
}

/** Seconds late in the middle of the log's first half, and of its second. */
type Lateness = [number, number];

const minus = (a: Lateness, b: Lateness): Lateness => [a[0] - b[0], a[1] - b[1]];
const drifts = ([first, second]: Lateness): boolean => Math.abs(second - first) > DRIFT_BETWEEN_HALVES;
const isOdd = (late: Lateness): boolean => drifts(late) || Math.abs(late[0] + late[1]) / 2 > ORDINARY_LAG;

function steadyLateness(x: Float64Array, y: Float64Array): Lateness | undefined {
  const whole = lagBetween(x, y);
  return whole === undefined ? undefined : [whole, whole];
}

function lateness(x: Float64Array, y: Float64Array): Lateness | undefined {
  const half = x.length >> 1;
  const first = lagBetween(x.subarray(0, half), y.subarray(0, half));
  const second = lagBetween(x.subarray(half), y.subarray(half));
  const isDrifting = first !== undefined && second !== undefined && drifts([first, second]);
  return isDrifting ? [first, second] : steadyLateness(x, y);
}

/** Each signal's lateness beside the pose, or beside the gyro where there is no pose. The most trusted come first. */
function latenesses(signals: Signals, motion: CoarseMotion): Map<SignalRole, Lateness> {
  const gyro = liveliestRate(signals, motion.cells);
  const ofGyro: Lateness | undefined = signals.pose ? lateness(motion.poseYawRate, gyro) : [0, 0];
  const gyroDrifts = ofGyro && drifts(ofGyro);
  // Slip makes the wheels seem to drift, so they only vote on a drift that the gyro and the pose have shown.
  const ofWheels = (gyroDrifts ? lateness : steadyLateness)(motion.groundSpeed, motion.wheelSpeed);
  const response = steadyLateness(kinematicYawRate(signals.steer, motion), signals.pose ? motion.poseYawRate : gyro);
  const all = new Map<SignalRole, Lateness>();
  if (response && !gyroDrifts) all.set('steering', minus([USUAL_RESPONSE, USUAL_RESPONSE], response));
  if (ofWheels) all.set('wheel_speed', ofWheels);
  if (signals.gyro && ofGyro) all.set('gyro', ofGyro);
  if (signals.pose) all.set('pose', [0, 0]);
  return all;
}

function moved<T extends Pose>(track: T, [first, second]: Lateness, duration: number): T {
  const onTime = (time: number): number => time - first - ((second - first) * (time - duration / 4)) / (duration / 2);
  const {time, jumps, blind} = track;
  return {
    ...track,
    time: time.map(onTime),
    ...(jumps && {jumps: jumps.map(onTime)}),
    ...(blind && {blind: {...blind, time: blind.time.map(onTime)}}),
  };
}

/** Moves each signal that is far out of step with most of the others, and notes the ordinary latencies. */
export function inStep(signals: Signals, motion: CoarseMotion, diagnosis: Diagnosis): Signals {
  const all = latenesses(signals, motion);
  const allies = (one: Lateness): number => [...all.values()].filter(other => !isOdd(minus(other, one))).length;
  const [reference] = [...all.values()].sort((a, b) => allies(b) - allies(a));
  const datum = all.get('gyro') ?? all.get('pose');
  let result = signals;
  for (const [role, own] of all) {
    if (datum && role !== 'steering' && own !== datum) {
      const [first, second] = minus(own, datum);
      diagnosis.learn(role, {latency: (first + second) / 2, latency_after: all.has('gyro') ? 'gyro' : 'pose'});
    }
    const late = minus(own, reference);
    if (!isOdd(late)) continue;
    const move = <T extends Track>(track: T | undefined): T | undefined =>
      track && moved(track, late, signals.duration);
    const {steer, turnCommand, servo, gyro: rates, accel, pose, wheels, motorCurrent} = signals;
    const sharesSource = motorCurrent?.source === wheels?.tracks[0].source;
    const changes: Partial<Record<SignalRole, Partial<Signals>>> = {
      steering: {steer: move(steer), turnCommand: move(turnCommand), servo: move(servo)},
      gyro: {gyro: move(rates), accel: move(accel)},
      pose: {pose: move(pose)},
      wheel_speed: {
        wheels: wheels && mapTracks(wheels, move),
        motorCurrent: sharesSource ? move(motorCurrent) : motorCurrent,
      },
    };
    result = {...result, ...changes[role]};
    const seen = drifts(late)
      ? `drifts by ${(2 * (late[1] - late[0])).toFixed(2)} s relative to the other signals during the log`
      : `runs ${Math.abs(late[0]).toFixed(2)} s ${late[0] > 0 ? 'behind' : 'ahead of'} the other signals`;
    const message = `The ${role.replace('_', ' ')} ${seen}. Its times were shifted to match them.`;
    diagnosis.warn(drifts(late) ? 'clock-drift' : 'clock-offset', message);
  }
  return result;
}
