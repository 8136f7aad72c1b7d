import {remembered} from '../../domain/records.js';
import {Refusal} from '../../domain/refusal.js';
import {withSlash} from './choose-car.js';
import type {RawTopic} from './collect-topics.js';

export type TopicRole = 'drive' | 'wheels' | 'imu' | 'pose';

export const ROLE_NAMES = {drive: 'steering command', wheels: 'wheel speed', imu: 'IMU', pose: 'pose'};

/** The topics of that name. A name that is not among those that can serve is refused. */
export function namedTopics(topics: RawTopic[], name: string, role: TopicRole, logName: string): RawTopic[] {
  const named = topics.filter(topic => withSlash(topic.name) === withSlash(name));
  if (named.length > 0) return named;
  const able = [...new Set(topics.map(topic => topic.name))];
  throw new Refusal(
    'signal-missing',
    `${logName} has no messages on ${name} that can be used as the ${ROLE_NAMES[role]}. ` +
      (able.length > 0
        ? `These topics have a suitable type: ${able.join(', ')}.`
        : 'No other topic has a suitable type.'),
    `Correct --${role}-topic or the session's topics.${role}. Or leave it out, and the best topic is chosen automatically.`,
  );
}

/** A candidate with less than this share of a rival's agreement, seconds of driving or samples loses. */
export const CLEARLY_WORSE = 0.8;

/** The higher the better. */
export type Criterion<T> = (one: T, rivals: readonly T[]) => number | boolean;

/** Whether a candidate has at least this share of the best one's worth. */
export function nearBest<T>(worth: (one: T) => number, share = CLEARLY_WORSE): Criterion<T> {
  const known = new Map<T, number>();
  const of = (one: T): number => remembered(known, one, () => worth(one));
  return (one, rivals) => of(one) >= share * Math.max(...rivals.map(of));
}

/** Keeps the candidates that score highest by each criterion in turn. Several that remain are refused. */
export function theBest<T extends {name: string; flags?: string}>(
  role: TopicRole,
  logName: string,
  candidates: readonly T[],
  criteria: readonly Criterion<T>[],
): T | undefined {
  let left = candidates;
  for (const criterion of criteria) {
    if (left.length < 2) break;
    const scores = left.map(candidate => Number(criterion(candidate, left)));
    left = left.filter((_, i) => scores[i] === Math.max(...scores));
  }
  if (left.length < 2) return left[0];
  if (left[0].flags)
    throw new Refusal(
      'ambiguous-column',
      `${logName} has ${left.length} candidates for the ${ROLE_NAMES[role]}: ${left.map(({name}) => name).join('; ')}.`,
      `The log does not show which is better. Choose one, for example with ${left[0].flags}, or under \`columns\` in the session.`,
    );
  throw new Refusal(
    'ambiguous-topic',
    `${logName} has ${left.length} topics that could be the ${ROLE_NAMES[role]}: ${left.map(({name}) => name).join(', ')}.`,
    `The log does not show which is better. Choose one with --${role}-topic TOPIC, or with topics.${role} in the session.`,
  );
}

export function varies(column: readonly number[] | Float64Array): boolean {
  const first = column.find(value => !Number.isNaN(value));
  return column.some(value => value !== first && !Number.isNaN(value));
}

/** Of topics that relay the same numbers, the first. */
export function isOriginal(topic: RawTopic, rivals: readonly RawTopic[]): boolean {
  const sameAs = ({columns: [column]}: RawTopic): boolean =>
    column.length === topic.columns[0].length && column.every((value, i) => Object.is(value, topic.columns[0][i]));
  return rivals.find(sameAs) === topic;
}
