// Derives each parameter's systematic error, and writes it as the `bias` of its row in src/domain/parameters.ts.
//   node scripts/systematic-errors.mjs FOLDER [CAR…]
// Build first. FOLDER keeps the fits, so a stopped run goes on from there. Use a new one after the rows have changed.
// Our simulator shares the model, so add cars of another: each CAR is a folder with a session.yaml and a truth.json.
// Where the session lists no logs, the folder's MCAP files are fitted.
import fs from 'node:fs';
import path from 'node:path';
import Papa from 'papaparse';
import {parse, stringify} from 'yaml';
import {PARAMETERS} from '../dist/domain/parameters.js';
import {median} from '../dist/signal/statistics.js';
import {fitCar} from '../dist/workflows/fit.js';
import {runStudy} from '../dist/workflows/study.js';

/** The cars of studies/troubles.yaml under other seeds than its own, which are left for measuring the coverage. */
const SETS = {
  measured: {seed: 101, samples: 40},
  // The logs identify a bench value mostly where nobody measured it.
  unmeasured: {seed: 102, samples: 16, bench: 'none'},
};
const FEWEST_CASES = 4;
const CANDIDATES = Array.from({length: 1200}, (_, i) => 1e-6 * 1.012 ** i);

const [folder, ...others] = process.argv.slice(2);
if (!folder) {
  console.error('Usage: node scripts/systematic-errors.mjs FOLDER [CAR…]');
  process.exit(2);
}

async function identifiedValues(name, set) {
  const study = parse(fs.readFileSync(new URL('../studies/troubles.yaml', import.meta.url), 'utf8'));
  const [file, out] = [`${name}.yaml`, name].map(part => path.join(folder, part));
  fs.mkdirSync(folder, {recursive: true});
  fs.writeFileSync(file, stringify({...study, sessions: {whole: study.sessions.whole}, ...set, expect: []}));
  await runStudy({file, out});
  const text = fs.readFileSync(path.join(out, 'cases.csv'), 'utf8');
  const {data} = Papa.parse(text, {header: true, comments: '#', dynamicTyping: true, skipEmptyLines: true});
  return data.filter(({label}) => label === 'identified');
}

async function identifiedOf(other) {
  const truth = JSON.parse(fs.readFileSync(path.join(other, 'truth.json'), 'utf8'));
  const session = path.join(other, 'session.yaml');
  const logs = fs.readdirSync(other).flatMap(name => (name.endsWith('.mcap') ? path.join(other, name) : []));
  const {car} = await fitCar(parse(fs.readFileSync(session, 'utf8')).manoeuvres ? {session} : {car: session, logs});
  return Object.entries(car.identification.parameters)
    .filter(([name, {label}]) => label === 'identified' && name in truth)
    .map(([name, estimate]) => ({...estimate, parameter: name, truth: truth[name]}));
}

/** On the parameter's own scale, with the row's present term taken out of the variance. */
function errorOf({scale, bias}, {truth, value, stddev}) {
  const [error, bar] = scale === 'log' ? [Math.log(value / truth), stddev / value] : [value - truth, stddev];
  return {error, variance: Math.max(bar ** 2 - bias ** 2, 0)};
}

/** With errors drawn from N(0, variance + b²): the likeliest b, or where that cannot be told from 0, its upper limit at one stddev. */
function systematicError(cases) {
  const deviances = CANDIDATES.map(b =>
    cases.reduce((sum, {error, variance}) => sum + Math.log(variance + b ** 2) + error ** 2 / (variance + b ** 2), 0),
  );
  const least = Math.min(...deviances);
  if (deviances[0] > least + 1) return CANDIDATES[deviances.indexOf(least)];
  return CANDIDATES.findLast((_, i) => deviances[i] <= least + 1);
}

const rows = [];
for (const [name, set] of Object.entries(SETS)) rows.push(...(await identifiedValues(name, set)));
for (const other of others) rows.push(...(await identifiedOf(other)));

const entries = PARAMETERS.filter(({bias, front}) => bias !== undefined && !front).map(entry => {
  const cases = rows.filter(row => row.parameter === entry.name).map(row => errorOf(entry, row));
  return {...entry, cars: cases.length, derived: cases.length < FEWEST_CASES ? undefined : systematicError(cases)};
});
// A value that these cars seldom identify gets the share of its prior's spread that is usual among the others.
const usualShare = median(entries.flatMap(({derived, spread}) => (derived ? derived / spread : [])));

const table = new URL('../src/domain/parameters.ts', import.meta.url);
let source = fs.readFileSync(table, 'utf8');
for (const {name, spread, bias, cars, derived = usualShare * spread} of entries) {
  const rounded = Number(derived.toPrecision(2));
  console.log(`${name.padEnd(18)} ${String(cars).padStart(3)} cars  ${bias} -> ${rounded}`);
  source = source.replace(new RegExp(`(\\['${name}',.* bias: )[\\d.e-]+`), `$1${rounded}`);
}
fs.writeFileSync(table, source);
