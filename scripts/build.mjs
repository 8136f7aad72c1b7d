// Installs the build tools where they are missing, then builds dist/.
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {fileURLToPath} from 'node:url';
import {buildCharts} from './build-charts.mjs';
import {buildCli} from './build-cli.mjs';
import {buildKernel} from './build-kernel.mjs';

const root = path.dirname(path.dirname(fileURLToPath(import.meta.url)));
const compiler = path.join(root, 'node_modules', 'typescript', 'bin', 'tsc');

if (!fs.existsSync(compiler)) {
  // A global install from a git URL hands its own settings down, and they would send the tools to the global folder.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([key]) => !/^npm_config_(global|location|prefix|omit)$/i.test(key)),
  );
  execFileSync('npm', ['ci', '--include=dev', '--ignore-scripts'], {
    cwd: root,
    env,
    stdio: ['ignore', 2, 2],
    shell: process.platform === 'win32',
  });
}

/** tsc leaves behind what it made from a source that has since been deleted. */
function removeOrphans() {
  const dist = path.join(root, 'dist');
  for (const file of fs.readdirSync(dist, {recursive: true})) {
    const source = file.replace(/\.(js|d\.ts)$/, '.ts');
    if (source !== file && !fs.existsSync(path.join(root, 'src', source))) fs.rmSync(path.join(dist, file));
  }
}

// Types are checked by `npm run typecheck`; leaving that out here keeps the build quick.
execFileSync(
  process.execPath,
  [compiler, '--noEmit', 'false', '--noCheck', '--incremental', '--tsBuildInfoFile', 'dist/.tsbuildinfo'],
  {cwd: root, stdio: 'inherit'},
);
removeOrphans();
await buildKernel(root);
await buildCharts(root);
await buildCli(root);

const {precompileValidators} = await import('../dist/documents/schemas.js');
precompileValidators();
