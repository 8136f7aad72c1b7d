// Times whole runs of `slipx-id fit`, and the model's step.
// Usage: npm run benchmark -- [--data FOLDER] [--runs N] [--jobs N] [--only TEXT] [--json]
// FOLDER holds proving-ground/, slipx-format/ and real/. Without it, only the bundled skidpad is timed.

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {parseArgs} from 'node:util';
import {formatTable} from '../dist/commands/support/terminal.js';
import {packagePath} from '../dist/node/host.js';
import {capitalised} from '../dist/report/format.js';
import {median} from '../dist/signal/statistics.js';
import {stepTimes} from './benchmark-step.mjs';
import {runProgram, scratchFolder, slipxId} from './support.mjs';

const {values: flags} = parseArgs({
  options: {
    data: {type: 'string', default: packagePath('../shared')},
    runs: {type: 'string', default: '5'},
    jobs: {type: 'string'},
    only: {type: 'string', default: ''},
    json: {type: 'boolean', default: false},
  },
});
const scratch = scratchFolder('benchmark');
const PHASES = ['read', 'fit', 'validate', 'report', 'write'];
const STOCK_MANOEUVRES = ['skidpad', 'coastdown', 'launch', 'step-steer', 'ramp-steer', 'circle-to-slip'];
const REPORT_USAGE = `data:text/javascript,process.on('exit',()=>console.error(JSON.stringify(process.resourceUsage())))`;

function timedFit(words) {
  const jobs = flags.jobs ? ['--jobs', flags.jobs] : [];
  const options = ['--out', path.join(scratch, 'car'), '--force', '--json', ...jobs];
  const started = performance.now();
  const {stdout, stderr} = slipxId(['fit', ...words, ...options], {nodeFlags: ['--import', REPORT_USAGE]});
  const seconds = (performance.now() - started) / 1000;
  const {timing, logs} = JSON.parse(stdout);
  const usage = JSON.parse(stderr.trim().split('\n').at(-1));
  return {
    driving: logs.reduce((sum, log) => sum + log.seconds, 0),
    total: seconds,
    start: seconds - PHASES.reduce((sum, phase) => sum + timing[phase], 0),
    ...timing,
    cpu: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    megabytes: usage.maxRSS / 1024,
  };
}

/** The same log twice counts once, so each repeat is simulated with a seed of its own. */
function simulatedDays(count) {
  return Array.from({length: count}, (_, day) =>
    STOCK_MANOEUVRES.map(manoeuvre => {
      const file = path.join(scratch, `${manoeuvre}-${day}.mcap`);
      if (!fs.existsSync(file)) slipxId(['simulate', manoeuvre, '--seed', String(day + 1), '--out', file]);
      return file;
    }),
  ).flat();
}

/** In a process of its own: on Linux a child's peak memory starts from its parent's size. */
function simulatedScans(seconds) {
  const file = path.join(scratch, 'scans.mcap');
  const code = `const bag = await import(process.argv[1]); await bag.writeSimulatedBag(process.argv[2], ${seconds}, bag.WEAVING);`;
  runProgram(process.execPath, ['--input-type=module', '-e', code, import.meta.resolve('./simulated-bag.mjs'), file]);
  return file;
}

const fixture = name => packagePath(`fixtures/stock/${name}`);
const session =
  (...folders) =>
  () => {
    const file = path.join(flags.data, ...folders, 'session.yaml');
    return fs.existsSync(file) ? [file] : undefined;
  };
const CASES = {
  'stock skidpad': () => ['skidpad', fixture('skidpad.mcap'), '--car', fixture('session.yaml')],
  'stock session': session('proving-ground', 'stock'),
  'SlipX self-test': session('slipx-format', 'selftest'),
  'encoder rig': session('proving-ground', 'encoder'),
  'Zurich car': session('real', 'zurich'),
  'Delft car': session('real', 'delft'),
  'hall skidpad, from scans': session('proving-ground', 'scans', 'hall-skidpad'),
  '30 minutes of simulated scans': () => [simulatedScans(1800)],
  'one simulated session': () => simulatedDays(1),
  'ten simulated sessions': () => simulatedDays(10),
};

const fits = {};
for (const [name, wordsOf] of Object.entries(CASES).filter(([name]) => name.includes(flags.only))) {
  const words = wordsOf();
  if (!words) {
    console.error(`${name}: skipped, as it is not in ${flags.data}`);
    continue;
  }
  const runs = Array.from({length: Number(flags.runs)}, () => timedFit(words));
  fits[name] = Object.fromEntries(Object.keys(runs[0]).map(key => [key, median(runs.map(run => run[key]))]));
}
const machine = `${os.availableParallelism()} cores of ${os.cpus()[0].model}, Node ${process.versions.node}`;
const steps = stepTimes();
if (flags.json)
  console.log(JSON.stringify({machine, runs: Number(flags.runs), fits, step_microseconds: steps}, null, 2));
else {
  const header = ['Case', 'Driving (s)', 'Total (s)', 'Start-up', ...PHASES.map(capitalised), 'CPU (s)', 'Peak (MB)'];
  const cell = ([key, value]) => value.toFixed(key === 'driving' || key === 'megabytes' ? 0 : 2);
  console.log(`${machine}. Medians of ${flags.runs} runs.\n`);
  console.log(
    formatTable([header, ...Object.entries(fits).map(([name, row]) => [name, ...Object.entries(row).map(cell)])], ''),
  );
  console.log(
    `\nOne L2 step by RK4: ${steps.plain.toFixed(2)} µs in the plain core, ${steps.batched.toFixed(2)} µs a car in the batched kernel.`,
  );
}
