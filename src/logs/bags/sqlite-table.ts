import {Buffer} from 'buffer';
import {turns} from '../bytes/reading.js';
import {Damage} from '../damage.js';
import {requireRecordSize} from '../limits.js';
import {FILE_HEADER_BYTES, type Pages} from './sqlite-pages.js';

const INTERIOR_PAGE = 5;
const LEAF_PAGE = 13;
/** The sizes of the values whose serial type is under 12. The rest are blobs and text. */
const VALUE_BYTES = [0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0];
const SERIAL = {zero: 8, one: 9, largestInteger: 6};

/** The current row of a scan. One object serves them all, and a row's overflow pages are read only on demand. */
export class Row {
  id = 0;
  bytes: Buffer = Buffer.alloc(0);
  private at = 0;
  private payloadStart = 0;
  private payloadBytes = 0;
  private localBytes = 0;
  private columnCount = 0;
  private readonly serialTypes: number[] = [];
  /** Where each value starts in the payload, and then where the last one ends. */
  private readonly offsets: number[] = [];
  /** Each overflow page belongs to one row, so a sound table never reads more of them than there are pages. */
  private overflowPagesLeft: number;

  constructor(private readonly pages: Pages) {
    this.overflowPagesLeft = pages.count;
  }

  moveTo(page: Buffer, cell: number): void {
    this.bytes = page;
    this.at = cell;
    this.payloadBytes = this.varint();
    this.id = this.varint();
    this.payloadStart = this.at;
    this.localBytes = localBytes(this.payloadBytes, this.pages.usable);
    let offset = this.varint();
    if (offset > this.localBytes || this.payloadStart + this.localBytes > page.length) throw brokenRow();
    let column = 0;
    for (const headerEnd = this.payloadStart + offset; this.at < headerEnd; column++) {
      const type = this.varint();
      this.serialTypes[column] = type;
      this.offsets[column] = offset;
      offset += type < 12 ? VALUE_BYTES[type] : Math.floor((type - 12) / 2);
    }
    this.offsets[column] = offset;
    this.columnCount = column;
    if (offset !== this.payloadBytes) throw brokenRow();
  }

  integer(column: number): number {
    const start = this.locate(column);
    const {bytes} = this;
    const type = this.serialTypes[column];
    if (type === SERIAL.zero || type === SERIAL.one) return type - SERIAL.zero;
    if (type < 1 || type > SERIAL.largestInteger) throw brokenRow();
    // Only the last step can round, so a time comes out as it does from any other container.
    let value = (bytes[start] << 24) >> 24;
    for (let i = 1; i < VALUE_BYTES[type]; i++) value = value * 256 + bytes[start + i];
    return value;
  }

  text(column: number): string {
    const start = this.locate(column);
    return this.bytes.toString('utf8', start, start + this.size(column));
  }

  size(column: number): number {
    return this.offsets[column + 1] - this.offsets[column];
  }

  /** Makes sure that `bytes` holds a value, and says where. */
  locate(column: number): number {
    if (column >= this.columnCount) throw brokenRow();
    if (this.offsets[column + 1] > this.localBytes) this.readOverflow();
    return this.payloadStart + this.offsets[column];
  }

  private readOverflow(): void {
    const {pages, payloadBytes} = this;
    requireRecordSize(pages.path, 'a row', payloadBytes);
    const payload = Buffer.allocUnsafe(payloadBytes);
    let filled = this.bytes.copy(payload, 0, this.payloadStart, this.payloadStart + this.localBytes);
    for (let next = this.bytes.readUInt32BE(this.payloadStart + filled); filled < payloadBytes;) {
      if (this.overflowPagesLeft-- <= 0) throw new Damage('its pages form a loop');
      const page = pages.read(next);
      next = page.readUInt32BE(0);
      filled += page.copy(payload, filled, 4, pages.usable);
    }
    this.bytes = payload;
    this.payloadStart = 0;
    this.localBytes = payloadBytes;
  }

  private varint(): number {
    const {bytes} = this;
    let value = 0;
    for (let i = 0; i < 8; i++) {
      if (this.at >= bytes.length) throw brokenRow();
      const byte = bytes[this.at++];
      value = value * 128 + (byte & 127);
      if (byte < 128) return value;
    }
    return value * 256 + bytes.readUInt8(this.at++);
  }
}

const brokenRow = (): Damage => new Damage('a row is broken');

/** How much of a row is on its leaf page, by the rule of SQLite's file format. */
function localBytes(payload: number, usable: number): number {
  const most = usable - 35;
  if (payload <= most) return payload;
  const least = Math.floor(((usable - 12) * 32) / 255) - 23;
  const fitted = least + ((payload - least) % (usable - 4));
  return fitted <= most ? fitted : least;
}

/** Visits a table's rows in order of their ids. A broken page goes to `onError`, and the scan goes on after it. */
export async function scanTable(
  pages: Pages,
  root: number,
  onRow: (row: Row) => void,
  onError: (error: unknown) => void,
): Promise<void> {
  const row = new Row(pages);
  const visited = new Set<number>();
  const pending = [root];
  for (let number = pending.pop(); number !== undefined; number = pending.pop()) {
    try {
      if (visited.has(number)) throw new Damage('its pages form a loop');
      const page = pages.read(number);
      visited.add(number);
      const header = number === 1 ? FILE_HEADER_BYTES : 0;
      if (page[header] === LEAF_PAGE) scanLeaf(page, header, row, onRow);
      else if (page[header] === INTERIOR_PAGE) pending.push(...childrenOf(page, header).reverse());
      else throw new Damage('a page is of the wrong kind');
    } catch (error) {
      onError(error);
    }
    if (turns.due()) await turns.give();
  }
}

function scanLeaf(page: Buffer, header: number, row: Row, onRow: (row: Row) => void): void {
  for (let at = header + 8, end = at + 2 * page.readUInt16BE(header + 3); at < end; at += 2) {
    row.moveTo(page, (page[at] << 8) | page[at + 1]);
    onRow(row);
  }
}

function childrenOf(page: Buffer, header: number): number[] {
  const children = Array.from({length: page.readUInt16BE(header + 3)}, (_, cell) =>
    page.readUInt32BE(page.readUInt16BE(header + 12 + 2 * cell)),
  );
  return [...children, page.readUInt32BE(header + 8)];
}
