import fs from 'node:fs';
import path from 'node:path';
import {expect, test} from 'vitest';
import {loadSession} from '../src/documents/session.js';
import {nodeHost} from '../src/node/host.js';
import {cli, fixture, scratch} from './support.js';

const READINGS = `--wheelbase 33cm --front-axle 1800g --rear-axle 1,94 --wheel-diameter 104mm --tilt-height 165mm
  --tilt-front-axle 1945g --string-length 1.2 --string-spacing 0.3 --swings 20 --swing-time 35.5`.split(/\s+/);

test('init writes a session that loads, with the values, their errors and the log', () => {
  const cwd = scratch();
  const name = 'no: "x" # y\nz';
  const log = fixture('stock', 'skidpad.mcap');
  const {status, stdout} = cli(
    ['init', log, ...READINGS, '--name', name, '--trim', '1:', '--out', 'day/one.yaml', '--json'],
    {cwd},
  );
  expect(status).toBe(0);
  expect(JSON.parse(stdout).bench.h_cog).toMatchObject({label: 'measured', value: expect.closeTo(0.07416, 5)});
  expect(loadSession(nodeHost, path.join(cwd, 'day', 'one.yaml'))).toMatchObject({
    car: {name, bench: {mass: 3.74, lf: 0.17118, wheel_radius: 0.052}, benchStddev: {mass: 0.021, izz: 0.0021}},
    manoeuvres: [{path: fs.realpathSync(log), role: 'skidpad', trim: {from: 1}}],
  });
});

test('with nothing given it writes blanks, and replaces them only with --force', () => {
  const cwd = scratch();
  expect(cli(['init'], {cwd}).stdout).toMatch(/stays provisional/);
  expect(loadSession(nodeHost, path.join(cwd, 'session.yaml')).car.bench).toEqual({});
  expect(cli(['init'], {cwd})).toMatchObject({status: 2, stderr: expect.stringContaining('--force')});
});

test.each([
  [['--mass', '3740'], /--mass is "3740".*\n.*3740g/],
  [[fixture('stock', 'skidpad.mcap'), '--held-out', fixture('stock', 'skidpad.mcap')], /same run/],
])('%j is refused, with nothing written', (args, message) => {
  const cwd = scratch();
  expect(cli(['init', ...args], {cwd})).toMatchObject({status: 2, stderr: expect.stringMatching(message)});
  expect(fs.readdirSync(cwd)).toEqual([]);
});
