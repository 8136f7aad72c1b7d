import {randomUUID} from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {Refusal} from '../../domain/refusal.js';
import {isDamage} from '../damage.js';
import {requireLikelyRatio} from '../limits.js';
import {descriptorSource, memorySource, type ByteSource, Turns} from './source.js';
import {zstdBlocks} from './zstd-stream.js';

const IN_MEMORY_BYTES = 32 * 2 ** 20;

/**
 * Unpacks a whole file, since a database cannot be read from a stream. A large one goes to a temporary file that has no
 * name, so that nothing is left however the process ends.
 */
export async function unpackZstdFile(packed: ByteSource, onDamage: (damage: Error) => void): Promise<ByteSource> {
  const turns = new Turns();
  const held: Uint8Array[] = [];
  let spill: number | undefined;
  let size = 0;
  try {
    for (const block of zstdBlocks(packed)) {
      size += block.length;
      requireLikelyRatio(packed, size);
      held.push(block);
      if (size > IN_MEMORY_BYTES) {
        spill ??= openNamelessFile();
        for (const bytes of held.splice(0)) fs.writeFileSync(spill, bytes);
      }
      if (turns.due()) await turns.give();
    }
  } catch (error) {
    if (!isDamage(error)) {
      if (spill !== undefined) fs.closeSync(spill);
      throw explain(packed.path, error);
    }
    onDamage(error);
  }
  return spill === undefined ? memorySource(packed.path, Buffer.concat(held)) : descriptorSource(packed.path, spill);
}

function openNamelessFile(): number {
  const name = path.join(os.tmpdir(), `slipx-id-${randomUUID()}`);
  const descriptor = fs.openSync(name, 'wx+', 0o600);
  fs.unlinkSync(name);
  return descriptor;
}

function explain(file: string, error: unknown): unknown {
  const {code, syscall} = error as NodeJS.ErrnoException;
  if (syscall !== 'write' && syscall !== 'open') return error;
  return new Refusal(
    'no-space',
    `${file} could not be unpacked in ${os.tmpdir()} (${code}).`,
    'Set TMPDIR to a folder with room for it, or unpack it first with `zstd -d`.',
  );
}
