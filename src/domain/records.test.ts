import {expect, test} from 'vitest';
import {mapRecord} from './records.js';

test('mapRecord keeps the order and every value that is not undefined', () => {
  const given = {z: 1, absent: undefined, dropped: 2, a: 0, unknown: NaN};
  const mapped = mapRecord(given, (value, key) => (key === 'dropped' ? undefined : 3 * value));
  expect(Object.entries(mapped)).toEqual([
    ['z', 3],
    ['a', 0],
    ['unknown', NaN],
  ]);
});
