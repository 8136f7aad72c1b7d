import {parse} from '@foxglove/rosmsg';
import {MessageWriter} from '@foxglove/rosmsg2-serialization';
import zstd from '@foxglove/wasm-zstd';
import {McapWriter, TempBuffer} from '@mcap/core';
import {Buffer} from 'buffer';
import {SIMULATED_MARK} from './bags/mcap.js';
import {BUILT_IN_DEFINITIONS, builtInLayouts} from './messages/built-in.js';
import type {MessageLayout} from './messages/definition.js';

export interface TopicToWrite {
  name: string;
  /** A built-in type, such as `sensor_msgs/msg/Imu`. */
  type: string;
  /** `receivedAt` is in seconds. A field that a message lacks is written as zero or empty. */
  messages: readonly {receivedAt: number; message: object}[];
}

/** A message's header, `time` seconds after the whole second `epoch`. */
export function rosHeader(epoch: number, time: number, frame = ''): object {
  const elapsed = Math.round(time * 1e9);
  return {stamp: {sec: epoch + Math.floor(elapsed / 1e9), nanosec: elapsed % 1e9}, frame_id: frame};
}

export const rotation = (yaw: number): object => ({z: Math.sin(yaw / 2), w: Math.cos(yaw / 2)});

/** Reliable and transient-local: a latched topic reaches nodes that start after its one message. */
const LATCHED_QOS = [
  '- history: 1',
  '  depth: 1',
  '  reliability: 1',
  '  durability: 1',
  ...['deadline', 'lifespan', 'liveliness_lease_duration'].map(key => `  ${key}: {sec: 9223372036, nsec: 854775807}`),
  '  liveliness: 1',
  '  avoid_ros_namespace_conventions: false',
].join('\n');

/** An indexed ROS 2 bag in one MCAP file, with its definitions. The same input gives the same bytes. */
export async function encodeMcap(log: {topics: readonly TopicToWrite[]; simulated: boolean}): Promise<Uint8Array> {
  await zstd.isLoaded;
  const output = new TempBuffer();
  const writer = new McapWriter({
    writable: output,
    startChannelId: 1,
    compressChunk: chunk => ({compression: 'zstd', compressedData: zstd.compress(chunk)}),
  });
  await writer.start({profile: 'ros2', library: 'slipx-id'});
  if (log.simulated) {
    // First in the file, so that a copy that is cut short still says so.
    const {name, key, value} = SIMULATED_MARK;
    await writer.addMetadata({name, metadata: new Map([[key, value]])});
  }
  const queues = [];
  for (const topic of log.topics) {
    const channel = await addChannel(writer, topic);
    queues.push(topic.messages.map((entry, sequence) => ({...channel, ...entry, sequence})));
  }
  const queue = queues.flat().sort((a, b) => a.receivedAt - b.receivedAt);
  for (const {channelId, encoder, receivedAt, message, sequence} of queue) {
    const [time, data] = [nanoseconds(receivedAt), encoder.writeMessage(message)];
    await writer.addMessage({channelId, sequence, logTime: time, publishTime: time, data});
  }
  await writer.end();
  return output.get();
}

async function addChannel(
  writer: McapWriter,
  topic: TopicToWrite,
): Promise<{channelId: number; encoder: MessageWriter}> {
  const [layout] = builtInLayouts(topic.type, 'ros2');
  if (!layout) throw new Error(`${topic.type} is not a built-in message type.`);
  const text = [...new Set(typesIn(layout))]
    .map((name, i) => `${i === 0 ? '' : `${'='.repeat(80)}\nMSG: ${name}\n`}${BUILT_IN_DEFINITIONS.get(name)}\n`)
    .join('');
  const schemaId = await writer.registerSchema({
    name: layout.name.replace('/', '/msg/'),
    encoding: 'ros2msg',
    data: Buffer.from(text),
  });
  const channelId = await writer.registerChannel({
    topic: topic.name,
    schemaId,
    messageEncoding: 'cdr',
    metadata: new Map([['offered_qos_profiles', topic.name.endsWith('/tf_static') ? LATCHED_QOS : '']]),
  });
  return {channelId, encoder: new MessageWriter(parse(text, {ros2: true}))};
}

function typesIn({name, fields}: MessageLayout): string[] {
  return [name, ...fields.flatMap(({type}) => (typeof type === 'string' ? [] : typesIn(type)))];
}

function nanoseconds(seconds: number): bigint {
  if (!(seconds >= 0)) throw new Error(`MCAP cannot hold a receive time of ${seconds} s.`);
  const whole = Math.floor(seconds);
  return BigInt(whole) * 1_000_000_000n + BigInt(Math.round((seconds - whole) * 1e9));
}
