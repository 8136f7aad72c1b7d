// A sensor that falls silent, reads zero or freezes, told from one that has nothing to report.
import {MOVING} from '../../domain/recording.js';
import type {Span} from '../../domain/series.js';
import {knownMean, rangeOf, typicalInterval} from '../../signal/rough-statistics.js';
import {indexAtOrBefore} from '../../signal/series.js';
import {merged, totalLength} from '../../signal/spans.js';
import {dropoutLimit, during, secondsAbove, SMOOTHING} from '../cells.js';
import type {Diagnosis} from '../diagnosis.js';
import type {Track} from '../signals.js';
import {repeats} from './held-samples.js';

/** Topics start and stop a little apart. */
const RAGGED_END = 1;
const SHORTEST_FREEZE = {seconds: 0.4, samples: 8};
/** Seconds of motion that a fault must overlap: more than latency and smoothing explain. */
const WHILE_MOVING = 0.35;
const NOISE_SAMPLES = 12;

export function silences({time}: Track, duration: number): Span[] {
  const limit = dropoutLimit(time);
  const spans: Span[] = [];
  if (time[0] > limit + RAGGED_END) spans.push({from: 0, to: time[0]});
  for (let i = 1; i < time.length; i++) if (time[i] - time[i - 1] > limit) spans.push({from: time[i - 1], to: time[i]});
  if (duration - time[time.length - 1] > limit + RAGGED_END) spans.push({from: time[time.length - 1], to: duration});
  return spans;
}

/** A silence while parked loses nothing, and some localisers only speak on the move. */
export function reportGaps(track: Track, duration: number, speed: Float64Array, diagnosis: Diagnosis): void {
  const gaps = silences(track, duration).filter(gap => {
    const around = {from: gap.from - SMOOTHING, to: gap.to + SMOOTHING};
    const moving = secondsAbove(speed, around, MOVING);
    const isBlind = Number.isNaN(knownMean(during(speed, {from: gap.from + SMOOTHING, to: gap.to - SMOOTHING})));
    return moving > (isBlind ? 0 : Math.min(gap.to - gap.from, 1));
  });
  const seen = `${track.source} has no data for ${totalLength(gaps).toFixed(1)} s of driving`;
  diagnosis.warnAt('gap', seen, gaps, 'The gaps were not filled.');
}

/** Whether the samples from `start` on change every time and dither, as a live sensor's do and a simulated one's do not. */
function isNoisy(values: Float64Array, start: number): boolean {
  if (start < 0 || start + NOISE_SAMPLES > values.length) return false;
  let turns = 0;
  for (let i = start + 2; i < start + NOISE_SAMPLES; i++) {
    const step = values[i] - values[i - 1];
    if (Math.abs(step) <= 1e-6 * Math.abs(values[i]) + 1e-9) return false;
    if (step * (values[i - 1] - values[i - 2]) < 0) turns++;
  }
  return turns >= 3;
}

/** Whether a smooth signal was on its way, stopped, and then leapt to where it had got to. */
function catchesUp(values: Float64Array, first: number, last: number): boolean {
  const step = (row: number): number => Math.abs(values[row] - values[row - 1]);
  const [before, after] = [step(first), step(last + 2)];
  return Math.min(step(first - 1), before, after) > 0 && step(last + 1) > 5 * Math.max(before, after);
}

export function isNoisyAt(time: Float64Array, values: Float64Array, at: number): boolean {
  return isNoisy(values, indexAtOrBefore(time, at) - NOISE_SAMPLES / 2);
}

/** A stretch in which a signal holds one value. */
export interface Freeze extends Span {
  value: number;
  /** Noise stops or starts at one of its ends, or the signal leaps on after it. */
  abrupt: boolean;
}

/** Where all of `columns` hold still together. */
export function freezes(track: Track, columns = track.columns): Freeze[] {
  const {time} = track;
  const found: Freeze[] = [];
  let runs = 0;
  for (let first = 0, last = 0; first < time.length; first = ++last, runs++) {
    while (last + 1 < time.length && repeats(columns, last + 1)) last++;
    if (last - first < SHORTEST_FREEZE.samples || time[last] - time[first] < SHORTEST_FREEZE.seconds) continue;
    const abrupt = columns.some(
      values => isNoisy(values, first - NOISE_SAMPLES) || isNoisy(values, last + 1) || catchesUp(values, first, last),
    );
    found.push({from: time[first], to: time[last], value: columns[0][first], abrupt});
  }
  if (found.length === 0) return found;
  // A coarse sensor repeats itself all the time, and now and then for long.
  const liveRows = time.length - totalLength(found) / typicalInterval(time);
  const isCoarse = runs < 0.7 * liveRows;
  return isCoarse ? found.map(freeze => ({...freeze, abrupt: false})) : found;
}

function inner({from, to}: Span): Span {
  const margin = Math.min(2 * SMOOTHING, (to - from) / 3);
  return {from: from + margin, to: to - margin};
}

/** How much a witness changes well inside a span. */
export function changeDuring(witness: Float64Array, span: Span): number {
  return rangeOf(during(witness, inner(span)));
}

export function isMovingDuring(speed: Float64Array, span: Span): boolean {
  return secondsAbove(speed, span, MOVING) >= WHILE_MOVING;
}

export function isActiveDuring(witness: Float64Array, span: Span, level: number): boolean {
  return secondsAbove(witness, inner(span), level) >= WHILE_MOVING;
}

/** Whether a sensor holds its value while a witness of the same quantity changes, or reads zero while that does not. */
export function misses(freeze: Freeze, witness: Float64Array, level: number): boolean {
  return changeDuring(witness, freeze) > level || (freeze.value === 0 && isActiveDuring(witness, freeze, level));
}

export function dropStuck<T extends Track>(
  track: T,
  what: string,
  stuck: readonly Freeze[],
  diagnosis: Diagnosis,
): T | undefined {
  const how = stuck.every(({value}) => value === 0) ? 'reads zero' : 'is frozen';
  const seen = `The ${what} in ${track.source} ${how} while the ${diagnosis.subject} moves`;
  return diagnosis.drop(track, 'sensor-stuck', seen, merged(stuck));
}
