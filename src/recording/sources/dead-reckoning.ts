import {MOVING} from '../../domain/recording.js';
import {remembered} from '../../domain/records.js';
import type {Series} from '../../domain/series.js';
import {extremes, relate, roughQuantiles, tabulate} from '../../signal/rough-statistics.js';
import {heldAt, valuesDuring} from '../../signal/series.js';
import {lengthOf} from '../../signal/spans.js';
import {mean, rms, robustSpread} from '../../signal/statistics.js';
import type {Diagnosis} from '../diagnosis.js';
import {metresPerSecond, seriesOf, type Signals, type Track, type Wheels} from '../signals.js';
import {movingIncrements, type PoseIncrement, sideslipOf} from './pose-quality.js';

/** Radians between heading and travel. Tyres slip by far more. */
const NO_SLIP = 2e-4;
/** A filter that fuses wheels and a gyro leaks a little sideways motion. */
const NO_SLIP_IN_ODOM_FRAME = 3e-3;
/** Metres. A position that is rounded more coarsely hides too much to be given the benefit. */
const ROUNDINGS = [1e-3, 1e-4];
const TURNING = 0.15;
const STRETCH_SECONDS = 0.4;
const FEWEST_STRETCHES = 3;

/** How closely distance follows the wheel speed when it was summed from it. */
const SAME_RATIO = 2e-3;

const isTurning = ({turn, from, to}: PoseIncrement): boolean => Math.abs(turn) > TURNING * (to - from);

function roundingOf(values: Float64Array): number {
  const isRoundedTo = (unit: number): boolean =>
    values.every(value => Math.abs(value / unit - Math.round(value / unit)) < 1e-3);
  return ROUNDINGS.find(isRoundedTo) ?? 0;
}

/** An integrator steps along the heading at the start, middle or end of its interval; logged more slowly, between them. */
function possibleShares(stretches: readonly PoseIncrement[]): number[] {
  const speeds = stretches.map(({distance, from, to}) => distance / (to - from));
  const [slow, fast] = roughQuantiles(speeds, 0.1, 0.9);
  const [stepTurns, slips] = [stretches.map(({stepTurn}) => stepTurn), stretches.map(({slip}) => slip)];
  const {gain} = relate(stepTurns, slips);
  // At one speed, a free share would also explain a true slip.
  return [0, 0.5, 1, ...(fast > 1.3 * slow && gain > 0 && gain < 1 ? [gain] : [])];
}

function followsWheels(stretches: readonly PoseIncrement[], wheels: Wheels | undefined): boolean {
  if (!wheels || wheels.kind === 'encoders') return false;
  const [{time, columns}] = wheels.tracks;
  const ratios = stretches.map(
    one => (Math.abs(mean(valuesDuring(time, columns[0], one))) * lengthOf(one)) / one.distance,
  );
  const [low, high] = roughQuantiles(ratios, 0.2, 0.8);
  return high - low < SAME_RATIO * high;
}

/**
 * Dead reckoning moves exactly where it points, which no car does in a turn. On a straight a noise-free true pose does
 * so too, and there the frame or a distance that is the wheels' own decides.
 */
export function isDeadReckoned(pose: Track, inOdomFrame: boolean, wheels: Wheels | undefined): boolean {
  const moving = movingIncrements(pose, STRETCH_SECONDS);
  if (moving.length < FEWEST_STRETCHES) return inOdomFrame;
  const turning = moving.filter(isTurning);
  const turns = turning.length >= FEWEST_STRETCHES;
  const stretches = turns ? turning : moving;
  const rounding = roundingOf(pose.columns[0]);
  const neverSlips = possibleShares(stretches).some(share => {
    const angles = stretches.map(
      ({slip, stepTurn, distance}) => Math.abs(slip - share * stepTurn) - rounding / distance,
    );
    return roughQuantiles(angles, 0.75)[0] < (inOdomFrame && turns ? NO_SLIP_IN_ODOM_FRAME : NO_SLIP);
  });
  return neverSlips && (turns || inOdomFrame || followsWheels(moving, wheels));
}

/** Seconds, over which noise on each sample mostly cancels. */
const LONG_STRETCH = 1;
/** Radians for each m/s²: the least that any such car's rear tyres slip. */
const LEAST_COMPLIANCE = 0.003;
/** Radians. A pose that is less sure of its mean slip cannot be said to have none. */
const SURE_OF_SLIP = 0.004;
/** The share of its turning that a real car's differs from its commands by, through lag, trim and understeer. */
const FOLLOWS_COMMANDS = 0.03;
const SIGNIFICANT = 4;

function followsCommands(stretches: readonly PoseIncrement[], steer: Track): boolean {
  const command = seriesOf(steer);
  const asked = stretches.map(
    ({from, to, distance}) =>
      distance * mean(tabulate(50, k => Math.tan(heldAt(command, from + ((k + 0.5) * (to - from)) / 50)))),
  );
  const turned = stretches.map(({turn}) => turn);
  const {gain, rmsY} = relate(asked, turned);
  const misses = turned.map((turn, i) => turn - gain * asked[i]);
  return robustSpread(misses, 0) < FOLLOWS_COMMANDS * rmsY;
}

/** Whether the mean slip is zero within its noise in left turns, in right turns and in between. */
function hasNoMeanSlip(turning: readonly PoseIncrement[]): boolean {
  const sorted = turning.toSorted((a, b) => a.turn * a.distance - b.turn * b.distance);
  const size = Math.floor(sorted.length / 3);
  if (size < FEWEST_STRETCHES) return false;
  const groups = [sorted.slice(0, size), sorted.slice(size, -size), sorted.slice(-size)];
  return [0.5, 0, 1].some(share => {
    const slips = groups.map(group => group.map(({slip, stepTurn}) => slip - share * stepTurn));
    const error = rms(slips.flatMap(group => group.map(slip => slip - mean(group)))) / Math.sqrt(size - 1);
    return error < SURE_OF_SLIP && slips.every(group => Math.abs(mean(group)) < SIGNIFICANT * error + NO_SLIP);
  });
}

/**
 * Dead reckoning with noise on it. A real car's pose can show no slip too, when driven gently or where a lever arm cancels
 * it. So its tyres must also be shown to be stiffer than any are, or its turning to be just what was commanded.
 */
export function isNoisyDeadReckoning(pose: Track, steer: Track | undefined): boolean {
  const turning = movingIncrements(pose, LONG_STRETCH).filter(isTurning);
  if (!hasNoMeanSlip(turning)) return false;
  const {compliance, stddev} = sideslipOf(pose);
  return (
    compliance + SIGNIFICANT * stddev < LEAST_COMPLIANCE || (steer !== undefined && followsCommands(turning, steer))
  );
}

/** Of a signal's size: what it may differ by from the commands' own turning. And of what it does differ by when 60 ms late. */
const REPEATS = {within: 0.01, atAnyLag: 0.25, ofLate: 0.3, lateBy: 0.06, telling: 0.002};
/** Seconds by which a logger may have stamped it after its inputs. */
const LOGGING_LAGS = [0, 0.005, 0.01, 0.02, 0.03, 0.04, -0.005, -0.01, -0.02];
const MOST_SAMPLES = 300;

/** Whether a signal is speed^power · tan(command), with no lag of a servo, no understeer and no noise of its own. */
function repeatsCommands({time, value}: Series, {steer, wheels}: Signals, power: 1 | 2): boolean {
  if (!steer || !wheels) return false;
  const [command, speed, scale] = [seriesOf(steer), seriesOf(wheels.tracks[0]), metresPerSecond(wheels.kind)];
  const stride = Math.ceil(time.length / MOST_SAMPLES);
  const rows = tabulate(Math.ceil(time.length / stride), i => i * stride).filter(
    row => scale * Math.abs(heldAt(speed, time[row])) > MOVING,
  );
  const read = tabulate(rows.length, i => value[rows[i]]);
  const shapes = extremes(command.value).every(angle => Math.abs(angle) < 1) ? [Math.tan, Number] : [Number];
  const inputs = new Map<number, Float64Array[]>();
  const misses = (lag: number, shape: (angle: number) => number): Float64Array => {
    const [speeds, commands] = remembered(inputs, lag, () =>
      [speed, command].map(series => tabulate(rows.length, i => heldAt(series, time[rows[i]] - lag))),
    );
    const asked = tabulate(rows.length, i => (power === 1 ? speeds[i] : speeds[i] * speeds[i]) * shape(commands[i]));
    const {gain, rmsY} = relate(asked, read);
    return tabulate(rows.length, i => Math.abs(read[i] - gain * asked[i]) / rmsY);
  };
  const typical = (all: Float64Array): number => roughQuantiles(all, 0.7)[0];
  return shapes.some(
    shape =>
      typical(misses(0, shape)) < REPEATS.atAnyLag &&
      LOGGING_LAGS.some(lag => {
        const onTime = misses(lag, shape);
        if (!(typical(onTime) < REPEATS.within)) return false;
        const late = misses(lag + REPEATS.lateBy, shape);
        // The mean shows a real car's lag at a single step of the steering, which the typical miss passes over.
        return (
          typical(late) > REPEATS.telling && [typical, mean].every(size => size(onTime) < REPEATS.ofLate * size(late))
        );
      }),
  );
}

/** Takes out a yaw rate or a lateral acceleration that was worked out from the commands, and says whether it did. */
export function dropRepeatedCommands(signals: Signals, diagnosis: Diagnosis): boolean {
  const {gyro, accel} = signals;
  const lateral = accel?.axes.indexOf('y') ?? -1;
  const repeated = [
    gyro && repeatsCommands(seriesOf(gyro, gyro.columns.length - 1), signals, 1) && ('gyro' as const),
    accel && lateral >= 0 && repeatsCommands(seriesOf(accel, lateral), signals, 2) && ('accel' as const),
  ].filter(name => !!name);
  for (const name of repeated) {
    const seen = `${signals[name]!.source} is dead reckoning: it is calculated from the speed and the steering command, and is not a measurement`;
    signals[name] = diagnosis.reject('dead-reckoned-odometry', seen);
  }
  return repeated.length > 0;
}
