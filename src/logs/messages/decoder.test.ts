import {parse} from '@foxglove/rosmsg';
import {MessageWriter as Ros1Writer} from '@foxglove/rosmsg-serialization';
import {MessageWriter} from '@foxglove/rosmsg2-serialization';
import fc from 'fast-check';
import {expect, test} from 'vitest';
import {cdr, float64, uint32} from '../../../test/logs/support.js';
import {createDecoder} from './decoder.js';

const RULE = '='.repeat(80);
const decoded = (channel, fields, bytes) =>
  createDecoder({name: '/a', ...channel}, fields)(Buffer.from(bytes), 0, bytes.length);

const VALUES = {
  bool: fc.boolean(),
  int8: fc.integer({min: -128, max: 127}),
  uint8: fc.nat(255),
  int16: fc.integer({min: -32768, max: 32767}),
  uint16: fc.nat(65535),
  int32: fc.integer(),
  uint32: fc.nat(2 ** 32 - 1),
  int64: fc.integer().map(BigInt),
  uint64: fc.nat().map(BigInt),
  float32: fc.float(),
  float64: fc.double(),
  string: fc.string(),
};
const plain = value =>
  typeof value === 'bigint'
    ? Number(value)
    : Array.isArray(value) || value instanceof Float32Array
      ? Array.from(value, plain)
      : typeof value === 'object'
        ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, plain(item)]))
        : value;

/** A random type, and a generator of its messages. */
const typeFrom = values =>
  fc
    .array(fc.tuple(fc.constantFrom(...Object.keys(values)), fc.constantFrom('', '', '[]', '[2]')), {
      minLength: 1,
      maxLength: 7,
    })
    .map(fields => ({
      text: fields.map(([type, array], i) => `${type}${array} f${i} # a = b`).join('\n'),
      messages: fc.record(
        Object.fromEntries(
          fields.map(([type, array], i) => [
            `f${i}`,
            array ? fc.array(values[type], {minLength: array === '[2]' ? 2 : 0, maxLength: 2}) : values[type],
          ]),
        ),
      ),
    }));
const cases = typeFrom(VALUES).chain(inner =>
  typeFrom({...VALUES, Inner: inner.messages, 'team/Inner': inner.messages}).chain(outer =>
    fc.tuple(
      fc.constant(`int32 LIMIT=3\n${outer.text}\n${RULE}\nMSG: team/Inner\n${inner.text}`),
      outer.messages,
      fc.subarray(['f0', 'f1', 'f2', 'f3', 'f4', 'f5', 'f6']),
    ),
  ),
);

test.each([
  ['cdr', (text, message) => new MessageWriter(parse(text, {ros2: true})).writeMessage(message)],
  ['ros1', (text, message) => new Ros1Writer(parse(text)).writeMessage(message)],
])("reads back any choice of fields from what Foxglove's %s writer wrote", (encoding, write) => {
  fc.assert(
    fc.property(cases, ([definition, message, fields]) => {
      const wanted = Object.fromEntries(Object.entries(plain(message)).filter(([name]) => fields.includes(name)));
      expect(
        plain(decoded({type: 'team/msg/Outer', encoding, definition}, fields, write(definition, message))),
      ).toEqual(wanted);
    }),
    {seed: 7, numRuns: 150},
  );
});

test('selects through arrays, and gives a ROS 1 stamp its ROS 2 names', () => {
  const definition = `Link[] links\n${RULE}\nMSG: team/Link\nHeader header\nfloat64 x\n${RULE}\nMSG: std_msgs/Header\nuint32 seq\ntime stamp\nstring frame_id`;
  const bytes = new Ros1Writer(parse(definition)).writeMessage({
    links: [{header: {stamp: {sec: 4, nsec: 5}, frame_id: 'map'}, x: 2}],
  });
  expect(
    decoded({type: 'team/Links', encoding: 'ros1', definition}, ['links.header.stamp', 'links.x', 'absent'], bytes),
  ).toEqual({
    links: [{header: {stamp: {sec: 4, nanosec: 5}}, x: 2}],
  });
});

test('reads big-endian CDR, bounded types and defaults', () => {
  const bytes = Buffer.from('00000000' + '00000003c3a90000' + '0000000100000000' + '3ff8000000000000', 'hex');
  const definition = 'string<=8 name "x"\nfloat64[<=4] values [1.0]';
  expect(decoded({type: 'a/msg/B', encoding: 'cdr', definition}, [''], bytes)).toEqual({name: 'é', values: [1.5]});
});

test('tells the versions of VescState apart by length, and will not guess at a third', () => {
  const header = Buffer.concat([uint32(1), uint32(2), uint32(1), Buffer.alloc(4)]);
  const numbered = count => Array.from({length: count}, (_, i) => float64(i));
  const speedOf = (...state) =>
    decoded({type: 'vesc_msgs/msg/VescStateStamped', encoding: 'cdr'}, ['state.speed'], cdr(header, ...state)).state
      .speed;
  expect(speedOf(...numbered(22))).toBe(7);
  expect(speedOf(...numbered(12), uint32(0))).toBe(4);
  expect(() => speedOf(...numbered(16))).toThrow('no known version is 148 bytes long');
});
