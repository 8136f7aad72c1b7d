// Installs the build tools where they are missing, then builds dist/. Each step's paths are from the project's root.
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {installTools, undoLinkToClone} from './build-set-up.mjs';
import {root} from './support.mjs';

const compiler = path.join(root, 'node_modules', 'typescript', 'bin', 'tsc');

/** tsc leaves behind what it made from a source that has since been deleted. */
function removeOrphans() {
  for (const file of fs.readdirSync('dist', {recursive: true})) {
    const source = file.replace(/\.(js|d\.ts)$/, '.ts');
    if (source !== file && !fs.existsSync(path.join('src', source))) fs.rmSync(path.join('dist', file));
  }
}

process.chdir(root);
undoLinkToClone(root);
if (!fs.existsSync(compiler)) installTools(root);

// Types are checked by `npm run typecheck`; leaving that out here keeps the build quick.
execFileSync(
  process.execPath,
  [compiler, '--noEmit', 'false', '--noCheck', '--incremental', '--tsBuildInfoFile', 'dist/.tsbuildinfo'],
  {stdio: 'inherit'},
);
removeOrphans();
// The steps import the tools and what tsc wrote, so they are loaded only now.
for (const step of ['kernel', 'charts', 'schemas', 'messages', 'cli', 'web']) await import(`./build-${step}.mjs`);
