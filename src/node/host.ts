import {createHash, randomUUID} from 'node:crypto';
import fs from 'node:fs';
import {createRequire} from 'node:module';
import os from 'node:os';
import path from 'node:path';
import {fileURLToPath} from 'node:url';
import {Refusal} from '../domain/refusal.js';
import {loadBz2} from '../host/bz2.js';
import {asRefusal} from '../host/errors.js';
import type {Executor} from '../host/executor.js';
import {type ByteSource, type Host, withReadAhead} from '../host/host.js';
import {realPath} from './paths.js';

// This code lies two folders down wherever it runs: in src/, in dist/ and in the bundle, dist/cli/.
const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const READ_AHEAD_BYTES = 128 * 1024;

// Quicker than import(), which first scans a CommonJS file for its exports.
const require = createRequire(import.meta.url);

export const packagePath = (name: string): string => path.join(ROOT, name);

function descriptorSource(path: string, descriptor: number): ByteSource {
  const read = (position: number, length: number): Buffer => {
    const bytes = Buffer.allocUnsafeSlow(length);
    let filled = 0;
    for (let got = 1; got > 0 && filled < length; filled += got)
      got = fs.readSync(descriptor, bytes, filled, length - filled, position + filled);
    return bytes.subarray(0, filled);
  };
  return withReadAhead(
    {path, size: fs.fstatSync(descriptor).size, read, close: () => fs.closeSync(descriptor)},
    READ_AHEAD_BYTES,
  );
}

function kindOf(file: string): ReturnType<Host['kindOf']> {
  try {
    const stats = fs.statSync(file);
    return stats.isFile() ? 'file' : stats.isDirectory() ? 'folder' : 'device';
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EACCES') throw asRefusal(file, error);
    return undefined;
  }
}

/** A temporary file that has no name, so that nothing is left however the process ends. */
function spill(packed: string): ReturnType<Host['spill']> {
  const orRefuse = <Result>(write: () => Result): Result => {
    try {
      return write();
    } catch (error) {
      throw new Refusal(
        'no-space',
        `${packed} could not be unpacked in ${os.tmpdir()} (${(error as NodeJS.ErrnoException).code}).`,
        'Set TMPDIR to a folder with room for it, or unpack it first with `zstd -d`.',
      );
    }
  };
  const name = path.join(os.tmpdir(), `slipx-id-${randomUUID()}`);
  const descriptor = orRefuse(() => fs.openSync(name, 'wx+', 0o600));
  fs.unlinkSync(name);
  return {
    write: bytes => orRefuse(() => fs.writeFileSync(descriptor, bytes)),
    source: () => descriptorSource(packed, descriptor),
  };
}

const executor: Executor = {
  seesFiles: true,
  async start({name}, shared, count) {
    const {Tinypool} = await import('tinypool');
    const pool = new Tinypool({
      filename: packagePath('dist/cli/worker.cjs'),
      workerData: {name, shared},
      minThreads: count,
      maxThreads: count,
      // The caller works too, and could not hand out a task that had to wait.
      concurrentTasksPerWorker: 1e6,
      execArgv: [],
    });
    return {run: (input, signal) => pool.run(input, {signal}), close: () => void pool.destroy()};
  },
};

export const nodeHost: Host = {
  path,
  home: os.homedir(),
  kindOf,
  list: folder => fs.readdirSync(folder),
  open: file => descriptorSource(file, fs.openSync(file, 'r')),
  realPath,
  spill,
  asset: packagePath,
  decompressors: {
    async zstd() {
      const zstd = require('@foxglove/wasm-zstd') as typeof import('@foxglove/wasm-zstd');
      await zstd.isLoaded;
      return zstd.decompress;
    },
    bz2: loadBz2,
  },
  sha256: () => createHash('sha256'),
  software() {
    const {version} = JSON.parse(fs.readFileSync(packagePath('package.json'), 'utf8')) as {version: string};
    const {node, v8} = process.versions;
    return {versions: {slipx_id: version, node, v8}, platform: `${process.platform}-${process.arch}`};
  },
  jobs: os.availableParallelism(),
  executor,
};
