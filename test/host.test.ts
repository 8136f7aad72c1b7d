import fs from 'node:fs';
import path from 'node:path';
import {build} from 'rolldown';
import {expect, it} from 'vitest';
import {fitCar} from '../src/index.js';
import {cli, fixture, root, scratch} from './support.js';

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
  expect(fitted.files.get('report.html')).toContain('<svg');
});

it('bundles reading, fitting, validating and reporting for a browser, with nothing of Node', async () => {
  const {output} = await build({
    input: path.join(root, 'dist/pipeline/fit.js'),
    platform: 'browser',
    write: false,
    logLevel: 'silent',
  });
  const chunks = output.map(({fileName}) => fileName);
  expect(
    output.flatMap(chunk => [...chunk.imports, ...chunk.dynamicImports]).filter(name => !chunks.includes(name)),
  ).toEqual([]);
  expect(output.map(({code}) => code).join()).not.toMatch(/__require\(/);
});
