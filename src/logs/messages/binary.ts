import {Damage} from '../damage.js';
import {Cursor} from './cursor.js';
import {type Dialect, type Field, type Layout, type Primitive, PRIMITIVE_BYTES} from './definition.js';
import {type Selection, selectionAt} from './selection.js';

export type Message = Record<string, unknown>;
/** Throws Damage where the bytes are not such a message. */
export type Decode = (bytes: Buffer, start: number, end: number) => Message;

type Read = (cursor: Cursor) => unknown;

/** Middleware pads a message to a multiple of four or eight bytes. */
const MAX_PADDING_BYTES = 7;

const READ_PRIMITIVE: Record<Primitive, Read> = {
  bool: c => c.view.getUint8(c.take(1, 1)) !== 0,
  int8: c => c.view.getInt8(c.take(1, 1)),
  uint8: c => c.view.getUint8(c.take(1, 1)),
  int16: c => c.view.getInt16(c.take(2, 1), c.littleEndian),
  uint16: c => c.view.getUint16(c.take(2, 1), c.littleEndian),
  int32: c => c.view.getInt32(c.take(4, 1), c.littleEndian),
  uint32: c => c.view.getUint32(c.take(4, 1), c.littleEndian),
  int64: c => Number(c.view.getBigInt64(c.take(8, 1), c.littleEndian)),
  uint64: c => Number(c.view.getBigUint64(c.take(8, 1), c.littleEndian)),
  float32: c => c.view.getFloat32(c.take(4, 1), c.littleEndian),
  float64: c => c.view.getFloat64(c.take(8, 1), c.littleEndian),
};

/** Decodes the selected fields of a CDR or ROS 1 message, and steps over the rest. */
export function binaryDecoder(layout: Layout, dialect: Dialect, selection: Selection, {exact = false} = {}): Decode {
  const cursor = new Cursor(dialect);
  const read = layoutReader(layout, dialect, selection);
  return (bytes, start, end) => {
    cursor.begin(bytes, start, end);
    const message = read(cursor) as Message;
    if (exact && end - cursor.at > MAX_PADDING_BYTES) throw new Damage('it is longer than its definition');
    return message;
  };
}

function layoutReader({fields}: Layout, dialect: Dialect, selection: Selection | undefined): Read {
  if (fields.length === 0) {
    // ROS 2 gives an empty type one byte.
    const size = dialect === 'ros2' ? 1 : 0;
    return cursor => (cursor.take(1, size), {});
  }
  const names = fields.map(({name}) => (selectionAt(selection, name) ? name : undefined));
  const reads = fields.map(field => fieldReader(field, dialect, selectionAt(selection, field.name)));
  if (!selection) {
    return cursor => {
      for (let i = 0; i < reads.length; i++) reads[i](cursor);
    };
  }
  return cursor => {
    const message: Message = {};
    for (let i = 0; i < reads.length; i++) {
      const value = reads[i](cursor);
      const name = names[i];
      if (name !== undefined) message[name] = value;
    }
    return message;
  };
}

function fieldReader({type, length}: Field, dialect: Dialect, selection: Selection | undefined): Read {
  if (!selection && typeof type === 'string' && type !== 'string') {
    const size = PRIMITIVE_BYTES[type];
    return cursor => {
      const count = length === 'counted' ? cursor.count() : (length ?? 1);
      // An empty array is not aligned.
      if (count > 0) cursor.take(size, count);
    };
  }
  const read = valueReader(type, dialect, selection);
  if (length === undefined) return read;
  return cursor => {
    const count = length === 'counted' ? cursor.count() : length;
    cursor.allow(count);
    const values = [];
    for (let i = 0; i < count; i++) values.push(read(cursor));
    return values;
  };
}

function valueReader(type: Field['type'], dialect: Dialect, selection: Selection | undefined): Read {
  if (typeof type !== 'string') return layoutReader(type, dialect, selection);
  if (type !== 'string') return READ_PRIMITIVE[type];
  return selection ? cursor => cursor.text() : cursor => cursor.take(1, cursor.count());
}
