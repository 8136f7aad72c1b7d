// Records what the command line prints and writes, so that a change can be shown to leave it as it was.
// Usage: node scripts/freeze.mjs FOLDER [--against FROZEN] [--within 1e-6] [--only PATTERN] [--data FOLDER]
// Freeze before a change, and run it again with --against afterwards. Calls whose logs are absent are skipped.
import {execFile} from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {parseArgs} from 'node:util';
import {root} from './support.mjs';

const {values: flags, positionals} = parseArgs({
  allowPositionals: true,
  options: {
    against: {type: 'string'},
    within: {type: 'string', default: '1e-6'},
    only: {type: 'string', default: ''},
    data: {type: 'string', default: path.join(root, '..', 'shared')},
  },
});
const PLACES = {
  FIXTURES: path.join(root, 'fixtures'),
  GROUND: path.resolve(flags.data, 'proving-ground'),
  REAL: path.resolve(flags.data, 'real'),
};
const EXPORTS = ['f1tenth_gym', 'f1tenth_simulator', 'forzaeth', 'map', 'vesc', 'tum'];
const robot = route => [
  `simulate skid-steer --route ${route} --out robot.mcap`,
  'fit skid-steer robot.mcap --wheel-radius 0.1 --wheel-separation 0.4 --out robot',
];
const session = folder => [`fit ${folder}/session.yaml --out car`];

/** Each case's calls run in order, in a folder of its own. */
const CASES = {
  delft: [...session('REAL/delft'), 'inspect REAL/delft/driving.bag'],
  stock: [
    ...session('GROUND/stock'),
    'validate car GROUND/stock/practice.mcap --out validation',
    'replay car GROUND/stock/unseen.csv --out trace.csv',
    'fit laps GROUND/stock/practice.mcap --car car --out refitted',
  ],
  fixture: [
    'fit skidpad FIXTURES/stock/skidpad.mcap --car FIXTURES/stock/session.yaml --out car',
    'simulate step-steer --car car --out step.csv',
  ],
  exports: EXPORTS.map(target => `export ${target} FIXTURES/format-1 --out ${target}`),
  rough: session('GROUND/rough'),
  encoder: session('GROUND/encoder'),
  zurich: session('REAL/zurich'),
  scans: session('GROUND/scans/hall-skidpad'),
  corridor: session('GROUND/scans/bare-corridor'),
  containers: ['plotjuggler.csv', 'ros1-bz2.bag', 'rosbag2-db3-zstd-file'].map(
    log => `inspect GROUND/containers/${log}`,
  ),
  robot: robot('mixed'),
  'robot-circle': robot('circle'),
};

const MOST_SHOWN = 2;
const NUMBER = /-?\d+\.?\d*(?:e[-+]?\d+)?/g;
/** Times of day and of running, and digests, which the last bit of any number changes. */
const VOLATILE = /"timing": \{[^}]*\}|\d{4}-\d\d-\d\d|\b[0-9a-f]{64}\b|sha256-[\w+/=]+/g;

async function record(folder, calls) {
  fs.rmSync(folder, {recursive: true, force: true});
  fs.mkdirSync(folder, {recursive: true});
  for (const [i, call] of calls.entries()) {
    const words = call.split(' ').map(word => word.replace(/^[A-Z]+/, place => PLACES[place]));
    if (words.some(word => path.isAbsolute(word) && !fs.existsSync(word))) return console.error(`Skipped: ${call}`);
    const printed = await new Promise(resolve =>
      execFile(
        process.execPath,
        [path.join(root, 'bin', 'run.js'), ...words, '--json'],
        {cwd: folder, maxBuffer: 1e8},
        (_, out, errors) => resolve(out + errors),
      ),
    );
    // Two runs that are refused alike would otherwise pass as the same result.
    if (/^Refused /m.test(printed)) throw new Error(`${call}\n${printed}`);
    fs.writeFileSync(path.join(folder, `call-${i + 1}.json`), printed);
  }
}

/** The first line that differs. Numbers may differ by a share of the largest in their line. */
function difference(...files) {
  if (!files.every(file => fs.existsSync(file))) return 'It is in only one of the two.';
  const [was, is] = files.map(file => fs.readFileSync(file, 'utf8').replace(VOLATILE, '').split('\n'));
  const line = [...(was.length > is.length ? was : is).keys()].find(i => {
    if (was[i]?.replace(NUMBER, '#') !== is[i]?.replace(NUMBER, '#')) return true;
    const [before, after] = [was[i], is[i]].map(text => (text.match(NUMBER) ?? []).map(Number));
    const size = before.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    return before.some((value, k) => Math.abs(value - after[k]) > Number(flags.within) * size);
  });
  return (
    line !== undefined &&
    `Line ${line + 1}\n  was ${was[line]?.trim().slice(0, 150)}\n  is  ${is[line]?.trim().slice(0, 150)}`
  );
}

const filesIn = folder =>
  fs.readdirSync(folder, {recursive: true}).filter(name => fs.statSync(path.join(folder, name)).isFile());
const names = Object.keys(CASES).filter(name => new RegExp(flags.only).test(name));
const queue = names.values();
await Promise.all(
  Array.from({length: os.availableParallelism()}, async () => {
    for (const name of queue) await record(path.join(positionals[0], name), CASES[name]);
  }),
);
for (const name of flags.against ? names : []) {
  const folders = [flags.against, positionals[0]].map(folder => path.join(folder, name));
  const files = [...new Set(folders.flatMap(filesIn))];
  const changed = files
    .map(file => [file, difference(...folders.map(folder => path.join(folder, file)))])
    .filter(([, how]) => how);
  console.log(`${name}: ${files.length - changed.length} of ${files.length} files are as they were`);
  for (const [file, how] of changed.slice(0, MOST_SHOWN)) console.log(`  ${file}: ${how}`);
  if (changed.length > 0) process.exitCode = 1;
}
