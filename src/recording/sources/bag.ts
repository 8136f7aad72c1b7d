import type {SignalHints} from '../../domain/session.js';
import type {Diagnosis} from '../diagnosis.js';
import {pickRows, type Track} from '../signals.js';
import {merged, whereText} from '../../signal/spans.js';
import {spacedOut} from './bursts.js';
import {timesOf} from './clocks.js';
import type {RawTopic} from './collect-topics.js';
import type {TopicKind} from './message-kinds.js';
import {hasNumbers, tidyRows} from './tidy-rows.js';

const COMMANDS: readonly TopicKind[] = ['drive', 'twist', 'servo', 'number'];

/** Undefined for all rows. A driver that flags every message has never filled the field in. */
function trustedRows({name, flagged}: RawTopic, time: Float64Array, diagnosis: Diagnosis): number[] | undefined {
  if (flagged.length === 0 || flagged.length === time.length) return undefined;
  const spans = merged(
    flagged.map(row => ({from: time[row], to: time[row]})),
    0.5,
  );
  diagnosis.warn(
    'sensor-fault',
    `${name} marks ${flagged.length} of its messages as faulty, ${whereText(spans)}. They were left out.`,
    spans,
  );
  const faulty = new Set(flagged);
  return [...time.keys()].filter(row => !faulty.has(row));
}

/** One car's topics, ready to be read as tracks. */
export class Bag {
  constructor(
    readonly name: string,
    readonly topics: RawTopic[],
    readonly hints: SignalHints,
    readonly origin: number,
    readonly subject: Diagnosis['subject'],
  ) {}

  ofKind(...kinds: TopicKind[]): RawTopic[] {
    return this.topics.filter(({kind}) => kinds.includes(kind));
  }

  /** Reads columns of a topic on the shared clock. A field that the log never fills gives no track and no finding. */
  reader(topic: RawTopic, diagnosis: Diagnosis): (...columns: ArrayLike<number>[]) => Track | undefined {
    const time = timesOf(COMMANDS.includes(topic.kind) ? topic : spacedOut(topic, diagnosis), this.origin, diagnosis);
    const rows = trustedRows(topic, time, diagnosis);
    return (...columns) => {
      if (!columns.every(hasNumbers)) return undefined;
      const stored = {source: topic.name, time, columns: columns.map(column => new Float64Array(column))};
      return tidyRows(rows ? pickRows(stored, rows) : stored, diagnosis);
    };
  }
}
