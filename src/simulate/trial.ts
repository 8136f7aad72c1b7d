import type {Estimate} from '../domain/estimate.js';
import type {Identification} from '../domain/identification.js';
import type {ManoeuvreName} from '../domain/manoeuvre.js';
import type {Session} from '../domain/session.js';
import type {Fault} from './faults.js';
import type {Rig} from './rig.js';
import type {Schedule} from './schedule.js';

/** A test day on a simulated car: some logs, and one fit that is told only `session` and `earlier`. */
export interface Trial {
  rig: Rig;
  /** Without a schedule, the manoeuvre's own for this rig. */
  logs: {manoeuvre: ManoeuvreName; ballastMass: number; schedule?: Schedule}[];
  faults: Fault[];
  seed: string;
  session: Session;
  earlier?: Identification;
}

/** A trial that failed has no parameters. */
export interface TrialResult {
  parameters: Record<string, Estimate>;
  /** The codes of the fit's warnings and errors. */
  findings: string[];
  failure?: {code: string; message: string};
}

export function failedTrial(code: string, message: string): TrialResult {
  return {parameters: {}, findings: [], failure: {code, message}};
}
