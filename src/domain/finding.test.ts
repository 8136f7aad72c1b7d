import {expect, test} from 'vitest';
import {groupFindings} from './finding.js';

const gap = (log, message) => ({code: 'gap', severity: 'warning', log, message});

test('one fault in several logs is one group, whatever its figures', () => {
  const places = ['at 3.1 s', 'at 1.0 to 2.5 s, 7.7 s', 'at 1.0 s, 2.0 s, 3.0 s and 4 more'];
  const findings = places.map((where, i) => gap(`run${i}`, `/imu0 is silent for ${i + 0.5} s, ${where}.`));
  expect(groupFindings(findings)).toEqual([findings]);
});

test('other topics, and other findings of one log, stay apart, the gravest first', () => {
  const findings = [
    gap('a', '/imu0 is silent at 1.0 s.'),
    gap('b', '/imu1 is silent at 1.0 s.'),
    gap('a', '/imu0 is silent at 2.0 s.'),
  ];
  const error = {code: 'poor-fit', severity: 'error', message: 'It misses by 30%.'};
  expect(groupFindings([...findings, error])).toEqual([error, ...findings].map(finding => [finding]));
});
