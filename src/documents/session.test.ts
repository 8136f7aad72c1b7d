import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import {expect, test} from 'vitest';
import {describeWithShared, scratch, shared} from '../../test/support.js';
import {parameter} from '../domain/parameters.js';
import {Refusal} from '../domain/refusal.js';
import {nodeHost} from '../node/host.js';
import {loadSchema} from './schemas.js';
import {loadSession, requireSessionLogs} from './session.js';

const CLEAN = `car:
  name: Zürich
  bench:
    mass: 3.74
    lf: 0.159
fixed:
  layout: 2WD_rear
  pack_internal_resistance: 0.00002
manoeuvres:
- bag: runs/a.mcap
  role: step-steer
  trim: [2, 30]
  exclude:
  - [4, 5.5]
provenance:
  date: "2026-03-14"
`;
const folder = scratch();
const file = path.join(folder, 'session.yaml');
const load = content => {
  fs.writeFileSync(file, content);
  return loadSession(nodeHost, file);
};

test('a session is read, with its paths resolved against it', () => {
  expect(load(CLEAN)).toEqual({
    car: {name: 'Zürich', bench: {mass: 3.74, lf: 0.159}, benchStddev: {}},
    layout: '2WD_rear',
    fixed: {pack_internal_resistance: 2e-5},
    manoeuvres: [
      {
        path: path.join(folder, 'runs/a.mcap'),
        role: 'step-steer',
        trim: {from: 2, to: 30},
        exclude: [{from: 4, to: 5.5}],
      },
    ],
    validation: [],
    provenance: {date: '2026-03-14'},
  });
});

test.each(
  Object.entries({
    'a byte-order mark and CRLF': `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`,
    'UTF-16': Buffer.from(`\uFEFF${CLEAN}`, 'utf16le'),
    'big-endian UTF-16': Buffer.from(`\uFEFF${CLEAN}`, 'utf16le').swap16(),
    'Windows-1252': Buffer.from(CLEAN, 'latin1'),
    tabs: CLEAN.replaceAll('  ', '\t'),
    'no-break spaces': CLEAN.replaceAll(' ', '\u00A0'),
    'other case': CLEAN.replace('mass', 'Mass').replace('2WD_rear', '2wd rear').replace('step-steer', 'Step_Steer'),
    'a decimal comma': CLEAN.replace('3.74', '3,74').replace('0.159', '"0,159"'),
    'a comma that has one possible meaning': CLEAN.replace('3.74', '3,740'),
    'an exponent': CLEAN.replace('0.00002', '2e-5'),
    'its own unit': CLEAN.replace('3.74', '3.74 kg'),
    'a blank key': `${CLEAN}output:\n`,
    backslashes: CLEAN.replace('runs/', 'runs\\'),
    'a merge key': CLEAN.replace('mass: 3.74', '<<: {mass: 3.74, lf: 0.2}'),
    'document markers': `---\n${CLEAN}---\n`,
    ...Object.fromEntries(
      ['14.03.2026', '3/14/2026', '14 March 2026', '2026-03-14T10:00:00Z'].map(date => [
        date,
        CLEAN.replace('"2026-03-14"', date),
      ]),
    ),
  }),
)('%s gives the same session', (_, content) => expect(load(content)).toEqual(load(CLEAN)));

test.each([
  ['3.74', '3740', /line 4: car.bench.mass is 3740, .* at most 15 kg. It looks like grams: write 3.74/],
  ['3.74', '3740 g', /grams: write 3.74/],
  ['0.159', '159', /car.bench.lf is 159.* millimetres: write 0.159/],
  ['0.159', '15.9', /centimetres: write 0.159/],
  ['3.74', '.nan', /must be a number/],
  ['mass', 'mas', /line 4: car.bench.mas is not a known key. Did you mean mass\?/],
  ['manoeuvres', 'maneuvers', /Did you mean manoeuvres\?/],
  ['    lf', '  lf', /car.lf is not a known key. It belongs under car.bench/],
  ['lf:', 'MASS:', /mass twice, on lines 4 and 5/],
  ['2WD_rear', 'RWD', /one of 2WD_rear, 2WD_front, 4WD/],
  ['step-steer', 'skidpda', /manoeuvres\[1\].role .* Did you mean skidpad\?/],
  ['[2, 30]', '[30, 2]', /ends before it starts/],
  ['[2, 30]', '[2, "1,500"]', /two ways. Write 1.5 or 1500/],
  ['"2026-03-14"', '01/02/2026', /may be 2026-02-01 or 2026-01-02/],
  [/$/, 'mounts: {imu: {x: 0,12}}', /write decimals with a point/],
  [/$/, 'format: 2\nnew_key: 1', /has format 2/],
  ['lf: 0.159', 'lf: [0.159', /line \d.* is not YAML/],
  [/.*/s, '# nothing', /is empty/],
])('%s as %s is refused by name', (from, to, message) => expect(() => load(CLEAN.replace(from, to))).toThrow(message));

test('size, nesting and aliases are limited', () => {
  const doubling = Array.from({length: 9}, (_, i) => `k${i + 1}: &k${i + 1} [${`*k${i},`.repeat(9)}]`);
  expect(() => load(`${CLEAN}#${'x'.repeat(300_000)}`)).toThrow(/limit for such a file is 256 KiB/);
  expect(() => load(`car: ${'['.repeat(40)}${']'.repeat(40)}`)).toThrow(/nesting/);
  expect(() => load(`car: ${'['.repeat(4000)}${']'.repeat(4000)}`)).toThrow(/nesting/);
  expect(() => load('car: &a [*a]')).toThrow(/nesting/);
  expect(() => load(['k0: &k0 1', ...doubling].join('\n'))).toThrow(/aliases/);
});

test('a session that is cut or corrupted anywhere is read or refused', () => {
  const place = fc.nat(CLEAN.length);
  const junk = fc.string({unit: fc.constantFrom(...'&*!|>[]{}:,-?#%@"\'\t\n 0a<'), maxLength: 6});
  const property = fc.property(place, fc.nat(30), junk, (at, cut, inserted) => {
    try {
      load(CLEAN.slice(0, at) + inserted + CLEAN.slice(at + cut));
    } catch (error) {
      expect(error).toBeInstanceOf(Refusal);
    }
  });
  fc.assert(property, {seed: 1, numRuns: 200});
});

test('a missing log matters only where the lists are used', () => {
  const session = load(CLEAN);
  expect(() => requireSessionLogs(nodeHost, session, file)).toThrow(/do not exist: .*a.mcap/);
});

test("the schema's ranges and units are the parameter table's", () => {
  const {car, fixed} = loadSchema('session').properties;
  for (const [name, schema] of Object.entries({...car.properties.bench.properties, ...fixed.properties})) {
    if (schema.enum) continue;
    const {bounds, unit} = parameter(name);
    expect([schema.minimum ?? schema.exclusiveMinimum, schema.maximum, schema.unit ?? '1'], name).toEqual([
      ...bounds,
      unit,
    ]);
  }
});

describeWithShared("other people's sessions", () => {
  test("the Python fitter's file is read unchanged", () => {
    const session = loadSession(nodeHost, shared('slipx-format', 'selftest', 'session.yaml'));
    expect(session.manoeuvres[8]).toMatchObject({role: 'circle-to-slip', ballastMass: 0.35});
    expect(session).toMatchObject({
      differential: 'open',
      fixed: {steer_max: 0.4},
      topics: {wheel_names: {RR: 'wheel_rear_right'}},
    });
  });
});
