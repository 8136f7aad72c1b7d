import fs from 'node:fs';
import path from 'node:path';
import {parse} from '@foxglove/rosmsg';
import {MessageWriter as Ros1Writer} from '@foxglove/rosmsg-serialization';
import zstd from '@foxglove/wasm-zstd';
import {McapWriter, TempBuffer} from '@mcap/core';
import {openLog} from '../../src/logs/open-log.js';
import {nodeHost} from '../../src/node/host.js';
import {scratch} from '../support.js';

await zstd.isLoaded;
export const packZstd = bytes => zstd.compress(bytes);

/** A file that make-files.py wrote. */
export const stored = name => fs.readFileSync(new URL(name, import.meta.url));

export function saveFolder(files) {
  const folder = scratch();
  for (const [name, bytes] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), bytes);
  return folder;
}

export const save = (bytes, name = 'log') => path.join(saveFolder({[name]: bytes}), name);

/** Every field of every message, with the log's contents. */
export async function readAll(file) {
  const messages = [];
  const log = await openLog(nodeHost, file);
  const contents = await log.read(({name}) => ({
    fields: [''],
    onMessage: (time, message) => messages.push({topic: name, time, message}),
  }));
  return {...contents, container: log.container, messages, codes: contents.findings.map(({code}) => code)};
}

export const uint32 = value => Buffer.from(Uint32Array.of(value).buffer);
export const uint64 = value => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
export const float64 = value => Buffer.from(Float64Array.of(value).buffer);
export const cdr = (...parts) => Buffer.concat([Buffer.of(0, 1, 0, 0), ...parts]);
export const counting = (length, from = 0) => Array.from({length}, (_, i) => (from + i) / 4);
export const valuesIn = ({messages}) =>
  messages.filter(({topic}) => topic === '/value').map(({message}) => message.data);

/** Message i is on /value at 1790000000 + i / 100 s. Unless told otherwise, it is a Float64 of i / 4. */
export async function mcapOf({
  type = 'std_msgs/msg/Float64',
  definition = 'float64 data',
  language = 'ros2msg',
  encoding = 'cdr',
  payloads = counting(240).map(value => cdr(float64(value))),
  ...options
} = {}) {
  const writable = new TempBuffer();
  const writer = new McapWriter({writable, chunkSize: 2000, ...options});
  await writer.start({profile: '', library: ''});
  const schemaId = await writer.registerSchema({name: type, encoding: language, data: Buffer.from(definition)});
  const channelId = await writer.registerChannel({
    topic: '/value',
    schemaId,
    messageEncoding: encoding,
    metadata: new Map(),
  });
  for (const [i, data] of payloads.entries()) {
    const time = 1790000000n * 10n ** 9n + BigInt(i * 1e7);
    await writer.addMessage({channelId, sequence: i, logTime: time, publishTime: time, data});
  }
  await writer.end();
  return Buffer.from(writable.get());
}

export const zstdChunks = {compressChunk: chunk => ({compression: 'zstd', compressedData: packZstd(chunk)})};

const block = bytes => Buffer.concat([uint32(bytes.length), bytes]);
const fields = values =>
  Buffer.concat(
    Object.entries(values).map(([name, value]) => block(Buffer.concat([Buffer.from(`${name}=`), Buffer.from(value)]))),
  );
const record = (op, header, data = Buffer.alloc(0)) =>
  Buffer.concat([block(fields({op: [op], ...header})), block(data)]);

/** The same messages in a ROS 1 bag. An `active` one is as the recorder leaves it when it is killed. */
export function ros1BagOf({active = false} = {}) {
  const definition = 'float64 data';
  const writer = new Ros1Writer(parse(definition));
  const connection = record(
    7,
    {conn: uint32(0), topic: '/value'},
    fields({type: 'std_msgs/Float64', message_definition: definition}),
  );
  const messages = counting(240).map((data, i) => {
    const time = Buffer.concat([uint32(1790000000 + Math.floor(i / 100)), uint32((i % 100) * 1e7)]);
    return record(2, {conn: uint32(0), time}, writer.writeMessage({data}));
  });
  const [first, last] = [[connection, ...messages.slice(0, 120)], messages.slice(120)].map(records =>
    Buffer.concat(records),
  );
  const chunk = records => record(5, {compression: 'none', size: uint32(records.length)}, records);
  const start = (index, chunks) =>
    Buffer.concat([Buffer.from('#ROSBAG V2.0\n'), record(3, {index_pos: uint64(index), chunk_count: uint32(chunks)})]);
  if (active) return Buffer.concat([start(0, 0), chunk(first), chunk(Buffer.alloc(0)), last]);
  const body = Buffer.concat([chunk(first), chunk(last)]);
  return Buffer.concat([start(start(0, 0).length + body.length, 2), body, connection, record(6, {}), record(6, {})]);
}
