import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {afterEach, expect, test, vi} from 'vitest';
import {scratch} from '../../test/support.js';
import {requireFreeOutput, writeOutputDirectory, writeOutputFile} from './output.js';

const files = entries => new Map(Object.entries(entries));
const read = (...names) => fs.readFileSync(path.join(...names), 'utf8');
const failure = code => Object.assign(new Error(code), {code, syscall: 'write'});
const force = true;
const kind = 'car';

async function earlierCar() {
  const car = path.join(scratch(), 'car');
  await writeOutputDirectory(car, files({'car.yaml': 'old', 'tyres/old.yaml': 'old'}), {kind});
  return car;
}

afterEach(() => vi.restoreAllMocks());

test('a file gets its parents, and is replaced only with force', async () => {
  const file = path.join(scratch(), 'a', 'b', 'trace.csv');
  await writeOutputFile(file, 'one');
  await expect(writeOutputFile(file, 'two')).rejects.toMatchObject({code: 'output-exists'});
  await writeOutputFile(file, 'three', {force});
  expect(read(file)).toBe('three');
  expect(fs.readdirSync(path.dirname(file))).toEqual(['trace.csv']);
  expect(process.listenerCount('SIGINT')).toBe(0);
});

test("a refit replaces our files and keeps the user's", async () => {
  const car = await earlierCar();
  await writeOutputFile(path.join(car, 'validation.json'), 'of the old car', {inputs: [car]});
  fs.mkdirSync(path.join(car, 'logs'));
  fs.writeFileSync(path.join(car, 'logs', 'run.mcap'), 'log');
  await writeOutputDirectory(car, files({'car.yaml': 'new'}), {
    force,
    kind,
    inputs: [car, path.join(car, 'logs/run.mcap')],
  });
  expect([read(car, 'car.yaml'), read(car, 'logs/run.mcap')]).toEqual(['new', 'log']);
  expect(fs.readdirSync(car).sort()).toEqual(['.slipx-id-files', 'car.yaml', 'logs']);
  expect(fs.readdirSync(path.dirname(car))).toEqual(['car']);
});

test("force spares inputs, the working directory and the user's files", async () => {
  const car = await earlierCar();
  const bag = scratch();
  const [log, link] = [path.join(bag, 'run.mcap'), path.join(scratch(), 'link')];
  fs.writeFileSync(log, 'log');
  fs.symlinkSync(log, link);
  fs.writeFileSync(path.join(car, 'notes.txt'), 'mine');
  expect(() => requireFreeOutput(link, {force, kind: 'file', inputs: [log]})).toThrow(/is an input/);
  expect(() => requireFreeOutput(log, {force, kind: 'file', inputs: [bag]})).toThrow(/is an input/);
  expect(() => requireFreeOutput(path.join(car, 'car.yaml'), {force, kind: 'file', inputs: [car]})).toThrow(
    /is an input/,
  );
  expect(() => requireFreeOutput(car, {force, kind, inputs: [path.join(car, 'car.yaml')]})).toThrow(/is an input/);
  expect(() => requireFreeOutput(bag, {force, kind})).toThrow(/did not write/);
  expect(() => requireFreeOutput('.', {force, kind})).toThrow(/working directory/);
  expect(() => requireFreeOutput(path.join(log, 'below'), {kind})).toThrow(/not a folder/);
  await expect(writeOutputFile(car, '', {force})).rejects.toThrow(/is a folder/);
  await expect(writeOutputDirectory(car, files({'notes.txt': ''}), {force, kind})).rejects.toThrow(/notes.txt/);
  await expect(writeOutputDirectory(car, files({'../escape': ''}), {force, kind})).rejects.toThrow(/outside/);
  expect([read(car, 'car.yaml'), read(car, 'notes.txt')]).toEqual(['old', 'mine']);
});

test('force replaces a folder only with one of its own kind', async () => {
  const kinds = {
    car: ['car.yaml', 'validation.json', 'report.html'],
    'registry entry': ['car.yaml', 'validation.json', 'entry.json'],
    'validation report': ['validation.json'],
    'skid-steer fit': ['skid-steer.json', 'report.html'],
    'crossover plot': ['crossover.json'],
    plan: ['plan.json'],
    study: ['journal.jsonl'],
  };
  for (const [held, names] of Object.entries(kinds)) {
    const folder = path.join(scratch(), 'out');
    await writeOutputDirectory(folder, new Map(names.map(name => [name, ''])), {kind: held});
    for (const kind of Object.keys(kinds)) {
      const replace = () => requireFreeOutput(folder, {force, kind});
      if (kind === held) expect(replace).not.toThrow();
      else expect(replace).toThrow(`holds a ${held}, which a ${kind} never replaces`);
    }
  }
});

test.each(['', 'tyres'])('force leaves a car alone whose folder "%s" is read-only', async name => {
  const car = fs.realpathSync(await earlierCar());
  vi.spyOn(fs, 'accessSync').mockImplementation(folder => {
    if (folder === path.join(car, name)) throw failure('EACCES');
  });
  await expect(writeOutputDirectory(car, files({'car.yaml': 'new'}), {force, kind})).rejects.toThrow(/is read-only/);
  expect(read(car, 'car.yaml')).toBe('old');
});

test('a full disk leaves the old output, and no new folder', async () => {
  const car = await earlierCar();
  const parent = path.dirname(car);
  vi.spyOn(fs, 'fdatasyncSync').mockImplementation(() => {
    throw failure('ENOSPC');
  });
  await expect(writeOutputDirectory(car, files({'car.yaml': 'new'}), {force, kind})).rejects.toThrow(/disk is full/);
  await expect(writeOutputFile(path.join(parent, 'a', 'b', 'c'), 'new')).rejects.toThrow(/disk is full/);
  expect(read(car, 'car.yaml')).toBe('old');
  expect(fs.readdirSync(parent)).toEqual(['car']);
});

test('Ctrl-C during the write leaves the old output and is passed on', async () => {
  const car = await earlierCar();
  const kill = vi.spyOn(process, 'kill').mockReturnValue(true);
  vi.spyOn(fs, 'fdatasyncSync').mockImplementation(() => process.emit('SIGINT', 'SIGINT'));
  await expect(writeOutputDirectory(car, files({'car.yaml': 'new'}), {force, kind})).rejects.toThrow(/not written/);
  expect(kill).toHaveBeenCalledWith(process.pid, 'SIGINT');
  expect(read(car, 'car.yaml')).toBe('old');
  expect(fs.readdirSync(path.dirname(car))).toEqual(['car']);
});

test('a crash between the two renames is undone by the next run', async () => {
  const car = await earlierCar();
  const rename = fs.renameSync;
  vi.spyOn(fs, 'renameSync')
    .mockImplementation(() => {
      throw failure('EIO');
    })
    .mockImplementationOnce(rename);
  await expect(writeOutputDirectory(car, files({'car.yaml': 'new'}), {force, kind})).rejects.toThrow();
  vi.restoreAllMocks();
  expect(() => requireFreeOutput(car, {kind})).toThrow(/exists/);
  expect(read(car, 'car.yaml')).toBe('old');
});

test('the draft of a killed run is cleared, and that of a running one is not', async () => {
  const folder = scratch();
  const [dead, running] = [spawnSync(process.execPath, ['-e', '']).pid, process.ppid].map(
    pid => `.car.slipx-id-draft-${pid}`,
  );
  for (const draft of [dead, running]) fs.mkdirSync(path.join(folder, draft, 'tyres'), {recursive: true});
  await writeOutputDirectory(path.join(folder, 'car'), files({'car.yaml': 'new'}), {kind});
  expect(fs.readdirSync(folder).sort()).toEqual([running, 'car']);
});
