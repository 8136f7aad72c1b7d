import fs from 'node:fs';
import path from 'node:path';
import {expect, test} from 'vitest';
import {cli, fixture, scratch} from './support.js';

const stored = JSON.parse(fs.readFileSync(fixture('format-1', 'identification.json'), 'utf8'));

function json(...words) {
  const {status, stdout, stderr} = cli([...words, '--json']);
  expect({status, stderr}).toEqual({status: 0, stderr: ''});
  return JSON.parse(stdout);
}

test('a car of format 1 opens with every value, label and error bar', () => {
  const shown = json('show', fixture('format-1'));
  expect(shown).toMatchObject({label: 'identified', simulated: true, findings: stored.findings});
  expect(shown.parameters).toEqual(stored.parameters);
});

test('its covariance starts a new fit, and its manifest runs again', () => {
  const {value, stddev} = stored.parameters.c_alpha_r;
  const starts = [
    [fixture('stock', 'skidpad.mcap'), '--car', fixture('format-1')],
    ['--again', fixture('format-1'), fixture('stock')],
  ];
  for (const words of starts) {
    const {parameters} = json('fit', ...words, '--out', path.join(scratch(), 'car'));
    expect(Math.abs(parameters.c_alpha_r.value - value)).toBeLessThan(stddev);
  }
});
