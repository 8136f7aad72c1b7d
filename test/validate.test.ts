import fs from 'node:fs';
import path from 'node:path';
import {describe, expect, it} from 'vitest';
import {carFiles} from '../src/documents/car-files.js';
import {loadCar} from '../src/documents/load-car.js';
import {digestLog} from '../src/logs/digest.js';
import {nodeHost} from '../src/node/host.js';
import {writeOutputDirectory} from '../src/node/output.js';
import {readScores} from '../src/registry/entry.js';
import {prepareAttachment} from '../src/workflows/attach-validation.js';
import {validateLogs} from '../src/workflows/validate.js';
import {fittedCar, identified, writtenCar} from './fitted-car.js';
import {cli, describeWithShared, fixture, scratch, shared} from './support.js';

const log = fixture('stock', 'skidpad.mcap');
const truth = JSON.parse(fs.readFileSync(fixture('stock', 'truth.json'), 'utf8'));
/** The car that drove the bundled log, with its sensors where the log's /tf_static has them. */
const trueCar = identification => {
  const estimates = Object.entries({...truth, pose_x: 0.27}).map(([name, value]) => [name, identified(value, 0.001)]);
  return fittedCar({estimates: Object.fromEntries(estimates), identification});
};
const contents = folder =>
  Object.fromEntries(
    fs.readdirSync(folder, {recursive: true}).flatMap(name => {
      const file = path.join(folder, name);
      return fs.statSync(file).isFile() ? [[name, fs.readFileSync(file, 'utf8')]] : [];
    }),
  );

describe('slipx-id validate', () => {
  it('passes the true car, names the report in its provenance, and lets a new fit take both away', async () => {
    const car = await writtenCar(trueCar());
    const before = contents(car);
    const {status, stdout} = cli(['validate', '.', log, '--simulated', '--trim', '1:'], {cwd: car});
    expect([status, stdout.split('\n')[0]]).toEqual([
      0,
      expect.stringMatching(/^IDENTIFIED .* at L2 \(simulated data\)$/),
    ]);
    expect(stdout).toMatch(/L1, bicycle[^]*L0, kinematic[^]*f1tenth_gym/);
    expect(stdout).not.toMatch(/validated/i);

    const after = contents(car);
    expect(after['provenance.yaml']).toBe(`${before['provenance.yaml']}validation_report: validation.html\n`);
    expect(after['validation.html']).toContain('class="plot"');
    const run = {name: 'skidpad.mcap', sha256: await digestLog(nodeHost, log), read_with: {trim: {from: 1}}};
    expect(readScores(car)).toMatchObject({verdict: 'pass', validated: false, runs: [run]});

    await expect(validateLogs({car, logs: [log]})).rejects.toThrow(/validation.html exists/);
    await writeOutputDirectory(car, carFiles(trueCar()), {force: true, kind: 'car'});
    expect(contents(car)).toEqual(before);
  });

  it('refuses a fitted log under another name, and writes nothing', async () => {
    const fitted = {name: 'first.mcap', sha256: await digestLog(nodeHost, log), fingerprint: 'f', simulated: true};
    const car = await writtenCar(trueCar({logs: [{...fitted, manoeuvres: [], ballast_mass: 0, seconds: 1}]}));
    const before = contents(car);
    const {status, stderr} = cli(['validate', car, log]);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/\[fitted-log\].*under the name first.mcap/)]);
    expect(contents(car)).toEqual(before);
  });

  it('fails a wrong car with exit 1, leaves it alone under --out, and keeps markup as text', async () => {
    const car = await writtenCar(fittedCar({estimates: {c_alpha_f: identified(40, 1)}}));
    const before = contents(car);
    const folder = scratch();
    fs.copyFileSync(log, path.join(folder, '<script>.mcap'));
    const {status, stdout} = cli(['validate', car, '<script>.mcap', '--out', 'trial', '--trim', ':10', '--json'], {
      cwd: folder,
    });
    expect([status, JSON.parse(stdout).verdict]).toEqual([1, 'fail']);
    expect(contents(car)).toEqual(before);
    const page = contents(path.join(folder, 'trial'))['validation.html'];
    expect([page.includes('&lt;script&gt;.mcap'), page.includes('<script>.mcap')]).toEqual([true, false]);
  });

  it("fails the true car under a team's own tighter limit", async () => {
    const words = [
      'validate',
      await writtenCar(trueCar()),
      log,
      '--trim',
      ':10',
      '--max-yaw-rate-error',
      '0.2',
      '--json',
    ];
    const {status, stdout} = cli(words);
    expect([status, JSON.parse(stdout).thresholds.yaw_rate.limit]).toEqual([1, 0.002]);
  });

  it("reads a log as the car's fit read its own, unless told otherwise", async () => {
    const manifest = {
      ...{versions: {slipx_id: '0', node: '0', v8: '0'}, platform: 'any', inputs: {manoeuvres: [], validation: []}},
      options: {sample_stride: 1, slipx_0_2: false, omit_samples: false},
      session: {topics: {imu: '/old_imu'}, steering: {gain: 1.1}},
    };
    const car = await writtenCar(trueCar({manifest}));
    await expect(validateLogs({car, logs: [log]})).rejects.toThrow(/old_imu/);
    const read = {topics: {imu: '/sensors/imu/raw'}, trim: {from: 0, to: 8}};
    const {runs} = await validateLogs({car, logs: [log], read});
    expect(runs[0].read_with).toMatchObject({...read, steering: {gain: 1.1}});
  });

  it('refuses to write into a registry entry or over another car, and to run with no log', async () => {
    const [car, other] = [await writtenCar(), await writtenCar()];
    await expect(validateLogs({car, logs: [log], out: other, force: true})).rejects.toThrow(/holds a car/);
    await expect(validateLogs({car, logs: []})).rejects.toThrow(/no log to validate on/);
    fs.writeFileSync(path.join(car, 'entry.json'), '{}');
    await expect(validateLogs({car, logs: [log], force: true})).rejects.toThrow(/registry entry.*--out/);
  });
});

describeWithShared('a car directory that we did not write', () => {
  it("keeps its owner's comments, and its own report unless forced", async () => {
    const car = scratch();
    for (const [name, text] of Object.entries(contents(shared('slipx-format', 'reference-car')))) {
      fs.mkdirSync(path.dirname(path.join(car, name)), {recursive: true});
      fs.writeFileSync(path.join(car, name), text);
    }
    fs.appendFileSync(path.join(car, 'provenance.yaml'), 'validation_report: ours.pdf\n# Ask before changing.');
    expect(() => prepareAttachment(car, loadCar(nodeHost, car))).toThrow(/already names a validation report, ours.pdf/);
    await prepareAttachment(car, loadCar(nodeHost, car), true)(new Map([['validation.html', 'page']]));
    expect(contents(car)['provenance.yaml']).toMatch(/validation_report: validation.html\n# Ask before changing.$/);
  });
});

describeWithShared('a car on the laps of another', () => {
  it('fails: 4.2 kg with a friction of 0.7 does not predict 3.5 kg with 0.9', () => {
    const car = path.join(scratch(), 'car');
    expect(cli(['fit', shared('proving-ground', 'stock', 'session.yaml'), '--out', car]).status).toBe(0);
    const {status, stdout} = cli(['validate', car, shared('proving-ground', 'rough', 'lap.mcap'), '--force', '--json']);
    expect([status, JSON.parse(stdout)]).toMatchObject([1, {verdict: 'fail', validated: false}]);
  });
});
