import {Flags, type Interfaces} from '@oclif/core';
import {Refusal} from '../../domain/refusal.js';
import type {Span} from '../../domain/series.js';
import {COLUMN_ROLES} from '../../domain/session.js';
import type {HoldOut} from '../../pipeline/hold-out.js';
import type {ReadOptions} from '../../recording/read-options.js';
import {parseTypedNumber} from '../../text/numbers.js';
import {quantityFlag, repeatableFlag} from './flags.js';

const helpGroup = 'LOG';
const topicFlag = (what: string, fields: string): Interfaces.OptionFlag<string | undefined> =>
  Flags.string({
    description: `The topic that holds ${what}, or its fields as TOPIC.${fields}`,
    helpValue: 'TOPIC',
    helpGroup,
  });

/** For every command that reads logs. */
export const logFlags = {
  namespace: Flags.string({description: 'The car to read, of several in one bag', helpValue: 'NAME', helpGroup}),
  'drive-topic': topicFlag('the steering command', 'STEER[,SPEED]'),
  'wheels-topic': topicFlag('the wheel speed', 'SPEED'),
  'imu-topic': topicFlag('the IMU', 'YAW_RATE[,AX,AY]'),
  'pose-topic': topicFlag('the pose (a laser scan or /tf:FRAME also works)', 'X,Y[,YAW]'),
  'no-scans': Flags.boolean({description: 'Do not use the laser scans to measure motion', helpGroup}),
  column: repeatableFlag({
    description: `A table's column, by its header or its position, and in a folder as FILE:HEADER. ROLE is one of ${COLUMN_ROLES.join(', ')}`,
    helpValue: 'ROLE=HEADER',
    helpGroup,
  }),
  rate: quantityFlag({
    description: 'Rows per second, for a table that has no time',
    range: [2, 10000],
    unit: 'Hz',
    helpGroup,
  }),
  trim: Flags.string({
    description: "Use only this time range, in seconds from the log's start. Either end may be left out",
    helpValue: 'FROM:TO',
    helpGroup,
  }),
  exclude: repeatableFlag({description: 'Leave out this time range', helpValue: 'FROM:TO', helpGroup}),
};

type LogFlags = Partial<Interfaces.InferredFlags<typeof logFlags>>;

const SECONDS = String.raw`\s*(\d+(?:\.\d+)?|\.\d+)?\s*s?\s*`;
const STRETCH = new RegExp(String.raw`^${SECONDS}(?::|\.\.|-)${SECONDS}$`);

function spanFrom(text: string, flag: string): Span {
  const [, from, to] = STRETCH.exec(text) ?? [];
  const span = {from: Number(from ?? 0), to: Number(to ?? Infinity)};
  if ((from ?? to) !== undefined && span.from < span.to) return span;
  throw new Refusal(
    'usage',
    `--${flag} is "${text}", which is not a time range.`,
    `Give seconds from the log's start, the earlier first: --${flag} 5:20.5, --${flag} 5: or --${flag} :20.`,
  );
}

function columnFrom(text: string): [string, string] {
  const [word, ...rest] = text.split('=');
  const role = COLUMN_ROLES.find(known => known === word.trim().toLowerCase().replaceAll('-', '_'));
  const header = rest.join('=');
  if (role && header.trim()) return [role, header];
  throw new Refusal(
    'usage',
    `--column is "${text}", which is not ROLE=HEADER.`,
    `The roles are ${COLUMN_ROLES.join(', ')}. For example: --column "yaw_rate=W (IMU)".`,
  );
}

/** Holds only the keys that were given, so that it can be laid over a session's. */
export function logOptionsFrom(flags: LogFlags): ReadOptions {
  const topics = (['drive', 'wheels', 'imu', 'pose'] as const)
    .map(role => [role, flags[`${role}-topic`]])
    .filter(([, topic]) => topic !== undefined);
  return {
    ...(flags.namespace !== undefined && {namespace: flags.namespace}),
    ...(topics.length > 0 && {topics: Object.fromEntries(topics)}),
    ...(flags['no-scans'] && {scans: false}),
    ...(flags.column && {columns: Object.fromEntries(flags.column.map(columnFrom))}),
    ...(flags.rate !== undefined && {rate: flags.rate}),
    ...(flags.trim !== undefined && {trim: spanFrom(flags.trim, 'trim')}),
    ...(flags.exclude && {exclude: flags.exclude.map(text => spanFrom(text, 'exclude'))}),
  };
}

export function holdOutFrom(text: string): HoldOut {
  const typed = parseTypedNumber(text);
  if (!typed) return spanFrom(text, 'hold-out');
  const share = typed.readings[0] / (typed.unit === '%' ? 100 : 1);
  if (share >= 0.05 && share <= 0.8 && /^%?$/.test(typed.unit)) return {share};
  if (STRETCH.test(text)) return spanFrom(text, 'hold-out');
  throw new Refusal(
    'usage',
    `--hold-out is "${text}".`,
    'Give a share from 5% to 80%, or a time range in seconds such as 60:90.',
  );
}
