import fs from 'node:fs';
import path from 'node:path';
import {expect, test} from 'vitest';
import {cli, fixture, scratch} from './support.js';

const LOG = fixture('stock', 'skidpad.mcap');
const fit = (out, ...flags) => cli(['fit', LOG, '--car', fixture('stock', 'session.yaml'), '--out', out, ...flags]);
const json = (...names) => JSON.parse(fs.readFileSync(path.join(...names), 'utf8'));

test('--hold-out fits the first part of a log and validates on the rest', () => {
  const car = path.join(scratch(), 'car');
  expect(fit(car, '--hold-out', '30%')).toMatchObject({status: 0, stderr: ''});
  const [{kept}] = json(car, 'identification.json').logs;
  const {runs} = json(car, 'validation.json');
  expect(kept.at(-1).to).toBeGreaterThan(18);
  expect(kept.at(-1).to).toBeLessThan(27);
  expect(runs).toHaveLength(1);
  expect(runs[0].read_with.trim.from).toBeCloseTo(kept.at(-1).to, 1);
});

test('--hold-out that leaves too little is refused', () => {
  const {status, stderr} = fit(path.join(scratch(), 'car'), '--hold-out', '0:33');
  expect([status, stderr]).toEqual([2, expect.stringContaining('time-range')]);
});

test('validate takes the stretch that a fit left out, and no other', () => {
  const car = path.join(scratch(), 'car');
  expect(fit(car, '--trim', ':22').status).toBe(0);
  const whole = cli(['validate', car, LOG]);
  expect([whole.status, whole.stderr]).toEqual([2, expect.stringMatching(/--trim\s+22:/)]);
  expect(cli(['validate', car, LOG, '--trim', '20:']).status).toBe(2);
  expect(JSON.parse(cli(['validate', car, LOG, '--trim', '22:', '--json']).stdout).runs).toHaveLength(1);
});

test('a fit that misses its held-out log by far identifies nothing', () => {
  const folder = scratch();
  const other = ['--set', 'car.steer_gain=0.5', '--out', path.join(folder, 'other.mcap')];
  expect(cli(['simulate', 'step-steer', ...other]).status).toBe(0);
  const bench = 'car: {bench: {mass: 3.5, lf: 0.16, lr: 0.17}}\nfixed: {layout: 4WD, differential: open}';
  const logs = `manoeuvres: [{bag: ${JSON.stringify(LOG)}, trim: [10, 25]}]\nvalidation: [other.mcap]`;
  fs.writeFileSync(path.join(folder, 'session.yaml'), `${bench}\n${logs}\n`);
  expect(cli(['fit', 'session.yaml', '--out', 'car'], {cwd: folder}).stdout).toMatch(/^PROVISIONAL[^]*poor-prediction/);
  expect(json(folder, 'car', 'identification.json').parameters.c_alpha_f.label).toBe('provisional');
});
