import {Buffer} from 'buffer';
import type {Host} from '../../host/host.js';

const TURN_MS = 50;

/** Reads are synchronous for speed, so a long loop does `if (turns.due()) await turns.give()` to let Ctrl-C in. */
export class Turns {
  private last = performance.now();

  due(): boolean {
    return performance.now() - this.last > TURN_MS;
  }

  async give(): Promise<void> {
    await new Promise(resolve => setTimeout(resolve));
    this.last = performance.now();
  }
}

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
