import type {ClipTrack} from './scene.js';

/** The SVG path of a track between two frames, broken at its gaps and cuts. */
export function trailPath({x, y, cuts}: ClipTrack, first = 0, last = x.length - 1): string {
  let path = '';
  for (let frame = first; frame <= last; frame++) {
    if (x[frame] === null) continue;
    const joined = frame > first && x[frame - 1] !== null && !cuts.includes(frame);
    path += `${joined ? 'L' : 'M'}${x[frame]} ${y[frame]}`;
  }
  return path;
}
