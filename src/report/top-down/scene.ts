import type {Path} from '../../domain/series.js';

/** Of a body's middle. The yaw may be wrapped. A value that is not finite, or a long wait for a sample, is a gap. */
export interface ScenePath extends Path<ArrayLike<number>> {
  /** Times at which it was put somewhere else. No line is drawn across one. */
  jumps?: readonly number[];
}

/** One run of anything that moves on the ground, as it was measured and as a model has it. */
export interface Scene {
  /** How the ghost was driven, or why a track is missing. */
  note?: string;
  /** Metres. */
  body: {length: number; width: number};
  measured?: ScenePath;
  ghost?: ScenePath;
}

/** A value for each frame, with null where there is none. */
export type Frames = (number | null)[];

export interface ClipTrack {
  x: Frames;
  y: Frames;
  /** Degrees, unwrapped. */
  heading: Frames;
  /** Frames that do not follow on from the one before. */
  cuts: number[];
}

/** A scene as a page holds it: evenly spaced frames of rounded numbers. */
export interface Clip {
  note: string;
  start: number;
  step: number;
  frames: number;
  /** An SVG path of the body, about its middle, with the nose along x. */
  outline: string;
  length: number;
  bounds: {left: number; right: number; bottom: number; top: number};
  measured?: ClipTrack;
  ghost?: ClipTrack;
}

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
