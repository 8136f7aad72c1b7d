import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {beforeAll, describe, expect, it} from 'vitest';
import {describeInBrowser} from './browser.js';
import {cli, root, scratch} from './support.js';

const node = (...args) => spawnSync(process.execPath, args, {cwd: root, encoding: 'utf8'});
const EXAMPLE = 'examples/fit-and-drive.mjs';

describe('the library', () => {
  it('exports these names and no others', () => {
    const {stdout} = node('--input-type=module', '-e', "console.log(Object.keys(await import('slipx-id')).join(' '))");
    expect(stdout.trim()).toBe('Model Refusal fit fitCar formatEstimate loadCar readLog validate');
  });

  it("has declarations that a strict TypeScript user's script compiles against", () => {
    const flags = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', '--target', 'es2022'];
    const {status, stdout} = node('node_modules/typescript/bin/tsc', ...flags, 'test/library-consumer.mts');
    expect(stdout).toBe('');
    expect(status).toBe(0);
  });
});

describe('the example', () => {
  let car;
  let example;
  beforeAll(() => {
    const folder = scratch();
    const laps = path.join(folder, 'laps.mcap');
    car = path.join(folder, 'car');
    cli(['simulate', 'laps', '--out', laps]);
    example = node(EXAMPLE, car, laps);
  });

  it('reads, fits, steps and validates', () => {
    expect(example.stderr).toBe('');
    const [, stiffness, stddev] = example.stdout.match(/c_alpha_f: identified, ([\d.]+) ± ([\d.]+) N\/rad/).map(Number);
    const truth = JSON.parse(fs.readFileSync(path.join(root, 'fixtures/stock/truth.json'), 'utf8'));
    expect(Math.abs(stiffness - truth.c_alpha_f)).toBeLessThan(3 * stddev);
    // The single-track closed form, R = (L + K v²) / δ.
    const gradient = (truth.mass * (truth.lr / truth.c_alpha_f - truth.lf / truth.c_alpha_r)) / (truth.lf + truth.lr);
    const radius = (truth.lf + truth.lr + gradient * 2 ** 2) / 0.15;
    expect(Number(example.stdout.match(/radius of ([\d.]+) m/)[1]) / radius).toBeCloseTo(1, 1);
    const {verdict, validated} = JSON.parse(fs.readFileSync(path.join(car, 'validation.json'), 'utf8'));
    expect(example.stdout).toContain(`\n${verdict}: `);
    expect(validated).toBe(false);
  });

  it('is handed a Refusal for bad input', () => {
    const folder = scratch();
    fs.writeFileSync(path.join(folder, 'notes.txt'), 'mine');
    const {status, stderr} = node(EXAMPLE, folder);
    expect([status, stderr.split(':')[0]]).toEqual([2, 'output-not-ours']);
  });

  describeInBrowser('and the bundled command line', open => {
    it('agree on the values, and its replay plays', async () => {
      const out = path.join(scratch(), 'car');
      const stock = ['fixtures/stock/skidpad.mcap', '--car', 'fixtures/stock/session.yaml'];
      const {parameters} = JSON.parse(cli(['fit', ...stock, '--out', out, '--json'], {cwd: root}).stdout);
      expect(parameters).toEqual(JSON.parse(fs.readFileSync(path.join(car, 'identification.json'), 'utf8')).parameters);

      const page = await open(fs.readFileSync(path.join(out, 'report.html'), 'utf8'));
      const clock = async () => parseFloat(await page.textContent('#viewer .clock'));
      const start = await clock();
      await page.click('.replay .view');
      for (const key of ['l', '+', 'f', 'ArrowUp', '0']) await page.keyboard.press(key);
      expect(await clock()).toBeCloseTo(start + 1, 1);
    });
  });
});
