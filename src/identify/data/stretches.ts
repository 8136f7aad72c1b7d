// Finds the forward driving in a log and cuts it into short pieces: one long rollout diverges near the limit.
import type {Recording} from '../../domain/recording.js';
import type {Span} from '../../domain/series.js';
import {evenTimes} from '../../signal/even-grid.js';
import {heldAt, interpolate} from '../../signal/series.js';
import {GRID_STEP, samplePeriod, type Source} from './sources.js';

/** The span is scored. The rollout begins at `start`, so that the model has settled by then. */
export interface Stretch extends Span {
  start: number;
  source: Source;
}

/** m/s. Slower than this, slip angles are mostly noise. */
export const SLOWEST_SCORED = 0.8;
const AT_REST = 0.12;
/** Seconds. */
const LENGTH = {scored: 2.4, shortest: 0.5, warmUp: 0.6, straightWarmUp: 0.2, bridgedGap: 0.16};
/** rad/s. A car that turns less than this has no slip to settle. */
const STRAIGHT_YAW_RATE = 0.1;

const nodes = (seconds: number): number => Math.round(seconds / GRID_STEP);

function clearGaps(covered: Uint8Array, time: Float64Array): void {
  const longest = Math.max(LENGTH.bridgedGap, 2.5 * samplePeriod(time));
  covered.fill(0, 0, Math.max(0, Math.floor(time[0] / GRID_STEP)));
  covered.fill(0, Math.max(0, Math.ceil(time[time.length - 1] / GRID_STEP)));
  for (let i = 1; i < time.length; i++) {
    if (time[i] - time[i - 1] > longest) clearSpan(covered, {from: time[i - 1], to: time[i]});
  }
}

function clearSpan(covered: Uint8Array, {from, to}: Span): void {
  covered.fill(0, Math.max(0, nodes(from)), Math.max(0, nodes(to) + 1));
}

/** Each run of set flags, as [first, one past the last]. */
function runs(flags: Uint8Array): [number, number][] {
  const found: [number, number][] = [];
  for (let first = flags.indexOf(1); first >= 0;) {
    const gap = flags.indexOf(0, first);
    const end = gap < 0 ? flags.length : gap;
    found.push([first, end]);
    first = flags.indexOf(1, end);
  }
  return found;
}

interface Grid {
  covered: Uint8Array;
  speed: Float64Array;
  /** Straight, with the steering held. */
  isCalm(from: number, to: number): boolean;
}

/** Where the rollout for a run begins, and where scoring can. */
function beginning({covered, speed, isCalm}: Grid, first: number): {start: number; from: number} {
  let start = first;
  while (start > 0 && covered[start - 1] && first - start < nodes(LENGTH.warmUp) && speed[start] > AT_REST) start--;
  if (speed[start] <= AT_REST) return {start, from: first};
  const calm = isCalm(start, start + nodes(LENGTH.straightWarmUp));
  return {start, from: Math.max(first, start + nodes(calm ? LENGTH.straightWarmUp : LENGTH.warmUp))};
}

export function findStretches(
  recording: Recording,
  signals: {sources: readonly Source[]; yawRate: Recording['steer']},
  metresPerReading: (source: Source) => number,
): Stretch[] {
  const time = evenTimes(0, recording.duration, GRID_STEP);
  const free = new Uint8Array(time.length).fill(1);
  const isCalm = (from: number, to: number): boolean =>
    time
      .subarray(from, to)
      .every(
        at =>
          Math.abs(interpolate(signals.yawRate, at)) < STRAIGHT_YAW_RATE &&
          heldAt(recording.steer, at) === heldAt(recording.steer, time[from]),
      );
  const stretches: Stretch[] = [];
  for (const source of signals.sources) {
    const scale = metresPerReading(source);
    const speed = time.map(at => scale * interpolate(source.speedInput, at));
    const covered = Uint8Array.from(speed, value => (value > -AT_REST ? 1 : 0));
    for (const needed of source.needs) clearGaps(covered, needed);
    for (const span of [{from: -1, to: recording.steer.time[0] - GRID_STEP}, ...recording.excluded])
      clearSpan(covered, span);

    for (const [first, end] of runs(covered.map((flag, i) => (flag && free[i] && speed[i] > SLOWEST_SCORED ? 1 : 0)))) {
      const {start, from} = beginning({covered, speed, isCalm}, first);
      const last = end - 1;
      if (last - from < nodes(LENGTH.shortest)) continue;
      free.fill(0, first, end);
      const count = Math.max(1, Math.round((last - from) / nodes(LENGTH.scored)));
      const edge = (i: number): number => from + Math.round(((last - from) * i) / count);
      for (let i = 0; i < count; i++) {
        const begins = i === 0 ? start : edge(i) - nodes(LENGTH.warmUp);
        stretches.push({start: time[begins], from: time[edge(i)], to: time[edge(i + 1)], source});
      }
    }
  }
  return stretches.sort((a, b) => a.from - b.from);
}
