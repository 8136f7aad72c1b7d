import {parse} from '@foxglove/rosmsg';
import {remembered} from '../../domain/records.js';
import {Damage, orDamage} from '../damage.js';
import {LIMITS} from '../limits.js';

export type Dialect = 'ros1' | 'ros2';

/** The size of each, and the method of a DataView that reads it. */
export const PRIMITIVES = {
  bool: {bytes: 1, getter: 'getUint8'},
  int8: {bytes: 1, getter: 'getInt8'},
  uint8: {bytes: 1, getter: 'getUint8'},
  int16: {bytes: 2, getter: 'getInt16'},
  uint16: {bytes: 2, getter: 'getUint16'},
  int32: {bytes: 4, getter: 'getInt32'},
  uint32: {bytes: 4, getter: 'getUint32'},
  int64: {bytes: 8, getter: 'getBigInt64'},
  uint64: {bytes: 8, getter: 'getBigUint64'},
  float32: {bytes: 4, getter: 'getFloat32'},
  float64: {bytes: 8, getter: 'getFloat64'},
} as const;
type Primitive = keyof typeof PRIMITIVES;

export interface Field {
  name: string;
  type: Primitive | 'string' | MessageLayout;
  /** Of an array: its fixed length, or `counted` where each message states it. */
  length?: number | 'counted';
}

/** A message type, with the types inside it resolved. */
export interface MessageLayout {
  name: string;
  fields: Field[];
}

/** The text of each type, by its short name. */
export type Definitions = ReadonlyMap<string, string>;

const TIME_TYPES = ['time', 'duration', 'builtin_interfaces/Time', 'builtin_interfaces/Duration'];
const TIME: MessageLayout = {
  name: 'builtin_interfaces/Time',
  fields: [
    {name: 'sec', type: 'int32'},
    {name: 'nanosec', type: 'uint32'},
  ],
};

/** `sensor_msgs/msg/Imu` and `sensor_msgs/Imu` are one type. */
export const shortTypeName = (type: string): string => type.replace('/msg/', '/');

/** Splits the text that recorders store: the type itself, then each type that it uses under a rule and `MSG: name`. */
export function splitDefinitions(type: string, text: string): Definitions {
  const [own, ...used] = text.split(/^={3,}[ \t\r]*$/m);
  const definitions = new Map([[shortTypeName(type), own]]);
  for (const section of used) {
    const heading = /^\s*MSG: *(\S+)/.exec(section);
    if (heading) definitions.set(shortTypeName(heading[1]), section.slice(heading[0].length));
  }
  return definitions;
}

export function resolveLayout(type: string, definitions: Definitions, dialect: Dialect): MessageLayout {
  const parsed = new Map<string, WrittenField[]>();
  let fieldCount = 0;

  function layoutOf(name: string, depth: number): MessageLayout {
    if (depth > LIMITS.nesting) throw new Damage(`its definition nests deeper than the limit of ${LIMITS.nesting}`);
    const written = remembered(parsed, name, () => parseFields(name, definitions.get(name), dialect));
    const fields = written.map((field): Field => {
      if (++fieldCount > LIMITS.fields) throw new Damage(`its definition exceeds the limit of ${LIMITS.fields} fields`);
      const length = field.isArray ? (field.arrayLength ?? 'counted') : undefined;
      return {name: field.name, type: typeOf(shortTypeName(field.type), name, depth), length};
    });
    return {name, fields};
  }

  function typeOf(written: string, owner: string, depth: number): Field['type'] {
    if (written === 'string' || Object.hasOwn(PRIMITIVES, written)) return written as Primitive | 'string';
    if (TIME_TYPES.includes(written)) return TIME;
    if (written.includes('/')) return layoutOf(written, depth + 1);
    return layoutOf(written === 'Header' ? 'std_msgs/Header' : `${owner.split('/')[0]}/${written}`, depth + 1);
  }

  return layoutOf(shortTypeName(type), 1);
}

type WrittenField = ReturnType<typeof parse>[number]['definitions'][number];

function parseFields(name: string, text: string | undefined, dialect: Dialect): WrittenField[] {
  if (text === undefined) throw new Damage(`there is no definition of ${name}`);
  return orDamage(`the definition of ${name} has a line that is not a field`, () =>
    parse(text, {ros2: dialect === 'ros2', skipTypeFixup: true})[0].definitions.filter(field => !field.isConstant),
  );
}
