import {expect, test} from 'vitest';
import {fewOf} from './thinning.js';

const windowsOf = (speeds, each) =>
  speeds.flatMap((topSpeed, log) => Array.from({length: each}, () => ({log, topSpeed})));

test('a short log is not crowded out by a long one', () => {
  const windows = Array.from({length: 404}, (_, i) => ({log: i < 400 ? 0 : 1, topSpeed: 3}));
  const chosen = fewOf(windows, 14);
  expect(chosen.filter(({log}) => log === 1)).toHaveLength(2);
});

test.each([2, 3, 4, 5, 6, 7])('many logs that repeat every %i give few windows, of every manoeuvre', cycle => {
  const speeds = Array.from({length: 84}, (_, log) => 1 + (log % cycle));
  const windows = windowsOf(speeds, 9);
  const chosen = fewOf(windows, 14);
  expect(chosen).toHaveLength(28);
  expect(new Set(chosen.map(({topSpeed}) => topSpeed))).toEqual(new Set(speeds));
});
