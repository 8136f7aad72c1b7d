import type {Identification} from '../domain/identification.js';
import type {Recording} from '../domain/recording.js';
import type {Span} from '../domain/series.js';
import type {Body, Vehicle} from '../domain/vehicle.js';

/**
 * What the model is held against, each in its sensor's own terms.
 * `rolling_speed` is that of undriven wheels. The pose is scored by its increments.
 */
export const CHANNELS = [
  'yaw_rate',
  'ax',
  'ay',
  'wheel_speed',
  'rolling_speed',
  'pose_along',
  'pose_across',
  'pose_turn',
  'scan_along',
  'scan_across',
  'scan_turn',
] as const;
export type Channel = (typeof CHANNELS)[number];

/** The parts of a pose's increment, in the order that they are worked out. */
export const INCREMENTS = ['along', 'across', 'turn'] as const;

/** The best witness of the turning first. */
export const TURNING_CHANNELS = ['yaw_rate', 'scan_turn', 'pose_turn'] as const;

export function isIncrement(channel: Channel): boolean {
  return INCREMENTS.some(part => channel.endsWith(`_${part}`));
}

export interface ChannelTrace {
  time: number[];
  measured: number[];
  modelled: number[];
}

/** The fitted model's motion at the centre of gravity, at even steps. */
export interface MotionTrace {
  time: number[];
  vx: number[];
  vy: number[];
  yawRate: number[];
  ax: number[];
  ay: number[];
  /** Road-wheel angle. */
  steer: number[];
}

/** The scored part of one window. */
export interface WindowTrace extends Span {
  channels: Partial<Record<Channel, ChannelTrace>>;
  motion: MotionTrace;
}

export interface LogOutcome {
  recording: Recording;
  ballastMass: number;
  windows: WindowTrace[];
  /** This log's share, from 0 to 1, of what the logs say of each fitted parameter. */
  information: Record<string, number>;
}

export interface ChannelOutcome {
  channel: Channel;
  unit: string;
  rms: number;
  /** Of the residuals, at lags of 0, 1, 2… times `lagSeconds`. */
  autocorrelation: number[];
  lagSeconds: number;
}

/** An identification with the evidence behind it. */
export interface FitOutcome {
  identification: Identification;
  vehicle: Vehicle;
  body: Body;
  logs: LogOutcome[];
  channels: ChannelOutcome[];
  /** The largest slip angle that each axle held, in radians. */
  slipVisited: {front: number; rear: number};
}
