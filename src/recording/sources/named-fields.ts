// A topic that the user names may end in the path of a field, or of several: `/car/state.x,y,heading`.
import {entriesOf} from '../../domain/records.js';
import {Refusal} from '../../domain/refusal.js';
import type {SignalHints} from '../../domain/session.js';
import type {Topic} from '../../logs/log.js';
import {firstFew} from '../../domain/list.js';
import {withSlash} from './choose-car.js';
import {ROLE_NAMES, type TopicRole} from './choose-topic.js';
import {COMMANDS, type MessageShape, shapeOf, type TopicKind} from './message-kinds.js';

/** A path that no message has, for a column that was not named. */
const ABSENT = '-';
const FIELDS_LISTED = 12;

interface Role {
  /** The kinds of topic that serve as they are. */
  kinds: readonly TopicKind[];
  /** What its fields are, in order, and how many of them may be given. */
  fields: string;
  counts: number[];
  shape(fields: string[]): MessageShape;
}

const ROLES: Record<TopicRole, Role> = {
  drive: {
    kinds: COMMANDS,
    fields: 'STEER or STEER,SPEED',
    counts: [1, 2],
    shape: ([steer, speed = ABSENT]) => ({
      kind: /servo/i.test(steer) ? 'servo' : 'drive',
      numbers: [steer, speed, ABSENT],
    }),
  },
  wheels: {
    kinds: ['joints', 'vesc', 'odometry', 'number'],
    fields: 'SPEED',
    counts: [1],
    shape: numbers => ({kind: 'number', numbers}),
  },
  imu: {
    kinds: ['imu'],
    fields: 'YAW_RATE or YAW_RATE,AX,AY',
    counts: [1, 3],
    shape: ([rate, ax = ABSENT, ay = ABSENT]) => ({kind: 'imu', numbers: [ABSENT, ABSENT, rate, ax, ay, ABSENT]}),
  },
  pose: {
    kinds: ['odometry', 'pose', 'transforms', 'point', 'fix', 'scan'],
    fields: 'X,Y or X,Y,YAW',
    counts: [2, 3],
    shape: ([x, y, yaw = ABSENT]) => ({kind: 'point', numbers: [x, y, ABSENT, yaw]}),
  },
};

/** A topic that was named, and cannot serve as it is. */
export interface FieldRequest {
  role: TopicRole;
  /** As the user wrote it. */
  hint: string;
  topic: Topic;
  /** Dotted, with `data[3]` as `data.3`. */
  fields: string[];
  /** Absent where the fields are too few or too many. */
  shape?: MessageShape;
  /** The numbers of its first message, once that is read. */
  available?: string[];
}

export function fieldRequests(topic: Topic, hints: SignalHints['topics'] = {}): FieldRequest[] {
  const name = withSlash(topic.name);
  return entriesOf(ROLES).flatMap(([role, {kinds, counts, shape}]) => {
    const hint = hints[role];
    if (hint === undefined) return [];
    if (withSlash(hint) === name) {
      return kinds.some(kind => kind === shapeOf(topic.name, topic.type)?.kind) ? [] : {role, hint, topic, fields: []};
    }
    if (!withSlash(hint).startsWith(`${name}.`)) return [];
    const fields = hint
      .split(',')
      .map(part => (withSlash(part).startsWith(`${name}.`) ? withSlash(part).slice(name.length + 1) : part.trim()))
      .map(path => path.replace(/\[(\d+)\]/g, '.$1'));
    return {role, hint, topic, fields, shape: counts.includes(fields.length) ? shape(fields) : undefined};
  });
}

export function numericFields(value: unknown, path = ''): string[] {
  if (typeof value === 'number') return [path];
  if (typeof value !== 'object' || value === null || path === 'header') return [];
  return Object.entries(value).flatMap(([key, item]) => numericFields(item, path ? `${path}.${key}` : key));
}

/** Refuses a named topic of the wrong type, or a field that it does not have. */
export function requireNamedFields(requests: readonly FieldRequest[], logName: string): void {
  for (const {role, topic, fields, shape, available} of requests) {
    const absent = fields.filter(field => !available?.includes(field));
    if (!available || (shape && absent.length === 0)) continue;
    const written = (paths: string[]): string => firstFew(paths, FIELDS_LISTED).replace(/\.(\d+)/g, '[$1]');
    const cause =
      fields.length === 0
        ? `which cannot be used directly as the ${ROLE_NAMES[role]}`
        : absent.length > 0
          ? `which has no number at ${written(absent)}`
          : `and the ${ROLE_NAMES[role]} cannot be read from ${fields.length} of its fields`;
    const numbers = written(available);
    throw new Refusal(
      'signal-missing',
      `${topic.name} in ${logName} is a ${topic.type}, ${cause}. ${numbers ? `Its numeric fields are ${numbers}.` : 'It has no numeric fields.'}`,
      numbers
        ? `Name another topic, or its fields: --${role}-topic ${topic.name}.${ROLES[role].fields}.`
        : `Name another topic with --${role}-topic, or leave that out.`,
    );
  }
}
