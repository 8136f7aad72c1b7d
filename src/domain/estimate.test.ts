import {expect, test} from 'vitest';
import {formatEstimate, formatWithError} from './estimate.js';

test.each([
  [122.848, 6.13, '122.8 ± 6.1'],
  [4881.38, 123, '4880 ± 120'],
  [-0.004257, 0.00031, '-0.00426 ± 0.00031'],
])('%d ± %d shows no digit that the error bar does not support', (value, stddev, text) => {
  expect(formatWithError(value, stddev)).toBe(text);
});

test('a one-sided result is shown as a bound, not as a value', () => {
  expect(formatEstimate({label: 'provisional', value: 0.93, unit: '1', reason: '', at_least: 0.8})).toBe(
    'at least 0.8',
  );
});
