import type {SignalHints} from '../../domain/session.js';
import {Diagnosis} from '../diagnosis.js';
import {pickRows, type Track} from '../signals.js';
import {whereText} from '../../signal/spans.js';
import {spacedOut} from './bursts.js';
import {namedTopics, type TopicRole} from './choose-topic.js';
import {timesOf} from './clocks.js';
import type {RawTopic} from './collect-topics.js';
import type {TopicKind} from './message-kinds.js';
import {hasNumbers, spansOf, tidyRows} from './tidy-rows.js';

const COMMANDS: readonly TopicKind[] = ['drive', 'twist', 'servo', 'number'];

/** Undefined for all rows. A driver that flags every message has never filled the field in. */
function trustedRows({name, flagged}: RawTopic, time: Float64Array, diagnosis: Diagnosis): number[] | undefined {
  if (flagged.length === 0 || flagged.length === time.length) return undefined;
  const instants = flagged.map(row => time[row]);
  const spans = spansOf(instants, 0.5);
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
      if (!columns.every(hasNumbers)) return undefined;
      const stored = {source: topic.name, time, columns: columns.map(column => new Float64Array(column))};
      return tidyRows(rows ? pickRows(stored, rows) : stored, diagnosis);
    };
  }
}
