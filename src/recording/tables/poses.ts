// Every reading of a table's columns as a pose. Measured velocities are summed into one, since a pose is scored by its
// increments, which are those velocities again.
import {compose, DEGREE, NOWHERE} from '../../signal/planar.js';
import {quantileOf, relate, roughQuantiles} from '../../signal/rough-statistics.js';
import {indexAtOrBefore} from '../../signal/series.js';
import {merged, padded, whereText} from '../../signal/spans.js';
import {mean} from '../../signal/statistics.js';
import type {Diagnosis} from '../diagnosis.js';
import type {Bag} from '../sources/bag.js';
import type {RawTopic} from '../sources/collect-topics.js';
import {withRows} from '../sources/publishers.js';
import type {SignalColumn} from './columns.js';
import {companionsOf, sensorsAmong, type Table} from './table.js';

/** The share of the forward velocity under which the sideways one is no measurement, and over which the axes are the room's. */
const SIDEWAYS = {least: 0.002, most: 0.6};
/** A yaw rate over these rad/s and this many times its usual size may be a heading that wrapped. A filter smears that over some seconds. */
const WRAP = {least: 6, times: 3, reach: 0.11};
/** A car that often turns faster than this is logged in degrees. */
const IN_DEGREES = 12;
/** Seconds. No velocity is summed across a longer wait. */
const LONGEST_STEP = 0.5;

const rmsOf = (values: ArrayLike<number>): number => relate(values, values).rmsX;

/** The sideways velocities that were measured, each with its forward one. */
export function velocitySensors(table: Table): {x: SignalColumn; y: SignalColumn}[] {
  return sensorsAmong(table.of('velocity')).flatMap(({x, y}) =>
    x && y && rmsOf(y.values) > SIDEWAYS.least * rmsOf(x.values) ? {x, y} : [],
  );
}

/** The topic without its rows near a spike that a wrapped heading has left in its last column, a yaw rate in any unit. */
export function withoutWraps(topic: RawTopic, {origin}: Bag, diagnosis: Diagnosis): RawTopic {
  const [time, rate] = [topic.received, topic.columns.at(-1)!];
  const limit = Math.max(WRAP.least, WRAP.times * roughQuantiles(rate.map(Math.abs), 0.9)[0]);
  const instants = time
    .filter((_, row) => Math.abs(rate[row]) > limit)
    .map(at => ({from: at - origin, to: at - origin}));
  // A spin is as fast, but a wrap turns the heading by a whole turn in an instant.
  const spans = padded(merged(instants, WRAP.reach), WRAP.reach).filter(({from, to}) => {
    const rows = [...time.keys()].slice(
      indexAtOrBefore(time, from + origin) + 1,
      indexAtOrBefore(time, to + origin) + 1,
    );
    const excess = mean(rows.map(row => rate[row] || 0)) - (rate[rows[0]] + rate[rows.at(-1)!]) / 2;
    return to - from < 4 * WRAP.reach && Math.abs(excess) * (to - from) > Math.PI;
  });
  if (spans.length === 0) return topic;
  diagnosis.inform(
    'spike',
    `${topic.name} has spikes where the heading wraps by a full turn, ${whereText(spans)}. Those samples were left out.`,
    spans,
  );
  return withRows(
    topic,
    [...time.keys()].filter(row => !spans.some(({from, to}) => time[row] - origin >= from && time[row] - origin <= to)),
  );
}

function summed(table: Table, {x, y}: {x: SignalColumn; y: SignalColumn}, diagnosis: Diagnosis): RawTopic | undefined {
  const [heading] = companionsOf(
    x,
    table.of('heading').filter(({isOnBoard}) => !isOnBoard),
    one => one,
  );
  const [rate] = companionsOf(
    x,
    table.of('rate').filter(({axis = 'z'}) => axis === 'z'),
    one => one,
  );
  const logged = table.topic('point', [x, y, heading ?? rate], ['vx', 'vy', heading ? 'yaw' : 'yaw_rate']);
  const topic = heading ? logged : withoutWraps(logged, table.bag, diagnosis);
  const {
    received: time,
    columns: [vx, vy, turning],
  } = topic;
  const isInDegrees =
    quantileOf(time.length - 1, 0.9, i =>
      Math.abs(heading ? (turning[i + 1] - turning[i]) / (time[i + 1] - time[i]) : turning[i]),
    ) > IN_DEGREES;
  const turn = isInDegrees ? turning.map(value => value * DEGREE) : turning;
  const inRoom =
    rmsOf(vy) > SIDEWAYS.most * rmsOf(vx) ||
    (heading && rmsOf(vy.map((left, i) => left * Math.cos(turn[i]) - vx[i] * Math.sin(turn[i]))) < rmsOf(vy));
  if (!inRoom && !heading && !rate) return undefined;

  const rows = [...time.keys()].filter(
    row => !Number.isNaN(time[row] + vx[row] + vy[row] + (heading || !inRoom ? turn[row] : 0)),
  );

  // The trapezoidal rule, with the velocity turned into the room's axes at each row.
  let last = {at: NaN, rate: 0, x: 0, y: 0, yaw: 0, velocity: NOWHERE};
  const path = rows.map(row => {
    const step = time[row] - last.at <= LONGEST_STEP ? Math.max(time[row] - last.at, 0) / 2 : 0;
    const yaw = heading ? turn[row] : last.yaw + step * (last.rate + turn[row]);
    const velocity = compose({...NOWHERE, yaw: inRoom ? 0 : yaw}, {x: vx[row], y: vy[row], yaw: 0});
    const [east, north] = [
      last.x + step * (last.velocity.x + velocity.x),
      last.y + step * (last.velocity.y + velocity.y),
    ];
    return (last = {at: time[row], rate: turn[row], x: east, y: north, yaw, velocity});
  });
  // With no heading, the room's axes do not show where the car points.
  const yaw = path.map(point => (inRoom && !heading ? NaN : point.yaw));
  const columns = [path.map(point => point.x), path.map(point => point.y), path.map(() => NaN), yaw];
  return {...withRows(topic, rows), columns, isSummed: true};
}

export function poseTopics(table: Table, diagnosis: Diagnosis): RawTopic[] {
  const quaternions = sensorsAmong(table.of('quaternion')).filter(({z, w}) => z && w);
  const headings = [...quaternions, ...table.of('heading').map(yaw => ({yaw}) as (typeof quaternions)[number])];
  const placed = sensorsAmong(table.of('position')).flatMap(({x, y, z}) => {
    if (!x || !y) return [];
    const own = companionsOf(x, headings, one => one.yaw ?? one.w);
    return (own.length > 0 ? own : [{}]).map(({yaw, x: qx, y: qy, z: qz, w: qw}: (typeof headings)[number]) =>
      qw
        ? table.topic('pose', [x, y, qx, qy, qz, qw, z], ['x', 'y', 'qx', 'qy', 'qz', 'qw', 'z'])
        : table.topic('point', [x, y, z, yaw], ['x', 'y', 'z', 'yaw']),
    );
  });
  const fixes = table
    .of('longitude')
    .flatMap(east =>
      companionsOf(east, table.of('latitude'), one => one).map(north => table.topic('fix', [east, north])),
    );
  const isNamed = table.of('position').some(column => column.isNamed);
  const velocities = velocitySensors(table)
    .filter(({x}) => x.isNamed || !isNamed)
    .flatMap(sensor => summed(table, sensor, diagnosis) ?? []);
  return table.of('velocity').some(column => column.isNamed) && velocities.length > 0
    ? velocities
    : [...placed, ...(isNamed ? [] : fixes), ...velocities];
}
