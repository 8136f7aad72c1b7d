import {expect, test} from 'vitest';
import {stored} from '../../../test/logs/support.js';
import {loadLz4} from './lz4.js';

const unpackLz4 = await loadLz4();
const squares = Array.from({length: 50001}, (_, i) => `${(i * i) % 97} `).join('') + 'a'.repeat(1001);

test.each(['independent.lz4', 'linked.lz4'])('unpacks what the lz4 program wrote: %s', name => {
  expect(unpackLz4(stored(name), squares.length).toString()).toBe(squares);
});

test('gives the whole blocks of a frame that is cut short', () => {
  const packed = stored('independent.lz4').subarray(0, -20);
  expect(unpackLz4(packed, squares.length).toString()).toBe(squares.slice(0, 2 * 65536));
});

test('notices a changed byte, and output that does not fit', () => {
  const packed = stored('independent.lz4');
  expect(() => unpackLz4(packed, squares.length - 1)).toThrow('does not unpack');
  packed[packed.indexOf('36 49')] ^= 1;
  expect(() => unpackLz4(packed, squares.length)).toThrow('checksum');
});
