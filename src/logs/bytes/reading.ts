import {Buffer} from 'buffer';
import type {Host} from '../../host/host.js';

const TURN_MS = 50;
let lastTurn = performance.now();

/** Reads are synchronous for speed, so a long loop does `if (turns.due()) await turns.give()` to let Ctrl-C in. */
export const turns = {
  due: (): boolean => performance.now() - lastTurn > TURN_MS,
  async give(): Promise<void> {
    await new Promise(resolve => setTimeout(resolve));
    lastTurn = performance.now();
  },
};

/** Rounded to a double, which holds any size exactly and a time to a quarter of a microsecond. */
export const readUint64 = (bytes: Buffer, at: number): number =>
  bytes.readUInt32LE(at + 4) * 2 ** 32 + bytes.readUInt32LE(at);

const BLOCK_BYTES = 256 * 1024;

export function* blocksIn(host: Host, path: string): Generator<Buffer> {
  const source = host.open(path);
  try {
    for (let at = 0; at < source.size; at += BLOCK_BYTES) yield source.read(at, BLOCK_BYTES);
  } finally {
    source.close();
  }
}
