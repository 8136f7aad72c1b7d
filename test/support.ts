import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {fileURLToPath} from 'node:url';
import {afterAll, describe} from 'vitest';

export const root = fileURLToPath(new URL('..', import.meta.url));
export const fixture = (...names) => path.join(root, 'fixtures', ...names);
export const shared = (...names) => path.join(root, '..', 'shared', ...names);

/** A suite that needs ../shared, and says so where it is absent. Read its files inside tests, not while collecting. */
export function describeWithShared(name, suite) {
  if (fs.existsSync(shared())) describe(name, suite);
  else describe.skip(`${name} (skipped: ../shared is not there)`, suite);
}

const scratchRoot = fs.mkdtempSync(path.join(os.tmpdir(), 'slipx-id-test-'));
afterAll(() => fs.rmSync(scratchRoot, {recursive: true, force: true}));

/** A new empty folder, removed after the test file. */
export const scratch = () => fs.mkdtempSync(path.join(scratchRoot, 'case-'));

/** Runs the built CLI as a user would. */
export function cli(args, options = {}) {
  const {status, stdout, stderr} = spawnSync(process.execPath, [path.join(root, 'bin', 'run.js'), ...args], {
    encoding: 'utf8',
    cwd: scratchRoot,
    // Under NODE_ENV=test, oclif adds warnings that no user sees.
    env: {...process.env, NODE_ENV: undefined},
    maxBuffer: 1 << 28,
    ...options,
  });
  return {status, stdout, stderr};
}
