import {Buffer} from 'buffer';
import type {ByteSource} from '../../host/host.js';
import {turns} from '../bytes/reading.js';
import {CutShort, Damage} from '../damage.js';

export const FILE_HEADER_BYTES = 100;

const WAL_MAGIC = 0x377f0682;
const WAL_HEADER_BYTES = 32;
const FRAME_HEADER_BYTES = 24;

/** A database's pages as of its last commit. */
export interface Pages {
  path: string;
  count: number;
  /** The bytes of a page that hold data. */
  usable: number;
  /** Pages count from 1. */
  read(page: number): Buffer;
}

interface WriteAheadLog {
  /** Where the newest committed copy of each page is. */
  positions: Map<number, number>;
  pageCount: number;
}

/** SQLite itself would take a lock and fold the `-wal` file into the database. This only reads. */
export async function openPages(
  database: ByteSource,
  wal: ByteSource | undefined,
  onDamage: (damage: Damage) => void,
): Promise<Pages> {
  const header = database.read(0, FILE_HEADER_BYTES);
  if (header.length < FILE_HEADER_BYTES) throw new CutShort('it ends in its header');
  const size = header.readUInt16BE(16) === 1 ? 65536 : header.readUInt16BE(16);
  if (size < 512 || (size & (size - 1)) !== 0) throw new Damage('its page size is impossible');
  const log = wal && (await readWriteAheadLog(wal, size, onDamage));
  const stored = Math.floor(database.size / size);
  const stated = log?.pageCount || header.readUInt32BE(28);
  const count = stored + (log?.positions.size ?? 0);
  if (stated > count) onDamage(new CutShort(`it has ${count} of its ${stated} pages`));
  return {
    path: database.path,
    count,
    usable: size - header[20],
    read(page) {
      const position = log?.positions.get(page);
      if (position !== undefined) return wal!.read(position, size);
      if (page < 1 || page > Math.max(stated, stored)) throw new Damage('it points to a page that it does not have');
      if (page > stored) throw new CutShort('some of its pages are missing');
      return database.read((page - 1) * size, size);
    },
  };
}

async function readWriteAheadLog(
  wal: ByteSource,
  pageSize: number,
  onDamage: (damage: Damage) => void,
): Promise<WriteAheadLog | undefined> {
  if (wal.size === 0) return undefined;
  const header = wal.read(0, WAL_HEADER_BYTES);
  const sums = new Uint32Array(2);
  const littleEndian = (header[3] & 1) === 0;
  const agrees = (bytes: Buffer, at: number): boolean =>
    bytes.readUInt32BE(at) === sums[0] && bytes.readUInt32BE(at + 4) === sums[1];
  const isLog = header.length === WAL_HEADER_BYTES && (header.readUInt32BE(0) & ~1) === WAL_MAGIC;
  if (isLog) addToChecksum(sums, header.subarray(0, 24), littleEndian);
  if (!isLog || !agrees(header, 24) || header.readUInt32BE(8) !== pageSize) {
    onDamage(new Damage('its -wal file is broken, and the last messages may have been in it'));
    return undefined;
  }

  const log: WriteAheadLog = {positions: new Map(), pageCount: 0};
  const uncommitted = new Map<number, number>();
  const frameBytes = FRAME_HEADER_BYTES + pageSize;
  let torn = false;
  for (let at = WAL_HEADER_BYTES; at < wal.size; at += frameBytes) {
    const frame = wal.read(at, frameBytes);
    // A frame with another salt is left from before the last checkpoint.
    if (frame.length >= 16 && !frame.subarray(8, 16).equals(header.subarray(16, 24))) break;
    if (frame.length === frameBytes) {
      addToChecksum(sums, frame.subarray(0, 8), littleEndian);
      addToChecksum(sums, frame.subarray(FRAME_HEADER_BYTES), littleEndian);
    }
    torn = frame.length < frameBytes || !agrees(frame, 16);
    if (torn) break;
    uncommitted.set(frame.readUInt32BE(0), at + FRAME_HEADER_BYTES);
    if (frame.readUInt32BE(4) > 0) {
      log.pageCount = frame.readUInt32BE(4);
      for (const [page, position] of uncommitted) log.positions.set(page, position);
      uncommitted.clear();
    }
    if (turns.due()) await turns.give();
  }
  if (torn || uncommitted.size > 0) onDamage(new CutShort('its -wal file ends in a write that was not finished'));
  return log;
}

function addToChecksum(sums: Uint32Array, bytes: Buffer, littleEndian: boolean): void {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = 0; at < bytes.length; at += 8) {
    sums[0] += view.getUint32(at, littleEndian) + sums[1];
    sums[1] += view.getUint32(at + 4, littleEndian) + sums[0];
  }
}
