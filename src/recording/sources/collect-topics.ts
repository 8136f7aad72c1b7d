import type {LogContents, MessageLog, Subscription, Topic} from '../../logs/log.js';
import {fieldAt, type MessageShape, numberAt, shapeOf, type TopicKind, TRANSFORM_NUMBERS} from './message-kinds.js';

/** The numbers of one topic, or of one link of /tf, as they were stored. */
export interface RawTopic extends Topic {
  kind: TopicKind;
  received: number[];
  /** NaN where a message has no header. */
  stamps: number[];
  columns: number[][];
  /** The rows that the sender marked as faulty. */
  flagged: number[];
  frame: string;
  childFrame: string;
  /** For one joint of a JointState, whose columns are its velocity and position. */
  joint?: string;
}

const SEC = ['header', 'stamp', 'sec'];
const NANOSEC = ['header', 'stamp', 'nanosec'];
const FRAME = ['header', 'frame_id'];
const CHILD_FRAME = ['child_frame_id'];
const TRANSFORM_PATHS = TRANSFORM_NUMBERS.map(path => path.split('.'));

function frameAt(message: unknown, path: readonly string[]): string {
  const name = fieldAt(message, path);
  return typeof name !== 'string' ? '' : name.startsWith('/') ? name.slice(1) : name;
}

function listAt(message: Record<string, unknown>, key: string): ArrayLike<unknown> {
  const list = message[key];
  return Array.isArray(list) || ArrayBuffer.isView(list) ? (list as ArrayLike<unknown>) : [];
}

function addTimes(raw: RawTopic, receivedAt: number, message: unknown): void {
  raw.received.push(receivedAt);
  raw.stamps.push(numberAt(message, SEC) + 1e-9 * numberAt(message, NANOSEC));
}

function addRow(raw: RawTopic, receivedAt: number, message: unknown, paths: readonly string[][]): void {
  if (raw.received.length === 0) {
    raw.frame = frameAt(message, FRAME);
    raw.childFrame = frameAt(message, CHILD_FRAME);
  }
  addTimes(raw, receivedAt, message);
  for (let i = 0; i < paths.length; i++) raw.columns[i].push(numberAt(message, paths[i]));
}

/** Finds or starts the part of a topic that has this key. */
type PartOf = (key: string, width: number) => RawTopic;

function subscription({kind, numbers, status}: MessageShape, partOf: PartOf): Subscription {
  if (kind === 'transforms') {
    return {
      fields: ['transforms'],
      onMessage(receivedAt, message) {
        for (const link of Array.from(listAt(message, 'transforms'))) {
          const key = `${frameAt(link, FRAME)} ${frameAt(link, CHILD_FRAME)}`;
          addRow(partOf(key, TRANSFORM_PATHS.length), receivedAt, link, TRANSFORM_PATHS);
        }
      },
    };
  }
  if (kind === 'joints') {
    return {
      fields: ['header.stamp', 'name', 'velocity', 'position'],
      onMessage(receivedAt, message) {
        const names = listAt(message, 'name');
        const velocity = listAt(message, 'velocity');
        const position = listAt(message, 'position');
        for (let i = 0; i < names.length; i++) {
          const raw = partOf(String(names[i]), 2);
          raw.joint = String(names[i]);
          addTimes(raw, receivedAt, message);
          raw.columns[0].push(Number(velocity[i] ?? NaN));
          raw.columns[1].push(Number(position[i] ?? NaN));
        }
      },
    };
  }
  const paths = numbers.map(path => path.split('.'));
  const statusPath = status?.field.split('.') ?? [];
  let raw: RawTopic | undefined;
  return {
    fields: ['header.stamp', 'header.frame_id', 'child_frame_id', ...numbers, ...(status ? [status.field] : [])],
    onMessage(receivedAt, message) {
      raw ??= partOf('', paths.length);
      if (status) {
        const value = fieldAt(message, statusPath);
        if (status.isFault(Number(typeof value === 'object' ? fieldAt(value, ['0']) : value)))
          raw.flagged.push(raw.received.length);
      }
      addRow(raw, receivedAt, message, paths);
    },
  };
}

/** One pass over the log, keeping every topic that could be a signal. */
export async function collectTopics(log: MessageLog): Promise<{contents: LogContents; topics: RawTopic[]}> {
  const partsByTopic = new Map<string, Map<string, RawTopic>>();
  const contents = await log.read(({name, type}) => {
    const shape = shapeOf(name, type);
    if (!shape) return undefined;
    // A split bag announces a topic once in each file.
    const parts = partsByTopic.get(`${name} ${type}`) ?? new Map<string, RawTopic>();
    partsByTopic.set(`${name} ${type}`, parts);
    return subscription(shape, (key, width) => {
      let raw = parts.get(key);
      if (!raw) {
        const columns = Array.from({length: width}, (): number[] => []);
        raw = {name, type, kind: shape.kind, received: [], stamps: [], columns, flagged: [], frame: '', childFrame: ''};
        parts.set(key, raw);
      }
      return raw;
    });
  });
  const topics = [...partsByTopic.values()].flatMap(parts => [...parts.values()]);
  return {contents, topics: topics.sort((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name)))};
}
