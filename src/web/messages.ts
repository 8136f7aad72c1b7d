// What the page and its worker say to each other.
import type {CarNames} from '../documents/session-text.js';
import type {ReadingName} from '../domain/bench-readings.js';
import type {Refusal} from '../domain/refusal.js';
import type {Series, Span} from '../domain/series.js';
import type {SignalHints} from '../domain/session.js';
import type {Inspection} from '../recording/inspection.js';

/** A file, or a folder with all below it. */
export interface DroppedLog {
  name: string;
  /** By their paths, which start with the name. */
  files: [string, Blob][];
  trim?: Span;
  heldOut?: boolean;
  /** The bundled simulated log, which comes with the measurements of its own car. */
  isDemo?: boolean;
}

export interface Inspected {
  /** Absent where the log cannot be read. */
  inspection?: Inspection;
  refusal?: Told;
  /** What a topic or a column can be chosen from. */
  choices: {topics: string[]; columns: string[]};
  page?: string;
  /** Thinned, to trim by. */
  steering?: Series;
}

export interface FitRequest {
  logs: DroppedLog[];
  hints: SignalHints;
  names: CarNames;
  /** As they were typed. */
  readings: Partial<Record<ReadingName, string>>;
}

export interface FitReply {
  report: string;
  /** A table, as markup. */
  comparison: string;
  session: string;
  /** The car directory, zipped. */
  car: Uint8Array;
}

/** A refusal, as plain data. */
export type Told = Pick<Refusal, 'code' | 'problem' | 'remedy'>;

export interface Jobs {
  demo(request: undefined): Promise<DroppedLog>;
  inspect(request: {log: DroppedLog; hints: SignalHints}): Promise<Inspected>;
  fit(request: FitRequest): Promise<FitReply>;
  /** Zipped, for the last fit. A worker that was stopped since then fits the request again. */
  exports(request: FitRequest): Promise<Uint8Array>;
}

export type Question = {assets: string} | {job: keyof Jobs; request: unknown};
export type Answer = {progress: [fraction: number, activity: string]} | {result: unknown} | {refusal: Told};
