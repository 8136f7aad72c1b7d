// The time of each row of a table, and where one run ends and the next begins.
import {Refusal} from '../../domain/refusal.js';
import type {Span} from '../../domain/series.js';
import {type Unit, unitsNamed} from '../../logs/csv/units.js';
import type {TableColumn} from '../../logs/log.js';
import {extremes, quantileOf, roughMedian, roughQuantiles, tabulate} from '../../signal/rough-statistics.js';
import type {Diagnosis} from '../diagnosis.js';
import {type SignalColumn, INDEX_STRANGENESS} from './columns.js';
import {ambiguousColumns, headersText} from './named-columns.js';

const TIME_UNITS = unitsNamed('seconds', 'milliseconds', 'microseconds', 'nanoseconds');
/** Seconds. No log of driving is slower, so a longer interval means a smaller unit. */
const LONGEST_INTERVAL = 0.5;
/** Seconds. A time this far outside the bulk of the log is a corrupt cell, or another run. */
const STRAY_TIME = 3600;
/** Seconds with no row that part two runs, and that are put between runs whose times do not show it. */
const PAUSE = 5;
/** Seconds next to a pause that go with it: a slow sensor starts late. */
const PAUSE_MARGIN = 0.3;
const FEWEST_ROWS_IN_RUN = 50;
/** Seconds since 1970, from the year 2001 on. */
const CALENDAR = 1e9;
/** Two clocks that run within this share of each other are the same. */
const SAME_PACE = 0.02;

export interface Clock {
  /** Seconds. */
  time: Float64Array;
  /** The header's stamps, where `time` is the recorder's. */
  stamps?: Float64Array;
  pauses: Span[];
}

const intervalOf = (values: Float64Array): number =>
  quantileOf(values.length - 1, 0.5, i => Math.abs(values[i + 1] - values[i]) || NaN);

function unitOf({values, unit: stated}: SignalColumn): Unit | undefined {
  const interval = intervalOf(values);
  const unit = TIME_UNITS.find(({factor}) => interval * factor <= LONGEST_INTERVAL);
  const isCounter = interval === 1 && values.every(time => Number.isInteger(time) || Number.isNaN(time));
  if (stated !== undefined || isCounter) return unit?.factor === 1 ? unit : undefined;
  // A calendar time shows its unit by its size, also where it is logged faster than 2 kHz or slower than 2 Hz.
  const size = roughMedian(values);
  const isCalendar = (factor: number): boolean =>
    factor < 1 && size * factor > CALENDAR && size * factor < 4 * CALENDAR && interval > 0 && interval * factor <= 60;
  return TIME_UNITS.find(({factor}) => isCalendar(factor)) ?? unit;
}

function inSeconds(column: SignalColumn): Float64Array {
  const {factor} = unitOf(column)!;
  return column.values.map(value => value * factor);
}

/** Whole seconds take the nanoseconds that are named like them, or that follow them. */
function withNanoseconds(seconds: SignalColumn, all: readonly SignalColumn[]): SignalColumn {
  const parts = all.filter(({quantity}) => quantity === 'nanoseconds');
  const part =
    parts.find(({position}) => position === seconds.position + 1) ??
    parts.find(one => one.isNamed || String(one.qualifiers) === String(seconds.qualifiers));
  if (!part || seconds.strangeness === INDEX_STRANGENESS || !seconds.values.every(value => !(value % 1)))
    return seconds;
  if (roughMedian(part.values) > 1e9) return seconds;
  return {...seconds, values: seconds.values.map((value, i) => value + 1e-9 * part.values[i])};
}

function noTime(candidates: readonly SignalColumn[], place: string, headers: readonly TableColumn[]): Refusal {
  const column = candidates.find(({strangeness}) => strangeness !== INDEX_STRANGENESS);
  const orRate = 'If the rows are evenly spaced, give their rate with --rate HZ.';
  if (!column)
    return new Refusal(
      'signal-missing',
      `${place} has no column that is clearly the time. It has ${headersText(headers)}.`,
      `Name it with --column time=HEADER, or under \`columns\` in the session. ${orRate}`,
    );
  const interval = intervalOf(column.values);
  return new Refusal(
    'stamps-missing',
    `The time in "${column.header}" of ${place} ${Number.isNaN(interval) ? 'does not advance' : `advances by ${interval} per row, and the limit is ${LONGEST_INTERVAL} s`}.`,
    `Give each row its own time, and state the unit in the header, as in \`time [ms]\`. ${orRate}`,
  );
}

const ticks = ({values}: SignalColumn): number =>
  values.reduce((count, value, i) => count + Number(value > values[i - 1]), 0);

/** The clock that ticks most often. Of clocks that agree, the one with the plainest name. */
function chooseClock(usable: readonly SignalColumn[], logName: string): SignalColumn {
  const most = Math.max(...usable.map(ticks));
  const finest = usable.filter(column => ticks(column) > 0.8 * most);
  const rank = ({strangeness, name}: SignalColumn): number =>
    2 * strangeness + Number(name.replace('%', '') !== 'time');
  const plainest = finest.filter(column => rank(column) === Math.min(...finest.map(rank)));
  const pace = (column: SignalColumn): number => intervalOf(column.values) * unitOf(column)!.factor;
  if (plainest.every(column => Math.abs(pace(column) / pace(plainest[0]) - 1) < SAME_PACE)) return plainest[0];
  throw ambiguousColumns(plainest, 'time', logName);
}

/** The first row of each run: where the run column changes, the time starts again, or nothing is logged for long. */
function runStarts(time: Float64Array, run?: Float64Array): number[] {
  const starts = [0];
  for (let row = 1, last = 0; row < time.length; row++) {
    if (Number.isNaN(time[row])) continue;
    const step = time[row] - time[last];
    const startsAgain = step < -1 && step < (time[starts.at(-1)!] - time[last]) / 2;
    if (step > PAUSE || startsAgain || (run && Math.abs(run[row] - run[last]) > 0)) starts.push(row);
    last = row;
  }
  // A wild time, or rows in no order, make no run.
  const isLong = (k: number): boolean => (starts[k + 1] ?? time.length) - starts[k] >= FEWEST_ROWS_IN_RUN;
  return starts.filter(
    (start, k) => k === 0 || (isLong(k) && (isLong(k - 1) || (run !== undefined && run[start] !== run[start - 1]))),
  );
}

/** Lays the runs end to end. A pause that the times show is kept as it is, unless it lasts for hours. */
function inRuns(stored: Float64Array, run?: Float64Array): Pick<Clock, 'time' | 'pauses'> {
  const [time, starts] = [stored.slice(), runStarts(stored, run)];
  const spans: Span[] = [];
  starts.forEach((start, k) => {
    const own = time.subarray(start, starts[k + 1]);
    const [low, high] = roughQuantiles(own, 0.05, 0.95);
    own.set(own.map(at => (at > low - STRAY_TIME && at < high + STRAY_TIME ? at : NaN)));
    const [from, to] = extremes(own);
    const end = spans.at(-1)?.to ?? from - PAUSE;
    // Parts of one run that were saved out of order are only sorted.
    const isEarlier = !run && k > 0 && to < spans[0].from && spans[0].from - to < PAUSE;
    const shift = isEarlier || (from - end >= PAUSE && from - end < STRAY_TIME) || k === 0 ? 0 : end + PAUSE - from;
    if (shift !== 0) own.set(own.map(at => at + shift));
    if (isEarlier) spans[0].from = from;
    else spans.push({from: from + shift, to: to + shift});
  });
  return {
    time,
    pauses: spans.slice(1).map(({from}, k) => ({from: spans[k].to - PAUSE_MARGIN, to: from + PAUSE_MARGIN})),
  };
}

/** @param columns Those of one file, which has `rows` rows and these `headers`. */
export function clockOf(
  columns: readonly SignalColumn[],
  {rows, headers, place, rate}: {rows: number; headers: readonly TableColumn[]; place: string; rate?: number},
  diagnosis: Diagnosis,
): Clock {
  const whole = columns.filter(({quantity, values}) => quantity === 'nanoseconds' && roughMedian(values) > 1e9);
  const candidates = [
    ...columns.filter(({quantity}) => quantity === 'time').map(column => withNanoseconds(column, columns)),
    ...whole,
  ];
  const usable = candidates.filter(
    column => unitOf(column) && (column.strangeness !== INDEX_STRANGENESS || ticks(column) > 0.9 * rows),
  );
  // The files of a folder share one clock, and a topic that is silent for a while is no new run.
  const isAlone = headers[0].file === undefined;
  const run = columns.find(({quantity}) => quantity === 'run')?.values;
  if (usable.length === 0) {
    if (!rate) throw noTime(candidates, place, headers);
    const even = tabulate(rows, row => row / rate);
    return inRuns(even, run);
  }

  const stamps = usable.find(({name}) => /header.stamp/.test(name));
  const column = chooseClock(usable.length > 1 ? usable.filter(one => one !== stamps) : usable, place);
  const {name, factor} = unitOf(column)!;
  if (factor !== 1 && !(roughMedian(column.values) * factor > CALENDAR))
    diagnosis.warn(
      'units',
      `"${column.header}" advances by ${intervalOf(column.values)} per row. It was read as ${name}.`,
    );
  const time = inSeconds(column);
  const clock = isAlone ? inRuns(time, run) : {time, pauses: []};
  if (!stamps || stamps === column) return clock;
  return {...clock, stamps: inSeconds(stamps).map((at, i) => at && at + (clock.time[i] - time[i]))};
}
