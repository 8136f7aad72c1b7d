import {Buffer} from 'buffer';
import {remembered} from '../../domain/records.js';
import {Damage} from '../damage.js';
import {Cursor} from './cursor.js';
import {type Dialect, type Field, type MessageLayout, PRIMITIVES} from './definition.js';

export type Message = Record<string, unknown>;
/** Throws Damage where the bytes are not such a message. */
export type Decode = (bytes: Buffer, start: number, end: number) => Message;

type Read = (cursor: Cursor) => Message;
/** The dotted paths that are wanted. A path passes through arrays, and ends in all that lies below it. */
type Paths = readonly string[];

/** Middleware pads a message to a multiple of four or eight bytes. */
const MAX_PADDING_BYTES = 7;

/** The bags of a session share their types, and a function that is reused is already optimised. */
const compiled = new Map<string, Read>();

/** Decodes the selected fields of a CDR or ROS 1 message, and steps over the rest. */
export function binaryDecoder(layout: MessageLayout, dialect: Dialect, paths: Paths, {exact = false} = {}): Decode {
  const source = new ReaderSource(dialect).of(layout, paths);
  const read = remembered(compiled, source, () => new Function('cursor', source) as Read);
  const cursor = new Cursor(dialect);
  return (bytes, start, end) => {
    cursor.begin(bytes, start, end);
    const message = read(cursor);
    if (exact && end - cursor.at > MAX_PADDING_BYTES) throw new Damage('it is longer than its definition');
    return message;
  };
}

/** Neighbouring numbers of one size, which need one alignment and one bounds check between them. */
interface Run {
  start: string;
  size: number;
  count: number;
}

/**
 * Writes a reader as one straight function that ends in an object literal, several times as fast as walking the
 * definition for each message. All that a log puts into it is field names, as quoted keys, and array lengths, as numbers.
 */
class ReaderSource {
  private readonly steps: (string | Run)[] = [];

  constructor(private readonly dialect: Dialect) {}

  of(layout: MessageLayout, paths: Paths): string {
    const message = this.layout(layout, paths);
    const statements = this.steps.map(step =>
      typeof step === 'string' ? step : `const ${step.start} = cursor.take(${step.size}, ${step.count});`,
    );
    return ['const {view, littleEndian} = cursor;', ...statements, `return ${message};`].join('\n');
  }

  /** Each of these adds the steps that pass over a value, and gives the expression that reads it. */
  private layout({fields}: MessageLayout, paths: Paths): string {
    // ROS 2 gives an empty type one byte.
    if (fields.length === 0 && this.dialect === 'ros2') this.numbers(1, 1);
    const entries = fields.flatMap(field => {
      const wanted = pathsBelow(paths, field.name);
      const value = field.length === undefined ? this.value(field.type, wanted) : this.array(field, wanted);
      return wanted.length > 0 ? [`${JSON.stringify(field.name)}: ${value}`] : [];
    });
    return `{${entries.join(', ')}}`;
  }

  private value(type: Field['type'], paths: Paths): string {
    if (typeof type !== 'string') return this.layout(type, paths);
    if (type === 'string') return this.constant(paths.length > 0 ? 'cursor.text()' : 'cursor.take(1, cursor.uint32())');
    const {bytes, getter} = PRIMITIVES[type];
    const read = `view.${getter}(${this.numbers(bytes, 1)}, littleEndian)`;
    return type === 'bool' ? `0 !== ${read}` : type.endsWith('int64') ? `Number(${read})` : read;
  }

  private array({type, length}: Field, paths: Paths): string {
    const isWanted = paths.length > 0;
    const size = isWanted || typeof type !== 'string' || type === 'string' ? 0 : PRIMITIVES[type].bytes;
    if (size > 0 && typeof length === 'number' && length > 0) return this.numbers(size, length);
    const count = this.constant(typeof length === 'number' ? String(length) : 'cursor.uint32()');
    // An empty array is not aligned.
    if (size > 0) return this.constant(`${count} > 0 && cursor.take(${size}, ${count})`);
    // The ranges of laser scans are most of a bag.
    if (type === 'float32' && length === 'counted') return this.constant(`cursor.floats(${count})`);
    const values = this.constant('[]');
    this.steps.push(`cursor.allow(${count});`, `for (let i = 0; i < ${count}; i++) {`);
    const value = this.value(type, paths);
    this.steps.push(isWanted ? `${values}.push(${value}); }` : '}');
    return values;
  }

  private numbers(size: number, count: number): string {
    const last = this.steps.at(-1);
    const run =
      typeof last === 'object' && last.size === size ? last : {start: `at${this.steps.length}`, size, count: 0};
    if (run !== last) this.steps.push(run);
    run.count += count;
    return `${run.start} + ${(run.count - count) * size}`;
  }

  private constant(expression: string): string {
    const name = `value${this.steps.length}`;
    this.steps.push(`const ${name} = ${expression};`);
    return name;
  }
}

/** What is left of the paths that pass through a field. An empty path takes every field. */
function pathsBelow(paths: Paths, name: string): Paths {
  return paths.filter(path => path === '' || path.split('.')[0] === name).map(path => path.slice(name.length + 1));
}
