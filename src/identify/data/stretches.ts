// Finds the forward driving in a log and cuts it into short pieces: one long rollout diverges near the limit.
import type {Values} from '../../domain/parameters.js';
import {type Recording, SLOWEST_SCORED} from '../../domain/recording.js';
import type {Series, Span} from '../../domain/series.js';
import {DEFAULT_V_EPS} from '../../domain/vehicle-values.js';
import {DriveKind, SpeedKind} from '../../model/batch/layout.js';
import type {CarInputs, DriveSource} from '../../plants/car/inputs.js';
import type {RolloutSpan} from '../../plants/plant.js';
import {metresPerReading} from '../../sensors/wheels.js';
import {evenSlope, evenTimes, gapLimit, gaussianSmooth, GRID_STEP} from '../../signal/grid.js';
import {roughQuantiles} from '../../signal/rough-statistics.js';
import {heldAt, interpolate} from '../../signal/series.js';
import {padded, runs} from '../../signal/spans.js';
import {clamp, median} from '../../signal/statistics.js';
import {knowsGroundSpeed, type LogSignals, POSE_SPEED_SMOOTHING} from './sources.js';

export type WindowSpan = RolloutSpan &
  Pick<CarInputs, 'source' | 'speedFloor'> & {
    /** The wheels spin or lock. That is modelled only roughly, so it has a window of its own and spoils no other. */
    spinning: boolean;
  };

/** A log that is slow throughout still shows the steering, and is scored from a share of its top speed, or from these m/s. */
const SLOW_LOG = {share: 0.6, least: 0.3};
/** A straight has no slip angles, and its slowest part shows the sensors' timing with no wheel slip in the way. */
const SLOWEST_STRAIGHT = 0.2;
const AT_REST = 0.12;
/** Seconds. */
const LENGTH = {scored: 2.4, shortest: 0.3};
/** A wrong start rings on the tyres' lag and dies away with the distance rolled, so a slow car needs longer. */
const WARM_UP = {seconds: 0.5, metres: 1.5, straightSeconds: 0.2};
/** rad/s. A car that turns less than this has no slip to settle. */
const STRAIGHT_YAW_RATE = 0.2;

const STRAIGHT_STEER = 0.03;

const nodes = (seconds: number): number => Math.round(seconds / GRID_STEP);

function clearGaps(covered: Uint8Array, time: Float64Array): void {
  const longest = gapLimit(time);
  covered.fill(0, 0, Math.max(0, Math.floor(time[0] / GRID_STEP)));
  covered.fill(0, Math.max(0, Math.ceil(time[time.length - 1] / GRID_STEP)));
  for (let i = 1; i < time.length; i++) {
    if (time[i] - time[i - 1] > longest) clearSpan(covered, {from: time[i - 1], to: time[i]});
  }
}

function clearSpan(covered: Uint8Array, {from, to}: Span): void {
  covered.fill(0, Math.max(0, nodes(from)), Math.max(0, nodes(to) + 1));
}

interface Drivable {
  covered: Uint8Array;
  speed: Float64Array;
  fastEnough: Uint8Array;
  /** Straight all the way. */
  isCalm(from: number, to: number): boolean;
}

/** The node that lies a warm-up before or after this one, or the last that is covered and moving on the way there. */
function warmUpFrom({covered, speed}: Drivable, node: number, direction: -1 | 1): number {
  let reached = node;
  for (
    let metres = 0;
    metres < WARM_UP.metres || Math.abs(reached - node) < nodes(WARM_UP.seconds);
    reached += direction
  ) {
    if (!covered[reached + direction] || (direction < 0 && speed[reached] <= AT_REST)) break;
    metres += Math.max(speed[reached], SLOWEST_SCORED / 2) * GRID_STEP;
  }
  return reached;
}

/** Where the rollout for a run begins, and where scoring can. */
function beginning(grid: Drivable, first: number): {start: number; from: number} {
  const start = warmUpFrom(grid, first, -1);
  const settled = start + nodes(WARM_UP.straightSeconds);
  if (!grid.isCalm(start, settled)) return {start, from: Math.max(first, warmUpFrom(grid, start, 1))};
  return {start, from: grid.speed[start] <= AT_REST ? first : Math.max(first, settled)};
}

/** Splits a run of driving into equal pieces. */
function cut(grid: Drivable, {from: first, to: end}: Span): Pick<WindowSpan, 'start' | 'from' | 'to'>[] {
  const {start, from} = beginning(grid, first);
  const length = end - 1 - from;
  if (length < nodes(LENGTH.shortest)) return [];
  const count = Math.max(1, Math.round(length / nodes(LENGTH.scored)));
  const edge = (i: number): number => from + Math.round((length * i) / count);
  return Array.from({length: count}, (_, i) => ({
    start: GRID_STEP * (i === 0 ? start : warmUpFrom(grid, edge(i), -1)),
    from: GRID_STEP * edge(i),
    to: GRID_STEP * edge(i + 1),
  }));
}

function gridOf(
  recording: Recording,
  {yawRate}: LogSignals,
  source: DriveSource,
  values: Values,
  slowest: number,
): Drivable {
  const [scale, gain] = [metresPerReading(source.scale, values), values.steer_gain];
  const time = evenTimes(0, recording.duration, GRID_STEP);
  const speed = time.map(at => scale * interpolate(source.speedInput, at));
  const covered = new Uint8Array(time.length).map((_, i) => Number(speed[i] > -AT_REST));
  for (const needed of source.needs) clearGaps(covered, needed);
  for (const span of [{from: -1, to: recording.steer.time[0] - GRID_STEP}, ...recording.excluded])
    clearSpan(covered, span);
  const isStraightAt = (at: number): boolean =>
    Math.abs(heldAt(recording.steer, at)) * gain < STRAIGHT_STEER &&
    Math.abs(interpolate(yawRate, at)) < STRAIGHT_YAW_RATE;
  const isCalm = (from: number, to: number): boolean => time.subarray(from, to).every(isStraightAt);
  const knowsForce = source.drive !== DriveKind.SpeedChange;
  const fastEnough = covered.map((_, i) =>
    Number(speed[i] > slowest || (knowsForce && speed[i] > SLOWEST_STRAIGHT && isStraightAt(time[i]))),
  );
  return {covered, speed, fastEnough, isCalm};
}

export function slowestScored({sources: [source]}: LogSignals, values: Values): number {
  const {share, least} = SLOW_LOG;
  const scale = metresPerReading(source?.scale, values);
  const speeds = source?.speedInput.value.map(reading => (scale * reading > least ? scale * reading : NaN)) ?? [];
  return clamp(share * roughQuantiles(speeds, 0.9)[0], least, SLOWEST_SCORED) || SLOWEST_SCORED;
}

export function findWindowSpans(recording: Recording, signals: LogSignals, values: Values): WindowSpan[] {
  const stretches: WindowSpan[] = [];
  const slowest = slowestScored(signals, values);
  const speedFloor = (DEFAULT_V_EPS * slowest) / SLOWEST_SCORED;
  const take = (grid: Drivable, source: DriveSource, spinning: boolean, wanted: (node: number) => boolean): void => {
    const scored = grid.covered.map((flag, i) => Number(flag && grid.fastEnough[i] && wanted(i)));
    for (const taken of stretches) clearSpan(scored, taken);
    const isUnderWay = ({from, to}: Span): boolean => grid.speed.subarray(from, to).some(speed => speed > slowest);
    for (const run of runs(scored.length, node => scored[node]).filter(isUnderWay))
      stretches.push(...cut(grid, run).map(span => ({...span, source, spinning, speedFloor})));
  };
  const spinsOf = ({speed, speedInput, scale}: DriveSource): Span[] =>
    signals.groundSpeed && speed === SpeedKind.DrivenWheels
      ? spinSpans(speedInput, metresPerReading(scale, values), signals.groundSpeed).filter(({from, to}) =>
          knowsGroundSpeed(recording.pose!, (from + to) / 2),
        )
      : [];
  for (const source of signals.sources) {
    const grid = gridOf(recording, signals, source, values, slowest);
    const gripping = grid.covered.slice();
    for (const span of spinsOf(source)) clearSpan(gripping, span);
    take(grid, source, true, node => !gripping[node]);
    take({...grid, covered: gripping}, source, false, () => true);
  }
  return stretches.sort((a, b) => a.from - b.from);
}

/** m/s beyond ordinary slip, growing with speed, while the car accelerates by this many m/s². */
const SPIN = {speed: 0.2, perSpeed: 0.03, accel: 2};
/** Seconds by which a gripping wheel may lead the pose: the pose's latency and the tyre's slip together. */
const ORDINARY_LEAD = [-0.1, 0.15] as const;
/** Seconds. A wheel takes a while to slow down again. */
const MARGIN = {before: 0.1, after: 0.25};

/** Where the driven wheels spin or lock, so that their speed says little of the car's. */
function spinSpans(wheel: Series, metresPerReading: number, {time, value: ground}: Series): Span[] {
  const rim = time.map(at => metresPerReading * interpolate(wheel, at));
  const ahead = gaussianSmooth(rim, POSE_SPEED_SMOOTHING / GRID_STEP).map((speed, i) => speed - ground[i]);
  const accel = evenSlope(gaussianSmooth(ground, POSE_SPEED_SMOOTHING / GRID_STEP), GRID_STEP);
  const hard = [...time.keys()].filter(i => Math.abs(accel[i]) > SPIN.accel);
  const lead = clamp(median(hard.map(i => ahead[i] / accel[i])), ...ORDINARY_LEAD);
  const spinning = hard.filter(
    i => Math.sign(accel[i]) * (ahead[i] - lead * accel[i]) > SPIN.speed + SPIN.perSpeed * ground[i],
  );
  const instants = spinning.map(i => ({from: time[i], to: time[i]}));
  return padded(instants, MARGIN.before, MARGIN.after);
}
