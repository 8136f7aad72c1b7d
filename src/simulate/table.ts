import type {TableToWrite} from '../logs/write-csv.js';
import {columnName} from '../replay/replay.js';
import {indexAtOrBefore, interpolate} from '../signal/series.js';
import {clamp} from '../signal/statistics.js';
import type {Schedule} from './schedule.js';
import type {Reading} from './sensor.js';
import {block} from './settings.js';
import type {Simulation} from './simulate.js';
import {TRUTH_SIGNALS} from './topics.js';

type Column = [header: string, at: (time: number) => number | undefined];

const SLOWEST_ROW_RATE = 200;
/** A value is held for this many of its sensor's periods. After that its cell is empty. */
const HELD_PERIODS = 2.5;

const rounded = (value?: number): number | undefined => (value === undefined ? undefined : Number(value.toFixed(6)));

function sensorColumns<Name extends string>(
  readings: readonly Reading<Name>[],
  rate: number,
  headers: Record<string, Name>,
): Column[] {
  if (readings.length === 0) return [];
  const times = readings.map(({time}) => time);
  const held = (time: number): Reading<Name> | undefined => {
    const reading = readings[Math.max(indexAtOrBefore(times, time), 0)];
    // A table has no status field, so a reading that its sensor disowns is left out.
    return time - reading.time > HELD_PERIODS / rate || reading.status ? undefined : reading;
  };
  return Object.entries(headers).map(([header, name]) => [header, time => held(time)?.values[name]]);
}

/** Even rows in SI units, with each sensor's latest reading, and the truth in columns that no fit reads. */
export function logTable({settings, schedule, readings, motion}: Simulation): TableToWrite {
  const [imu, wheels, pose, servo] = ['imu', 'wheels', 'pose', 'servo'].map(part => block(settings, part));
  const sending = (timing: Record<string, number>): number => timing.publish_rate || timing.rate;
  const rate = Math.max(SLOWEST_ROW_RATE, ...[imu, wheels, pose].map(sending));
  const steer = (time: number): number => schedule.points[Math.floor(time * schedule.rate + 1e-6)].steer;
  const columns: Column[] = [
    ['time', time => time],
    ['steer', time => clamp(steer(time), servo.command_min, servo.command_max)],
    ...sensorColumns(readings.wheels, sending(wheels), {speed: 'speed', motor_current: 'current'}),
    ...sensorColumns(readings.imu, sending(imu), {yaw_rate: 'yawRate', ax: 'ax', ay: 'ay'}),
    ...sensorColumns(readings.pose, sending(pose), {x: 'x', y: 'y', yaw: 'yaw'}),
    ...TRUTH_SIGNALS.map((name): Column => [
      `truth_${columnName(name)}`,
      time => interpolate({time: motion.time, value: motion[name]}, time),
    ]),
  ];
  const length = Math.floor((schedule.points.length * rate) / schedule.rate);
  const rows = Array.from({length}, (_, row) => columns.map(([, at]) => rounded(at(row / rate))));
  return {header: columns.map(([header]) => header), rows, simulated: true};
}

/** A row with no speed is one at which nothing is sent. */
export function scheduleTable({points, rate}: Schedule): TableToWrite {
  const rows = points.map(({steer, speed}, i) => [i / rate, steer, speed].map(rounded));
  return {header: ['time', 'steer', 'speed'], rows};
}
