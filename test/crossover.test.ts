import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {describe, expect, it} from 'vitest';
import {describeLimit, sweepTiers} from '../src/validate/crossover.js';
import {crossoverFiles, writeCrossover} from '../src/workflows/crossover.js';
import {stockVehicle} from './cars.js';
import {fittedCar, writtenCar} from './fitted-car.js';
import {cli, describeWithShared, root, scratch, shared} from './support.js';

const table = file =>
  fs
    .readFileSync(file, 'utf8')
    .trim()
    .split(/\r?\n/)
    .map(line => line.split(','));
/** The sweep ends at the steering stop, so an early one makes it quick. */
const quickCar = () => ({...fittedCar(), vehicle: {...fittedCar().vehicle, steer_max: 0.02}});

describeWithShared("slipx-id crossover on SlipX's reference car", () => {
  it("reproduces SlipX's points, and its published 0.82 g and 0.85 g", () => {
    const out = path.join(scratch(), 'plots');
    const {stdout} = cli(['crossover', shared('slipx-format', 'reference-car'), '--out', out]);
    expect(stdout).toMatch(
      /^PROVISIONAL.*\n.*open.*up to 0\.82 g.*At 0\.85 g they differ by more.*\n.*spool.*differ at the smallest steering angle/,
    );
    const [[header, ...ours], [theirHeader, ...theirs]] = [
      path.join(out, 'crossover.csv'),
      shared('slipx-format', 'crossover.csv'),
    ].map(table);
    expect(header.slice(0, 6)).toEqual(theirHeader);
    expect(ours).toHaveLength(theirs.length);
    theirs.forEach((row, i) => row.forEach((value, k) => expect(ours[i][k] / value).toBeCloseTo(1, 5)));
    expect(fs.readFileSync(path.join(out, 'crossover.svg'), 'utf8')).toContain('0.82 g');
  });
});

describe('slipx-id crossover', () => {
  it('gives no radius for a car that spins', () => {
    const {points, limits} = sweepTiers({...stockVehicle({c_alpha_r: 30}), steer_max: 0.02}, 8);
    expect(points.map(({l2}) => l2[0].radius)).toEqual([NaN, NaN, NaN]);
    expect(describeLimit(limits[0])).toMatch(/unstable at this speed/);
  });

  it('blames the motor only where it cannot hold the speed', async () => {
    const files = values => crossoverFiles({...fittedCar(), vehicle: stockVehicle({steer_max: 0.02, ...values})}, 8);
    await expect(files({omega_free: 100})).rejects.toThrow(/motor .* cannot hold 8 m\/s/);
    expect((await files({c_alpha_r: 30})).summary.limits[0].summary).toMatch(/unstable at this speed/);
  });

  it('refuses a speed beyond the car, and a car directory as its output', async () => {
    const car = await writtenCar(quickCar());
    expect(cli(['crossover', car, '--speed', '30'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('v_max'),
    });
    await expect(writeCrossover({car, out: car, force: true})).rejects.toThrow('holds a car');
    expect(fs.existsSync(path.join(car, 'car.yaml'))).toBe(true);
  });
});

it('npm run reports -- --check forgives a last digit, and no more', async () => {
  const [registry, out] = [scratch(), scratch()];
  fs.cpSync(await writtenCar(quickCar()), path.join(registry, 'cars', 'team__car__floor'), {recursive: true});
  const script = [path.join(root, 'scripts', 'reports.mjs'), '--registry', registry, '--out', out];
  const reports = (...flags) => spawnSync(process.execPath, [...script, ...flags], {encoding: 'utf8'});
  expect(reports().status).toBe(0);
  expect(fs.readFileSync(path.join(out, 'README.md'), 'utf8')).toMatch(/provisional values: `mu_y0`/);

  const file = path.join(out, 'team__car__floor', 'crossover.csv');
  const text = fs.readFileSync(file, 'utf8');
  const edit = by =>
    fs.writeFileSync(file, text.replace(/\d\d\.\d{5}/, radius => (+radius + by).toFixed(5)).replaceAll('\n', '\r\n'));
  edit(0.00001);
  expect(reports('--check').status).toBe(0);
  edit(0.0001);
  expect(reports('--check')).toMatchObject({status: 1, stderr: expect.stringContaining('crossover.csv')});
});
