import {parse} from '@foxglove/rosmsg';
import {MessageReader} from '@foxglove/rosmsg2-serialization';
import zstd from '@foxglove/wasm-zstd';
import {McapIndexedReader, TempBuffer} from '@mcap/core';
import fc from 'fast-check';
import Papa from 'papaparse';
import {expect, test} from 'vitest';
import {readAll, save} from '../../test/logs/support.js';
import {nodeHost} from '../node/host.js';
import {openLog} from './open-log.js';
import {encodeCsv} from './write-csv.js';
import {encodeMcap} from './write-mcap.js';

const header = {stamp: {sec: 3, nanosec: 4}, frame_id: 'imu'};
const topics = [
  {
    name: '/imu',
    type: 'sensor_msgs/msg/Imu',
    messages: [1, 3].map(z => ({receivedAt: z + 0.25, message: {header, angular_velocity: {z}}})),
  },
  {
    name: '/tf_static',
    type: 'tf2_msgs/TFMessage',
    messages: [{receivedAt: 2, message: {transforms: [{header, child_frame_id: 'laser'}]}}],
  },
];

test("writes an indexed MCAP that Foxglove's libraries decode by its own definitions", async () => {
  const reader = await McapIndexedReader.Initialize({
    readable: new TempBuffer(await encodeMcap({topics, simulated: false})),
    decompressHandlers: {zstd: (bytes, size) => zstd.decompress(bytes, Number(size))},
  });
  const seen = [];
  for await (const {channelId, logTime, data} of reader.readMessages({validateCrcs: true})) {
    const schema = reader.schemasById.get(reader.channelsById.get(channelId).schemaId);
    const message = new MessageReader(parse(Buffer.from(schema.data).toString(), {ros2: true})).readMessage(data);
    seen.push([schema.name, logTime, message]);
  }
  expect(reader.header.profile).toBe('ros2');
  expect(seen).toMatchObject([
    ['sensor_msgs/msg/Imu', 1250000000n, {header, angular_velocity: {x: 0, y: 0, z: 1}}],
    ['tf2_msgs/msg/TFMessage', 2000000000n, {transforms: [{header, child_frame_id: 'laser'}]}],
    ['sensor_msgs/msg/Imu', 3250000000n, {angular_velocity: {z: 3}}],
  ]);
});

test('writes the same bytes each time, and a simulated log says so even when cut short', async () => {
  const bytes = await encodeMcap({topics, simulated: true});
  expect(await encodeMcap({topics, simulated: true})).toEqual(bytes);
  expect((await readAll(save(bytes.subarray(0, 200)))).simulated).toBe(true);
  expect((await readAll(save(await encodeMcap({topics, simulated: false})))).simulated).toBe(false);
});

test('writes CSV whose numbers read back exactly', async () => {
  const rows = [
    [0, 1 / 3],
    [1e-7, NaN],
    [2, -1e21],
  ];
  const log = await openLog(nodeHost, save(encodeCsv({header: ['time', 'x'], rows, simulated: true})));
  const {values} = await log.read(log.columns);
  expect([log.simulated, [...values[0]], [...values[1]]]).toEqual([true, [0, 1e-7, 2], [1 / 3, NaN, -1e21]]);
});

test('keeps any text in its own cell, and never as a formula', () => {
  const text = fc.string({unit: fc.constantFrom(...'=+-@,;"# \t\r\na1')});
  fc.assert(
    fc.property(text, cell => {
      const [row] = Papa.parse(encodeCsv({rows: [[cell, -1]]}), {delimiter: ',', newline: '\n'}).data;
      expect([
        [cell, '-1'],
        [`'${cell}`, '-1'],
      ]).toContainEqual(row);
      expect(row[0]).not.toMatch(/^\s*[=+\-@]/);
    }),
    {seed: 3},
  );
});
