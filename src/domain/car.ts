import type {Label} from './estimate.js';
import type {Finding} from './finding.js';
import type {Identification} from './identification.js';
import type {Body, Vehicle} from './vehicle.js';

/** SlipX's `provenance.yaml`. */
export interface Provenance {
  label: Label;
  source: string;
  method: string;
  date: string;
  contributor?: string;
  vehicle?: string;
  residuals?: Record<string, {value: number; stddev: number; unit?: string}>;
  validation_report?: string;
  data?: {name: string; sha256: string; url?: string}[];
  notes?: string;
}

/** An entry of SlipX's `sensors.yaml`, as of schema 0.5.0. */
export interface SensorEntry {
  name: string;
  type: 'lidar_2d' | 'lidar_3d' | 'imu' | 'wheel_encoder';
  rate: number;
  phase?: number;
  mount?: string;
  latency?: {constant?: number; jitter?: number};
  dropout_probability?: number;
  lidar_2d?: Record<string, number>;
  imu?: Record<string, number>;
  wheel_encoder?: {counts_per_revolution: number; wheel_radius: number; wheels_used: boolean[]};
}

/** A car directory in memory. */
export interface Car {
  name: string;
  /** The weakest of its files' labels. */
  label: Label;
  compound: string;
  surface: string;
  /** A value that the files leave out is NaN, and a tier that needs it refuses the car. */
  vehicle: Vehicle;
  body: Body;
  provenance: Provenance;
  sensors?: SensorEntry[];
  /** Only in a directory that we fitted. */
  identification?: Identification;
  /** SlipX's errors and warnings about it. */
  findings: Finding[];
}

/** The compound or the surface where nobody named it. */
export const UNKNOWN = 'unknown';

/** Another tool's simulated logs carry no mark, so a provenance whose source says so is taken at its word. */
export function saysSimulated({source = ''}: {source?: string}): boolean {
  return /(?<!\b(not|no|non)[ -])\b(simulated|synthetic)\b/i.test(source);
}

/** The part of a car that a fit finds. */
export type FittedValues = Required<Pick<Car, 'identification' | 'vehicle' | 'body'>>;

/** Who made the car and how, under the titles that every page uses. */
export function creditsOf({contributor, source, method, vehicle, date}: Provenance): [string, string | undefined][] {
  return Object.entries({Contributor: contributor, Source: source, Method: method, Vehicle: vehicle, Date: date});
}

export function isSimulatedCar({identification, provenance}: Car): boolean {
  return (
    [identification, ...(identification?.logs ?? [])].some(source => source?.simulated) || saysSimulated(provenance)
  );
}
