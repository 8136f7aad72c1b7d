import {Refusal} from '../../domain/refusal.js';

const HOUR = 3600;
const LONGEST_LOG = 12 * HOUR;

/** Time and memory follow a log's duration, so one wild time must not set it. */
export function requireUsableDuration(logName: string, duration: number): number {
  if (duration <= LONGEST_LOG) return Math.max(duration, 0);
  throw new Refusal(
    'too-long',
    `${logName} spans ${(duration / HOUR).toFixed(1)} hours, and the limit is ${LONGEST_LOG / HOUR}.`,
    "If it is not that long, the recorder's clock was set while it ran, or the time is not in seconds. Cut it at the step, or state the unit as in `time [ms]`.",
  );
}
