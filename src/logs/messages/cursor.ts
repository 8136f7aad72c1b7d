import {Buffer} from 'buffer';
import {Damage} from '../damage.js';
import {LIMITS} from '../limits.js';
import type {Dialect} from './definition.js';

const CDR_HEADER_BYTES = 4;
/** The widest alignment, by the kind in a CDR header: plain CDR and plain XCDR2, each big- then little-endian. */
const CDR_ALIGNMENT: Partial<Record<number, number>> = {0: 8, 1: 8, 6: 4, 7: 4};
const SHORT_TEXT_BYTES = 48;

/** A position in one serialised message. ROS 1 is CDR with no header and no alignment. */
export class Cursor {
  bytes: Buffer = Buffer.alloc(0);
  view: DataView = new DataView(new ArrayBuffer(0));
  at = 0;
  end = 0;
  littleEndian = true;
  private origin = 0;
  private widestAlignment = 1;
  private elements = 0;
  /** Frame and joint names repeat in every message, and decoding them again would cost more than all the numbers. */
  private readonly texts: string[] = new Array<string>(64).fill('');

  constructor(private readonly dialect: Dialect) {}

  begin(bytes: Buffer, start: number, end: number): void {
    if (bytes !== this.bytes) {
      this.bytes = bytes;
      this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    }
    this.origin = this.at = start;
    this.end = end;
    this.elements = 0;
    if (this.dialect === 'ros1') return;
    const kind = bytes[start + 1];
    const alignment = CDR_ALIGNMENT[kind];
    if (bytes[start] !== 0 || alignment === undefined) throw new Damage('it is not plain CDR');
    this.widestAlignment = alignment;
    this.littleEndian = (kind & 1) === 1;
    this.origin = this.at = start + CDR_HEADER_BYTES;
  }

  /** Steps over `count` values of `size` bytes, and says where the first is. Past the end it throws as a Buffer does. */
  take(size: number, count: number): number {
    const alignment = size < this.widestAlignment ? size : this.widestAlignment;
    const start = this.at + ((this.origin - this.at) & (alignment - 1));
    const next = start + size * count;
    if (next > this.end) throw new RangeError('it is shorter than its definition');
    this.at = next;
    return start;
  }

  uint32(): number {
    return this.view.getUint32(this.take(4, 1), this.littleEndian);
  }

  /** Called before an array is walked, so that a wrong count cannot cost time or memory. */
  allow(elements: number): void {
    this.elements += elements;
    if (this.elements > LIMITS.elements) throw new Damage(`it exceeds the limit of ${LIMITS.elements} array elements`);
  }

  floats(count: number): Float32Array {
    this.allow(count);
    const start = count > 0 ? this.take(4, count) : this.at;
    const values = new Float32Array(count);
    for (let i = 0; i < count; i++) values[i] = this.view.getFloat32(start + 4 * i, this.littleEndian);
    return values;
  }

  text(): string {
    const {bytes} = this;
    const start = this.take(1, this.uint32());
    const length = this.at - start - (this.at > start && bytes[this.at - 1] === 0 ? 1 : 0);
    if (length > SHORT_TEXT_BYTES) return bytes.toString('utf8', start, start + length);
    let hash = 0;
    for (let i = 0; i < length; i++) hash = (hash * 31 + bytes[start + i]) & 0xffff;
    const slot = hash % this.texts.length;
    const known = this.texts[slot];
    let same = known.length === length;
    for (let i = 0; same && i < length; i++) same = bytes[start + i] < 128 && known.charCodeAt(i) === bytes[start + i];
    return same ? known : (this.texts[slot] = bytes.toString('utf8', start, start + length));
  }
}
