import fs from 'node:fs';
import path from 'node:path';
import Ajv from 'ajv/dist/2020.js';
import fc from 'fast-check';
import {expect, test} from 'vitest';
import {parse} from 'yaml';
import {fittedCar, identified, measured, writtenCar} from '../../test/fitted-car.js';
import {describeWithShared, scratch, shared} from '../../test/support.js';
import {valuesOfVehicle} from '../domain/vehicle-values.js';
import {nodeHost} from '../node/host.js';
import {carFiles} from './car-files.js';
import {loadCar} from './load-car.js';
import {yamlText} from './yaml-text.js';

const codes = car => car.findings.map(finding => finding.code);
const edit = (directory, name, from, to) => {
  const file = path.join(directory, name);
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(from, to));
};

test('a written car loads as the same car', async () => {
  const car = fittedCar({estimates: {mu_y0_rear: identified(1.1, 0.02), steer_offset: identified(1e-7, 1e-8)}});
  const loaded = loadCar(nodeHost, await writtenCar(car));
  expect(loaded).toEqual(car);
  expect(loaded.provenance).toMatchObject({label: 'identified', contributor: '', date: '2026-03-01'});
  expect(Object.keys(loaded.provenance.residuals)).toEqual(['c_alpha_f', 'c_alpha_r', 'mu_y0_rear', 'steer_offset']);
  expect(loaded.provenance.notes).toMatch(/remain provisional: c_kappa, mu_y0, mu_x0/);
});

test('identified tyres on a guessed mass make a provisional car', () => {
  const car = fittedCar({estimates: {mass: {label: 'provisional', value: 3.74, reason: 'Weigh it.'}}});
  const files = carFiles(car);
  expect(parse(files.get('provenance.yaml')).label).toBe('provisional');
  expect(parse(files.get('tyres/unknown-front_unknown.yaml')).provenance.label).toBe('identified');
  expect(JSON.parse(files.get('identification.json')).label).toBe('provisional');
});

test('names are made safe, and simulated data is called so', () => {
  const session = {
    car: {name: '../Zürich #1', compound: 'No', surface: '体育馆'},
    provenance: {source: 'The car park'},
  };
  const car = fittedCar({session, identification: {simulated: true}});
  expect([car.name, car.compound, car.provenance.source]).toEqual(['zurich_1', 'no', 'Simulated data. The car park']);
  expect(car.surface).toMatch(/^x[0-9a-f]{8}$/);
});

test('any text and number means the same in YAML 1.1', () => {
  expect(yamlText({a: 1e-7, b: 'no', c: '2026-03-01', d: '1_000'})).toBe(
    'a: 1.0e-7\nb: "no"\nc: "2026-03-01"\nd: "1_000"\n',
  );
  const property = fc.property(
    fc.string({unit: 'grapheme'}),
    fc.float({noNaN: true, noDefaultInfinity: true}),
    (text, number) => {
      const read = parse(yamlText({text, number}), {version: '1.1'});
      return read.text === text && Math.abs(read.number - number) <= 1e-11 * Math.abs(number);
    },
  );
  fc.assert(property, {seed: 1});
});

test("SlipX's errors and warnings are findings", () => {
  expect(codes(fittedCar())).toEqual([]);
  const found = estimates => codes(fittedCar({estimates}));
  expect(found({width: measured(0.2)})).toEqual(['outside-class', 'impossible-geometry', 'impossible-geometry']);
  expect(found({ixx: measured(0.01), iyy: measured(0.02)})).toEqual(['impossible-inertia']);
  expect(found({izz: measured(0.3)})).toEqual(['unusual-inertia']);
  expect(found({mu_x0: identified(1.7, 0.1)})).toEqual(['unusual-friction']);
  expect(found({c_alpha_f: identified(40, 1)})).toEqual(['unusual-stiffness']);
  // With E = 0 the peak is at C·tan(π/2C) times the linear tyre's slip angle, which is 4.07 at C = 1.23 and 3.95 at 1.24.
  expect(found({shape_c: identified(1.23, 0.1), curvature_e: identified(0, 0.1)})).toEqual(['late-force-peak']);
  expect(found({shape_c: identified(1.24, 0.1), curvature_e: identified(0, 0.1)})).toEqual([]);
});

test('an edited value loses its label and its error bar', async () => {
  const directory = await writtenCar();
  edit(directory, 'tyres/unknown-front_unknown.yaml', 'c_alpha: 60', 'c_alpha: 70');
  const car = loadCar(nodeHost, directory);
  expect([car.label, ...codes(car)]).toEqual(['provisional', 'edited-values']);
  expect(car.identification.parameters.c_alpha_f).toEqual({
    label: 'provisional',
    value: 140,
    unit: 'N/rad',
    reason: expect.stringContaining('120'),
  });
  expect(car.identification.covariance).toEqual({names: ['c_alpha_r'], matrix: [[36]]});
  expect(Object.keys(car.provenance.residuals)).toEqual(['c_alpha_r']);
});

test("an edit of one tyre leaves the other's error bar", async () => {
  const directory = await writtenCar(fittedCar({estimates: {mu_y0: identified(0.8, 0.02)}}));
  edit(directory, 'tyres/unknown-front_unknown.yaml', 'mu_y0: 0.8', 'mu_y0: 0.7');
  const {mu_y0, mu_y0_rear} = loadCar(nodeHost, directory).identification.parameters;
  expect([mu_y0.label, mu_y0.value, mu_y0_rear.label, mu_y0_rear.value]).toEqual([
    'provisional',
    0.7,
    'identified',
    0.8,
  ]);
});

test('a value that the files leave out is NaN', async () => {
  const directory = await writtenCar({...fittedCar(), identification: undefined});
  edit(directory, 'limits.yaml', /^ {2}bandwidth.*\n/m, '');
  expect(loadCar(nodeHost, directory).vehicle.steer_bandwidth).toBeNaN();
});

test('a newer version is refused as that', async () => {
  const directory = await writtenCar();
  edit(directory, 'identification.json', '"format": 1', '"format": 2');
  expect(() => loadCar(nodeHost, directory)).toThrow(/format 2/);
  edit(directory, 'limits.yaml', '"0.5.0"', '0.6.0\nnew_key: 1');
  expect(() => loadCar(nodeHost, directory)).toThrow(/limits.yaml has schema_version 0.6.0/);
});

test.each([
  ['a relative path', car => edit(car, 'car.yaml', 'limits.yaml', '../limits.yaml')],
  ['an absolute path', car => edit(car, 'car.yaml', 'limits.yaml', path.join(car, '..', 'limits.yaml'))],
  ['tyres_dir', car => edit(car, 'car.yaml', /$/, 'tyres_dir: ..\n')],
  ...['limits.yaml', 'tyres', 'identification.json', 'car.yaml'].map(name => [
    `a link for ${name}`,
    car => {
      const outside = path.join(scratch(), name);
      fs.renameSync(path.join(car, name), outside);
      fs.symlinkSync(outside, path.join(car, name));
    },
  ]),
])('%s cannot lead outside the car', async (_, leadOutside) => {
  const directory = await writtenCar();
  fs.copyFileSync(path.join(directory, 'limits.yaml'), path.join(directory, '..', 'limits.yaml'));
  leadOutside(directory);
  expect(() => loadCar(nodeHost, directory)).toThrow(/not a relative path inside/);
});

describeWithShared("against SlipX's own files", () => {
  test('the reference car loads with its figures', () => {
    const car = loadCar(nodeHost, shared('slipx-format', 'reference-car'));
    expect(car).toMatchObject({label: 'provisional', compound: 'sponge', surface: 'carpet', findings: []});
    expect(valuesOfVehicle(car.vehicle)).toMatchObject({
      c_alpha_f: 420,
      c_alpha_r: 420,
      c_kappa: 120,
      mu_y0: 1.1,
      steer_max: 0.4,
    });
  });

  test('version 0.2.0 has its tyre restated and its jitter converted', () => {
    const {vehicle, sensors} = loadCar(nodeHost, shared('slipx-format', 'reference-car-0.2.0'));
    expect(vehicle.c_alpha_f).toBeCloseTo(419.2037, 3);
    expect(vehicle.mu_clip).toBeCloseTo(1.100368, 6);
    expect(sensors[0].latency).toEqual({constant: 0.012, jitter: expect.closeTo(0.0034641, 7)});
  });

  test.each([false, true])('what we write passes its schemas (slipx020: %s)', slipx020 => {
    const folder = shared('slipx-format', 'schema');
    const ajv = new Ajv({strict: false});
    for (const file of fs.readdirSync(folder))
      ajv.addSchema(JSON.parse(fs.readFileSync(path.join(folder, file), 'utf8')), file.split('.')[0]);
    for (const car of [fittedCar(), loadCar(nodeHost, shared('slipx-format', 'reference-car'))]) {
      for (const [name, text] of carFiles(car, {slipx020})) {
        // SlipX migrates an older sensors.yaml before it checks it.
        if (name.endsWith('.json') || (slipx020 && name === 'sensors.yaml')) continue;
        ajv.validate(name.replace(/s\/.*|\.yaml/, ''), parse(text, {version: '1.1'}));
        expect(ajv.errors, name).toBeNull();
        if (slipx020) expect(text).not.toMatch(/^ *(data:|jitter:|compound: (?!rubber$|sponge$))/m);
      }
    }
  });
});
