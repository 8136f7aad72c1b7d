import {Buffer} from 'buffer';
import {Decompress} from 'fzstd';
import {type ByteSource, type Host, memorySource} from '../../host/host.js';
import {CutShort, Damage, isDamage, orDamage} from '../damage.js';
import {LIMITS, mebibytes, pastLimit, requireLikelyRatio, requireRecordSize} from '../limits.js';
import {turns} from './reading.js';

const MAGIC = 0xfd2fb528;
const SKIPPABLE_MAGIC = 0x184d2a5;
const MAX_HEADER_BYTES = 18;
const MAX_BLOCK_BYTES = 128 * 1024;
const RUN_BLOCK = 1;
const IN_MEMORY_BYTES = 32 * 2 ** 20;

export const isZstd = (bytes: Buffer, at = 0): boolean =>
  bytes[at] === 0x28 && at + 4 <= bytes.length && bytes.readUInt32LE(at) === MAGIC;

/** Unpacks block by block, so that memory is bounded and all that lies before a cut or a fault is kept. */
export function* zstdBlocks(source: ByteSource): Generator<Uint8Array> {
  for (let at = 0; at < source.size;) {
    const head = source.read(at, MAX_HEADER_BYTES);
    if (head.length < 8) throw new CutShort('its zstd stream stops early');
    if (head.readUInt32LE(0) >>> 4 === SKIPPABLE_MAGIC) at += 8 + head.readUInt32LE(4);
    else at = yield* frameBlocks(source, at, head);
  }
}

function* frameBlocks(source: ByteSource, start: number, head: Buffer): Generator<Uint8Array, number> {
  const {headerBytes, checksumBytes} = readFrameHeader(source.path, head);

  const ready: Uint8Array[] = [];
  const stream = new Decompress(block => ready.push(block));
  let pushed = start;
  for (let at = start + headerBytes; ;) {
    if (at + 3 > source.size) throw new CutShort('its zstd stream stops early');
    const header = source.read(at, 3).readUIntLE(0, 3);
    const last = (header & 1) === 1;
    if (header >> 3 > MAX_BLOCK_BYTES) throw new Damage('its zstd stream does not unpack');
    const end = at + 3 + (((header >> 1) & 3) === RUN_BLOCK ? 1 : header >> 3) + (last ? checksumBytes : 0);
    if (end > source.size) throw new CutShort('its zstd stream stops early');
    // The library holds on to every input that ends exactly with a block, so it gets one byte of the next as well.
    const packed = source.read(pushed, end - pushed + (last ? 0 : 1));
    orDamage('its zstd stream does not unpack', () => stream.push(packed, last));
    yield* ready.splice(0);
    pushed += packed.length;
    at = end;
    if (last) return end;
  }
}

function readFrameHeader(path: string, head: Buffer): {headerBytes: number; checksumBytes: number} {
  if (!isZstd(head)) throw new Damage('its zstd stream does not unpack');
  const flags = head[4];
  const singleSegment = (flags >> 5) & 1;
  const sizeAt = 6 - singleSegment + [0, 1, 2, 4][flags & 3];
  const sizeBytes = [singleSegment, 2, 4, 8][flags >> 6];
  const window = singleSegment
    ? head.subarray(sizeAt, sizeAt + sizeBytes).reduceRight((size, byte) => size * 256 + byte, 0)
    : 2 ** (10 + (head[5] >> 3)) * (1 + (head[5] & 7) / 8);
  if (window > LIMITS.zstdWindowBytes) {
    throw pastLimit(
      path,
      `a zstd window of ${mebibytes(window)}`,
      mebibytes(LIMITS.zstdWindowBytes),
      'Unpack it first, with `zstd -d --long=31` or `ros2 bag convert`.',
    );
  }
  return {headerBytes: sizeAt + sizeBytes, checksumBytes: flags & 4};
}

/** Unpacks a record whose size is not known. With `cut`, it gives what there is of one that stops early. */
export function unpackZstdRecord(path: string, packed: Buffer, {cut = false} = {}): Buffer {
  const blocks: Uint8Array[] = [];
  let size = 0;
  try {
    for (const block of zstdBlocks(memorySource(path, packed))) {
      size += block.length;
      requireRecordSize(path, 'a packed record', size);
      blocks.push(block);
    }
  } catch (error) {
    if (!(cut && error instanceof Damage)) throw error;
  }
  return Buffer.concat(blocks);
}

/** Unpacks a whole file, since a database cannot be read from a stream. */
export async function unpackZstdFile(
  host: Host,
  packed: ByteSource,
  onDamage: (damage: Error) => void,
): Promise<ByteSource> {
  const held: Uint8Array[] = [];
  let spill: ReturnType<Host['spill']> | undefined;
  let size = 0;
  try {
    for (const block of zstdBlocks(packed)) {
      size += block.length;
      requireLikelyRatio(packed, size);
      held.push(block);
      if (size > IN_MEMORY_BYTES) {
        spill ??= host.spill(packed.path);
        for (const bytes of held.splice(0)) spill.write(bytes);
      }
      if (turns.due()) await turns.give();
    }
  } catch (error) {
    if (!isDamage(error)) {
      spill?.source().close();
      throw error;
    }
    onDamage(error);
  }
  return spill?.source() ?? memorySource(packed.path, Buffer.concat(held));
}
