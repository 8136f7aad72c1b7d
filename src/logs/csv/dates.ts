/** A date-time, or a time of day, in seconds. One such as 01/02/2024 has two readings. */
export interface Timestamp {
  dayFirst: number;
  monthFirst: number;
  /** After how many seconds the clock starts again. Infinite where a date was given. */
  period: number;
}

const CLOCK =
  /(?:^|[T\s,_]+)(\d{1,2}):(\d\d)(?::(\d\d))?(?:[.,:](\d+))?\s*([AP]M)?\s*(?:Z|UTC|GMT)?(?:([-+])(\d\d):?(\d\d)?)?$/i;
const YEAR_FIRST = /^(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})$/;
const YEAR_LAST = /^(\d{1,2})([-/.])(\d{1,2})\2(\d{4}|\d\d)$/;
const NAMED_MONTH =
  /^(?:[a-z]{3,9},? )??(?:(\d{1,2})\.?[- ]([a-z]{3,9})\.?|([a-z]{3,9})\.? (\d{1,2})),?[- ](\d{4}|\d\d)$/i;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const MAX_LENGTH = 60;
const HOUR = 3600;
const DAY = 86_400;
/** Spreadsheets count days from the end of 1899. These are the years 1970, 2000 and 2100. */
const SERIAL = {epoch: 25_569, first: 36_526, last: 73_051};
/** As seconds, steps so small would be a rate of 10 kHz. */
const MAX_SERIAL_STEP = 1e-4;

/** A time with no zone is taken as UTC: only the intervals matter. */
export function parseMoment(cell: string): Timestamp | undefined {
  const text = cell.trim();
  const clock = text.length <= MAX_LENGTH && CLOCK.exec(text);
  if (!clock) return undefined;
  const date = text.slice(0, clock.index);
  // A spreadsheet shows a time with a fraction as mm:ss.0.
  const period = date !== '' ? Infinity : clock[3] === undefined && !clock[5] ? HOUR : DAY;
  const seconds = secondsOnClock(clock, period);
  const [dayFirst, monthFirst] = (date === '' ? [0, 0] : midnights(date)).map(midnight => midnight + seconds);
  return Number.isNaN(dayFirst) && Number.isNaN(monthFirst) ? undefined : {dayFirst, monthFirst, period};
}

function secondsOnClock(clock: RegExpExecArray, period: number): number {
  const [, first, second, third, digits, half, sign, zoneHours = 0, zoneMinutes = 0] = clock;
  const fraction = Number(`0.${digits ?? 0}`);
  if (Number(second) > 59 || Number(third) > 60) return NaN;
  if (period === HOUR) return Number(first) * 60 + Number(second) + fraction;
  const hours = half ? (Number(first) % 12) + (half.toUpperCase() === 'PM' ? 12 : 0) : Number(first);
  const zone = (sign === '-' ? -1 : 1) * (Number(zoneHours) * 3600 + Number(zoneMinutes) * 60);
  return hours * 3600 + Number(second) * 60 + Number(third ?? 0) - zone + fraction;
}

/** Read day first, then month first. NaN for a reading that is no date. */
function midnights(date: string): [number, number] {
  const both = (seconds: number): [number, number] => [seconds, seconds];
  const iso = YEAR_FIRST.exec(date);
  if (iso) return both(midnight(iso[1], iso[2], iso[3]));
  const named = NAMED_MONTH.exec(date);
  if (named) {
    const month = MONTHS.indexOf((named[2] ?? named[3]).slice(0, 3).toLowerCase()) + 1;
    return both(midnight(named[5], String(month), named[1] ?? named[4]));
  }
  const [, first, separator, second, year] = YEAR_LAST.exec(date) ?? [];
  if (!year) return both(NaN);
  const dayFirst = midnight(year, second, first);
  return separator === '.' ? both(dayFirst) : [dayFirst, midnight(year, first, second)];
}

function midnight(year: string, month: string, day: string): number {
  const date = new Date(Date.UTC(Number(year) + (year.length === 2 ? 2000 : 0), Number(month) - 1, Number(day)));
  return date.getUTCMonth() === Number(month) - 1 ? date.getTime() / 1000 : NaN;
}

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
