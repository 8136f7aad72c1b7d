// Reads a topic's rows as a track: on the shared clock, in order, and without those that cannot be trusted.
import type {SignalHints} from '../../domain/session.js';
import {Diagnosis} from '../diagnosis.js';
import {pickRows, type Track} from '../signals.js';
import {spansOf, whereText} from '../../signal/spans.js';
import {spacedOut} from './bursts.js';
import {namedTopics, type TopicRole} from './choose-topic.js';
import {timesOf} from './clocks.js';
import type {RawTopic} from './collect-topics.js';
import {COMMANDS, type TopicKind} from './message-kinds.js';
import {TransformTree} from './transforms.js';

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

function reportHoles(source: string, times: number[], diagnosis: Diagnosis): void {
  const spans = spansOf(times.filter(isNumber), 0.2);
  const where = spans.length > 0 ? ` ${whereText(spans)}` : '';
  const message = `${source} has no number in ${times.length} of its samples${where}. They were left out.`;
  diagnosis.warn('not-a-number', message, spans.length > 0 ? spans : undefined);
}

/** Rows as stored to a Track: in time order, without repeats or rows that hold no number. Undefined if none is left. */
function tidyRows(stored: Track, diagnosis: Diagnosis): Track | undefined {
  if (isTidy(stored)) return stored;
  const {source, time, columns} = stored;
  const rows: number[] = [];
  const holes: number[] = [];
  let late = 0;
  for (let row = 0; row < time.length; row++) {
    let isWhole = isNumber(time[row]);
    for (let c = 0; c < columns.length; c++) isWhole &&= isNumber(columns[c][row]);
    if (isWhole) {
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

/** Undefined for all rows. A driver that flags every message has never filled the field in. */
function trustedRows({name, flagged}: RawTopic, time: Float64Array, diagnosis: Diagnosis): number[] | undefined {
  if (flagged.length === 0 || flagged.length === time.length) return undefined;
  const instants = flagged.map(row => time[row]);
  diagnosis.warnAt('sensor-fault', `${name} marks ${flagged.length} of its samples as faulty`, spansOf(instants, 0.5));
  const faulty = new Set(flagged);
  return [...time.keys()].filter(row => !faulty.has(row));
}

/** One car's topics, ready to be read as tracks. */
export class Bag {
  readonly tree: TransformTree;

  constructor(
    readonly name: string,
    readonly topics: RawTopic[],
    readonly hints: SignalHints,
    readonly origin: number,
    readonly duration: number,
    readonly subject: Diagnosis['subject'],
  ) {
    this.tree = new TransformTree(this.ofKind('transforms'));
  }

  ofKind(...kinds: TopicKind[]): RawTopic[] {
    return this.topics.filter(({kind}) => kinds.includes(kind));
  }

  /** Those of `able` that the user has named for a role. Undefined if the choice is ours. */
  named(role: TopicRole, able: RawTopic[]): RawTopic[] | undefined {
    const hint = this.hints.topics?.[role];
    return hint === undefined ? undefined : namedTopics(able, hint, role, this.name);
  }

  /** Reads columns of a topic on the shared clock. A field that the log never fills gives no track and no finding. */
  reader(topic: RawTopic, diagnosis = new Diagnosis()): (...columns: ArrayLike<number>[]) => Track | undefined {
    const time = timesOf(COMMANDS.includes(topic.kind) ? topic : spacedOut(topic, diagnosis), this.origin, diagnosis);
    const rows = trustedRows(topic, time, diagnosis);
    return (...columns) => {
      if (columns.length === 0 || !columns.every(hasNumbers)) return undefined;
      const stored = {source: topic.name, time, columns: columns.map(column => new Float64Array(column))};
      return tidyRows(rows ? pickRows(stored, rows) : stored, diagnosis);
    };
  }
}
