import {UTCDate} from '@date-fns/utc';
import {parse} from 'date-fns/parse';

const REFERENCE = new UTCDate(2050, 0, 1);
const [HOUR, DAY] = [3600, 86_400];
const MAX_LENGTH = 60;

/** In seconds, by the first format that fits, or NaN. The library takes a year of any length for one of four digits. */
function secondsOf(text: string, formats: readonly string[]): number {
  const dates = formats.map(format => parse(text, format, REFERENCE));
  return Number(dates.find(date => date.getFullYear() >= 1000)) / 1000;
}

const withYears = (...formats: string[]): string[] => formats.flatMap(format => [`${format} yy`, `${format} yyyy`]);
const PLAIN = ['yyyy M d', 'yyyy MMM d', 'yyyyMMdd', ...withYears('do MMM', 'MMM do')];

/** Read day first, then month first. A date with points is always day first. */
function midnights(date: string): number[] {
  const words = date
    .replace(/([a-z]{3})[a-z]+/gi, '$1')
    .replace(/[-/.,\s]+/g, ' ')
    .replace(/^(mon|tue|wed|thu|fri|sat|sun) | $/gi, '');
  return ['d M', date.includes('.') ? 'd M' : 'M d'].map(order => secondsOf(words, [...PLAIN, ...withYears(order)]));
}

/** A date-time, or a time of day, in seconds. One such as 01/02/2024 has two readings. */
export interface Timestamp {
  dayFirst: number;
  monthFirst: number;
  /** After how many seconds the clock starts again. Infinite where a date was given. */
  period: number;
}

const CLOCK = /(?:^|[T\s,_]+)(\d{1,2}:\d\d(?::\d\d)?)(?:[.,:](\d+))?\s*([AP]M)?\s*(?:Z|UTC|GMT)?([-+]\d\d:?\d*)?$/i;
const CLOCKS = ['H:mm:ss', 'H:mm', 'h:mm:ssa', 'h:mma'].flatMap(clock =>
  ['', 'xxx', 'xx', 'x'].map(zone => clock + zone),
);

/** A log has many rows in each second. */
let last: {text: string; stamp: Timestamp} | undefined;

function wholeSeconds(date: string, clock: string): Timestamp {
  // A spreadsheet shows a time with a fraction as mm:ss.0.
  const period = date !== '' ? Infinity : /^\d+:\d\d$/.test(clock) ? HOUR : DAY;
  const seconds = secondsOf(clock, period === HOUR ? ['m:ss'] : CLOCKS) - Number(REFERENCE) / 1000;
  const [dayFirst, monthFirst] = (date === '' ? [0, 0] : midnights(date)).map(midnight => midnight + seconds);
  return {dayFirst, monthFirst, period};
}

/** A time with no zone is taken as UTC: only the intervals matter. */
export function parseTimestamp(cell: string): Timestamp | undefined {
  const match = cell.trim().length <= MAX_LENGTH && CLOCK.exec(cell.trim());
  if (!match) return undefined;
  const [, time, digits = 0, half = '', zone = ''] = match;
  const [date, clock, fraction] = [match.input.slice(0, match.index), time + half + zone, Number(`0.${digits}`)];
  if (last?.text !== `${date} ${clock}`) last = {text: `${date} ${clock}`, stamp: wholeSeconds(date, clock)};
  const {dayFirst, monthFirst, period} = last.stamp;
  if (Number.isNaN(dayFirst) && Number.isNaN(monthFirst)) return undefined;
  return {dayFirst: dayFirst + fraction, monthFirst: monthFirst + fraction, period};
}

/** Every day that a typed date can mean, as year-month-day: two for 01/02/2026, none for what is no date. */
export function dateReadings(text: string): string[] {
  const day = text.trim().replace(/(?:T|,?\s+)\d{1,2}:\d\d.*$/, '');
  const readings = /\d{4}/.test(day) ? midnights(day).filter(Number.isFinite) : [];
  return [...new Set(readings)].map(seconds => new Date(1000 * seconds).toISOString().slice(0, 10));
}

/** Spreadsheets count days from the end of 1899. These are the years 1970, 2000 and 2100. */
const SERIAL = {epoch: 25_569, first: 36_526, last: 73_051};
/** As seconds, steps so small would be a rate of 10 kHz. */
const MAX_SERIAL_STEP = 1e-4;

/** The times in seconds, where they can only be a spreadsheet's serial dates. */
export function fromSerialDates(times: Float64Array): Float64Array | undefined {
  const known = times.filter(time => !Number.isNaN(time));
  const span = known[known.length - 1] - known[0];
  const serial =
    span > 0 &&
    span / (known.length - 1) < MAX_SERIAL_STEP &&
    known.every(time => time > SERIAL.first && time < SERIAL.last);
  return serial ? times.map(time => (time - SERIAL.epoch) * DAY) : undefined;
}
