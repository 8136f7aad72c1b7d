import {Buffer} from 'buffer';
import {hashOf} from '../host/hash.js';

/** SHA-256 of the numbers as little-endian doubles, one column after another. All NaNs are one, and so are ±0. */
export function trajectoryHash(columns: readonly ArrayLike<number>[]): string {
  const values = columns.flatMap(column => Array.from(column));
  const bytes = Buffer.alloc(8 * values.length);
  values.forEach((value, i) =>
    Number.isNaN(value) ? bytes.writeUInt16LE(0x7ff8, 8 * i + 6) : bytes.writeDoubleLE(value + 0, 8 * i),
  );
  return hashOf(bytes);
}
