import {spawn, spawnSync} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {beforeAll, describe, expect, it} from 'vitest';
import {cli, fixture, root, scratch} from './support.js';

const cwd = scratch();
const at = (...names) => path.join(cwd, ...names);
const read = (...names) => fs.readFileSync(at(...names), 'utf8');
const identification = car => JSON.parse(read(car, 'identification.json'));
const filesOf = car =>
  Object.fromEntries(
    read(car, '.slipx-id-files')
      .trim()
      .split('\n')
      .map(name => [name, read(car, name)]),
  );
const run = (...words) => cli(words, {cwd});

function succeed(...words) {
  const {status, stdout, stderr} = run(...words);
  expect({status, stderr}).toEqual({status: 0, stderr: ''});
  return stdout;
}
const fitJson = (...words) => JSON.parse(succeed('fit', ...words, '--json'));

const SESSION = fs.readFileSync(fixture('stock', 'session.yaml'), 'utf8');
const truth = JSON.parse(fs.readFileSync(fixture('stock', 'truth.json'), 'utf8'));
/** Half of the fixture, with circles both ways, where a test needs a fit and not its accuracy. */
const SHORT = ['--trim', '10:25'];

/** In stddevs. */
const SOLVER_STOPS_WITHIN = 0.1;

function expectTruth(parameters) {
  const scored = Object.keys(truth).filter(name => parameters[name]?.label === 'identified');
  expect(scored).toEqual(expect.arrayContaining(['c_alpha_f', 'c_alpha_r', 'steer_gain', 'steer_offset', 'erpm_gain']));
  for (const name of scored) {
    const {value, stddev} = parameters[name];
    expect(Math.abs(value - truth[name]), name).toBeLessThan(4 * stddev);
  }
}

const table = (header, row) => [header, ...Array.from({length: 500}, (_, i) => `${i / 50},${row(i)}`)].join('\n');

let first;
beforeAll(() => {
  for (const name of ['skidpad.mcap', 'copy.mcap']) fs.copyFileSync(fixture('stock', 'skidpad.mcap'), at(name));
  const inputs = {
    'session.yaml': SESSION,
    'misspelt.yaml': SESSION.replace('mass:', 'mas:'),
    'grams.yaml': SESSION.replace('4.1692', '4169'),
    'heavier.yaml': SESSION.replace('4.1692', '5.2'),
    'held-out.yaml': `${SESSION}validation:\n- bag: copy.mcap\n`,
    'empty.mcap': '',
    'notes.txt': 'Saturday, dry.\n',
    'no-steering.csv': table('time,speed,yaw_rate', i => `${1 + i / 500},${0.5 + i / 1000}`),
    'parked.csv': table('time,speed,yaw_rate,steer', i => `0,${0.001 * Math.sin(i * i)},0.1`),
  };
  for (const [name, text] of Object.entries(inputs)) fs.writeFileSync(at(name), text);
  first = fitJson('session.yaml', '--jobs', '2');
});

describe('a fit of the bundled skidpad', () => {
  it('finds the true car within its error bars, and claims no friction', () => {
    expectTruth(first.parameters);
    for (const name of ['c_alpha_f', 'c_alpha_r'])
      expect(first.parameters[name].stddev).toBeLessThan(0.1 * truth[name]);
    expect(first.parameters.mu_y0).toMatchObject({
      label: 'provisional',
      reason: expect.stringMatching(/circle-to-slip/),
    });
    expect(first.parameters.mu_y0.at_least).toBeLessThan(truth.mu_y0);
  });

  it("prints as JSON what it writes to the session's output, label first", () => {
    expect(Object.entries(first)[0]).toEqual(['label', 'identified']);
    expect(first).toMatchObject({simulated: true, out: 'fitted_car'});
    expect(identification('fitted_car').parameters).toEqual(first.parameters);
    expect(fs.readFileSync(path.resolve(cwd, first.report), 'utf8')).toContain('class="plot"');
    expect(succeed('show', 'fitted_car')).toMatch(/^IDENTIFIED {2}stock, rubber on asphalt \(simulated data\)/);
  });

  it("writes the same files on one thread, when called as SlipX's Python fitter is", () => {
    expect(succeed('session.yaml', '--jobs', '1', '--out', 'one thread')).toMatch(/^IDENTIFIED/);
    expect(filesOf('one thread')).toEqual(filesOf('fitted_car'));
  });

  it('says first that it assumes a stock chassis, and widens its error bars', () => {
    const [label, assumption] = succeed('fit', 'skidpad', 'skidpad.mcap', '--out', 'stock').split('\n');
    expect(label).toMatch(/^PROVISIONAL/);
    expect(assumption).toContain('stock F1TENTH chassis');
    const {parameters} = identification('stock');
    expectTruth(parameters);
    expect(parameters.mass.label).toBe('provisional');
    expect(parameters.c_alpha_f.stddev).toBeGreaterThan(1.3 * first.parameters.c_alpha_f.stddev);
  });

  it('thins the samples with --sample-stride, and does it again from the manifest with a renamed log', () => {
    succeed('--sample-stride', '3', 'session.yaml', '--out', 'thinned');
    const {parameters} = identification('thinned');
    expectTruth(parameters);
    expect(parameters.c_alpha_f.value).not.toBe(first.parameters.c_alpha_f.value);

    const archive = scratch();
    fs.copyFileSync(at('skidpad.mcap'), path.join(archive, 'été 2.bin'));
    expect(fitJson('--again', 'thinned', archive, '--out', 'again').parameters).toEqual(parameters);
    expect(read('again', 'identification.json').replaceAll('été 2.bin', 'skidpad.mcap')).toBe(
      read('thinned', 'identification.json'),
    );
  });
});

describe('fit --car', () => {
  it('learns nothing from the same log again', () => {
    const {parameters, logs} = fitJson('copy.mcap', '--car', 'fitted_car', '--out', 'twice');
    expect(logs).toHaveLength(1);
    expect(read('twice', 'provenance.yaml')).toContain('an earlier fit: Simulated logs of a car with known parameters');
    for (const name of ['c_alpha_f', 'c_alpha_r', 'steer_gain']) {
      const before = first.parameters[name];
      expect(Math.abs(parameters[name].value - before.value), name).toBeLessThan(SOLVER_STOPS_WITHIN * before.stddev);
      expect(parameters[name].stddev / before.stddev, name).toBeCloseTo(1, 2);
    }
  });

  it("adds a manoeuvre to a car in place, and keeps the user's files", () => {
    fs.cpSync(at('fitted_car'), at('growing'), {recursive: true});
    succeed(
      'simulate',
      'coastdown',
      '--car',
      'growing',
      '--set',
      'car.roll_resist=0.03',
      '--out',
      'growing/coast.mcap',
    );
    const {parameters, logs} = fitJson(
      'coastdown',
      'growing/coast.mcap',
      '--car',
      'growing',
      '--out',
      'growing',
      '--force',
    );
    expect(logs.map(({name}) => name)).toEqual(['skidpad.mcap', 'coast.mcap']);
    expect([parameters.c_alpha_f.label, parameters.roll_resist.label]).toEqual(['identified', 'identified']);
    expect(Math.abs(parameters.roll_resist.value - 0.03)).toBeLessThan(4 * parameters.roll_resist.stddev);
    expect(fs.existsSync(at('growing', 'coast.mcap'))).toBe(true);
  });

  it('takes the bench values of a car that another tool wrote, and none of its labels for the tyres', () => {
    fs.cpSync(at('fitted_car'), at('foreign'), {recursive: true});
    fs.rmSync(at('foreign', 'identification.json'));
    const {parameters} = fitJson('skidpad.mcap', ...SHORT, '--car', 'foreign', '--out', 'from-foreign');
    expect(parameters.mass).toMatchObject({label: 'measured', value: expect.closeTo(4.1692, 2)});
    expect([parameters.c_alpha_f.label, parameters.mu_y0.label]).toEqual(['identified', 'provisional']);
  });

  it("stays provisional on the registry's reference car, which nobody weighed", () => {
    const printed = succeed(
      'fit',
      'skidpad.mcap',
      ...SHORT,
      '--car',
      'slipx__reference__carpet',
      '--out',
      'from-registry',
    );
    expect(printed).toContain('The fit starts from slipx__reference__carpet');
    expect(read('from-registry', 'provenance.yaml')).toContain('contributor: ""');
    const {label, parameters} = identification('from-registry');
    expect([label, parameters.mass.label]).toEqual(['provisional', 'provisional']);
  });
});

describe('fit refuses, and writes nothing:', () => {
  it.each([
    ['a missing file', 'skidpad nowhere.mcap', 'file-missing', /nowhere.mcap does not exist/],
    ['an empty file', 'empty.mcap', 'empty-log', /0 bytes/],
    ['a file that is no log', 'notes.txt', 'not-a-log', /ros2 bag record/],
    ['no log', 'skidpad', 'usage', /No log is named/],
    ['a log with no steering', 'no-steering.csv', 'signal-missing', /no steering[^]*--column steer=/],
    ['a log with no motion', 'parked.csv', 'no-motion', /top speed is 0.00 m\/s/],
    ['a misspelt key', 'misspelt.yaml', 'invalid-document', /line 6.*Did you mean mass/],
    ['a mass in grams', 'grams.yaml', 'invalid-document', /grams: write 4.169/],
    ['another manoeuvre', 'straight_line skidpad.mcap', 'wrong-manoeuvre', /contains no launch.*It contains skidpad/],
    ['a misspelt manoeuvre', 'skipad skidpad.mcap', 'usage', /Did you mean skidpad/],
    [
      'a held-out log that is fitted',
      'held-out.yaml',
      'fitted-log',
      /copy.mcap cannot be used for validation.*skidpad.mcap/,
    ],
    ['an earlier fit of another chassis', 'heavier.yaml --car fitted_car', 'other-car', /mass as 5.2/],
    ['a log in place of the car', 'skidpad.mcap --car copy.mcap', 'usage', /session file or a car directory/],
    ['a manifest whose logs are gone', '--again fitted_car fitted_car', 'file-missing', /checksum of skidpad.mcap/],
    ['skid-steer after a flag', '--force skid-steer a.csv --wheel-radius 0.1', 'usage', /directly after fit/],
  ])('%s', (_, words, code, message) => {
    const before = fs.readdirSync(cwd);
    const {status, stdout, stderr} = run('fit', ...words.split(' '), '--out', 'refused');
    expect({status, stdout}).toEqual({status: 2, stdout: ''});
    expect(stderr).toMatch(new RegExp(`^Refused \\[${code}\\]: .+\\n.+\\n$`));
    expect(stderr).toMatch(message);
    expect(fs.readdirSync(cwd)).toEqual(before);
  });

  it('an output that exists, also in JSON', () => {
    const before = filesOf('fitted_car');
    const {status, stdout} = run('fit', 'session.yaml', '--json');
    expect(status).toBe(2);
    expect(JSON.parse(stdout).error).toMatchObject({code: 'output-exists', remedy: expect.stringContaining('--force')});
    expect(filesOf('fitted_car')).toEqual(before);
  });
});

it('Ctrl-C stops a fit and leaves nothing', async () => {
  const folder = scratch();
  const words = [path.join(root, 'bin', 'run.js'), 'fit', at('session.yaml'), '--jobs', '2', '--out', 'car'];
  const child = spawn(process.execPath, words, {cwd: folder});
  const exit = once(child, 'exit');
  await sleep((1000 * (first.timing.read + first.timing.fit)) / 4);
  child.kill('SIGINT');
  expect(await exit).toEqual([null, 'SIGINT']);
  expect(fs.readdirSync(folder)).toEqual([]);
});

it('takes a session that is named car.yaml', () => {
  const session = path.join(scratch(), 'car.yaml');
  fs.writeFileSync(session, SESSION);
  const {parameters} = fitJson('skidpad.mcap', '--car', session, ...SHORT, '--out', 'from car.yaml');
  expect(parameters.mass).toMatchObject({label: 'measured', value: 4.1692});
});

describe.runIf(process.platform === 'linux')('a machine that runs short', () => {
  const shell = (line, ...words) =>
    spawnSync('bash', ['-c', line, '-', process.execPath, path.join(root, 'bin', 'run.js'), ...words], {
      cwd,
      encoding: 'utf8',
    });

  it('refuses a full disk on stdout, with no stack trace', () => {
    const {status, stderr} = shell('"$@" > /dev/full', 'show', 'reference');
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^Refused \[output-failed\].*disk is full.*\n.*\n$/)]);
  });

  it.runIf(process.allowedNodeEnvironmentFlags.has('--disable-wasm-trap-handler'))(
    'fits within 8 GB of addresses',
    () => {
      const {stdout, stderr} = shell('ulimit -v 8000000; "$@"', 'fit', 'session.yaml', '--out', 'limited', '--json');
      expect(stderr).toBe('');
      expect(JSON.parse(stdout).parameters).toEqual(first.parameters);
    },
  );
});
