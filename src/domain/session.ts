import type {ManoeuvreName} from './manoeuvre.js';
import {type NameIn, namesWhere, type Values} from './parameters.js';
import type {Mount} from './recording.js';
import type {Span} from './series.js';
import type {Differential, Layout} from './vehicle.js';

export type BenchName = NameIn<'bench'>;
export const BENCH_NAMES = namesWhere<BenchName>(({group}) => group === 'bench');

/** No car is identified while these are guesses. */
export const WEIGHED = ['mass', 'lf', 'lr'] as const;

// prettier-ignore
export const COLUMN_ROLES = [
  'time', 'nanoseconds', 'run', 'steer', 'speed_command', 'speed', 'x', 'y', 'z', 'yaw', 'qx', 'qy', 'qz', 'qw', 'vx', 'vy',
  'yaw_rate', 'ax', 'ay', 'az', 'motor_current', 'pack_voltage',
] as const;
export type ColumnRole = (typeof COLUMN_ROLES)[number];

/** How to read signals out of a log. Whatever is absent is worked out from the log. */
export interface SignalHints {
  /** Use a named column even where it is worked out from the pose, as format 1 entries of the registry did. */
  trustsColumns?: boolean;
  topics?: {
    pose?: string;
    imu?: string;
    wheels?: string;
    drive?: string;
    wheel_names?: Record<'FL' | 'FR' | 'RL' | 'RR', string>;
  };
  /** Chooses one car of several in a bag. */
  namespace?: string;
  columns?: Partial<Record<ColumnRole, string>>;
  /** Rows a second, for a table that has no time. */
  rate?: number;
  mounts?: {pose?: Mount; imu?: Mount; scan?: Mount};
  /** False leaves the laser scans unread. */
  scans?: boolean;
  /** Roughly how many radians one unit of the command is. */
  steering?: {gain?: number};
}

/** The part of a log to use, in seconds from its start. */
export interface TimeSelection {
  trim?: Span;
  exclude?: Span[];
}

export interface SessionLog extends TimeSelection {
  /** Resolved against the session file. */
  path: string;
  role?: ManoeuvreName;
  ballastMass?: number;
  /** The user's word that the tyres limit the launch here. */
  tractionWindow?: Span;
}

/** A session file, checked. Every part is optional. */
export interface Session extends SignalHints {
  car: {
    name?: string;
    surface?: string;
    compound?: string;
    bench: Partial<Record<BenchName, number>>;
    benchStddev: Partial<Record<BenchName, number>>;
  };
  layout?: Layout;
  differential?: Differential;
  /** The numbers under `fixed`, by the names of the parameter table. */
  fixed: Partial<Values>;
  manoeuvres: SessionLog[];
  validation: SessionLog[];
  provenance: {contributor?: string; source?: string; method?: string; date?: string; vehicle?: string};
  /** Resolved against the session file. */
  output?: string;
}

/** The keys that say how to read signals, out of a session or anything else that has them. */
export function hintsOf({topics, namespace, columns, rate, mounts, scans, steering}: SignalHints): SignalHints {
  return {topics, namespace, columns, rate, mounts, scans, steering};
}

/** What a fit knows when no session is given. */
export function emptySession(): Session {
  return {car: {bench: {}, benchStddev: {}}, fixed: {}, manoeuvres: [], validation: [], provenance: {}};
}
