import {createHash} from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import {describe, expect, test} from 'vitest';
import {
  cdr,
  counting,
  float64,
  mcapOf,
  packZstd,
  readAll,
  ros1BagOf,
  save,
  saveFolder,
  stored,
  uint32,
  uint64,
  valuesIn,
  zstdChunks,
} from '../../test/logs/support.js';
import {describeWithShared, fixture, scratch, shared} from '../../test/support.js';
import {nodeHost} from '../node/host.js';
import {digestLog} from './digest.js';
import {openLog} from './open-log.js';

const partOf = (from, length) => mcapOf({payloads: counting(length, from).map(value => cdr(float64(value)))});
const sqliteFiles = () => ({'run_0.db3': stored('run_0.db3'), 'run_0.db3-wal': stored('run_0.db3-wal')});

describe('containers', () => {
  test.each([
    ['MCAP in chunks', () => mcapOf()],
    ['MCAP with no chunks', () => mcapOf({useChunks: false})],
    ['MCAP with zstd', () => mcapOf(zstdChunks)],
    [
      'MCAP with no summary',
      () =>
        mcapOf({
          useStatistics: false,
          useChunkIndex: false,
          repeatSchemas: false,
          repeatChannels: false,
          useSummaryOffsets: false,
        }),
    ],
    ['MCAP with no definitions', () => mcapOf({definition: '', language: ''})],
    ['MCAP with IDL definitions', () => mcapOf({definition: 'module std_msgs {};', language: 'ros2idl'})],
    [
      'MCAP of ROS 1 messages',
      () =>
        mcapOf({type: 'std_msgs/Float64', language: 'ros1msg', encoding: 'ros1', payloads: counting(240).map(float64)}),
    ],
    [
      'MCAP of JSON',
      () =>
        mcapOf({
          language: 'jsonschema',
          encoding: 'json',
          payloads: counting(240).map(data => Buffer.from(JSON.stringify({data}))),
        }),
    ],
    ['MCAP with zstd per message', () => mcapOf({payloads: counting(240).map(value => packZstd(cdr(float64(value))))})],
    ['MCAP packed as a whole', async () => packZstd(await mcapOf())],
    ['a ROS 1 bag', () => ros1BagOf()],
  ])('reads %s, whatever the file is called', async (_, make) => {
    const log = await readAll(save(await make(), 'log.csv'));
    expect(valuesIn(log)).toEqual(counting(240));
    expect(log).toMatchObject({
      findings: [],
      simulated: false,
      start: 1790000000,
      topics: [{name: '/value', count: 240}],
    });
    expect(log.end).toBeCloseTo(1790000002.39, 6);
  });

  test('reads all of a ROS 1 bag whose recorder was killed', async () => {
    const log = await readAll(save(ros1BagOf({active: true})));
    expect([valuesIn(log), log.codes]).toEqual([counting(240), ['truncated']]);
  });

  test('calls a ROS 1 bag cut short where its open chunk ends in bytes that are no record', async () => {
    const leftOver = Buffer.concat([uint32(8), Buffer.alloc(8, 0xff), uint32(0)]);
    const log = await readAll(save(Buffer.concat([ros1BagOf({active: true}), leftOver])));
    expect([valuesIn(log), log.codes]).toEqual([counting(240), ['truncated']]);
  });

  test('reads the whole messages of a chunk that the file ends in', async () => {
    const whole = await mcapOf({chunkSize: 1e6});
    const log = await readAll(save(whole.subarray(0, whole.indexOf(float64(25)))));
    expect([valuesIn(log), log.codes]).toEqual([counting(100), ['truncated']]);
  });

  test('calls a file that ends in the header of a chunk cut short, and nothing else', async () => {
    const whole = await mcapOf(zstdChunks);
    expect((await readAll(save(whole.subarray(0, whole.indexOf('zstd') + 2)))).codes).toEqual(['truncated']);
  });

  test('takes the zeros that a power loss leaves for a cut', async () => {
    const whole = await mcapOf({useChunks: false});
    const log = await readAll(save(whole.fill(0, whole.indexOf(float64(25)) + 8)));
    expect([valuesIn(log), log.codes]).toEqual([counting(101), ['truncated']]);
  });

  test('loses only a damaged chunk, even the one that names the topics', async () => {
    const bytes = await mcapOf();
    bytes[bytes.indexOf(float64(0.25))] ^= 1;
    const log = await readAll(save(bytes));
    expect(log.codes).toEqual(['corrupt']);
    expect(valuesIn(log)).toEqual(counting(240).slice(-valuesIn(log).length));
    expect(valuesIn(log).length).toBeGreaterThan(190);
  });

  test('counts a topic with no subscription and does not decode it', async () => {
    const log = await openLog(nodeHost, save(await mcapOf({payloads: [Buffer.of(9)]})));
    expect(await log.read(() => undefined)).toMatchObject({topics: [{count: 1}], findings: []});
  });

  test.each([
    ['no definition', {type: 'team/msg/Secret', definition: ''}, /no definition/],
    ['another encoding', {encoding: 'protobuf'}, /"protobuf"/],
    ['too few bytes', {definition: 'float64 data\nfloat64 more'}, /shorter than its definition/],
    ['a type inside itself', {type: 'a/msg/B', definition: 'B[] inner'}, /nests deeper/],
    [
      'deep JSON',
      {encoding: 'json', payloads: [Buffer.from(`{"a":${'['.repeat(1e5)}${']'.repeat(1e5)}}`)]},
      /nests deeper/,
    ],
    ['a wild array length', {definition: 'string[] data', payloads: [cdr(uint32(4e9))]}, /array elements/],
  ])('reports messages with %s', async (_, options, cause) => {
    const log = await readAll(save(await mcapOf(options)));
    expect([log.messages, log.codes]).toEqual([[], ['undecodable']]);
    expect(log.findings[0].message).toMatch(cause);
  });

  test('reads a standard type that no signal is taken from, with no definition', async () => {
    const payloads = [cdr(Buffer.concat([1, 2, 3, 4, 5, 6].map(float64)))];
    const log = await readAll(save(await mcapOf({type: 'geometry_msgs/msg/Wrench', definition: '', payloads})));
    expect(log.messages[0].message).toEqual({force: {x: 1, y: 2, z: 3}, torque: {x: 4, y: 5, z: 6}});
  });

  test('reads JSON with ROS 1 stamps, null and the NaN that Python writes', async () => {
    const text =
      '{"header": {"stamp": {"secs": 1, "nsecs": 2}, "frame_id": "NaN"}, "a": NaN, "b": null, "c": -Infinity}';
    const {messages} = await readAll(save(await mcapOf({encoding: 'json', payloads: [Buffer.from(text)]})));
    expect(messages[0].message).toEqual({
      header: {stamp: {sec: 1, nanosec: 2}, frame_id: 'NaN'},
      a: NaN,
      b: NaN,
      c: NaN,
    });
  });
});

describe('bag directories', () => {
  test('reads SQLite with its -wal file and its overflow pages, and leaves no trace', async () => {
    const folder = saveFolder(sqliteFiles());
    const [digest, {mtimeMs}] = [await digestLog(nodeHost, folder), fs.statSync(folder)];
    const log = await readAll(folder);
    expect([valuesIn(log), log.findings]).toEqual([counting(240), []]);
    const texts = log.messages.filter(({topic}) => topic === '/text').map(({message}) => message.data);
    expect(texts).toEqual([0, 50, 100, 150, 200].map(i => `${i} `.repeat(500)));
    expect([await digestLog(nodeHost, folder), fs.statSync(folder).mtimeMs]).toEqual([digest, mtimeMs]);
  });

  test('reads up to the last whole commit of a torn -wal file', async () => {
    const files = sqliteFiles();
    files['run_0.db3-wal'][files['run_0.db3-wal'].indexOf(float64(239 / 4))] ^= 1;
    const log = await readAll(saveFolder(files));
    expect([valuesIn(log), log.codes]).toEqual([counting(220), ['truncated']]);
  });

  test('reads parts in the order of their numbers', async () => {
    const files = {
      'run_10.mcap': await partOf(6, 3),
      'run_2.mcap': await partOf(3, 3),
      'run_0.mcap': await partOf(0, 3),
      'notes.txt': 'wet floor',
    };
    const log = await readAll(saveFolder(files));
    expect([valuesIn(log), log.topics.length, log.findings]).toEqual([counting(9), 1, []]);
  });

  test('reads a file once where its unpacked copy lies beside it', async () => {
    const database = stored('run_0.db3');
    expect(valuesIn(await readAll(saveFolder({'run_0.db3.zstd': packZstd(database), 'run_0.db3': database})))).toEqual(
      counting(200),
    );
  });

  test('reports a part that is empty or missing', async () => {
    const first = {'run_0.mcap': await partOf(0, 3)};
    expect((await readAll(saveFolder({...first, 'run_1.mcap': ''}))).codes).toEqual(['truncated']);
    expect((await readAll(saveFolder({...first, 'metadata.yaml': 'bag:\n  message_count: 6\n'}))).codes).toEqual([
      'truncated',
    ]);
  });

  test('refuses a folder of separate logs, unless metadata.yaml names one', async () => {
    const files = {'run.mcap': await partOf(0, 3), 'laps.mcap': await partOf(3, 3)};
    await expect(openLog(nodeHost, saveFolder(files))).rejects.toMatchObject({code: 'several-logs'});
    const metadata = 'bag:\n  relative_file_paths:\n    - run.mcap\n';
    expect(valuesIn(await readAll(saveFolder({...files, 'metadata.yaml': metadata})))).toEqual(counting(3));
  });
});

describe('refusals', () => {
  test.each([
    ['a missing file', () => path.join(scratch(), 'none.mcap'), 'file-missing'],
    ['an empty file', () => save(''), 'empty-log'],
    ['an empty folder', () => scratch(), 'not-a-log'],
    ['prose', () => save('Tuesday, in the car park.\nWe drove 3 laps, then 2 more.\n'), 'not-a-log'],
    ['a session', () => fixture('stock', 'session.yaml'), 'not-a-log'],
    ['JSON', () => fixture('stock', 'truth.json'), 'not-a-log'],
    ['a picture', () => save(Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex')), 'not-a-log'],
    ['a spreadsheet', () => save('PK\x03\x04'), 'not-a-log'],
  ])('refuses %s by its path', async (_, make, code) => {
    const file = make();
    await expect(openLog(nodeHost, file)).rejects.toMatchObject({code, problem: expect.stringContaining(file)});
  });

  test('refuses a chunk that unpacks past the limit', async () => {
    const bytes = await mcapOf(zstdChunks);
    uint64(2 ** 40).copy(bytes, bytes.indexOf('zstd') - 16);
    await expect(readAll(save(bytes))).rejects.toMatchObject({code: 'limit-exceeded'});
  });

  test('refuses a zstd file that asks for a huge window', async () => {
    await expect(openLog(nodeHost, save(Buffer.from('28b52ffd00a0090000410000', 'hex')))).rejects.toMatchObject({
      code: 'limit-exceeded',
    });
  });

  test('refuses a zstd file that unpacks without end', async () => {
    const runOfZeros = Buffer.from('28b52ffd0038' + '02001000'.repeat(1023) + '03001000', 'hex');
    const bytes = Buffer.concat([packZstd(stored('run_0.db3')), ...Array(8).fill(runOfZeros)]);
    await expect(readAll(save(bytes))).rejects.toMatchObject({code: 'limit-exceeded'});
  });
});

test('digests a file by its bytes, and a folder by names and bytes in name order', async () => {
  expect(await digestLog(nodeHost, save('abc'))).toBe(
    'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad',
  );
  expect(await digestLog(nodeHost, saveFolder({b: '2', a_2: '1', a_10: '0'}))).toBe(
    createHash('sha256').update('a_100a_21b2').digest('hex'),
  );
});

describeWithShared('logs from other writers', () => {
  const expected = (...names) => Object.entries(JSON.parse(fs.readFileSync(shared(...names, 'expected.json'), 'utf8')));

  test("counts the messages of the real recorders' bags", async () => {
    for (const [name, counts] of expected('real', 'recorders')) {
      const {topics, findings} = await (
        await openLog(nodeHost, shared('real', 'recorders', name))
      ).read(() => undefined);
      const seen = Object.fromEntries(topics.filter(({count}) => count > 0).map(({name, count}) => [name, count]));
      expect({name, seen, findings}).toEqual({name, seen: counts, findings: []});
    }
  });

  test('finds the same messages in every container', async () => {
    const sample = async file => {
      const log = await readAll(file);
      const rows = log.messages.map(({topic, time, message: m}) =>
        JSON.stringify([
          topic,
          time,
          m.header?.stamp,
          m.angular_velocity,
          m.pose?.pose,
          m.state?.speed,
          m.drive,
          m.data,
        ]),
      );
      return {rows, codes: log.codes};
    };
    const plain = new Set((await sample(fixture('stock', 'skidpad.mcap'))).rows);
    for (const [name, {finding}] of expected('proving-ground', 'containers').filter(
      ([name]) => !name.endsWith('.csv'),
    )) {
      const {rows, codes} = await sample(shared('proving-ground', 'containers', name));
      expect({name, codes, strange: rows.filter(row => !plain.has(row)).length}).toEqual({
        name,
        codes: finding ? [finding] : [],
        strange: 0,
      });
      expect(rows.length).toBeGreaterThanOrEqual(plain.size * (finding ? 0.9 : 1));
    }
  });
});
