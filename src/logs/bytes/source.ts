import fs from 'node:fs';
import {setImmediate} from 'node:timers/promises';

/** Bytes read in place. */
export interface ByteSource {
  /** For messages. */
  path: string;
  size: number;
  /** Shorter than asked for at the end of the file. The result stays valid after later reads. */
  read(position: number, length: number): Buffer;
  close(): void;
}

const READ_AHEAD_BYTES = 128 * 1024;
const TURN_MS = 20;

export function openSource(path: string): ByteSource {
  return descriptorSource(path, fs.openSync(path, 'r'));
}

export function descriptorSource(path: string, descriptor: number): ByteSource {
  const {size} = fs.fstatSync(descriptor);
  let window = Buffer.alloc(0);
  let windowStart = 0;
  return {
    path,
    size,
    read(position, length) {
      const end = Math.min(position + length, size);
      if (end <= position) return Buffer.alloc(0);
      if (position < windowStart || end > windowStart + window.length) {
        const fresh = Buffer.allocUnsafeSlow(Math.min(Math.max(length, READ_AHEAD_BYTES), size - position));
        let filled = 0;
        for (let got = 1; got > 0 && filled < fresh.length; filled += got) {
          got = fs.readSync(descriptor, fresh, filled, fresh.length - filled, position + filled);
        }
        window = fresh.subarray(0, filled);
        windowStart = position;
      }
      return window.subarray(position - windowStart, end - windowStart);
    },
    close: () => fs.closeSync(descriptor),
  };
}

export function memorySource(path: string, bytes: Buffer): ByteSource {
  return {path, size: bytes.length, read: (at, length) => bytes.subarray(at, at + length), close() {}};
}

export function readHead(path: string, length: number): Buffer {
  const descriptor = fs.openSync(path, 'r');
  try {
    const head = Buffer.alloc(length);
    return head.subarray(0, fs.readSync(descriptor, head, 0, length, 0));
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Reads are synchronous for speed, so a long loop does `if (turns.due()) await turns.give()` to let Ctrl-C in. */
export class Turns {
  private last = performance.now();

  due(): boolean {
    return performance.now() - this.last > TURN_MS;
  }

  async give(): Promise<void> {
    await setImmediate();
    this.last = performance.now();
  }
}

/** Rounded to a double, which holds any size exactly and a time to a quarter of a microsecond. */
export const readUint64 = (bytes: Buffer, at: number): number =>
  bytes.readUInt32LE(at + 4) * 2 ** 32 + bytes.readUInt32LE(at);
