import type {Buffer} from 'buffer';
import CRC32 from 'crc-32';
import {remembered} from '../../domain/records.js';
import {Refusal} from '../../domain/refusal.js';
import {asBuffer, type ByteSource, type Host, type Unpack} from '../../host/host.js';
import {loadLz4} from '../bytes/lz4.js';
import {unpackZstdRecord} from '../bytes/zstd.js';
import {Damage, orDamage, unlessDamaged} from '../damage.js';
import {LIMITS, requireLikelyRatio, requireRecordSize} from '../limits.js';
import type {BagChannel, Collector} from './collector.js';

export interface PackedChunk {
  compression: string;
  bytes: Buffer;
  /** Unpacked. */
  size: number;
  /** Of the unpacked bytes. Zero or absent where none was stored. */
  crc?: number;
}

const loaded = new Map<string, Promise<Unpack>>();

async function unpacker({decompressors}: Host, path: string, compression: string): Promise<Unpack> {
  if (compression === '' || compression === 'none') return packed => packed;
  if (compression === 'lz4') return remembered(loaded, compression, loadLz4);
  if (compression === 'zstd' || compression === 'bz2')
    return remembered(loaded, compression, decompressors[compression]);
  throw new Refusal(
    'unsupported-log',
    `${path} has a chunk compressed with ${JSON.stringify(compression.slice(0, 20))}; zstd, lz4 and bz2 can be read.`,
    'Rewrite it with one of those, or with none.',
  );
}

/** What MCAP and ROS 1 bags share: records in packed chunks, and an index at the end that repeats the channels. */
export abstract class ChunkedReader {
  protected readonly channels = new Map<number, BagChannel>();
  private unpackedBytes = 0;
  private indexRead = false;

  constructor(
    protected readonly source: ByteSource,
    protected readonly collector: Collector,
  ) {}

  /** Reads the whole records in a buffer, and says where they end. */
  protected abstract readRecords(records: Buffer): number;

  protected fetch(what: string, start: number, length: number): Buffer {
    requireRecordSize(this.source.path, what, length);
    return this.source.read(start, length);
  }

  protected async readChunk({compression, bytes, size, crc}: PackedChunk): Promise<void> {
    requireRecordSize(this.source.path, 'a chunk', size);
    const unpack = await unpacker(this.collector.host, this.source.path, compression);
    const records = orDamage('a chunk does not unpack', () => asBuffer(unpack(bytes, size)));
    if (records.length !== size) throw new Damage('a chunk does not have its stated size');
    requireLikelyRatio(this.source, (this.unpackedBytes += size));
    if (crc && crc !== CRC32.buf(records) >>> 0) throw new Damage('a chunk fails its checksum');
    if (this.readRecords(records) < size) throw new Damage('a chunk holds a broken record');
  }

  /** Reads what can be had of a chunk that the file ends in. `size` is an upper bound. */
  protected async salvageChunk({compression, bytes, size}: PackedChunk): Promise<void> {
    const {path} = this.source;
    requireRecordSize(path, 'a chunk', size);
    if (!['', 'none', 'lz4', 'zstd'].includes(compression)) return;
    const unpack: Unpack =
      compression === 'zstd'
        ? packed => unpackZstdRecord(path, packed, {cut: true})
        : await unpacker(this.collector.host, path, compression);
    // The cut is all that is wrong here.
    unlessDamaged(() => this.readRecords(asBuffer(unpack(bytes, size))));
  }

  /** A lost chunk may have held the channels that later ones use. `start` is zero in a file with no index. */
  protected recoverChannels(start: number): void {
    if (this.indexRead || start === 0) return;
    this.indexRead = true;
    this.readRecords(this.source.read(start, LIMITS.recordBytes));
  }
}
