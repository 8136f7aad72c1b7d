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

/** A scene as the page holds it: evenly spaced frames of rounded numbers. */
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
  telemetry: {name: string; unit: string; decimals: number; measured?: Frames; modelled?: Frames}[];
}
