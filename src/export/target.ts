import type {Car} from '../domain/car.js';
import type {Progress} from '../domain/progress.js';
import type {DriverSettings} from '../domain/recording.js';

/** The gravity in the equations of the gym, the simulator and the race stack. */
export const TARGET_GRAVITY = 9.81;

/** A team's own configuration file, to be copied with our values in place of its own. */
export interface BaseFile {
  path: string;
  text: string;
}

export interface ExportOptions {
  /** The car's name in the target's files. */
  name?: string;
  /** In place of the car's own speed limit, in m/s. */
  vMax?: number;
  /** Where a single-track model is held against the car's, in m/s. */
  speed?: number;
  base?: BaseFile;
  /** The VESC driver's settings that the fitted logs were driven with. */
  driven?: DriverSettings;
  progress?: Progress;
}

export interface DraftFile {
  name: string;
  /** The names of the parameter table that its numbers rest on. */
  uses: readonly string[];
  /** `comment` is whole lines that start with `#`. A format with no comments leaves it out. */
  render(comment: string): string;
}

export interface Draft {
  files: DraftFile[];
  /** What a user must know to use the files well, a sentence or two each. */
  notes: string[];
  /** The numbers by the target's own keys, where it has keys. */
  values?: Record<string, unknown>;
}

export interface Target {
  /** The options that mean something to it. Any other is refused. */
  takes: readonly (keyof ExportOptions)[];
  fileNames(car: Car, options: ExportOptions): string[];
  draft(car: Car, options: ExportOptions): Draft;
}
