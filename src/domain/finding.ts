import type {Span} from './series.js';

/** A fault that was repaired is at least a warning. */
export type Severity = 'info' | 'warning' | 'error';

/** Something seen in a log, a car or a fit. docs/findings.md lists the codes. */
export interface Finding {
  code: string;
  severity: Severity;
  /** What was seen, where, and what was done about it. */
  message: string;
  /** How to put it right on the car. */
  fix?: string;
  /** The name of the log that it was seen in. */
  log?: string;
  spans?: Span[];
}
