import {Refusal} from '../../domain/refusal.js';
import type {Span} from '../../domain/series.js';
import type {Diagnosis} from '../diagnosis.js';
import {pickRows, type Track} from '../signals.js';
import {merged, whereText} from '../../signal/spans.js';

/** No sensor reads this in any unit. Drivers write such numbers to mean "no value". */
const ABSURD = 1e12;
/** Two copies of a message can differ by this much in time once their clock has been mended. */
const SAME_INSTANT = 1e-6;

function isNumber(value: number): boolean {
  return Math.abs(value) < ABSURD;
}

export function hasNumbers(column: ArrayLike<number>): boolean {
  for (let i = 0; i < column.length; i++) if (isNumber(column[i])) return true;
  return false;
}

function isTidy({time, columns}: Track): boolean {
  for (let i = 1; i < time.length; i++) if (!(time[i] - time[i - 1] > SAME_INSTANT)) return false;
  for (const column of [time, ...columns]) {
    for (let i = 0; i < column.length; i++) if (!isNumber(column[i])) return false;
  }
  return time.length > 0;
}

/** Instants that lie within `bridge` seconds of each other, joined. */
export function spansOf(instants: readonly number[], bridge: number): Span[] {
  const spans = instants.map(at => ({from: at, to: at}));
  return merged(spans, bridge);
}

function reportHoles(source: string, times: number[], diagnosis: Diagnosis): void {
  const spans = spansOf(times.filter(isNumber), 0.2);
  const where = spans.length > 0 ? ` ${whereText(spans)}` : '';
  const message = `${source} has no number in ${times.length} of its samples${where}. They were left out.`;
  diagnosis.warn('not-a-number', message, spans.length > 0 ? spans : undefined);
}

/** Rows as stored to a Track: in time order, without repeats or rows that hold no number. Undefined if none is left. */
export function tidyRows(stored: Track, diagnosis: Diagnosis): Track | undefined {
  if (isTidy(stored)) return stored;
  const {source, time, columns} = stored;
  const rows: number[] = [];
  const holes: number[] = [];
  let late = 0;
  for (let row = 0; row < time.length; row++) {
    let numbers = 0;
    for (let c = 0; c < columns.length; c++) if (isNumber(columns[c][row])) numbers++;
    if (numbers === columns.length && isNumber(time[row])) {
      if (rows.length > 0 && time[row] < time[rows[rows.length - 1]]) late++;
      rows.push(row);
    } else holes.push(time[row]);
  }
  if (holes.length > 0) reportHoles(source, holes, diagnosis);
  if (late > 0) rows.sort((a, b) => time[a] - time[b]);
  const distinct = rows.filter((row, i) => i === 0 || time[row] - time[rows[i - 1]] > SAME_INSTANT);
  const repeats = rows.length - distinct.length;
  if (late + repeats > 0) {
    const message = `${source} has ${late} samples out of order and ${repeats} that repeat a time. They were sorted, and the repeats were removed.`;
    diagnosis.warn('out-of-order', message);
  }
  if (distinct.length === 0) return undefined;
  return pickRows(stored, distinct);
}

const HOUR = 3600;
const LONGEST_LOG = 12 * HOUR;

/** Time and memory follow a log's duration, so one wild time must not set it. */
export function requireUsableDuration(logName: string, duration: number): number {
  if (duration <= LONGEST_LOG) return Math.max(duration, 0);
  throw new Refusal(
    'too-long',
    `${logName} spans ${(duration / HOUR).toFixed(1)} hours, and the limit is ${LONGEST_LOG / HOUR} hours.`,
    "If it is not that long, the recorder's clock was set while it ran, or the time is not in seconds. Cut the log where the clock jumps, or state the unit as in `time [ms]`.",
  );
}
