import {Buffer} from 'buffer';
import {asRefusal} from '../../host/errors.js';
import {type ByteSource, type Host, readBytes, reading} from '../../host/host.js';
import {isZstd, unpackZstdFile, zstdBlocks} from '../bytes/zstd.js';
import {unlessDamaged} from '../damage.js';
import type {MessageLog} from '../log.js';
import {Collector} from './collector.js';
import {MCAP_MAGIC, ROS1_MAGIC, SQLITE_MAGIC} from './magic.js';

interface Format {
  name: string;
  magic: Buffer;
  loadReader(): Promise<new (source: ByteSource, collector: Collector) => {read(): Promise<void>}>;
}

interface BagFile {
  path: string;
  format: Format;
  /** The whole file is one zstd stream. */
  packed: boolean;
}

const FORMATS: Format[] = [
  {name: 'MCAP', magic: MCAP_MAGIC, loadReader: async () => (await import('./mcap.js')).McapReader},
  {name: 'SQLite', magic: SQLITE_MAGIC, loadReader: async () => (await import('./sqlite-bag.js')).SqliteReader},
  {name: 'ROS 1 bag', magic: ROS1_MAGIC, loadReader: async () => (await import('./ros1.js')).Ros1Reader},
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
  unlessDamaged(() => {
    for (const block of zstdBlocks(source)) if ((head = Buffer.concat([head, block])).length >= HEAD_BYTES) break;
  });
  return head;
}

/** The files are read in turn as one log. `check` may then report what they lack. */
export function bagLog(host: Host, path: string, files: BagFile[], check?: (collector: Collector) => void): MessageLog {
  return {
    kind: 'messages',
    container: `${files[0].format.name}${files[0].packed ? ', zstd' : ''}`,
    async read(subscribe) {
      const collector = new Collector(host, path, subscribe);
      try {
        for (const file of files) await readBagFile(file, collector);
        check?.(collector);
      } catch (error) {
        throw asRefusal(path, error);
      }
      return collector.contents();
    },
  };
}

async function readBagFile({path, format, packed}: BagFile, collector: Collector): Promise<void> {
  const Reader = await format.loadReader();
  const stored = collector.host.open(path);
  let unpacked: ByteSource | undefined;
  try {
    if (packed) unpacked = await unpackZstdFile(collector.host, stored, damage => collector.report(path, damage));
    await new Reader(unpacked ?? stored, collector).read();
  } catch (error) {
    collector.report(path, error);
  } finally {
    unpacked?.close();
    stored.close();
  }
}
