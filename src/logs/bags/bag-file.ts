import {Buffer} from 'buffer';
import {type ByteSource, type Host, readBytes, reading} from '../../host/host.js';
import {isZstd, zstdBlocks} from '../bytes/zstd-stream.js';
import {isDamage} from '../damage.js';
import type {Collector} from './collector.js';
import {MCAP_MAGIC, ROS1_MAGIC, SQLITE_MAGIC} from './magic.js';

interface Format {
  name: string;
  magic: Buffer;
  loadReader(): Promise<(source: ByteSource, collector: Collector) => Promise<void>>;
}

export interface BagFile {
  path: string;
  format: Format;
  /** The whole file is one zstd stream. */
  packed: boolean;
}

const FORMATS: Format[] = [
  {name: 'MCAP', magic: MCAP_MAGIC, loadReader: async () => (await import('./mcap.js')).readMcap},
  {name: 'SQLite', magic: SQLITE_MAGIC, loadReader: async () => (await import('./sqlite-bag.js')).readSqliteBag},
  {name: 'ROS 1 bag', magic: ROS1_MAGIC, loadReader: async () => (await import('./ros1.js')).readRos1Bag},
];
const HEAD_BYTES = 16;

/** By content alone. */
export function recogniseBagFile(host: Host, path: string): BagFile | undefined {
  const stored = readBytes(host, path, HEAD_BYTES);
  const packed = isZstd(stored);
  const head = packed ? reading(host, path, unpackHead) : stored;
  const format = FORMATS.find(({magic}) => magic.equals(head.subarray(0, magic.length)));
  return format && {path, format, packed};
}

function unpackHead(source: ByteSource): Uint8Array {
  let head = Buffer.alloc(0);
  try {
    for (const block of zstdBlocks(source)) if ((head = Buffer.concat([head, block])).length >= HEAD_BYTES) break;
  } catch (error) {
    if (!isDamage(error)) throw error;
  }
  return head;
}

export const describeBagFile = ({format, packed}: BagFile): string => `${format.name}${packed ? ', zstd' : ''}`;

export async function readBagFile({path, format, packed}: BagFile, collector: Collector): Promise<void> {
  const read = await format.loadReader();
  const stored = collector.host.open(path);
  let unpacked: ByteSource | undefined;
  try {
    if (packed) {
      const {unpackZstdFile} = await import('../bytes/zstd-file.js');
      unpacked = await unpackZstdFile(collector.host, stored, damage => collector.report(path, damage));
    }
    await read(unpacked ?? stored, collector);
  } catch (error) {
    collector.report(path, error);
  } finally {
    unpacked?.close();
    stored.close();
  }
}
