import {Buffer} from 'buffer';
import {Damage} from '../damage.js';
import type {Unpack} from '../../host/host.js';

const MAGIC = 0x184d2204;
const FLAGS = {dictionary: 1, contentChecksum: 4, contentSize: 8, blockChecksum: 16};
const MIN_MATCH = 4;
/** Shorter runs are quicker to copy byte by byte. */
const LONG_RUN = 48;

/** Unpacks one LZ4 frame into at most `capacity` bytes. Of a frame that is cut short, it gives the whole blocks. */
function unpackLz4(packed: Buffer, capacity: number, xxHash32: (bytes: Buffer) => number): Buffer {
  if (packed.readUInt32LE(0) !== MAGIC) throw new Damage('it is not LZ4 data');
  const flags = packed.readUInt8(4);
  const output = Buffer.allocUnsafe(capacity);
  let at = 7 + (flags & FLAGS.contentSize ? 8 : 0) + (flags & FLAGS.dictionary ? 4 : 0);
  let filled = 0;
  while (at + 4 <= packed.length) {
    const header = packed.readUInt32LE(at);
    const end = at + 4 + (header & 0x7fffffff);
    if (header === 0) {
      if (flags & FLAGS.contentChecksum && packed.readUInt32LE(end) !== xxHash32(output.subarray(0, filled)))
        throw new Damage('its checksum is wrong');
      break;
    }
    if (end > packed.length) break;
    const block = packed.subarray(at + 4, end);
    filled = header >>> 31 ? filled + block.copy(output, filled) : unpackBlock(block, output, filled);
    at = end + (flags & FLAGS.blockChecksum ? 4 : 0);
  }
  return output.subarray(0, filled);
}

function unpackBlock(block: Buffer, output: Buffer, filled: number): number {
  let at = 0;
  while (at < block.length) {
    const token = block[at++];
    let literals = token >> 4;
    for (let more = literals === 15; more; more = block[at++] === 255) literals += block[at];
    if (!(at + literals <= block.length && filled + literals <= output.length)) throw new Damage('it does not unpack');
    if (literals > LONG_RUN) block.copy(output, filled, at, at + literals);
    else for (let i = 0; i < literals; i++) output[filled + i] = block[at + i];
    filled += literals;
    at += literals;
    if (at === block.length) break;

    const distance = block[at++] | (block[at++] << 8);
    let length = (token & 15) + MIN_MATCH;
    for (let more = (token & 15) === 15; more; more = block[at++] === 255) length += block[at];
    if (!(distance > 0 && distance <= filled && filled + length <= output.length)) {
      throw new Damage('it does not unpack');
    }
    const from = filled - distance;
    if (length > LONG_RUN && distance >= length) output.copyWithin(filled, from, from + length);
    else for (let i = 0; i < length; i++) output[filled + i] = output[from + i];
    filled += length;
  }
  return filled;
}

export async function loadLz4(): Promise<Unpack> {
  const {h32Raw} = await (await import('xxhash-wasm')).default();
  return (packed, size) => unpackLz4(packed, size, h32Raw);
}
