import type {Estimate, Label} from './estimate.js';
import type {Finding} from './finding.js';
import type {ManoeuvreName} from './manoeuvre.js';
import type {LoggedDriver, LogIdentity} from './recording.js';
import type {Span} from './series.js';
import type {Differential, Layout} from './vehicle.js';

export const IDENTIFICATION_FORMAT = 1;

export interface ScoredLog extends LogIdentity {
  ballast_mass: number;
  /** Of driving that was scored. */
  seconds: number;
  /** The parts of it that were not cut out. A validation may use the rest of a fitted log. */
  kept?: Span[];
}

export interface FittedLog extends ScoredLog {
  manoeuvres: ManoeuvreName[];
  /** From its /tf_static or the session, by the names of the parameters. */
  stated_mounts?: Record<string, number>;
  /** The values in which it differs from the car. */
  own?: Record<string, Estimate>;
  /** Of a long log: the lateral friction in each part of it that shows one. */
  grip?: (Span & {value: number; stddev: number})[];
  /** Its errors when it is replayed as a held-out log is. Absent where its driving is too little or too steady. */
  errors?: Partial<Record<'yaw_rate' | 'ay' | 'speed', number>>;
}

/** Of the values themselves, in their own units, provisional ones included. */
export interface Covariance {
  names: string[];
  matrix: number[][];
}

/** The covariance of some of the values. */
export function marginal({names, matrix}: Covariance, keep: (name: string) => boolean): Covariance {
  const isKept = (_: unknown, index: number): boolean => keep(names[index]);
  return {names: names.filter(isKept), matrix: matrix.filter(isKept).map(row => row.filter(isKept))};
}

export interface DrivetrainChoice {
  layout: Layout;
  differential: Differential;
  /** Of the differential. `preferred`: the logs chose it. `assumed`: nobody said, and the logs do not show it. */
  basis: 'given' | 'preferred' | 'assumed';
  /** The same of the layout. */
  layout_basis?: DrivetrainChoice['basis'];
}

export interface NextStep {
  /** Absent for a measurement on the bench. */
  manoeuvre?: ManoeuvreName;
  advice: string;
  parameters: string[];
}

export const LIMIT_NAMES = ['cornering', 'acceleration', 'braking', 'speed'] as const;
export type LimitName = (typeof LIMIT_NAMES)[number];
/** The most that the car was seen to do, in m/s² and m/s. */
export type Reached = Record<LimitName, number>;

/** How the floor of the new logs compares with that of the fit which they built on. */
export interface FloorChange {
  summary: string;
  /** As a share of the earlier friction. Absent unless both fits identify it, each on its own. */
  grip_change?: {value: number; stddev: number};
}

/** All that is needed to run a fit again, but for the logs themselves. */
export interface Manifest {
  versions: {slipx_id: string; node: string; v8: string};
  platform: string;
  options: {sample_stride: number; slipx_0_2: boolean; omit_samples: boolean; new_floor?: boolean};
  /** As a session file has it, with the flags laid over it and each log by its name alone. */
  session: object;
  /** The digest of each log, in the order that the session lists them. */
  inputs: Record<'manoeuvres' | 'validation', string[]>;
  /** The fit that this one started from, without its own manifest. */
  earlier?: Identification;
}

/** `identification.json`: all that we know of a car and SlipX's own files have no key for. */
export interface Identification {
  format: typeof IDENTIFICATION_FORMAT;
  label: Label;
  /** Any fitted log was simulated. Such a car is never called validated. */
  simulated: boolean;
  /** By the names of the parameter table. */
  parameters: Record<string, Estimate>;
  findings: Finding[];
  drivetrain: DrivetrainChoice;
  command_limits?: {min?: number; max?: number};
  driver: LoggedDriver;
  covariance: Covariance;
  /** Those of an earlier fit that this one started from are included. */
  logs: FittedLog[];
  next: NextStep[];
  /** On this floor. Absent where the fit failed, and in a fit of the first release. */
  reached?: Reached;
  floor?: FloorChange;
  manifest?: Manifest;
}

export const isIdentified = ({parameters}: Pick<Identification, 'parameters'>, ...names: string[]): boolean =>
  names.every(name => parameters[name]?.label === 'identified');
