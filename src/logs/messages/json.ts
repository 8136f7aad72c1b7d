import {Damage, orDamage} from '../damage.js';
import {LIMITS, mebibytes} from '../limits.js';
import type {Decode, Message} from './binary.js';

/** Python writes these although JSON has no such values. Strings are matched too, so as to pass over them. */
const NOT_FINITE = /"(?:[^"\\]|\\.)*"?|-?\b(?:NaN|Infinity)\b/g;
const STAMP_KEYS = new Map([
  ['secs', 'sec'],
  ['nsec', 'nanosec'],
  ['nsecs', 'nanosec'],
]);

export const decodeJson: Decode = (bytes, start, end) => {
  if (end - start > LIMITS.textBytes)
    throw new Damage(`it exceeds the limit of ${mebibytes(LIMITS.textBytes)} of JSON`);
  const message = parse(bytes.toString('utf8', start, end));
  if (typeof message !== 'object' || message === null || Array.isArray(message)) {
    throw new Damage('it is not a JSON object');
  }
  return tidy(message, 1) as Message;
};

function parse(text: string): unknown {
  const needsRepair = text.includes('NaN') || text.includes('Infinity');
  const json = needsRepair ? text.replace(NOT_FINITE, found => (found[0] === '"' ? found : 'null')) : text;
  return orDamage('it is not JSON', () => JSON.parse(json));
}

/** Gives stamps their ROS 2 names, and reads null as NaN. */
function tidy(value: unknown, depth: number): unknown {
  if (value === null) return NaN;
  if (typeof value !== 'object') return value;
  if (depth > LIMITS.nesting) throw new Damage(`it nests deeper than the limit of ${LIMITS.nesting}`);
  if (Array.isArray(value)) return value.map(item => tidy(item, depth + 1));
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [STAMP_KEYS.get(key) ?? key, tidy(item, depth + 1)]),
  );
}
