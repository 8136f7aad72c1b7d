import {Buffer} from 'buffer';
import {remembered} from '../../domain/records.js';
import {Refusal} from '../../domain/refusal.js';
import {asBuffer, type Host, type Unpack} from '../../host/host.js';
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

const loaded = new Map<string, Promise<Unpack>>();

async function unpacker({decompressors}: Host, path: string, compression: string): Promise<Unpack> {
  if (compression === '' || compression === 'none') return packed => packed;
  if (compression === 'lz4') return unpackLz4;
  if (compression === 'zstd' || compression === 'bz2')
    return remembered(loaded, compression, decompressors[compression]);
  throw new Refusal(
    'unsupported-log',
    `${path} has a chunk compressed with ${JSON.stringify(compression.slice(0, 20))}; zstd, lz4 and bz2 can be read.`,
    'Rewrite it with one of those, or with none.',
  );
}

export async function unpackChunk(host: Host, path: string, {compression, bytes, size}: PackedChunk): Promise<Buffer> {
  requireRecordSize(path, 'a chunk', size);
  const unpack = await unpacker(host, path, compression);
  let unpacked: Uint8Array;
  try {
    unpacked = unpack(bytes, size);
  } catch {
    throw new Damage('a chunk does not unpack');
  }
  if (unpacked.length !== size) throw new Damage('a chunk does not have its stated size');
  return asBuffer(unpacked);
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
