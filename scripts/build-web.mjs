// Bundles the whole tool as one offline page, dist/slipx-id.html.
import fs from 'node:fs';
import path from 'node:path';
import {zipSync} from 'fflate';
import {build} from 'rolldown';
import {renderWebPage} from '../dist/web/shell.js';
import {licences} from './build-licences.mjs';

/** The package's files that the worker reads through its Host. */
function assetNames() {
  const sets = fs.readdirSync('registry', {recursive: true}).map(name => `registry/${name.replaceAll(path.sep, '/')}`);
  const demo = ['fixtures/stock/skidpad.mcap', 'fixtures/stock/session.yaml'];
  return [
    'package.json',
    'dist/kernel.wasm',
    'dist/scan-kernel.wasm',
    ...demo,
    ...sets.filter(name => /(\.yaml|identification\.json)$/.test(name)),
  ];
}

const bundles = await build(
  ['page/main', 'worker'].map(name => ({
    input: `dist/web/${name}.js`,
    platform: 'browser',
    write: false,
    // The two decompressors ask for these only under Node, and for their WebAssembly by its address.
    resolve: {alias: {fs: false, path: false}},
    moduleTypes: {'.wasm': 'dataurl'},
    transform: {inject: {Buffer: ['buffer', 'Buffer']}},
    checks: {ineffectiveDynamicImport: false, pluginTimings: false},
    output: {format: 'iife', codeSplitting: false, comments: false, minify: true},
  })),
);
const [script, worker] = bundles.map(({output}) => output[0]);
const files = Object.fromEntries(assetNames().map(name => [name, fs.readFileSync(name)]));
const page = renderWebPage({
  script: script.code,
  worker: worker.code,
  assets: Buffer.from(zipSync(files, {mtime: '2026-01-01'})).toString('base64'),
  licences: [fs.readFileSync('LICENSE', 'utf8'), licences([...script.moduleIds, ...worker.moduleIds])].join('\n\n'),
});
fs.writeFileSync('dist/slipx-id.html', page);
