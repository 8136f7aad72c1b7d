import type {Identification} from '../domain/identification.js';
import type {ManoeuvreName} from '../domain/manoeuvre.js';
import type {Progress} from '../domain/progress.js';
import type {Recording} from '../domain/recording.js';
import type {Span} from '../domain/series.js';
import type {Session} from '../domain/session.js';

export interface FitLog {
  recording: Recording;
  role?: ManoeuvreName;
  ballastMass?: number;
  /** The user's word that the tyres limit the launch here. */
  tractionWindow?: Span;
}

export interface IdentifyRequest {
  logs: readonly FitLog[];
  session: Session;
  /** A fit to start from. What the new logs do not determine is kept. */
  earlier?: Identification;
  /** Threads, by default one for each core. The result does not depend on it. */
  jobs?: number;
  /** Score only every Nth sample of each sensor. */
  sampleStride?: number;
  progress?: Progress;
}
