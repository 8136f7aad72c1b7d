import {createRequire} from 'node:module';
import {Refusal} from '../../domain/refusal.js';
import {Damage, isDamage} from '../damage.js';
import {requireRecordSize} from '../limits.js';
import {unpackLz4} from './lz4.js';
import {unpackZstdRecord} from './zstd-stream.js';

export interface PackedChunk {
  compression: string;
  bytes: Buffer;
  /** Unpacked. */
  size: number;
}

type Unpack = (packed: Buffer, size: number) => Uint8Array;

// Quicker than import(), which first scans a CommonJS file for its exports.
const require = createRequire(import.meta.url);

const LOADERS = new Map<string, () => Promise<Unpack>>([
  ['', async () => packed => packed],
  ['none', async () => packed => packed],
  ['lz4', async () => unpackLz4],
  [
    'zstd',
    async () => {
      const zstd = require('@foxglove/wasm-zstd') as typeof import('@foxglove/wasm-zstd');
      await zstd.isLoaded;
      return zstd.decompress;
    },
  ],
  [
    'bz2',
    async () => {
      const bzip2 = await (await import('@foxglove/wasm-bz2')).default.init();
      return (packed, size) => bzip2.decompress(packed, size);
    },
  ],
]);
const loaded = new Map<string, Promise<Unpack>>();

function unpacker(path: string, compression: string): Promise<Unpack> {
  const load = LOADERS.get(compression);
  if (!load) {
    throw new Refusal(
      'unsupported-log',
      `${path} has a chunk compressed with ${JSON.stringify(compression.slice(0, 20))}; zstd, lz4 and bz2 can be read.`,
      'Rewrite it with one of those, or with none.',
    );
  }
  if (!loaded.has(compression)) loaded.set(compression, load());
  return loaded.get(compression)!;
}

export async function unpackChunk(path: string, {compression, bytes, size}: PackedChunk): Promise<Buffer> {
  requireRecordSize(path, 'a chunk', size);
  const unpack = await unpacker(path, compression);
  let unpacked: Uint8Array;
  try {
    unpacked = unpack(bytes, size);
  } catch {
    throw new Damage('a chunk does not unpack');
  }
  if (unpacked.length !== size) throw new Damage('a chunk is not of the size that it states');
  return Buffer.from(unpacked.buffer, unpacked.byteOffset, size);
}

/** What can be had of a chunk that the file ends in. `size` is an upper bound. */
export function salvageChunk(path: string, {compression, bytes, size}: PackedChunk): Buffer {
  requireRecordSize(path, 'a chunk', size);
  try {
    if (compression === '' || compression === 'none') return bytes;
    if (compression === 'lz4') return unpackLz4(bytes, size);
    if (compression === 'zstd') return unpackZstdRecord(path, bytes, {cut: true});
  } catch (error) {
    if (!isDamage(error)) throw error;
  }
  return Buffer.alloc(0);
}

export function crc32(bytes: Buffer): number {
  const zlib = require('node:zlib') as typeof import('node:zlib');
  if (typeof zlib.crc32 === 'function') return zlib.crc32(bytes);
  // Before Node 20.15, the same sum is only to be had from the trailer of a gzip stream.
  const stored = zlib.gzipSync(bytes, {level: 0});
  return stored.readUInt32LE(stored.length - 8);
}
