import {remembered} from '../../domain/records.js';
import type {SignalHints} from '../../domain/session.js';
import type {LogContents, MessageLog, Subscription, Topic} from '../../logs/log.js';
import {type MessageShape, shapeOf, type TopicKind} from './message-kinds.js';
import {type FieldRequest, fieldRequests, numericFields} from './named-fields.js';

/** The numbers of one topic, or of one link of /tf, as they were stored. */
export interface RawTopic extends Topic {
  kind: TopicKind;
  received: number[];
  /** The same before any clock was mended, by which a second pass knows each message. */
  recordedAt: readonly number[];
  /** NaN where a message has no header. */
  stamps: number[];
  columns: number[][];
  /** The rows that the sender marked as faulty. */
  flagged: number[];
  frame: string;
  childFrame: string;
  /** For one joint of a JointState, whose columns are its velocity and position. */
  joint?: string;
  /** For a table's columns: the flags that choose them. */
  flags?: string;
  /** A pose that was summed from measured velocities. */
  isSummed?: boolean;
}

export function rawTopic({name, type}: Topic, kind: TopicKind, received: number[], columns: number[][]): RawTopic {
  const blank = {stamps: [], flagged: [], frame: '', childFrame: ''};
  return {name, type, kind, received, recordedAt: received, columns, ...blank};
}

export function withRows(topic: RawTopic, rows: readonly number[]): RawTopic {
  const pick = (values: readonly number[]): number[] => rows.map(row => values[row]);
  return {...topic, received: pick(topic.received), stamps: pick(topic.stamps), columns: topic.columns.map(pick)};
}

interface Stamped {
  header?: {frame_id?: unknown};
  child_frame_id?: unknown;
}
type AddRow = (raw: RawTopic, receivedAt: number, message: unknown) => void;

const FRAME_FIELDS = ['header.frame_id', 'child_frame_id'];
const HAS_FRAME: readonly TopicKind[] = ['imu', 'odometry', 'pose', 'scan'];

function frameName(name: unknown): string {
  return typeof name !== 'string' ? '' : name.startsWith('/') ? name.slice(1) : name;
}

function noteFrames(raw: RawTopic, message: Stamped | undefined): RawTopic {
  raw.frame = frameName(message?.header?.frame_id);
  raw.childFrame = frameName(message?.child_frame_id);
  return raw;
}

function listAt(message: Record<string, unknown>, key: string): ArrayLike<unknown> {
  const list = message[key];
  return Array.isArray(list) || ArrayBuffer.isView(list) ? (list as ArrayLike<unknown>) : [];
}

const toNumber = (value: unknown): number =>
  typeof value === 'number' ? value : typeof value === 'bigint' ? Number(value) : NaN;
const adders = new WeakMap<MessageShape, AddRow>();

/** Compiled, with each name as a quoted key: walking each path for each message is several times slower. */
function compileAdder(shape: MessageShape): AddRow {
  const at = (path: string): string =>
    path.split('.').reduce((object, key) => `${object}?.[${JSON.stringify(key)}]`, 'message');
  const status = shape.status && at(shape.status.field);
  const statements = [
    status && `if (isFault(number(${status}?.[0] ?? ${status}))) raw.flagged.push(raw.received.length)`,
    'raw.received.push(receivedAt)',
    `raw.stamps.push(number(${at('header.stamp.sec')}) + 1e-9 * number(${at('header.stamp.nanosec')}))`,
    ...shape.numbers.map((path, column) => `raw.columns[${column}].push(number(${at(path)}))`),
  ];
  const compile = new Function('number', 'isFault', `return (raw, receivedAt, message) => {${statements.join(';')}}`);
  return compile(toNumber, shape.status?.isFault) as AddRow;
}

/** Finds or starts the part of a topic that has this key. */
type PartOf = (key: string, width: number) => RawTopic;

function subscription(shape: MessageShape, partOf: PartOf): Subscription {
  const {kind, numbers, status} = shape;
  const addRow = remembered(adders, shape, () => compileAdder(shape));
  if (kind === 'transforms') {
    return {
      fields: ['transforms'],
      onMessage(receivedAt, message) {
        for (const link of Array.from(listAt(message, 'transforms')) as (Stamped | undefined)[]) {
          const key = `${frameName(link?.header?.frame_id)} ${frameName(link?.child_frame_id)}`;
          addRow(noteFrames(partOf(key, numbers.length), link), receivedAt, link);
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
          addRow(raw, receivedAt, message);
          raw.columns[0].push(toNumber(velocity[i]));
          raw.columns[1].push(toNumber(position[i]));
        }
      },
    };
  }
  let raw: RawTopic | undefined;
  const frames = HAS_FRAME.includes(kind) ? FRAME_FIELDS : [];
  return {
    fields: ['header.stamp', ...frames, ...numbers, ...(status ? [status.field] : [])],
    onMessage(receivedAt, message) {
      raw ??= noteFrames(partOf('', numbers.length), message);
      addRow(raw, receivedAt, message);
    },
  };
}

export interface Collected {
  contents: LogContents;
  topics: RawTopic[];
  requests: FieldRequest[];
}

/** One pass over the log, keeping every topic that could be a signal. Fields that are named become topics of that name. */
export async function collectTopics(log: MessageLog, hints?: SignalHints['topics']): Promise<Collected> {
  const partsByTopic = new Map<string, Map<string, RawTopic>>();
  const requests: FieldRequest[] = [];
  const collecting = (topic: Topic, shape: MessageShape): Subscription => {
    // A split bag announces a topic once in each file.
    const id = `${topic.name} ${topic.type} ${shape.kind}`;
    const parts = remembered(partsByTopic, id, () => new Map<string, RawTopic>());
    return subscription(shape, (key, width) => {
      let raw = parts.get(key);
      if (!raw) {
        const columns = Array.from({length: width}, (): number[] => []);
        raw = rawTopic(topic, shape.kind, [], columns);
        parts.set(key, raw);
      }
      return raw;
    });
  };
  const contents = await log.read(topic => {
    const shape = shapeOf(topic.name, topic.type);
    const own = shape && collecting(topic, shape);
    const asked = fieldRequests(topic, hints);
    if (asked.length === 0) return own;
    requests.push(...asked);
    const all = [own, ...asked.map(({hint, shape}) => shape && collecting({...topic, name: hint}, shape))];
    return {
      fields: [''],
      onMessage(receivedAt, message) {
        for (const request of asked) request.available ??= numericFields(message);
        for (const one of all) one?.onMessage(receivedAt, message);
      },
    };
  });
  const topics = [...partsByTopic.values()].flatMap(parts => [...parts.values()]);
  return {contents, requests, topics: topics.sort((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name)))};
}
