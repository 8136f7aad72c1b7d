// Bundles the command line and its threads into dist/cli/. Node takes longer to find and link some hundreds of small
// modules than to run them. Each `await import()` stays a chunk of its own.
// The library and the scripts import the plain modules of dist/.
import fs from 'node:fs';
import path from 'node:path';
import {build} from 'rolldown';
import {licences} from './build-licences.mjs';

/** These load files from beside their own, or are bundles already. oclif asks for the last only to run sources. */
const EXTERNAL = [/^@foxglove\/wasm-/, 'tinypool', /^#/, 'typescript'];

/** Every file of src/commands/ outside support/ is a command, named by its path. */
function entrySource() {
  const built = name => JSON.stringify(path.resolve(`dist/commands/${name}.js`));
  const names = fs
    .readdirSync('src/commands', {recursive: true})
    .map(file => file.replaceAll(path.sep, '/'))
    .filter(file => file.endsWith('.ts') && !file.endsWith('.test.ts') && !file.startsWith('support/'))
    .map(file => file.slice(0, -'.ts'.length))
    .sort();
  return [
    `export * from ${built('support/main')};`,
    ...names.map((name, index) => `import command${index} from ${built(name)};`),
    `export const commands = {${names.map((name, index) => `'${name.replaceAll('/', ':')}': command${index}`)}};`,
  ].join('\n');
}

const folder = 'dist/cli';
const main = path.resolve('dist/main.js');
const entries = {main, worker: 'dist/workflows/worker.js'};
const commands = {
  name: 'commands',
  resolveId: id => (id === main ? id : null),
  load: id => (id === main ? entrySource() : null),
};
fs.rmSync(folder, {recursive: true, force: true});
const bundles = await build(
  Object.entries(entries).map(([name, input]) => ({
    input,
    platform: 'node',
    external: EXTERNAL,
    checks: {ineffectiveDynamicImport: false, pluginTimings: false},
    plugins: [commands],
    output: {
      dir: folder,
      entryFileNames: `${name}.cjs`,
      chunkFileNames: `${name}-[name].cjs`,
      format: 'cjs',
      strict: true,
      comments: false,
      banner: '/*! Includes other packages: see LICENSE.txt */',
    },
  })),
);
const moduleIds = bundles.flatMap(({output}) => output.flatMap(chunk => chunk.moduleIds));
fs.writeFileSync(path.join(folder, 'LICENSE.txt'), licences(moduleIds));
