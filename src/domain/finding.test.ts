import fs from 'node:fs';
import path from 'node:path';
import {expect, test} from 'vitest';
import {root} from '../../test/support.js';
import {FINDING_CODES, groupFindings} from './finding.js';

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

test('docs/findings.md lists the codes that there are', () => {
  const page = fs.readFileSync(path.join(root, 'docs', 'findings.md'), 'utf8');
  const listed = page.match(/^\| `[^|]*/gm).flatMap(cell => cell.match(/[a-z-]+/g));
  expect(new Set(listed)).toEqual(new Set(FINDING_CODES));
});
