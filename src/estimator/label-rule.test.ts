import {expect, test} from 'vitest';
import {posteriorShortfall} from './label-rule.js';

const narrow = {value: 1.5, unit: 's', stddev: 0.05, priorStddev: 0.25, bounds: [1, 2.5], positive: false};

test('a narrow posterior clear of its bounds lacks nothing', () => {
  expect(posteriorShortfall(narrow)).toBeUndefined();
});

test.each([
  ['barely narrower than its prior', {stddev: 0.2}],
  ['wide against its own size', {stddev: 0.5, priorStddev: 5, positive: true}],
  ['not a number', {stddev: NaN}],
])('one that is %s is not identified', (_, change) => {
  expect(posteriorShortfall({...narrow, ...change}).why).toMatch(/identified value needs/);
});

test('the reason gives its unit, and two error bars that read differently', () => {
  expect(posteriorShortfall({...narrow, stddev: 0.2}).why).toMatch(/± 0\.2 s\..*± 0\.13 s/);
  expect(posteriorShortfall({...narrow, stddev: 0.126}).why).toMatch(/± 0\.126 s\..*± 0\.125 s/);
  expect(posteriorShortfall({...narrow, value: 1}).why).toMatch(/lowest.*, 1 s\./);
  expect(posteriorShortfall({...narrow, value: 2.5, unit: '1'}).why).toMatch(/highest.*, 2\.5\./);
});

test('a value on a bound is reported as a bound', () => {
  expect(posteriorShortfall({...narrow, value: 1.02}).at_most).toBeCloseTo(1.17);
  expect(posteriorShortfall({...narrow, value: 2.5}).at_least).toBeCloseTo(2.35);
  expect(posteriorShortfall({...narrow, value: 1, stddev: 0.2}).at_most).toBeCloseTo(1.6);
});
