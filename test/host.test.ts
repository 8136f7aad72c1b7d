import fs from 'node:fs';
import path from 'node:path';
import {expect, it} from 'vitest';
import {fitCar} from '../src/index.js';
import {cli, fixture, scratch} from './support.js';

it('fits files that are in memory as the command line does on disk, and writes nothing', async () => {
  const files = ['skidpad.mcap', 'session.yaml'].map(name => [
    `nowhere/${name}`,
    fs.readFileSync(fixture('stock', name)),
  ]);
  const fitted = await fitCar({files, session: 'nowhere/session.yaml'});
  expect(['nowhere', 'fitted_car'].filter(fs.existsSync)).toEqual([]);

  const out = path.join(scratch(), 'car');
  cli(['fit', fixture('stock', 'session.yaml'), '--out', out]);
  for (const name of ['identification.json', 'dynamics.yaml'])
    expect(fitted.files.get(name)).toBe(fs.readFileSync(path.join(out, name), 'utf8'));
  expect(fitted.files.get('report.html')).toContain('class="plot"');
});
