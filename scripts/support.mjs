// What the scripts share. It needs nothing installed or built.
import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {fileURLToPath} from 'node:url';

export const root = path.dirname(path.dirname(fileURLToPath(import.meta.url)));

/** A new empty folder, removed when the script ends or fails. */
export function scratchFolder(name) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), `slipx-id-${name}-`)));
  process.on('exit', () => fs.rmSync(folder, {recursive: true, force: true}));
  return folder;
}

/** Returns what it printed, and throws unless its exit code is `accepted`. The other options are spawnSync's. */
export function runProgram(command, args, {accepted = [0], ...options} = {}) {
  const {status, stdout, stderr, error} = spawnSync(command, args, {encoding: 'utf8', maxBuffer: 1 << 26, ...options});
  if (accepted.includes(status)) return {stdout, stderr};
  throw new Error(`${command} ${args.join(' ')} exited ${status}\n${error ?? [stdout, stderr].join('')}`);
}

export const slipxId = (args, {nodeFlags = [], ...options} = {}) =>
  runProgram(process.execPath, [...nodeFlags, path.join(root, 'bin', 'run.js'), ...args], options);
