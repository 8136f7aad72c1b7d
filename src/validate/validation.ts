import type {Label} from '../domain/estimate.js';
import type {Finding} from '../domain/finding.js';
import type {FittedLog, ScoredLog} from '../domain/identification.js';
import {mapRecord} from '../domain/records.js';
import type {Path} from '../domain/series.js';
import type {Tier} from '../domain/vehicle.js';
import type {ReadOptions} from '../recording/read-options.js';

export const VALIDATION_FORMAT = 1;
/** In the car directory: the scores, and the page that `provenance.validation_report` names. */
export const VALIDATION_FILE = 'validation.json';
export const VALIDATION_REPORT_FILE = 'validation.html';

/** The channels of SlipX's headline measure. */
export const VALIDATION_CHANNELS = ['yaw_rate', 'ay', 'speed'] as const;
export type ValidationChannel = (typeof VALIDATION_CHANNELS)[number];

export const CHANNEL_NAMES: Record<ValidationChannel, {title: string; unit: string}> = {
  yaw_rate: {title: 'Yaw rate', unit: 'rad/s'},
  ay: {title: 'Lateral acceleration', unit: 'm/s²'},
  speed: {title: 'Speed', unit: 'm/s'},
};

/** The car at each tier, and the f1tenth_gym's default car. */
export type ModelId = Tier | 'gym';

export const MODEL_TITLES: Record<ModelId, string> = {
  L2: 'L2, double track',
  L1: 'L1, bicycle',
  L0: 'L0, kinematic',
  gym: 'f1tenth_gym default car',
};

/** What the model foretold and a sensor measured. */
export interface PredictedChannel {
  status: 'predicted';
  /** `rms_error / scale`: SlipX's measure, as a fraction. */
  error: number;
  rms_error: number;
  /** The measurement's RMS about its mean; for speed, its mean. */
  scale: number;
  /** It hardly varied, so `scale` is a stated floor. Such a channel can fail a car, and cannot pass one. */
  steady: boolean;
}

/** `input`: the replay was driven by it. `unmeasured`: the log has nothing to hold the model against. */
export interface UnscoredChannel {
  status: 'input' | 'unmeasured';
  reason: string;
}

export type ChannelScore = PredictedChannel | UnscoredChannel;

export function errorsOf(channels: Record<ValidationChannel, ChannelScore>): NonNullable<FittedLog['errors']> {
  return mapRecord(channels, score => (score.status === 'predicted' ? score.error : undefined));
}

/** How far the model strays in `seconds` after it is placed on the measured pose: RMS over `starts` places. */
export interface HorizonPoint {
  seconds: number;
  starts: number;
  /** Metres. Absent where the log has no pose. */
  position?: number;
  /** Radians. */
  heading: number;
}

export interface ModelScore {
  model: ModelId;
  channels: Record<ValidationChannel, ChannelScore>;
  /** How often the model spun and was set straight again. */
  spins: number;
  /** Only the horizons that the run is long enough for. */
  horizon: HorizonPoint[];
}

export interface RunScore extends ScoredLog {
  /** All that is needed to read the log in the same way again. */
  read_with: ReadOptions;
  /** The sensor biases and mounts that were this log's own. A file without it was scored with the car's. */
  own_values?: Record<string, number>;
  speed_from: 'wheels' | 'pose' | 'wheels and pose';
  yaw_rate_from: 'gyro' | 'pose';
  /** The largest lateral acceleration that the run held, in m/s². The verdict says nothing of harder driving. */
  ay_reached: number;
  /** The judged model first, then those that it is compared with. */
  models: ModelScore[];
}

/** The worst channel of the worst run. */
export interface Headline {
  model: ModelId;
  error: number;
  channel: ValidationChannel;
  /** An index into `runs`. */
  run: number;
}

/** `inconclusive`: nothing failed, but the runs are too short, steady or gentle to tell a good car from a bad one. */
export type Verdict = 'pass' | 'fail' | 'inconclusive';

/** `validation.json`. It holds none of a log's samples. */
export interface ValidationScores {
  format: typeof VALIDATION_FORMAT;
  car: {name: string; label: Label};
  /** The judged model: the highest tier that the car has the values for. */
  tier: Tier;
  /** The car was fitted to a simulated log, or a held-out log is simulated. */
  simulated: boolean;
  verdict: Verdict;
  /** It passed, and nothing is simulated. Only then may the word be used. */
  validated: boolean;
  /** The verdict in a sentence or two. */
  summary: string;
  thresholds: Record<ValidationChannel, {limit: number; reason: string}>;
  /** One for each model, the judged one first. */
  headlines: Headline[];
  runs: RunScore[];
  findings: Finding[];
}

export type Channels = Record<ValidationChannel, Float64Array>;

/** One run and the judged model, at even steps on the log's clock, with NaN where there is nothing to show. */
export interface RunTrace {
  time: Float64Array;
  /** False where the car was slow or reversing, or the stretch was excluded. */
  scored: boolean[];
  /** The model's road-wheel angle. */
  steer: Float64Array;
  /** As they were scored: calibrated, and smoothed alike. */
  measured: Channels;
  modelled: Channels;
  /** The centre of gravity in the log's own frame, with yaw unwrapped. Absent where the log has no pose. */
  pose?: Path;
  /** The model's, put back on the measured pose at the times in `jumps`. Its speeds are never reset. */
  ghost?: Path & {jumps: number[]};
}

export interface Validation {
  scores: ValidationScores;
  /** One for each of `scores.runs`. Left out where a log's samples may not be published. */
  traces?: RunTrace[];
}
