import {Buffer} from 'buffer';
import {readUint64, turns} from '../bytes/reading.js';
import {CutShort, Damage, unlessDamaged} from '../damage.js';
import {LIMITS} from '../limits.js';
import {Cursor} from '../messages/cursor.js';
import {ChunkedReader, type PackedChunk} from './chunked-reader.js';
import {MCAP_MAGIC} from './magic.js';

/** The metadata record that marks a log as simulated. */
export const SIMULATED_MARK = {name: 'slipx-id', key: 'simulated', value: 'true'};

const OP = {none: 0, footer: 2, schema: 3, channel: 4, message: 5, chunk: 6, statistics: 11, metadata: 12};
const DESCRIPTIONS = [OP.schema, OP.channel, OP.statistics, OP.metadata];
const PREFIX_BYTES = 9;
const MESSAGE_HEADER_BYTES = 22;
const FOOTER_BYTES = PREFIX_BYTES + 20 + MCAP_MAGIC.length;

/** A record is laid out as a ROS 1 message is: little-endian, not aligned, and each text after its length. */
function fieldsOf(record: Buffer, start = 0): Cursor {
  const fields = new Cursor('ros1');
  fields.begin(record, start, record.length);
  return fields;
}

const uint16 = (fields: Cursor): number => fields.bytes.readUInt16LE(fields.take(2, 1));
const uint64 = (fields: Cursor): number => readUint64(fields.bytes, fields.take(8, 1));

/** Reads front to back and needs no index, so a file that was never closed reads like any other. */
export class McapReader extends ChunkedReader {
  private readonly schemas = new Map<number, {type: string; definition?: string}>();
  private messageCount = 0;
  private statedCount = 0;

  async read(): Promise<void> {
    const {source} = this;
    const summaryStart = this.findSummary();
    for (let at = MCAP_MAGIC.length; ;) {
      const prefix = source.read(at, PREFIX_BYTES);
      // A file system fills with zeros what a power loss kept it from writing.
      if (prefix.length < PREFIX_BYTES || prefix[0] === OP.none) throw new CutShort('it has no footer');
      const [op, start, length] = [prefix[0], at + PREFIX_BYTES, readUint64(prefix, 1)];
      at = start + length;
      if (at > source.size) {
        const cut = op === OP.chunk && unlessDamaged(() => parseChunk(source.read(start, LIMITS.recordBytes)));
        if (cut) await this.salvageChunk(cut);
        throw new CutShort('it ends in the middle of a record');
      }
      if (op === OP.footer) return this.checkEnd(at);
      try {
        if (op === OP.chunk) await this.readChunk(parseChunk(this.fetch('a chunk', start, length)));
        else if (op === OP.message) this.readLooseMessage(start, length);
        else if (DESCRIPTIONS.includes(op)) this.describe(op, this.fetch('a record', start, length));
      } catch (error) {
        this.collector.report(source.path, error);
        this.recoverChannels(summaryStart);
      }
      if (turns.due()) await turns.give();
    }
  }

  private checkEnd(at: number): void {
    if (this.source.size < at + MCAP_MAGIC.length) throw new CutShort('its last bytes are missing');
    if (!this.source.read(at, MCAP_MAGIC.length).equals(MCAP_MAGIC)) throw new Damage('its footer is broken');
    if (this.messageCount < this.statedCount && !this.collector.damaged) {
      throw new Damage(`its summary counts ${this.statedCount} messages`);
    }
  }

  protected readRecords(records: Buffer): number {
    let at = 0;
    while (at + PREFIX_BYTES <= records.length && records[at] !== OP.none) {
      const start = at + PREFIX_BYTES;
      const end = start + readUint64(records, at + 1);
      if (end > records.length) break;
      if (records[at] === OP.message) this.readMessage(records, start, end);
      else this.describe(records[at], records.subarray(start, end));
      at = end;
    }
    return at;
  }

  private readLooseMessage(start: number, length: number): void {
    const header = this.source.read(start, Math.min(length, MESSAGE_HEADER_BYTES));
    const record = this.channels.get(header.readUInt16LE(0))?.decode ? this.fetch('a message', start, length) : header;
    this.readMessage(record, 0, record.length);
  }

  private readMessage(bytes: Buffer, start: number, end: number): void {
    const channel = this.channels.get(bytes[start] | (bytes[start + 1] << 8));
    if (!channel || end - start < MESSAGE_HEADER_BYTES) {
      return this.collector.report(this.source.path, new Damage('a message belongs to no topic'));
    }
    this.messageCount++;
    this.collector.addMessage(channel, readUint64(bytes, start + 6), bytes, start + MESSAGE_HEADER_BYTES, end);
  }

  private describe(op: number, record: Buffer): void {
    const fields = fieldsOf(record);
    if (op === OP.schema) {
      const [id, type, language] = [uint16(fields), fields.text(), fields.text()];
      this.schemas.set(id, {type, definition: /^ros[12]msg$/.test(language) ? fields.text() : undefined});
    } else if (op === OP.channel) {
      const [id, schema, name, encoding] = [uint16(fields), uint16(fields), fields.text(), fields.text()];
      if (this.channels.has(id)) return;
      if (schema !== 0 && !this.schemas.has(schema)) throw new Damage(`the type of ${name} is missing`);
      this.channels.set(id, this.collector.addChannel({name, encoding, type: '', ...this.schemas.get(schema)}));
    } else if (op === OP.statistics) {
      this.statedCount = uint64(fields);
    } else if (op === OP.metadata && fields.text() === SIMULATED_MARK.name) {
      for (const end = fields.uint32() + fields.at; fields.at < end;) {
        const [key, value] = [fields.text(), fields.text()];
        if (key === SIMULATED_MARK.key && value === SIMULATED_MARK.value) this.collector.simulated = true;
      }
    }
  }

  private findSummary(): number {
    const {source} = this;
    if (source.size < FOOTER_BYTES) return 0;
    const footer = source.read(source.size - FOOTER_BYTES, FOOTER_BYTES);
    return footer[0] === OP.footer ? readUint64(footer, PREFIX_BYTES) : 0;
  }
}

function parseChunk(record: Buffer): PackedChunk {
  const fields = fieldsOf(record, 16);
  const [size, crc, compression, length] = [uint64(fields), fields.uint32(), fields.text(), uint64(fields)];
  return {size, crc, compression, bytes: record.subarray(fields.at, fields.at + length)};
}
