// Bundles the whole tool as one offline page, dist/slipx-id.html.
import fs from 'node:fs';
import path from 'node:path';
import {pathToFileURL} from 'node:url';
import {licences} from './build-licences.mjs';

/** The package's files that the worker reads through its Host. */
function assetNames(root) {
  const sets = fs
    .readdirSync(path.join(root, 'registry'), {recursive: true})
    .map(name => `registry/${name.replaceAll(path.sep, '/')}`);
  const demo = ['fixtures/stock/skidpad.mcap', 'fixtures/stock/session.yaml'];
  return [
    'package.json',
    'dist/kernel.wasm',
    'dist/scan-kernel.wasm',
    ...demo,
    ...sets.filter(name => /(\.yaml|identification\.json)$/.test(name)),
  ];
}

export async function buildWeb(root) {
  const built = name => path.join(root, 'dist', 'web', `${name}.js`);
  const [{build}, {zipSync}, {renderWebPage}] = await Promise.all([
    import('rolldown'),
    import('fflate'),
    import(pathToFileURL(built('shell')).href),
  ]);
  const bundles = await build(
    ['page/main', 'worker'].map(name => ({
      input: built(name),
      cwd: root,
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
  const files = Object.fromEntries(assetNames(root).map(name => [name, fs.readFileSync(path.join(root, name))]));
  const page = renderWebPage({
    script: script.code,
    worker: worker.code,
    assets: Buffer.from(zipSync(files, {mtime: '2026-01-01'})).toString('base64'),
    licences: [
      fs.readFileSync(path.join(root, 'LICENSE'), 'utf8'),
      licences([...script.moduleIds, ...worker.moduleIds]),
    ].join('\n\n'),
  });
  fs.writeFileSync(path.join(root, 'dist', 'slipx-id.html'), page);
}
