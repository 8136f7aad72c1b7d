import {Buffer} from 'buffer';
import {readUint64, turns} from '../bytes/reading.js';
import {CutShort, Damage} from '../damage.js';
import {LIMITS} from '../limits.js';
import {ChunkedReader, type PackedChunk} from './chunked-reader.js';
import {ROS1_MAGIC} from './magic.js';

const OP = {message: 2, bagHeader: 3, index: 4, chunk: 5, chunkInfo: 6, connection: 7};
const EQUALS_SIGN = 0x3d;

/** The `name=value` fields that head each record. */
class Header {
  constructor(
    private readonly bytes: Buffer,
    private readonly start = 0,
    private readonly end = bytes.length,
  ) {}

  /** Where a field's value starts. It makes no objects, since it runs three times for each message. */
  private find(name: string): number {
    const {bytes} = this;
    for (let at = this.start; at + 4 < this.end; at += 4 + bytes.readUInt32LE(at)) {
      let same = bytes[at + 4 + name.length] === EQUALS_SIGN;
      for (let i = 0; same && i < name.length; i++) same = bytes[at + 4 + i] === name.charCodeAt(i);
      if (same) return at + 5 + name.length;
    }
    throw new Damage(`a record has no "${name}" field`);
  }

  get op(): number {
    return this.bytes[this.find('op')];
  }

  uint32(name: string): number {
    return this.bytes.readUInt32LE(this.find(name));
  }

  uint64(name: string): number {
    return readUint64(this.bytes, this.find(name));
  }

  nanoseconds(name: string): number {
    const at = this.find(name);
    return this.bytes.readUInt32LE(at) * 1e9 + this.bytes.readUInt32LE(at + 4);
  }

  text(name: string): string {
    const at = this.find(name);
    const field = at - name.length - 1;
    return this.bytes.toString('utf8', at, Math.min(field + this.bytes.readUInt32LE(field - 4), this.end));
  }
}

/** Reads front to back and needs no index, so an unindexed or `.active` bag reads like any other. */
export class Ros1Reader extends ChunkedReader {
  private indexStart = 0;
  private chunksToList = 0;

  async read(): Promise<void> {
    const {source} = this;
    for (let at = ROS1_MAGIC.length; at < source.size;) {
      const header = new Header(this.readBlock(at));
      const start = at + this.lengthAt(at) + 8;
      const length = this.lengthAt(start - 4);
      at = start + length;
      const {op} = header;
      // The recorder fills in a chunk's sizes when it closes the chunk.
      const open = op === OP.chunk && length === 0 && this.indexStart === 0;
      if (at > source.size || open) {
        if (op === OP.chunk) await this.salvage(header, start);
        throw new CutShort('it ends in the middle of a record');
      }
      try {
        if (op === OP.chunk) await this.readChunk(chunkOf(header, this.readBlock(start - 4)));
        else if (op === OP.bagHeader) this.readBagHeader(header);
        else if (op === OP.chunkInfo) this.chunksToList--;
        else if (op !== OP.index) this.readRecord(header, this.readBlock(start - 4), 0, length);
      } catch (error) {
        this.collector.report(source.path, error);
        this.recoverChannels(this.indexStart);
      }
      if (turns.due()) await turns.give();
    }
    if (this.indexStart === 0) throw new CutShort('it has no index, so its recorder did not close it');
    if (this.chunksToList > 0) throw new CutShort('its index is missing or incomplete');
  }

  private lengthAt(at: number): number {
    if (at + 4 > this.source.size) throw new CutShort('it ends in the middle of a record');
    return this.source.read(at, 4).readUInt32LE(0);
  }

  private readBlock(at: number): Buffer {
    const length = this.lengthAt(at);
    if (at + 4 + length > this.source.size) throw new CutShort('it ends in the middle of a record');
    return this.fetch('a record', at + 4, length);
  }

  private readBagHeader(header: Header): void {
    this.indexStart = header.uint64('index_pos');
    this.chunksToList = header.uint32('chunk_count');
  }

  private salvage(header: Header, start: number): Promise<void> {
    const size = header.uint32('size') || LIMITS.recordBytes;
    return this.salvageChunk({...chunkOf(header, this.source.read(start, LIMITS.recordBytes)), size});
  }

  protected readRecords(records: Buffer): number {
    let at = 0;
    while (at + 8 <= records.length) {
      const start = at + 8 + records.readUInt32LE(at);
      if (start === at + 8 || start > records.length) break;
      const end = start + records.readUInt32LE(start - 4);
      if (end > records.length) break;
      this.readRecord(new Header(records, at + 4, start - 4), records, start, end);
      at = end;
    }
    return at;
  }

  private readRecord(header: Header, bytes: Buffer, start: number, end: number): void {
    const {op} = header;
    if (op === OP.message) {
      const channel = this.channels.get(header.uint32('conn'));
      if (channel) this.collector.addMessage(channel, header.nanoseconds('time'), bytes, start, end);
      else this.collector.report(this.source.path, new Damage('a message belongs to no topic'));
    } else if (op === OP.connection) {
      const id = header.uint32('conn');
      if (this.channels.has(id)) return;
      const details = new Header(bytes, start, end);
      const [name, type, definition] = [header.text('topic'), details.text('type'), details.text('message_definition')];
      this.channels.set(id, this.collector.addChannel({name, type, definition, encoding: 'ros1'}));
    } else if (op !== OP.chunkInfo && op !== OP.index) throw new Damage('a record has an unknown type');
  }
}

function chunkOf(header: Header, bytes: Buffer): PackedChunk {
  return {compression: header.text('compression'), size: header.uint32('size'), bytes};
}
