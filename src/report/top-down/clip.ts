import {wrapAngle} from '../../signal/planar.js';
import {indexAtOrBefore} from '../../signal/series.js';
import {extremes} from '../../signal/rough-statistics.js';
import {rounded} from '../chart/columns.js';
import {DEGREES} from '../format.js';
import {legibleText} from '../html.js';
import type {Clip, ClipTrack, Scene, ScenePath} from './scene.js';
import {spanText} from '../../signal/spans.js';

export const FRAME_SECONDS = 0.05;
/** A wait for the next sample is a gap when it is longer than both of these. */
const GAP = {seconds: 0.5, meanIntervals: 3};

/** Linear between samples, but never across a gap or a jump. */
function sampled({time, jumps = []}: ScenePath, value: ArrayLike<number>, times: number[], angle = false): number[] {
  const last = time.length - 1;
  const longest = Math.max(GAP.seconds, (GAP.meanIntervals * (time[last] - time[0])) / last || 0);
  return times.map(at => {
    const index = indexAtOrBefore(time, at);
    if (index < 0) return time[0] - at < FRAME_SECONDS ? value[0] : NaN;
    const interval = time[index + 1] - time[index];
    if (!(interval <= longest)) return at - time[index] < FRAME_SECONDS ? value[index] : NaN;
    if (jumps[indexAtOrBefore(jumps, time[index + 1])] > time[index]) return value[index];
    const change = angle ? wrapAngle(value[index + 1] - value[index]) : value[index + 1] - value[index];
    return value[index] + (Number.isFinite(change) ? (change * (at - time[index])) / interval : 0);
  });
}

function clipTrack(path: ScenePath, times: number[]): ClipTrack | undefined {
  const {time, x, y, yaw, jumps = []} = path;
  const [east, north] = [x, y].map(value => sampled(path, value, times));
  let heading = 0;
  const degrees = sampled(path, yaw, times, true).map((angle, frame) => {
    if (!Number.isFinite(angle + east[frame] + north[frame])) return NaN;
    heading += wrapAngle(angle - heading);
    return heading * DEGREES;
  });
  if (degrees.every(Number.isNaN)) return undefined;
  const present = (values: number[]): number[] => values.map((value, frame) => value + 0 * degrees[frame]);
  const landings = jumps.map(jump => time[indexAtOrBefore(time, jump - 1e-9) + 1]);
  return {
    x: rounded(present(east), 3),
    y: rounded(present(north), 3),
    heading: rounded(degrees, 1),
    cuts: landings.map(at => indexAtOrBefore(times, at - 1e-9) + 1).filter(frame => frame > 0),
  };
}

function boundsOf(tracks: ClipTrack[], margin: number): Clip['bounds'] {
  const [[left, right], [bottom, top]] = (['x', 'y'] as const).map(axis =>
    extremes(tracks.flatMap(track => track[axis].filter(at => at !== null))),
  );
  return {left: left - margin, right: right + margin, bottom: bottom - margin, top: top + margin};
}

function outlineOf({length, width}: Scene['body']): string {
  const [nose, shoulder, side, tip] = [length / 2, length / 4, width / 2, width / 6].map(size => size.toFixed(3));
  return `M-${nose} -${side}H${shoulder}L${nose} -${tip}V${tip}L${shoulder} ${side}H-${nose}Z`;
}

/** The scene's first `mostSeconds`, with a note where that is not all. Undefined where it has nothing to draw. */
export function clipOf(scene: Scene, {mostSeconds = Infinity, step = FRAME_SECONDS} = {}): Clip | undefined {
  const paths = [scene.measured, scene.ghost];
  const ends = paths.flatMap(path => (path?.time.length ? [path.time[0], path.time[path.time.length - 1]] : []));
  const whole = {from: Math.min(...ends), to: Math.max(...ends)};
  if (!(whole.to >= whole.from)) return undefined;
  const shown = {from: whole.from, to: Math.min(whole.to, whole.from + mostSeconds)};
  const frames = Math.floor((shown.to - shown.from) / step + 1e-6) + 1;
  const times = Array.from({length: frames}, (_, frame) => shown.from + frame * step);
  const [measured, ghost] = paths.map(path => path && clipTrack(path, times));
  const tracks = [measured, ghost].filter(track => !!track);
  if (tracks.length === 0) return undefined;
  const cutShort = shown.to < whole.to && `Shown: ${spanText(shown)}, of ${spanText(whole)}.`;
  return {
    note: legibleText([scene.note, cutShort].filter(Boolean).join(' ')),
    start: shown.from,
    step,
    frames,
    outline: outlineOf(scene.body),
    length: scene.body.length,
    bounds: boundsOf(tracks, scene.body.length),
    measured,
    ghost,
  };
}
