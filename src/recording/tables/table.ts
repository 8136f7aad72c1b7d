// A table, or a folder of them, as the topics of a bag, so that the same checks choose among its columns.
import {remembered} from '../../domain/records.js';
import {orRefusal, Refusal} from '../../domain/refusal.js';
import type {Span} from '../../domain/series.js';
import type {ColumnRole, SignalHints} from '../../domain/session.js';
import type {TableColumn, TableLog} from '../../logs/log.js';
import {extremes} from '../../signal/rough-statistics.js';
import {lengthOf, whereText} from '../../signal/spans.js';
import type {Diagnosis} from '../diagnosis.js';
import type {Track} from '../signals.js';
import {Bag} from '../sources/bag.js';
import type {RawTopic} from '../sources/collect-topics.js';
import type {TopicKind} from '../sources/message-kinds.js';
import {MOTION_CAPTURE} from '../sources/pose-candidates.js';
import {hasNumbers, requireUsableDuration} from '../sources/tidy-rows.js';
import {type Clock, clockOf} from './clock.js';
import {isClock, type SignalColumn} from './columns.js';
import {columnFlag} from './named-columns.js';
import type {Quantity} from './words.js';

/** A column that fills less than this share of the rows is written at its own, slower rate. */
const DENSE = 0.9;
/** The share of a file's time that it must have in common with the longest, to be a topic of the same run. */
const SAME_RUN = 0.1;

type Stored = TableColumn & {values: Float64Array};

export class Table {
  readonly bag: Bag;
  readonly duration: number;
  /** Between its runs, from its start. */
  readonly pauses: Span[];
  private readonly clocks = new Map<string | undefined, Clock>();

  /** @param extra Columns that have no meaning here, and need their files' clocks. */
  constructor(
    log: TableLog,
    name: string,
    readonly columns: readonly SignalColumn[],
    hints: SignalHints,
    diagnosis: Diagnosis,
    extra: readonly Stored[] = [],
  ) {
    const signals: Stored[] = [...columns.filter(column => !isClock(column)), ...extra];
    for (const {file, values} of signals.length > 0 ? signals : [columns[0] ?? {values: new Float64Array()}]) {
      if (this.clocks.has(file)) continue;
      const about = {
        rows: values.length,
        headers: log.columns.filter(column => column.file === file),
        rate: hints.rate,
      };
      const own = columns.filter(column => column.file === file);
      const clock = orRefusal(() => clockOf(own, {...about, place: file ? `${name}/${file}` : name}, diagnosis));
      if (!(clock instanceof Refusal)) this.clocks.set(file, clock);
      else if (
        !file ||
        own.some(column => column.isNamed || (column.quantity === 'steering' && column.strangeness === 0))
      )
        throw clock;
      else diagnosis.inform('csv-series-unused', `${clock.problem} That file was skipped.`);
    }
    this.columns = columns.filter(({file}) => this.clocks.has(file));
    const spans = [...this.clocks].map(([file, {time}]) => ({file, from: extremes(time)[0], to: extremes(time)[1]}));
    requireOneRun(spans, name);
    const [origin, end] = extremes(spans.flatMap(({from, to}) => [from, to]));
    this.duration = requireUsableDuration(name, end - origin);
    this.pauses = [...this.clocks.values()].flatMap(({pauses}) =>
      pauses.map(({from, to}) => ({from: from - origin, to: to - origin})),
    );
    this.bag = new Bag(name, [], {...hints, topics: undefined}, origin, diagnosis.subject);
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

  /** Columns of one file as a topic of that kind, with a hole for each that is absent. */
  topic(
    kind: TopicKind,
    parts: readonly (Stored | undefined)[],
    roles: readonly (ColumnRole | undefined)[] = [],
  ): RawTopic {
    const present = parts.filter(part => part !== undefined);
    const {time, stamps} = this.clocks.get(present[0].file)!;
    const filled = [...time.keys()].filter(row => present.some(({values}) => !Number.isNaN(values[row])));
    const rows = filled.length > 0 && filled.length < DENSE * time.length ? filled : [...time.keys()];
    const picked = (values?: Float64Array): number[] => rows.map(row => values?.[row] ?? NaN);
    const [received, name] = [picked(time), sourceText(present)];
    const flags = parts.flatMap((part, i) => (part && roles[i] ? columnFlag(roles[i], part) : []));
    return {
      ...{
        name,
        type: 'column',
        kind,
        received,
        recordedAt: received,
        stamps: picked(stamps),
        flagged: [],
        childFrame: '',
      },
      columns: parts.map(part => picked(part?.values)),
      frame: /odom/i.test(name) && !/pf|amcl|slam/i.test(name) && !MOTION_CAPTURE.test(name) ? 'odom' : '',
      flags: flags.join(' '),
    };
  }

  track(topic: RawTopic | undefined, diagnosis: Diagnosis): Track | undefined {
    return topic && this.bag.reader(topic, diagnosis)(...topic.columns.filter(hasNumbers));
  }
}

const LONGEST_SOURCE = 60;

function sourceText(columns: readonly TableColumn[]): string {
  const [{file}] = columns;
  const headers = columns.map(({header, position}) => (header ? `"${header}"` : `column ${position}`));
  const isShort = headers.join(', ').length <= LONGEST_SOURCE || headers.length === 1;
  return `${isShort ? headers.join(', ') : `${headers[0]} and ${headers.length - 1} more`}${file ? ` of ${file}` : ''}`;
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

/** The columns of each sensor: those of one file that share their qualifiers, by axis. A named column joins the plainest. */
export function sensorsAmong(
  columns: readonly SignalColumn[],
  defaultAxis = 'z',
): Partial<Record<string, SignalColumn>>[] {
  const sensors = new Map<string, Partial<Record<string, SignalColumn>>>();
  for (const column of columns) {
    const [key, axis] = [`${column.file} ${column.qualifiers}`, column.axis ?? defaultAxis];
    const isTaken = sensors.get(key)?.[axis] !== undefined;
    remembered(sensors, isTaken ? `${key} ${column.position}` : key, (): Partial<Record<string, SignalColumn>> => ({}))[
      axis
    ] = column;
  }
  return [...sensors.values()];
}

/** Those of its file, and of them the ones that share the most of its qualifiers. */
export function companionsOf<One>(
  column: SignalColumn,
  others: readonly One[],
  columnOf: (one: One) => SignalColumn | undefined,
): One[] {
  const distance = (one: One): number => {
    const other = columnOf(one);
    if (!other || other.file !== column.file) return Infinity;
    const [a, b] = [column.qualifiers, other.qualifiers];
    return other.isNamed
      ? -1
      : a.filter(word => !b.includes(word)).length +
          b.filter(word => !a.includes(word)).length +
          Number(other.isOnBoard !== column.isOnBoard);
  };
  const nearest = Math.min(...others.map(distance));
  return nearest < Infinity ? others.filter(one => distance(one) === nearest) : [];
}
