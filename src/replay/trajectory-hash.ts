import {createHash} from 'node:crypto';

/** SHA-256 of the numbers as little-endian doubles, one column after another. All NaNs are one, and so are ±0. */
export function trajectoryHash(columns: readonly ArrayLike<number>[]): string {
  const hash = createHash('sha256');
  for (const column of columns) {
    const bytes = Buffer.alloc(8 * column.length);
    for (let i = 0; i < column.length; i++) {
      if (Number.isNaN(column[i])) bytes.writeBigUInt64LE(0x7ff8_0000_0000_0000n, 8 * i);
      else bytes.writeDoubleLE(column[i] + 0, 8 * i);
    }
    hash.update(bytes);
  }
  return hash.digest('hex');
}
