// Installs the build tools where they are missing, then builds dist/.
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {fileURLToPath} from 'node:url';
import {buildCharts} from './build-charts.mjs';
import {buildCli} from './build-cli.mjs';
import {buildKernel} from './build-kernel.mjs';
import {buildSchemas} from './build-schemas.mjs';
import {buildWeb} from './build-web.mjs';
import {installTools, undoLinkToClone} from './build-set-up.mjs';

const root = path.dirname(path.dirname(fileURLToPath(import.meta.url)));
const compiler = path.join(root, 'node_modules', 'typescript', 'bin', 'tsc');

/** tsc leaves behind what it made from a source that has since been deleted. */
function removeOrphans() {
  const dist = path.join(root, 'dist');
  for (const file of fs.readdirSync(dist, {recursive: true})) {
    const source = file.replace(/\.(js|d\.ts)$/, '.ts');
    if (source !== file && !fs.existsSync(path.join(root, 'src', source))) fs.rmSync(path.join(dist, file));
  }
}

undoLinkToClone(root);
if (!fs.existsSync(compiler)) installTools(root);

// Types are checked by `npm run typecheck`; leaving that out here keeps the build quick.
execFileSync(
  process.execPath,
  [compiler, '--noEmit', 'false', '--noCheck', '--incremental', '--tsBuildInfoFile', 'dist/.tsbuildinfo'],
  {cwd: root, stdio: 'inherit'},
);
removeOrphans();
await buildKernel(root);
await buildCharts(root);
await buildSchemas(root);
await buildCli(root);
await buildWeb(root);
