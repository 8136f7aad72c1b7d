import type {Diagnosis} from '../diagnosis.js';
import {quantileOf, roughMedian, rowsWhere} from '../../signal/rough-statistics.js';
import {NOMINAL, type Track} from '../signals.js';
import {instant, padded} from '../../signal/spans.js';
import {dropSpikes, loneSpikes} from './spikes.js';

/** m/s². Tyres give about half of this, and vibration adds the rest. */
const IMPACT = 3 * NOMINAL.gravity;
/** Multiples of the 90th percentile, for a car that shakes hard all the time. */
const ABOVE_VIBRATION = 3;
/** rad/s. Steering cannot change the yaw rate by this much in one sample. */
const YAW_JOLT = 2;
/** Seconds: wild samples this close are one event, and the car is upset from before it until after. */
const SAME_EVENT = 0.1;
const UPSET = {before: 0.25, after: 1};

interface Wild {
  track: Track;
  row: number;
}

function wildForces(track: Track): Wild[] {
  return track.columns.flatMap(values => {
    const level = roughMedian(values);
    const limit = Math.max(IMPACT, ABOVE_VIBRATION * quantileOf(values.length, 0.9, i => Math.abs(values[i] - level)));
    return rowsWhere(values.length, row => Math.abs(values[row] - level) > limit).map(row => ({track, row}));
  });
}

/** Lone spikes, and the ends of a burst of several samples. */
function wildRates(track: Track): Wild[] {
  const [values] = track.columns;
  const rows = new Set(loneSpikes(values, YAW_JOLT / 2));
  const usual = quantileOf(values.length - 1, 0.9, i => Math.abs(values[i + 1] - values[i]));
  for (let row = 1; row < values.length; row++) {
    const isJolt = Math.abs(values[row] - values[row - 1]) > Math.max(YAW_JOLT, 8 * usual);
    if (isJolt && track.time[row] - track.time[row - 1] < 0.03 && !rows.has(row - 1)) rows.add(row);
  }
  return [...rows].map(row => ({track, row}));
}

/**
 * Both tracks are in SI units. A blow shows on several axes or samples, and its stretch is excluded. One wild number on
 * its own is a glitch, and only it is dropped.
 */
export function withoutImpacts(
  forces: Track | undefined,
  yawRate: Track | undefined,
  diagnosis: Diagnosis,
): {forces?: Track; yawRate?: Track} {
  const timeOf = ({track, row}: Wild): number => track.time[row];
  const wild = [...(forces ? wildForces(forces) : []), ...(yawRate ? wildRates(yawRate) : [])].sort(
    (a, b) => timeOf(a) - timeOf(b),
  );
  const isAlone = (one: Wild, i: number): boolean =>
    [wild[i - 1], wild[i + 1]].every(other => !other || Math.abs(timeOf(other) - timeOf(one)) > SAME_EVENT);
  const blows = wild.filter((one, i) => !isAlone(one, i));
  const upset = padded(blows.map(timeOf).map(instant), UPSET.before, UPSET.after);
  diagnosis.exclude('impact', `${blows[0]?.track.source} shows an impact`, upset);
  const glitches = wild.filter(isAlone);
  const cleaned = (track: Track | undefined): Track | undefined =>
    track && dropSpikes(track, new Set(glitches.flatMap(one => (one.track === track ? [one.row] : []))), diagnosis);
  return {forces: cleaned(forces), yawRate: cleaned(yawRate)};
}
