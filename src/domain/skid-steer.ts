// A robot that turns by driving its two sides at different speeds. Axes and signs are a car's.
import type {Estimate, Label} from './estimate.js';
import type {Finding} from './finding.js';
import type {PoseTrack, Recording} from './recording.js';
import type {Series, Span} from './series.js';

/** What the robot's controller is told, in metres. Every scale and multiplier is relative to these. */
export interface NominalGeometry {
  wheel_radius: number;
  wheel_separation: number;
}

/** m/s. A wheel that is slower stands still. */
export const ROBOT_MOVING = 0.03;

/** All that the model reads. */
export interface SkidSteer {
  /** The separation at which wheels that never slipped would turn the robot as fast. */
  track: number;
  /** Speed over the ground per unit of rim speed at the nominal radius. */
  left_scale: number;
  right_scale: number;
  /** Seconds: the time constant with which each side's ground speed follows its wheels. */
  time_constant: number;
}

/** One log as clean signals on one clock that starts at 0. It has a pose, a yaw rate or both. */
export interface SkidSteerRecording extends Pick<Recording, 'name' | 'sha256' | 'simulated' | 'duration' | 'findings'> {
  /** Rim speeds at the nominal radius in m/s, positive forwards. */
  left: Series;
  right: Series;
  yawRate?: Series;
  /** The gyro's bias was read while parked, and taken off. */
  gyroZeroed: boolean;
  /** Never the wheels' own dead reckoning. */
  pose?: PoseTrack;
  /** Where the wheel speeds are not known, and the user's own cuts. */
  excluded: Span[];
  /** The topic or columns that each signal came from. */
  sources: {left: string; right: string; gyro?: string; pose?: string};
}

/** What a fit reports, in the order that tables show it. `signed` values have an arbitrary zero. */
export const SKID_STEER_VALUES = {
  track: {meaning: 'Effective track width', unit: 'm', signed: false},
  left_scale: {meaning: 'Left ground speed per rim speed', unit: '1', signed: false},
  right_scale: {meaning: 'Right ground speed per rim speed', unit: '1', signed: false},
  scale_ratio: {meaning: 'Right scale over left scale', unit: '1', signed: false},
  lag: {meaning: 'Lag of the measured motion behind the wheels', unit: 's', signed: true},
} as const;
export type SkidSteerValue = keyof typeof SKID_STEER_VALUES;

export const MULTIPLIERS = [
  'wheel_separation_multiplier',
  'left_wheel_radius_multiplier',
  'right_wheel_radius_multiplier',
] as const;
export type Multiplier = (typeof MULTIPLIERS)[number];

export const SKID_STEER_FORMAT = 1;

/** `skid-steer.json`. */
export interface SkidSteerIdentification {
  format: typeof SKID_STEER_FORMAT;
  model: 'skid-steer';
  /** The weakest of the multipliers' labels. */
  label: Label;
  simulated: boolean;
  nominal: NominalGeometry;
  parameters: Record<SkidSteerValue, Estimate>;
  /** The sensor whose stamps the lag is measured to. Its own latency is part of the lag. */
  lag_reference: 'gyro' | 'pose';
  /** For ros2_control's diff_drive_controller. */
  multipliers: Record<Multiplier, Estimate>;
  /** RMS error of the yaw rate over its RMS, on the fitted log. Null where the robot does not turn. */
  yaw_rate_error: {fitted: number; nominal: number} | null;
  findings: Finding[];
  log: Pick<SkidSteerRecording, 'name' | 'sha256' | 'sources'> & {seconds: number};
}

/** What a simulated robot can drive. Only `mixed` determines everything. */
export const SKID_STEER_ROUTES = ['mixed', 'straight', 'circle', 'spin'] as const;
export type SkidSteerRoute = (typeof SKID_STEER_ROUTES)[number];
