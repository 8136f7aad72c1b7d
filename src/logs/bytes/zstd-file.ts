import {Buffer} from 'buffer';
import {type ByteSource, type Host, memorySource} from '../../host/host.js';
import {isDamage} from '../damage.js';
import {requireLikelyRatio} from '../limits.js';
import {Turns} from './reading.js';
import {zstdBlocks} from './zstd-stream.js';

const IN_MEMORY_BYTES = 32 * 2 ** 20;

/** Unpacks a whole file, since a database cannot be read from a stream. */
export async function unpackZstdFile(
  host: Host,
  packed: ByteSource,
  onDamage: (damage: Error) => void,
): Promise<ByteSource> {
  const turns = new Turns();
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
