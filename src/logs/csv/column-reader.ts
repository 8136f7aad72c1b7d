import type {Finding} from '../../domain/finding.js';
import {remembered} from '../../domain/records.js';
import {Refusal} from '../../domain/refusal.js';
import {fromSerialDates, parseTimestamp, type Timestamp} from '../../text/dates.js';
import {type DecimalMark, parseNumber, writtenNumber} from '../../text/numbers.js';
import {isMissing, type Sheet, type SheetColumn} from './sheet.js';
import {inSi} from './units.js';

interface Cell {
  row: number;
  line: number;
  text: string;
}

const TIME_NAME = /^t$|time|date|stamp/;
/** Square brackets nearly always hold a unit, unless they hold an index. */
const UNKNOWN_UNIT = /\[(?![\d,; ]*\])[^[\]]*\]$/;
const SHOWN_CHARACTERS = 40;
const BOOLEANS = new Map([
  ['true', 1],
  ['false', 0],
]);

/** Turns one column's cells into numbers. What has two readings waits until the whole column has been seen. */
export class ColumnReader {
  /** The decimal marks that this column's cells showed. */
  readonly marks = new Set<DecimalMark>();
  private readonly values: number[] = [];
  private readonly labels = new Map<string, number>();
  private readonly doubtful: Cell[] = [];
  private readonly moments: (Cell & Timestamp)[] = [];
  /** In a file of commas and points, 1.234 has one reading. */
  private readonly plain: boolean;

  constructor(
    private readonly sheet: Sheet,
    readonly column: SheetColumn,
  ) {
    if (column.otherUnit) {
      throw new Refusal(
        'csv-ambiguous',
        `${sheet.path} gives "${column.header}" in ${column.unit}, but in ${column.otherUnit} on line ${sheet.headerLine}.`,
        'Remove the one that is wrong.',
      );
    }
    this.plain = sheet.decimalMark === '.' || (sheet.delimiter === ',' && sheet.decimalMark !== ',');
  }

  add(text: string | undefined, line: number): void {
    if (this.column.asLabels)
      return void this.values.push(text?.trim() ? remembered(this.labels, text.trim(), () => this.labels.size) : NaN);
    const quick = this.plain && text ? Number(text) : NaN;
    // Number() reads white space as zero.
    const isQuick = Number.isFinite(quick) && (quick !== 0 || text!.includes('0'));
    this.values.push(isQuick ? quick : text ? this.parse({row: this.values.length, line, text}) : NaN);
  }

  private parse(cell: Cell): number {
    if (isMissing(cell.text)) return NaN;
    const number = writtenNumber(cell.text);
    if (!number) return this.parseOther(cell);
    const {digits, marks} = number;
    if (marks.length === 2 && !(this.plain && digits.includes('.'))) {
      this.doubtful.push({...cell, text: digits});
      return NaN;
    }
    if (marks.length === 1) this.marks.add(marks[0]);
    const value = parseNumber(digits, marks[0]);
    return Number.isFinite(value) ? value : NaN;
  }

  private parseOther(cell: Cell): number {
    const moment = parseTimestamp(cell.text);
    if (moment) this.moments.push({...cell, ...moment});
    const value = moment ? NaN : BOOLEANS.get(cell.text.trim().toLowerCase());
    if (value === undefined) throw this.notANumber(cell);
    return value;
  }

  /** `fileMarks` settles a column that shows no decimal mark of its own. */
  finish(fileMarks: DecimalMark[]): {values: Float64Array; findings: Finding[]} {
    if (this.moments.length > 0) return this.finishMoments();
    if (this.doubtful.length > 0) this.settleDoubts(fileMarks);
    const values = new Float64Array(this.values);
    const {header, name, unit} = this.column;
    if (unit) return {values: inSi(values, unit), findings: []};
    const place = `"${header}" in ${this.sheet.name}`;
    const seconds = TIME_NAME.test(name) ? fromSerialDates(values) : undefined;
    if (seconds) {
      const message = `${place} holds a spreadsheet's serial dates, such as ${values[0]}, which were read as days.`;
      return {values: seconds, findings: [{code: 'csv-dates', severity: 'info', message}]};
    }
    if (!UNKNOWN_UNIT.test(name)) return {values, findings: []};
    const message = `${place} has no known unit in its brackets, so its values were assumed to be in SI units.`;
    const fix = 'If they are not, write the unit as m, m/s, km/h, deg, deg/s, g or ms.';
    return {values, findings: [{code: 'csv-unit', severity: 'warning', message, fix}]};
  }

  private settleDoubts(fileMarks: DecimalMark[]): void {
    if (this.plain && this.values.some(value => value % 1 !== 0 && !Number.isNaN(value)) && this.marks.size === 0) {
      this.marks.add('.');
    }
    const marks = this.marks.size > 0 ? [...this.marks] : fileMarks;
    if (marks.length !== 1) {
      const [cell] = this.doubtful;
      const readings = [cell.text.replace(/[.,]/, ''), cell.text.replace(',', '.')];
      throw new Refusal(
        'csv-ambiguous',
        `${this.place(cell)}, which may mean ${readings[0]} or the decimal ${readings[1]}, and the file does not show which.`,
        'Save it with one kind of decimal mark and no thousands separators.',
      );
    }
    for (const {row, text} of this.doubtful) this.values[row] = parseNumber(text, marks[0]);
  }

  private finishMoments(): {values: Float64Array; findings: Finding[]} {
    const {moments} = this;
    if (this.doubtful.length > 0 || this.values.some(value => !Number.isNaN(value))) throw this.notANumber(moments[0]);
    const odd = moments.find(({period}) => period !== moments[0].period);
    const orders = (['dayFirst', 'monthFirst'] as const).filter(order =>
      moments.every(cell => !Number.isNaN(cell[order])),
    );
    const shift = (cell: Timestamp): number => Math.round(cell.dayFirst - cell.monthFirst);
    const unclear = orders.length === 1 ? undefined : moments.find(cell => shift(cell) !== shift(moments[0]));
    if (odd || unclear) {
      throw new Refusal(
        'csv-ambiguous',
        `${this.place((odd ?? unclear)!)}, and the column does not show which day that is.`,
        'Write the dates as 2026-01-31 12:00:00.000, or the time in seconds.',
      );
    }
    const values = new Float64Array(this.values);
    let [wrapped, previous] = [0, -Infinity];
    for (const {row, period, [orders[0]]: seconds} of moments) {
      if (seconds < previous - period / 2) wrapped += period;
      previous = seconds;
      values[row] = seconds + wrapped;
    }
    if (orders.length === 1 || shift(moments[0]) === 0) return {values, findings: []};
    const message = `${this.place(moments[0], this.sheet.name)}. It was read day first; the intervals are the same either way.`;
    return {values, findings: [{code: 'csv-dates', severity: 'info', message}]};
  }

  private place({line, text}: Cell, file = this.sheet.path): string {
    return `${file} has ${JSON.stringify(text.trim().slice(0, SHOWN_CHARACTERS))} on line ${line} under "${this.column.header}"`;
  }

  private notANumber(cell: Cell): Refusal {
    return new Refusal(
      'csv-bad-value',
      `${this.place(cell)}, where a number is needed.`,
      'Correct the cell or leave it empty. A unit belongs in the header, as in "yaw [deg]".',
    );
  }
}
