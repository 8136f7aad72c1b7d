import {Buffer} from 'buffer';
import type {Finding} from '../../domain/finding.js';
import {remembered} from '../../domain/records.js';
import type {Host} from '../../host/host.js';
import {isZstd, unpackZstdRecord} from '../bytes/zstd.js';
import {CutShort, isDamage, truncatedFinding, unlessDamaged} from '../damage.js';
import {LIMITS, pastLimit, requireFewSeries} from '../limits.js';
import type {LogContents, Subscribe, Subscription, Topic} from '../log.js';
import type {Decode} from '../messages/binary.js';
import {type ChannelInfo, createDecoder} from '../messages/decoder.js';

interface TopicState extends Topic {
  count: number;
  subscription: Subscription | undefined;
  undecoded: number;
  /** Why the first of them did not decode. */
  cause?: string;
}

export interface BagChannel {
  topic: TopicState;
  /** Absent where the messages are only counted, so that a reader need not fetch their bytes. */
  decode?: Decode;
}

const unlessUndecodable = <Result>(topic: TopicState, attempt: () => Result): Result | undefined =>
  unlessDamaged(attempt, ({message}) => (topic.cause ??= message));

/** What every kind of bag reads into: it counts, decodes and delivers messages, and keeps the findings. */
export class Collector {
  simulated = false;
  messageCount = 0;
  private start = Infinity;
  private end = -Infinity;
  private channelCount = 0;
  private decodedCount = 0;
  private readonly topics = new Map<string, TopicState>();
  private readonly damage = new Map<string, {file: string; first: Error; count: number}>();

  constructor(
    readonly host: Host,
    private readonly path: string,
    private readonly subscribe: Subscribe,
  ) {}

  get damaged(): boolean {
    return this.damage.size > 0;
  }

  addChannel(info: ChannelInfo): BagChannel {
    requireFewSeries(this.path, ++this.channelCount);
    const {name, type} = info;
    const fresh = (): TopicState => ({name, type, count: 0, undecoded: 0, subscription: this.subscribe({name, type})});
    const topic = remembered(this.topics, `${name}\0${type}`, fresh);
    const {subscription} = topic;
    return {topic, decode: subscription && unlessUndecodable(topic, () => createDecoder(info, subscription.fields))};
  }

  addMessage({topic, decode}: BagChannel, nanoseconds: number, bytes: Buffer, start: number, end: number): void {
    const time = nanoseconds / 1e9;
    topic.count++;
    this.messageCount++;
    if (time < this.start) this.start = time;
    if (time > this.end) this.end = time;
    if (!topic.subscription) return;
    if (++this.decodedCount > LIMITS.messages) {
      const remedy = 'Keep only the part with the driving, with `ros2 bag convert`.';
      throw pastLimit(this.path, `${this.decodedCount} messages or more in use`, `${LIMITS.messages}`, remedy);
    }
    const message = unlessUndecodable(topic, () => {
      if (!decode || !isZstd(bytes, start)) return decode?.(bytes, start, end);
      const unpacked = unpackZstdRecord(this.path, bytes.subarray(start, end));
      return decode(unpacked, 0, unpacked.length);
    });
    if (message) topic.subscription.onMessage(time, message);
    else topic.undecoded++;
  }

  /** Notes damage to a file, and throws any other error on. */
  report(file: string, error: unknown): void {
    if (!isDamage(error)) throw error;
    remembered(this.damage, `${error instanceof CutShort}\0${file}`, () => ({file, first: error, count: 0})).count++;
  }

  contents(): LogContents {
    const topics = [...this.topics.values()];
    return {
      topics: topics.map(({name, type, count}) => ({name, type, count})),
      start: this.messageCount > 0 ? this.start : NaN,
      end: this.messageCount > 0 ? this.end : NaN,
      simulated: this.simulated,
      findings: [
        ...[...this.damage.values()].map(({file, first, count}) => this.damageFinding(file, first, count)),
        ...topics.filter(topic => topic.undecoded > 0).map(undecodedFinding),
      ],
    };
  }

  private damageFinding(file: string, first: Error, count: number): Finding {
    const name = this.host.path.basename(file);
    const kept =
      this.messageCount > 0
        ? `The ${this.messageCount} messages that could be read, over ${(this.end - this.start).toFixed(1)} s, were kept.`
        : 'No message could be read.';
    if (first instanceof CutShort) return truncatedFinding(name, first.message, kept);
    const cause = first instanceof RangeError ? 'a record is longer than its stated size' : first.message;
    return {
      code: 'corrupt',
      severity: 'warning',
      message: `${name} is damaged${count > 1 ? ` in ${count} places` : ''}: ${cause}. ${kept}`,
      fix: "Copy the log from the car again. If the car's copy is damaged too, check its disk or SD card.",
    };
  }
}

function undecodedFinding({name, type, count, undecoded, cause}: TopicState): Finding {
  return {
    code: 'undecodable',
    severity: 'warning',
    message: `${undecoded} of the ${count} messages on ${name} (${type}) could not be decoded and were left out: ${cause}.`,
    fix: 'Record with `ros2 bag record -s mcap` from a shell that has sourced your workspace, so that the bag holds the definitions.',
  };
}
