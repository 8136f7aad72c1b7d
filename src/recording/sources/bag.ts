import type {SignalHints} from '../../domain/session.js';
import type {Diagnosis} from '../diagnosis.js';
import type {Track} from '../signals.js';
import {timesOf} from './clocks.js';
import type {RawTopic} from './collect-topics.js';
import type {TopicKind} from './message-kinds.js';
import {hasNumbers, tidyRows} from './tidy-rows.js';

/** One car's topics, ready to be read as tracks. */
export class Bag {
  constructor(
    readonly name: string,
    readonly topics: RawTopic[],
    readonly hints: SignalHints,
    private readonly origin: number,
  ) {}

  ofKind(...kinds: TopicKind[]): RawTopic[] {
    return this.topics.filter(({kind}) => kinds.includes(kind));
  }

  /** Reads columns of a topic on the shared clock. A field that the log never fills gives no track and no finding. */
  reader(topic: RawTopic, diagnosis: Diagnosis): (...columns: ArrayLike<number>[]) => Track | undefined {
    const time = timesOf(topic, this.origin, diagnosis);
    return (...columns) =>
      columns.every(hasNumbers)
        ? tidyRows({source: topic.name, time, columns: columns.map(column => Float64Array.from(column))}, diagnosis)
        : undefined;
  }
}
