// The bundled skidpad as plain messages, to be bent into faults, and readers for what results.
import {Refusal} from '../src/domain/refusal.js';
import {openLog} from '../src/logs/open-log.js';
import {nodeHost} from '../src/node/host.js';
import {examine} from '../src/recording/examine.js';
import {interpolate} from '../src/signal/series.js';
import {fixture} from './support.js';

export const [DRIVE, SERVO, CORE, IMU, POSE, ODOM] = [
  '/drive',
  '/sensors/servo_position_command',
  '/sensors/core',
  '/sensors/imu/raw',
  '/pf/pose/odom',
  '/odom',
];
export const START = 1790000000;
const FIELDS =
  'header child_frame_id drive data state angular_velocity linear_acceleration pose.pose twist.twist transforms';

const stored = {};
await (
  await openLog(nodeHost, fixture('stock', 'skidpad.mcap'))
).read(({name, type}) => {
  stored[name] = {type, messages: []};
  return {
    fields: FIELDS.split(' '),
    onMessage: (at, message) => stored[name].messages.push({at: at - START, ...structuredClone(message)}),
  };
});
const texts = Object.entries(stored).map(([name, topic]) => [name, JSON.stringify(topic)]);

/** Topics by name, each `{type, messages}`. A message has its receive time in `at`. Copied when first touched. */
export function skidpad() {
  const bag = {};
  for (const [name, text] of texts) {
    const settle = value =>
      Object.defineProperty(bag, name, {value, writable: true, enumerable: true, configurable: true})[name];
    Object.defineProperty(bag, name, {
      get: () => settle(JSON.parse(text)),
      set: settle,
      enumerable: true,
      configurable: true,
    });
  }
  return bag;
}

export function messageLog(bag) {
  const topics = Object.keys(bag).map(name => ({
    name,
    ...(Object.getOwnPropertyDescriptor(bag, name).value ?? stored[name]),
  }));
  return {
    kind: 'messages',
    container: 'memory',
    async read(subscribe) {
      for (const {name, type, messages} of topics) {
        const subscription = subscribe({name, type});
        for (const message of messages) subscription?.onMessage(START + message.at, message);
      }
      const counted = topics.map(({name, type, messages}) => ({name, type, count: messages.length}));
      return {topics: counted, start: START, end: START + 34.2, simulated: false, findings: []};
    },
  };
}

export function tableLog(table) {
  const columns = Object.keys(table).map(header => ({header, name: header.toLowerCase()}));
  const read = async asked => ({values: asked.map(({header}) => Float64Array.from(table[header])), findings: []});
  return {kind: 'table', container: 'CSV', columns, simulated: false, read};
}

export async function read(log, options = {}) {
  const {outcome} = await examine(nodeHost, log, 'run', options);
  if (outcome instanceof Refusal) throw outcome;
  return outcome;
}

/** The skidpad after `change(bag)`. */
export function changed(change, options = {}) {
  const bag = skidpad();
  change(bag);
  return read(messageLog(bag), options);
}

export const healthy = await changed(() => {});

export const warnings = recording => [
  ...new Set(recording.findings.filter(({severity}) => severity !== 'info').map(({code}) => code)),
];

export const within = (topic, from = 0, to = Infinity) => topic.messages.filter(({at}) => at >= from && at < to);

export function silence(topic, from, to) {
  topic.messages = topic.messages.filter(({at}) => at < from || at >= to);
}

export function restamp(topic, timeOf) {
  const stamps = topic.messages.map(({header: {stamp}}) => stamp.sec - START + stamp.nanosec / 1e9);
  for (const [i, message] of topic.messages.entries()) {
    const time = timeOf(stamps[i], i, stamps);
    message.header.stamp = {sec: START + Math.floor(time), nanosec: Math.round(1e9 * (time - Math.floor(time)))};
  }
}

export const yawOf = ({z, w}) => 2 * Math.atan2(z, w);
export const quaternion = yaw => ({x: 0, y: 0, z: Math.sin(yaw / 2), w: Math.cos(yaw / 2)});

/** The root mean square of a series' distance from a reference, at the series' own times. */
export function distance({time, value}, reference) {
  return Math.sqrt(time.reduce((sum, at, i) => sum + (value[i] - interpolate(reference, at)) ** 2, 0) / time.length);
}

export const poseSeries = ({pose}, key) => ({time: pose.time, value: pose[key]});
export const samplesIn = ({time}, from, to) => time.filter(at => at > from && at < to).length;
export const covers = (spans, from, to) => spans.some(span => span.from <= from && span.to >= to);

/** The healthy skidpad as a CSV's columns in SI units, at the IMU's times. */
export function skidpadTable() {
  const time = Array.from(healthy.yawRate.time).filter(at => at > 0.1 && at < 34);
  const column = (series, factor = 1) => time.map(at => factor * interpolate(series, at));
  return {
    time: time.map(at => at - time[0]),
    steer: column(healthy.steer),
    speed: column(healthy.wheelSpeed.erpm, 1 / 4881),
    x: column(poseSeries(healthy, 'x')),
    y: column(poseSeries(healthy, 'y')),
    yaw: column(poseSeries(healthy, 'yaw')).map(yaw => Math.atan2(Math.sin(yaw), Math.cos(yaw))),
    yaw_rate: column(healthy.yawRate),
    ax: column(healthy.ax),
    ay: column(healthy.ay),
    motor_current: column(healthy.motorCurrent),
  };
}

/** A topic of another type at the same times. `body` gets each message and the one before. */
export const retyped = (topic, type, body) => ({
  type,
  messages: topic.messages.map((message, i, all) => ({
    at: message.at,
    header: message.header,
    ...body(message, all[i - 1] ?? message),
  })),
});

export const planar = ({pose: {pose}}) => [pose.position.x, pose.position.y, yawOf(pose.orientation)];
