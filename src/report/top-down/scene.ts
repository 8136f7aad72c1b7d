import type {Span} from '../../domain/series.js';

/** Samples at rising times. A value that is not finite, or a long wait for the next sample, is a gap. */
export interface Samples {
  time: ArrayLike<number>;
  value: ArrayLike<number>;
}

/** Where the middle of a body is, in metres and radians. The yaw may be wrapped or not. */
export interface ScenePath {
  time: ArrayLike<number>;
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  yaw: ArrayLike<number>;
  /** Times at which it was put somewhere else. No line is drawn across one. */
  jumps?: readonly number[];
}

export interface Readout {
  name: string;
  unit: string;
  measured?: Samples;
  modelled?: Samples;
}

/** One run of anything that moves on the ground, as it was measured and as a model has it. */
export interface Scene {
  name: string;
  /** How the ghost was driven, or why a track is missing. */
  note?: string;
  /** Metres. */
  body: {length: number; width: number};
  /** The part to show. All that the tracks cover, where absent. */
  span?: Span;
  measured?: ScenePath;
  ghost?: ScenePath;
  telemetry: readonly Readout[];
}
