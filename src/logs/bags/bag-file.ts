import {openSource, readHead, type Source} from '../bytes/source.js';
import {isZstd, zstdBlocks} from '../bytes/zstd-stream.js';
import {isDamage} from '../damage.js';
import type {Collector} from './collector.js';
import {MCAP_MAGIC, readMcap} from './mcap.js';
import {readRos1Bag, ROS1_MAGIC} from './ros1.js';
import {readSqliteBag} from './sqlite-bag.js';
import {SQLITE_MAGIC} from './sqlite-pages.js';

interface Format {
  name: string;
  magic: Buffer;
  read(source: Source, collector: Collector): Promise<void>;
}

export interface BagFile {
  path: string;
  format: Format;
  /** The whole file is one zstd stream. */
  packed: boolean;
}

const FORMATS: Format[] = [
  {name: 'MCAP', magic: MCAP_MAGIC, read: readMcap},
  {name: 'SQLite', magic: SQLITE_MAGIC, read: readSqliteBag},
  {name: 'ROS 1 bag', magic: ROS1_MAGIC, read: readRos1Bag},
];
const HEAD_BYTES = 16;

/** By content alone. */
export function recogniseBagFile(path: string): BagFile | undefined {
  const stored = readHead(path, HEAD_BYTES);
  const packed = isZstd(stored);
  const head = packed ? unpackHead(path) : stored;
  const format = FORMATS.find(({magic}) => magic.equals(head.subarray(0, magic.length)));
  return format && {path, format, packed};
}

function unpackHead(path: string): Uint8Array {
  const source = openSource(path);
  let head = Buffer.alloc(0);
  try {
    for (const block of zstdBlocks(source)) {
      head = Buffer.concat([head, block]);
      if (head.length >= HEAD_BYTES) break;
    }
  } catch (error) {
    if (!isDamage(error)) throw error;
  } finally {
    source.close();
  }
  return head;
}

export const describeBagFile = ({format, packed}: BagFile): string => `${format.name}${packed ? ', zstd' : ''}`;

export async function readBagFile({path, format, packed}: BagFile, collector: Collector): Promise<void> {
  const stored = openSource(path);
  let unpacked: Source | undefined;
  try {
    if (packed) {
      const {unpackZstdFile} = await import('../bytes/zstd-file.js');
      unpacked = await unpackZstdFile(stored, damage => collector.report(path, damage));
    }
    await format.read(unpacked ?? stored, collector);
  } catch (error) {
    collector.report(path, error);
  } finally {
    unpacked?.close();
    stored.close();
  }
}
