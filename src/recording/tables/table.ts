// A table, or a folder of them, as the topics of a bag, so that the same checks choose among its columns.
import {firstFew} from '../../domain/list.js';
import {remembered} from '../../domain/records.js';
import {orRefusal, Refusal} from '../../domain/refusal.js';
import type {Span} from '../../domain/series.js';
import {COLUMN_ROLES} from '../../domain/session.js';
import type {TableColumn, TableLog} from '../../logs/log.js';
import {extremes} from '../../signal/rough-statistics.js';
import {lengthOf, whereText} from '../../signal/spans.js';
import type {Diagnosis} from '../diagnosis.js';
import type {ReadContext} from '../read-options.js';
import type {Track} from '../signals.js';
import {Bag, hasNumbers} from '../sources/bag.js';
import {requireUsableDuration} from '../sources/clocks.js';
import {type RawTopic, rawTopic} from '../sources/collect-topics.js';
import type {TopicKind} from '../sources/message-kinds.js';
import {MOTION_CAPTURE} from '../sources/pose-candidates.js';
import {type Clock, clockOf} from './clock.js';
import {isClock, type SignalColumn, type StoredColumn} from './columns.js';
import {columnFlag} from './named-columns.js';
import type {Meaning, Quantity} from './words.js';

/** A column that fills less than this share of the rows is written at its own, slower rate. */
const DENSE = 0.9;
/** The share of a file's time that it must have in common with the longest, to be a topic of the same run. */
const SAME_RUN = 0.1;
const LONGEST_SOURCE = 60;

export class Table {
  readonly bag: Bag;
  /** Between its runs, from its start. */
  readonly pauses: Span[];
  private readonly clocks = new Map<string | undefined, Clock>();

  /** @param extra Columns that have no meaning here, and need their files' clocks. */
  constructor(
    log: TableLog,
    {name, options, diagnosis}: ReadContext,
    readonly columns: readonly SignalColumn[],
    readonly extra: readonly StoredColumn[],
  ) {
    const signals: StoredColumn[] = [...columns.filter(column => !isClock(column)), ...extra];
    for (const {file, values} of signals.length > 0 ? signals : [columns[0] ?? {values: new Float64Array()}]) {
      if (this.clocks.has(file)) continue;
      const headers = log.columns.filter(column => column.file === file);
      const about = {rows: values.length, headers, place: file ? `${name}/${file}` : name, rate: options.rate};
      const own = columns.filter(column => column.file === file);
      const isNeeded = !file || own.some(one => one.isNamed || (one.quantity === 'steering' && one.strangeness === 0));
      const clock = orRefusal(() => clockOf(own, about, diagnosis));
      if (!(clock instanceof Refusal)) this.clocks.set(file, clock);
      else if (isNeeded) throw clock;
      else diagnosis.inform('csv-series-unused', `${clock.problem} That file was skipped.`);
    }
    this.columns = columns.filter(({file}) => this.clocks.has(file));
    const spans = [...this.clocks].map(([file, {time}]) => ({file, from: extremes(time)[0], to: extremes(time)[1]}));
    requireOneRun(spans, name);
    const [origin, end] = extremes(spans.flatMap(({from, to}) => [from, to]));
    const duration = requireUsableDuration(name, end - origin);
    this.pauses = [...this.clocks.values()].flatMap(({pauses}) =>
      pauses.map(({from, to}) => ({from: from - origin, to: to - origin})),
    );
    this.bag = new Bag(name, [], {...options, topics: undefined}, origin, duration, diagnosis.subject);
    if (this.pauses.length > 0)
      diagnosis.inform(
        'several-runs',
        `It holds ${this.pauses.length + 1} runs. The pauses between them, ${whereText(this.pauses)}, are not counted as driving.`,
      );
  }

  /** In the order of their likelihood. */
  of(quantity: Quantity, isCommand = false): SignalColumn[] {
    return this.columns.filter(column => column.quantity === quantity && column.isCommand === isCommand);
  }

  yawRates(isCommand = false): SignalColumn[] {
    return this.of('rate', isCommand).filter(({axis = 'z'}) => axis === 'z');
  }

  /** Columns of one file as a topic of that kind, with a hole for each that is absent. A key that is a role gives a flag. */
  topic(kind: TopicKind, byRole: Record<string, StoredColumn | undefined>): RawTopic {
    const parts = Object.values(byRole);
    const present = parts.filter(part => part !== undefined);
    const {time, stamps} = this.clocks.get(present[0].file)!;
    const filled = [...time.keys()].filter(row => present.some(({values}) => !Number.isNaN(values[row])));
    const rows = filled.length > 0 && filled.length < DENSE * time.length ? filled : [...time.keys()];
    const picked = (values?: Float64Array): number[] => rows.map(row => values?.[row] ?? NaN);
    const [name, columns] = [sourceText(present), parts.map(part => picked(part?.values))];
    const flags = Object.entries(byRole).flatMap(([key, part]) => {
      const role = COLUMN_ROLES.find(one => one === key);
      return role && part ? columnFlag(role, part) : [];
    });
    return {
      ...rawTopic({name, type: 'column'}, kind, picked(time), columns),
      stamps: picked(stamps),
      frame: /odom/i.test(name) && !/pf|amcl|slam/i.test(name) && !MOTION_CAPTURE.test(name) ? 'odom' : '',
      flags: flags.join(' '),
    };
  }

  track(topic: RawTopic | undefined, diagnosis?: Diagnosis): Track | undefined {
    return topic && this.bag.reader(topic, diagnosis)(...topic.columns.filter(hasNumbers));
  }
}

function sourceText(columns: readonly TableColumn[]): string {
  const [{file}] = columns;
  const headers = columns.map(({header, position}) => (header ? `"${header}"` : `column ${position}`));
  const isShort = headers.join(', ').length <= LONGEST_SOURCE || headers.length === 1;
  return `${isShort ? headers.join(', ') : firstFew(headers, 1)}${file ? ` of ${file}` : ''}`;
}

function requireOneRun(spans: readonly (Span & {file?: string})[], name: string): void {
  const streams = spans.filter(span => lengthOf(span) > 1).sort((a, b) => lengthOf(b) - lengthOf(a));
  const apart = streams.find(
    span => Math.min(span.to, streams[0].to) - Math.max(span.from, streams[0].from) < SAME_RUN * lengthOf(span),
  );
  if (!apart) return;
  throw new Refusal(
    'several-logs',
    `${streams[0].file} and ${apart.file} in ${name} have no time in common, so they are not topics of one run.`,
    'If each is a run, name the files themselves. Otherwise give every file the same clock.',
  );
}

/** By axis. */
type Sensor = Partial<Record<string, SignalColumn>>;

/** The columns of each sensor: those of one file that share their qualifiers. A named column joins the plainest. */
export function sensorsAmong(columns: readonly SignalColumn[]): Sensor[] {
  const sensors = new Map<string, Sensor>();
  for (const column of columns) {
    const [key, axis] = [`${column.file} ${column.qualifiers}`, column.axis ?? 'z'];
    const isTaken = sensors.get(key)?.[axis] !== undefined;
    remembered(sensors, isTaken ? `${key} ${column.position}` : key, (): Sensor => ({}))[axis] = column;
  }
  return [...sensors.values()];
}

/** Those of its file, and of them the ones that share the most of its qualifiers. */
export function companionsOf(column: SignalColumn, others: readonly SignalColumn[]): SignalColumn[] {
  const lacking = (a: Meaning, b: Meaning): number => a.qualifiers.filter(word => !b.qualifiers.includes(word)).length;
  const distance = (other: SignalColumn): number =>
    other.isNamed ? -1 : lacking(column, other) + lacking(other, column) + Number(other.isOnBoard !== column.isOnBoard);
  const inFile = others.filter(({file}) => file === column.file);
  const nearest = Math.min(...inFile.map(distance));
  return inFile.filter(other => distance(other) === nearest);
}
