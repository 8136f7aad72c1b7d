import type {Car} from '../domain/car.js';
import type {Progress} from '../domain/progress.js';
import type {DriverSettings} from '../domain/recording.js';
import type {Caution} from '../pace/proof.js';
import type {YawRateModel} from '../validate/score-run.js';

/** The gravity in the equations of the gym, the simulator and the race stack. */
export const TARGET_GRAVITY = 9.81;

/** A team's own configuration file, to be copied with our values in place of its own. */
export interface BaseFile {
  path: string;
  text: string;
}

export interface ExportOptions extends Caution {
  /** The car's and the floor's names in the target's files. */
  name?: string;
  surface?: string;
  /** Where a single-track model is held against the car's, in m/s. */
  speed?: number;
  base?: BaseFile;
  /** The VESC driver's settings that the fitted logs were driven with. */
  driven?: DriverSettings;
  /** How many cars to draw, and the seed of the draw. */
  count?: number;
  seed?: number;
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
  /** What the files' limits rest on, the gravest first. */
  caveats?: string[];
  /** What a user must know to use the files well, a sentence or two each. */
  notes: string[];
  /** The numbers by the target's own keys, where it has keys. */
  values?: Record<string, unknown>;
  /** The target's own dynamics with these numbers. */
  model?: YawRateModel;
}

export interface Target {
  /** The options that mean something to it. Any other is refused. */
  takes: readonly (keyof ExportOptions)[];
  /** A real car is driven by its limits, so it refuses a car whose grip no log shows. */
  drivesTheCar?: true;
  /** Its draft has a `model`, which is scored on held-out logs. */
  isModel?: true;
  /** Its files are of use only together, so `--out` is always a folder. Otherwise it may name the first file. */
  isFolder?: true;
  draft(car: Car, options: ExportOptions): Draft;
}

export const CAUTION_OPTIONS = ['margin', 'bestGuess'] as const;
