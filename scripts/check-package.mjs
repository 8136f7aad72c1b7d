// Sets the project up as a newcomer would, installs it by every route, and uses each copy from outside the checkout.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {pathToFileURL} from 'node:url';
import {root, runProgram, scratchFolder} from './support.mjs';

const scratch = scratchFolder('package');
const QUIETLY = ['--no-audit', '--no-fund', '--prefer-offline'];
const STUDY = 'name: one\nsamples: 1\nmanoeuvres: [skidpad]\n';

const prefix = path.join(scratch, 'global');

const run = (cwd, command, ...args) => runProgram(command, args, {cwd}).stdout;

function folder(name) {
  fs.mkdirSync(path.join(scratch, name));
  return path.join(scratch, name);
}

/** A repository of the files as they are now, committed or not, with nothing installed or built. */
function freshClone() {
  const clone = path.join(scratch, 'clone');
  const madeHere = new Set(['.git', 'node_modules', 'dist'].map(name => path.join(root, name)));
  fs.cpSync(root, clone, {recursive: true, filter: source => !madeHere.has(source)});
  const settings = ['user.name=check', 'user.email=', 'commit.gpgsign=false'].flatMap(setting => ['-c', setting]);
  run(clone, 'git', 'init', '--quiet');
  run(clone, 'git', 'add', '--all');
  run(clone, 'git', ...settings, 'commit', '--quiet', '--no-verify', '--message', 'Check');
  return clone;
}

function pack(clone) {
  fs.writeFileSync(path.join(clone, 'dist', 'deleted-source.js'), '');
  const [{filename, files}] = JSON.parse(run(clone, 'npm', 'pack', '--json', '--pack-destination', scratch));
  const names = files.map(file => file.path);
  const licences = ['LICENSE', 'dist/cli/LICENSE.txt'];
  for (const name of [...licences, 'studies/imu-rate.yaml']) assert(names.includes(name), `${name} is not packed`);
  const strays = names.filter(name => /deleted-source|tsbuildinfo|\.test\./.test(name));
  assert.deepEqual(strays, []);
  return path.join(scratch, filename);
}

function useCommands(cwd, program, installed, {briefly = false} = {}) {
  const slipxId = (...args) => JSON.parse(run(cwd, program, ...args, '--json'));
  const bundled = name => path.join(installed, 'fixtures', 'stock', name);
  const fitted = slipxId('fit', 'skidpad', bundled('skidpad.mcap'), '--car', bundled('session.yaml'));
  assert.equal(fitted.parameters.c_alpha_f.label, 'identified');
  assert.match(fs.readFileSync(path.join(cwd, fitted.report), 'utf8'), /<svg/);
  assert.equal(slipxId('show', 'reference').label, 'provisional');
  if (briefly) return;
  slipxId('simulate', 'laps', '--car', 'fitted_car', '--out', 'laps.mcap');
  slipxId('plan', '--space', '12x12', '--manoeuvre', 'skidpad', '--rehearsals', '1', '--out', 'plan');
  assert.notDeepEqual(fs.readdirSync(path.join(cwd, 'plan', 'runs')), []);
  fs.writeFileSync(path.join(cwd, 'study.yaml'), STUDY);
  slipxId('study', 'study.yaml', '--out', 'study');
  assert.match(fs.readFileSync(path.join(cwd, 'study', 'cases.csv'), 'utf8'), /c_alpha_f/);
  slipxId('conformance');
}

function useLibrary(project, installed, clone) {
  assert.match(run(project, 'node', path.join(installed, 'examples', 'fit-and-drive.mjs')), /c_alpha_f: identified/);
  fs.copyFileSync(path.join(root, 'test', 'library-consumer.mts'), path.join(project, 'consumer.mts'));
  const compiler = path.join(clone, 'node_modules', 'typescript', 'bin', 'tsc');
  run(project, 'node', compiler, '--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022', 'consumer.mts');
}

/** Each goes over the one before, as an upgrade does. */
function installGlobally(name, source) {
  run(scratch, 'npm', 'install', '--global', '--prefix', prefix, ...QUIETLY, source);
  const installed = path.join(prefix, 'lib', 'node_modules', 'slipx-id');
  useCommands(folder(`${name}-global`), path.join(prefix, 'bin', 'slipx-id'), installed);
  console.log(`ok  ${name}, installed globally`);
}

/** Runs the page's own shell commands, with the package that is installed globally. */
function followRaceDay() {
  const page = fs.readFileSync(path.join(root, 'docs', 'race-day.md'), 'utf8');
  const commands = [...page.matchAll(/^```sh\n([^`]*)```/gm)].map(([, block]) => block).join('');
  const cwd = folder('race-day');
  const script = `export npm_config_prefix="$0" PATH="$0/bin:$PATH"\n${commands}`;
  assert.match(run(cwd, 'sh', '-ec', script, prefix), /Grip is down 2\d%/);
  for (const file of ['arena_pace/line.csv', 'corrected/vesc.yaml', 'model/car_model.py'])
    assert(fs.existsSync(path.join(cwd, file)), `${file} was not written`);
  console.log('ok  docs/race-day.md');
}

function installInProject(name, source, clone) {
  const project = folder(`${name}-project`);
  fs.writeFileSync(path.join(project, 'package.json'), '{"private": true}');
  run(project, 'npm', 'install', ...QUIETLY, source);
  const installed = path.join(project, 'node_modules', 'slipx-id');
  useCommands(project, path.join(project, 'node_modules', '.bin', 'slipx-id'), installed, {briefly: true});
  useLibrary(project, installed, clone);
  console.log(`ok  ${name}, as a project's dependency`);
}

const clone = freshClone();
assert.match(run(clone, 'npm', 'run', 'demo'), /identified\s+c_alpha_f/);
console.log('ok  npm run demo, on a fresh clone');
for (const [name, source] of Object.entries({tarball: pack(clone), git: `git+${pathToFileURL(clone)}`})) {
  installGlobally(name, source);
  if (name === 'tarball') followRaceDay();
  installInProject(name, source, clone);
}
