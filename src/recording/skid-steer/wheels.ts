import type {Series, Span} from '../../domain/series.js';
import {knownMean, quantileOf, roughQuantiles, tabulate} from '../../signal/rough-statistics.js';
import {meanSeries} from '../../signal/series.js';
import {merged, totalLength} from '../../signal/spans.js';
import {during} from '../cells.js';
import type {Diagnosis} from '../diagnosis.js';
import {dropStuck, type Freeze, freezes, silences} from '../repair/dropouts.js';
import {freshSamples} from '../repair/held-samples.js';
import {withoutSpikes} from '../repair/spikes.js';
import {seriesOf, type Track} from '../signals.js';
import type {Movement} from './sides.js';

/** Wheels and sensors disagree from this share of the usual top speed, and from this many m/s. */
const DISAGREEMENT = {share: 0.15, least: 0.05};
/** Of a stretch in which a wheel holds one value. More than the lag explains at its ends. */
const STUCK_SHARE = 0.4;

/** 1 where the robot does not move as its wheels say, at their usual scale, and 0 elsewhere. */
export function disagreement(byWheels: Movement, measured: Movement, separation: number): Float64Array {
  const cells = byWheels.forward.length;
  const [forward, turning] = (['forward', 'yawRate'] as const).map(key => {
    const [said, seen] = [byWheels[key], measured[key]];
    const lever = key === 'forward' ? 1 : separation / 2;
    const [top] = roughQuantiles(said.map(Math.abs), 0.95);
    const gain = quantileOf(cells, 0.5, i => (Math.abs(said[i]) > top / 3 ? seen[i] / said[i] : NaN)) || 1;
    const limit = Math.max(DISAGREEMENT.share * top, DISAGREEMENT.least / lever);
    return tabulate(cells, i => Number(Math.abs(seen[i] - gain * said[i]) > limit));
  });
  return tabulate(cells, i => Math.max(forward[i], turning[i]));
}

function withoutFreezes(tracks: Track[], isStuck: (freeze: Freeze) => boolean, diagnosis: Diagnosis): Track[] {
  return tracks.flatMap(track => dropStuck(track, 'wheel speed', freezes(track).filter(isStuck), diagnosis) ?? []);
}

/** The repairs of one side that need no witness. Noise that stops at speed is a frozen encoder. */
export function tidyWheels(tracks: Track[], diagnosis: Diagnosis): Track[] {
  const live = withoutDeadWheels(tracks, diagnosis).map(track => withoutSpikes(freshSamples(track), diagnosis));
  return withoutFreezes(live, ({abrupt, value}) => abrupt && value !== 0, diagnosis);
}

/** A wheel may stand still or hold its speed. It is stuck when the robot meanwhile does something else. */
export function withoutStuckWheels(tracks: Track[], disagrees: Float64Array, diagnosis: Diagnosis): Track[] {
  return withoutFreezes(tracks, freeze => knownMean(during(disagrees, freeze)) > STUCK_SHARE, diagnosis);
}

/** A wheel that never turns beside one that does has a dead encoder. */
function withoutDeadWheels(tracks: Track[], diagnosis: Diagnosis): Track[] {
  const live = tracks.filter(({columns: [values]}) => values.some(value => value !== values[0]));
  if (live.length === 0) return tracks;
  for (const {source} of tracks.filter(track => !live.includes(track)))
    diagnosis.warn('sensor-stuck', `The wheel speed in ${source} never changes. The side's other wheel was used.`);
  return live;
}

export function reportSilentWheels(tracks: readonly Track[], duration: number, diagnosis: Diagnosis): void {
  const gaps = unknownSpans(tracks, duration);
  diagnosis.exclude('gap', `The wheel speeds have no data for ${totalLength(gaps).toFixed(1)} s`, gaps);
}

export function unknownSpans(tracks: readonly Track[], duration: number): Span[] {
  return merged(tracks.flatMap(track => silences(track, duration)));
}

export function meanSpeed(tracks: readonly Track[]): Series {
  return meanSeries(tracks.map(track => seriesOf(track)));
}
