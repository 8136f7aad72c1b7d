// A serial driver stamps its samples as it empties a buffer, so several that were taken evenly get nearly one time.
import {gaussianSmooth} from '../../signal/grid.js';
import {interpolate} from '../../signal/series.js';
import {mean} from '../../signal/statistics.js';
import type {Diagnosis} from '../diagnosis.js';
import {quantileOf, roughMedian, tabulate} from '../../signal/rough-statistics.js';
import type {RawTopic} from './collect-topics.js';

/** Samples are in one burst when they lie under this share of the mean interval apart, and a log is bursty with this share so. */
const BUNCHED = {interval: 0.25, share: 0.3};
/** Seconds. A longer wait is a gap. */
const LONGEST_WAIT = 0.5;
const FEWEST_BURSTS = 10;
/** Bursts: the stddev of the smoothing that follows the device's clock. */
const SMOOTHING = 8;

/** The last row of each burst. Undefined for samples that come evenly, or for messages that were recorded twice. */
function burstEnds(time: readonly number[], columns: readonly number[][]): number[] | undefined {
  const steps = time.length - 1;
  const interval = (i: number): number => time[i + 1] - time[i];
  const short = quantileOf(steps, BUNCHED.share, interval);
  if (!(short >= 0 && short < (BUNCHED.interval * (time[steps] - time[0])) / steps)) return undefined;
  const limit = BUNCHED.interval * mean(tabulate(steps, interval).filter(wait => wait >= 0 && wait < LONGEST_WAIT));
  const ends = [...time.keys()].filter(i => !(Math.abs(interval(i)) < limit));
  const changes = (i: number): boolean => columns.some(column => !Object.is(column[i], column[i + 1]));
  const inner = [...time.keys()].filter(i => Math.abs(interval(i)) < limit);
  const isBursty = ends.length >= FEWEST_BURSTS && roughMedian(ends.map((end, k) => end - ends[k - 1])) >= 2;
  return isBursty && inner.filter(changes).length > 0.1 * inner.length ? ends : undefined;
}

/** The last sample of a burst is the freshest, so the others are counted back from it. */
function evenTimes(time: readonly number[], ends: readonly number[]): {even: number[]; wait: number} {
  const waits = ends.map((end, k) => time[end] - time[ends[k - 1]]);
  const wait = roughMedian(waits);
  const ordinary = [...ends.keys()].filter(k => waits[k] < 1.5 * wait);
  const period = mean(ordinary.map(k => waits[k])) / mean(ordinary.map(k => ends[k] - ends[k - 1]));
  const offsets = Float64Array.from(ends, end => time[end] - time[0] - end * period);
  const even: number[] = [];
  for (let first = 0, last = 0; first < ends.length; first = ++last) {
    // Samples were lost where a burst is too small for the wait before it.
    while (Math.abs(offsets[last + 1] - offsets[last]) < Math.max(wait / 2, 1.5 * period)) last++;
    const clock = {
      time: Float64Array.from(ends.slice(first, last + 1)),
      value: gaussianSmooth(offsets.subarray(first, last + 1), SMOOTHING),
    };
    for (let row = even.length; row <= ends[last]; row++) even.push(time[0] + row * period + interpolate(clock, row));
  }
  return {even, wait};
}

/** For a sensor. A command acts when it arrives, however it bunches. */
export function spacedOut(topic: RawTopic, diagnosis: Diagnosis): RawTopic {
  const {name, stamps, received, columns} = topic;
  const isStamped = stamps[0] < stamps[stamps.length - 1] && stamps[0] !== 0;
  const time = isStamped ? stamps : received;
  const ends = burstEnds(time, columns);
  if (!ends) return topic;
  const {even, wait} = evenTimes(time, ends);
  const size = (time.length / ends.length).toFixed(0);
  const message = `${name} has timestamps in bursts of about ${size} samples, every ${wait.toFixed(3)} s. The samples were spaced evenly in time.`;
  diagnosis.warn('bursty-stamps', message);
  const moved = (times: number[]): number[] => times.map((at, row) => at + (even[row] - time[row]));
  return {...topic, received: moved(received), stamps: isStamped ? moved(stamps) : stamps};
}
