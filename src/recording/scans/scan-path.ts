// From the steps between scans to a pose, with what the scans leave unknown.
import {MOVING, type ScanMap} from '../../domain/recording.js';
import type {Span} from '../../domain/series.js';
import {compose, NOWHERE, type Placement} from '../../signal/planar.js';
import {roughMedian, tabulate} from '../../signal/rough-statistics.js';
import {merged, middleOf, totalLength, whereText} from '../../signal/spans.js';
import {blanked, secondsAbove} from '../cells.js';
import type {Diagnosis} from '../diagnosis.js';
import type {Pose} from '../signals.js';
import {HARDEST, type MatchedScan} from './odometry.js';

const FEWEST_MATCHES = 10;
/** Seconds. A direction that is fixed for less, between stretches in which it is not, was fixed by chance. */
const SHORTEST_FIX = 0.3;
/** Seconds, and the share of the driving, that the scans may leave unknown before it is worth a warning. */
const NEGLIGIBLE = {seconds: 1, share: 0.1};
/** Seconds. The path drifts, so the walls of a longer stretch would blur although each step is sound. */
const PICTURED = 40;

/** Metres by which a sound step may lie off its neighbours', and how many of those to either side are asked. */
const STEP_NOISE = 0.012;
const NEIGHBOURS = 4;

/** Whether the speed along the weakest direction jolts as no car's can. A car that pitches sees the floor as a wall that moves. */
function isImplausible(scans: readonly MatchedScan[], i: number): boolean {
  const [cos, sin] = [Math.cos(scans[i].step!.weakest), Math.sin(scans[i].step!.weakest)];
  const speedAt = (k: number): number => {
    const step = scans[k]?.step;
    return step ? (cos * step.x + sin * step.y) / (scans[k].time - scans[k - 1].time) : NaN;
  };
  const seconds = scans[i].time - scans[i - 1].time;
  const around = tabulate(2 * NEIGHBOURS + 1, k => speedAt(i + k - NEIGHBOURS));
  const allowed = STEP_NOISE / seconds + (HARDEST * seconds) / 2;
  return Math.abs(speedAt(i) - roughMedian(around)) > allowed || Math.abs(speedAt(i) - speedAt(i - 1)) > 2 * allowed;
}

/** The stretch of unbroken matches in which the car goes furthest. Across a lost match the path is not known. */
function mapOf(scans: readonly MatchedScan[], poses: readonly Placement[]): ScanMap {
  let best = {first: 0, last: 0, metres: -1};
  const travelled = [0];
  for (let last = 1, first = 0; last < scans.length; last++) {
    const {step, time} = scans[last];
    travelled.push(travelled[last - 1] + (step ? Math.hypot(step.x, step.y) : 0));
    if (!step) first = last;
    while (time - scans[first].time > PICTURED) first++;
    if (travelled[last] - travelled[first] > best.metres)
      best = {first, last, metres: travelled[last] - travelled[first]};
  }
  const map: ScanMap = {from: Math.max(scans[best.first].time, 0), to: scans[best.last].time, x: [], y: []};
  for (let i = best.first; i <= best.last; i++) {
    const {points} = scans[i];
    points?.x.forEach((ahead, k) => {
      const {x, y} = compose(poses[i], {x: ahead, y: points.y[k], yaw: 0});
      map.x.push(x);
      map.y.push(y);
    });
  }
  return map;
}

/** `speed` is another sensor's, on the grid. Where it shows the car parked, nothing is lost. */
function report(source: string, blind: Span[], lost: Span[], speed: Float64Array, diagnosis: Diagnosis): void {
  const driving = (values: Float64Array): number => secondsAbove(values, {from: 0, to: Infinity}, MOVING);
  const moving = speed.map(value => (Number.isNaN(value) ? Infinity : value));
  const whole = driving(moving);
  const tell = (spans: Span[], seen: string, done: string): void => {
    const seconds = whole - driving(blanked(moving, spans));
    if (seconds < SHORTEST_FIX) return;
    const matters = seconds > Math.max(NEGLIGIBLE.seconds, NEGLIGIBLE.share * whole);
    const message = `${source} ${seen} for ${totalLength(spans).toFixed(1)} s, ${whereText(spans)}. ${done}`;
    diagnosis[matters ? 'warn' : 'inform']('scan-degenerate', message, spans);
  };
  tell(blind, 'shows only parallel walls', 'The motion along them was not used.');
  tell(lost, 'shows too few objects for scan matching', 'The scans were not used there.');
}

/** The scanner's own pose, from where it started. Undefined where too few scans match. */
export function scanPath(
  source: string,
  scans: readonly MatchedScan[],
  speed: Float64Array,
  diagnosis: Diagnosis,
): Pose | undefined {
  if (scans.filter(({step}) => step).length < FEWEST_MATCHES) {
    if (scans.length > 0) diagnosis.reject('scan-degenerate', `${source} shows too few objects for scan matching`);
    return undefined;
  }
  const stepSpans = (holds: (i: number) => boolean): Span[] =>
    scans.flatMap((scan, i) => (i > 0 && holds(i) ? {from: scans[i - 1].time, to: scan.time} : []));
  const lost = merged(stepSpans(i => !scans[i].step));
  const blind = merged(
    stepSpans(i => scans[i].step !== undefined && (scans[i].step.blind || isImplausible(scans, i))),
    SHORTEST_FIX,
  );
  report(source, blind, lost, speed, diagnosis);

  const poses = [NOWHERE];
  const [blindTimes, directions]: number[][] = [[], []];
  for (let i = 1, span = 0; i < scans.length; i++) {
    const {step, time} = scans[i];
    poses.push(compose(poses[i - 1], step ?? NOWHERE));
    while (blind[span]?.to < time) span++;
    if (!step || !(blind[span]?.from < time)) continue;
    blindTimes.push((scans[i - 1].time + time) / 2);
    directions.push(poses[i - 1].yaw + step.weakest);
  }
  const rows = [...scans.keys()].filter(i => scans[i].step ?? scans[i + 1]?.step);
  return {
    source,
    sensor: 'scan',
    time: Float64Array.from(rows, i => scans[i].time),
    columns: (['x', 'y', 'yaw'] as const).map(key => Float64Array.from(rows, i => poses[i][key])),
    jumps: lost.map(middleOf),
    blind: {time: Float64Array.from(blindTimes), value: Float64Array.from(directions)},
    map: mapOf(scans, poses),
  };
}
