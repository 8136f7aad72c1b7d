import type {Span} from '../../domain/series.js';
import {indexAtOrBefore} from '../../signal/series.js';
import {clamp} from '../../signal/statistics.js';
import {spanText} from '../format.js';
import {legibleText} from '../html.js';
import type {Clip, ClipTrack, Frames} from './browser/clip.js';
import type {Readout, Samples, Scene, ScenePath} from './scene.js';

const FRAME_SECONDS = 0.05;
/** A wait for the next sample is a gap when it is longer than both of these. */
const GAP = {seconds: 0.5, meanIntervals: 3};

const turnBetween = (from: number, to: number): number => Math.atan2(Math.sin(to - from), Math.cos(to - from));

/** Linear between samples, but never across a gap or a jump. */
function sampled({time, value}: Samples, times: number[], jumps: readonly number[] = [], angle = false): number[] {
  const last = time.length - 1;
  const longest = Math.max(GAP.seconds, (GAP.meanIntervals * (time[last] - time[0])) / last || 0);
  return times.map(at => {
    const index = indexAtOrBefore(time, at);
    if (index < 0) return time[0] - at < FRAME_SECONDS ? value[0] : NaN;
    const interval = time[index + 1] - time[index];
    if (!(interval <= longest)) return at - time[index] < FRAME_SECONDS ? value[index] : NaN;
    if (jumps[indexAtOrBefore(jumps, time[index + 1])] > time[index]) return value[index];
    const change = angle ? turnBetween(value[index], value[index + 1]) : value[index + 1] - value[index];
    return value[index] + (Number.isFinite(change) ? (change * (at - time[index])) / interval : 0);
  });
}

function rounded(values: number[], decimals: number): Frames {
  const factor = 10 ** decimals;
  return values.map(value => (Number.isFinite(value) ? Math.round(value * factor) / factor : null));
}

function clipTrack({time, x, y, yaw, jumps = []}: ScenePath, times: number[]): ClipTrack | undefined {
  const [east, north] = [x, y].map(value => sampled({time, value}, times, jumps));
  let heading = 0;
  const degrees = sampled({time, value: yaw}, times, jumps, true).map((angle, frame) => {
    if (!Number.isFinite(angle + east[frame] + north[frame])) return NaN;
    heading += turnBetween(heading, angle);
    return (heading * 180) / Math.PI;
  });
  if (degrees.every(Number.isNaN)) return undefined;
  const present = (values: number[]): number[] => values.map((value, frame) => value + 0 * degrees[frame]);
  const landings = jumps.map(jump => time[indexAtOrBefore(time, jump - 1e-9) + 1]);
  return {
    x: rounded(present(east), 3),
    y: rounded(present(north), 3),
    heading: rounded(degrees, 1),
    cuts: landings.map(at => times.findIndex(frame => frame >= at)).filter(frame => frame > 0),
  };
}

function clipReadout({name, unit, measured, modelled}: Readout, times: number[]): Clip['telemetry'][number] {
  const both = [measured, modelled].map(samples => samples && sampled(samples, times));
  const largest = both.flatMap(values => values ?? []).reduce((most, value) => Math.max(most, Math.abs(value) || 0), 0);
  const decimals = clamp(2 - Math.floor(Math.log10(largest)), 0, 3);
  const [first, second] = both.map(values => values && rounded(values, decimals));
  return {name: legibleText(name), unit: legibleText(unit), decimals, measured: first, modelled: second};
}

function boundsOf(tracks: ClipTrack[], margin: number): Clip['bounds'] {
  const [x, y] = (['x', 'y'] as const).map(axis => tracks.flatMap(track => track[axis].filter(at => at !== null)));
  return {
    left: Math.min(...x) - margin,
    right: Math.max(...x) + margin,
    bottom: Math.min(...y) - margin,
    top: Math.max(...y) + margin,
  };
}

function outlineOf({length, width}: Scene['body']): string {
  const [nose, shoulder, side, tip] = [length / 2, length / 4, width / 2, width / 6].map(size => size.toFixed(3));
  return `M-${nose} -${side}H${shoulder}L${nose} -${tip}V${tip}L${shoulder} ${side}H-${nose}Z`;
}

function spanOf({span, measured, ghost}: Scene): Span {
  const times = [measured, ghost].flatMap(track => (track?.time.length ? [track.time] : []));
  const ends = times.flatMap(time => [time[0], time[time.length - 1]]);
  return span ?? {from: Math.min(...ends), to: Math.max(...ends)};
}

/** The scene's first `mostSeconds`, with a note where that is not all. Undefined where it has nothing to draw. */
export function clipOf(scene: Scene, mostSeconds: number): Clip | undefined {
  const whole = spanOf(scene);
  if (!(whole.to >= whole.from)) return undefined;
  const shown = {from: whole.from, to: Math.min(whole.to, whole.from + mostSeconds)};
  const frames = Math.floor((shown.to - shown.from) / FRAME_SECONDS + 1e-6) + 1;
  const times = Array.from({length: frames}, (_, frame) => shown.from + frame * FRAME_SECONDS);
  const [measured, ghost] = [scene.measured, scene.ghost].map(track => track && clipTrack(track, times));
  const tracks = [measured, ghost].filter(track => !!track);
  if (tracks.length === 0) return undefined;
  const cutShort = shown.to < whole.to && `Shown: ${spanText(shown)}, of ${spanText(whole)}.`;
  return {
    note: legibleText([scene.note, cutShort].filter(Boolean).join(' ')),
    start: shown.from,
    step: FRAME_SECONDS,
    frames,
    outline: outlineOf(scene.body),
    length: scene.body.length,
    bounds: boundsOf(tracks, scene.body.length),
    measured,
    ghost,
    telemetry: scene.telemetry.map(readout => clipReadout(readout, times)),
  };
}
