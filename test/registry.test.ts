import fs from 'node:fs';
import path from 'node:path';
import {afterEach, beforeAll, expect, test, vi} from 'vitest';
import {loadCar} from '../src/documents/load-car.js';
import {Model} from '../src/model/model.js';
import {nodeHost} from '../src/node/host.js';
import {readRecording} from '../src/recording/read-recording.js';
import {digestText} from '../src/registry/entry.js';
import {validateCar} from '../src/validate/validate-car.js';
import {checkRegistry} from '../src/workflows/registry-check.js';
import {findOneSet, findSets} from '../src/workflows/registry-list.js';
import {fittedCar, measured, writtenCar} from './fitted-car.js';
import {cli, fixture, scratch} from './support.js';

const NAME = 'img_src_x_team__kestrel__asphalt';
const MARKUP = '<img src=x> `@all` [a](b)\n# title';
const session = {car: {name: '../Kestrel', surface: 'Asphalt', compound: 'rubber'}, provenance: {contributor: MARKUP}};
const [registry, logs] = [scratch(), scratch()];
let recording, submitted;

async function validated(fitted) {
  const directory = await writtenCar(fitted);
  const {scores} = validateCar(loadCar(nodeHost, directory), [recording], {compare: false});
  fs.writeFileSync(path.join(directory, 'validation.json'), JSON.stringify(scores));
  return directory;
}

/** A copy of the submitted entry with one file changed. `resealed` also brings its digest up to date. */
function changed(name, from, to, {resealed = false} = {}) {
  const entry = path.join(scratch(), NAME);
  fs.cpSync(path.join(registry, 'cars', NAME), entry, {recursive: true});
  const [file, record] = [path.join(entry, name), path.join(entry, 'entry.json')];
  const before = fs.readFileSync(file, 'utf8');
  const after = before.replace(from, to);
  expect(after).not.toBe(before);
  fs.writeFileSync(file, after);
  if (resealed)
    fs.writeFileSync(record, fs.readFileSync(record, 'utf8').replace(digestText(before), digestText(after)));
  return entry;
}

const codes = async (target, options) =>
  (await checkRegistry([target], options)).sets.flatMap(set => set.problems.map(({code}) => code));

beforeAll(async () => {
  fs.copyFileSync(fixture('stock', 'skidpad.mcap'), path.join(logs, 'renamed.mcap'));
  recording = {...(await readRecording(nodeHost, fixture('stock', 'skidpad.mcap'))), name: 'held-out.mcap'};
  const car = await validated(fittedCar({session, identification: {simulated: true}}));
  submitted = cli(['registry', 'submit', car, '--team', '../<img src=x> team', '--out', registry, '--json']);
});

afterEach(() => vi.restoreAllMocks());

test('a submitted entry passes the gate, replayed from a log that is found by its digest', () => {
  expect(JSON.parse(submitted.stdout)).toMatchObject({
    name: NAME,
    kind: 'simulated',
    out: path.join(registry, 'cars', NAME),
  });
  const {status, stdout} = cli(['registry', 'check', registry, '--logs', logs]);
  expect([status, stdout]).toEqual([0, expect.stringContaining(`pass  ${NAME}  (replayed held-out.mcap)`)]);
});

test('without its log it passes, and is named as not replayed', async () => {
  expect((await checkRegistry([registry])).sets).toEqual([
    {name: NAME, passed: true, replayed: [], not_found: ['held-out.mcap'], problems: []},
  ]);
});

test('markup stays text in the pull request and the report', () => {
  const read = name => fs.readFileSync(path.join(registry, 'cars', NAME, name), 'utf8');
  expect(read('README.md')).toContain('- Contributor: `` <img src=x> `@all` [a](b) # title ``\n');
  expect(read('validation.html')).not.toContain('<img src=x');
});

test('an edited value exits 1', () => {
  const {status, stdout} = cli(['registry', 'check', changed('dynamics.yaml', 'h_cog: 0.074', 'h_cog: 0.075')]);
  expect([status, stdout]).toEqual([1, expect.stringMatching(/file-changed.*edited-values.*model-changed/s)]);
});

test('a swapped log exits 1', () => {
  const folder = scratch();
  fs.writeFileSync(path.join(folder, 'held-out.mcap'), 'another run');
  expect(cli(['registry', 'check', registry, '--logs', folder])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('log-swapped'),
  });
});

test('a change to the model fails the gate, with or without the logs', async () => {
  const step = Model.prototype.step;
  const steerMore = factor => {
    Model.prototype.step = function (state, input, dt) {
      step.call(this, state, {...input, steer: input.steer * factor}, dt);
    };
  };
  try {
    steerMore(1 + 1e-13);
    expect(await codes(registry)).toEqual([]);
    steerMore(1.0001);
    expect(await codes(registry)).toEqual(['model-changed']);
    steerMore(1.02);
    expect(await codes(registry, {logs: [logs]})).toContain('scores-differ');
  } finally {
    Model.prototype.step = step;
  }
});

test.each([
  ['provenance.yaml', 'stddev: 4', 'stddev: 1', 'edited-values'],
  ['provenance.yaml', 'a'.repeat(64), 'b'.repeat(64), 'edited-values'],
  ['identification.json', /("steer_gain": {[^}]*"value": )1/, '$11.1', 'model-changed'],
  ['validation.json', '"validated": false', '"validated": true', 'false-claim'],
  ['entry.json', '"simulated"', '"real"', 'false-claim'],
  ['entry.json', '"simulated"', '"reference"', 'false-claim'],
  ['entry.json', '"outside_class": false', '"outside_class": true', 'false-claim'],
  ['limits.yaml', 'max_angle', 'angle', 'invalid-document'],
  ['car.yaml', 'kestrel', 'falcon', 'wrong-name'],
])('a change to %s is caught with its digest up to date', async (name, from, to, code) => {
  expect(await codes(changed(name, from, to, {resealed: true}))).toEqual([code]);
});

test('Windows line ends are no change', async () => {
  expect(await codes(changed('dynamics.yaml', /\n/g, '\r\n'))).toEqual([]);
});

test('submit names all that is missing at once, and writes nothing', async () => {
  const out = scratch();
  const guessed = fittedCar({
    estimates: {mass: {label: 'provisional', value: 3, reason: 'Weigh it.'}, length: measured(0.7)},
  });
  const {status, stderr} = cli(['registry', 'submit', await writtenCar(guessed), '--out', out]);
  expect([status, fs.readdirSync(out)]).toEqual([2, []]);
  expect(stderr).toMatch(/outside-class.*no-surface.*Still provisional: mass.*--contributor.*no-validation/s);
});

test('a set is found by car, compound and surface', () => {
  expect(findOneSet(undefined, {registry, car: 'Kestrel', compound: 'rub', surface: 'asphalt'}).name).toBe(NAME);
  expect(findSets({registry, surface: 'carpet'})).toEqual([]);
  expect(cli(['registry', 'list', '--registry', registry]).stdout).toMatch(
    /identified +img_src_x_team__kestrel__asphalt +rubber +simulated/,
  );
  expect(JSON.parse(cli(['registry', 'show', 'kestrel', '--registry', registry, '--json']).stdout).set.name).toBe(NAME);
  expect(() => findOneSet('asphalt', {registry})).toThrow(/not a set in the registry/);
});
