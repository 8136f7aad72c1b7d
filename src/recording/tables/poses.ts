// Every reading of a table's columns as a pose. Measured velocities are summed into one, since a pose is scored by its
// increments, which are those velocities again.
import type {Span} from '../../domain/series.js';
import {compose, DEGREE, NOWHERE} from '../../signal/planar.js';
import {relate, roughMedian, roughQuantiles, typicalInterval} from '../../signal/rough-statistics.js';
import {padded, runs, whereText} from '../../signal/spans.js';
import type {Diagnosis} from '../diagnosis.js';
import type {RawTopic} from '../sources/collect-topics.js';
import {withRows} from '../sources/publishers.js';
import type {SignalColumn} from './columns.js';
import {headersText} from './named-columns.js';
import {companionsOf, sensorsAmong, type Table} from './table.js';

/** The share of the forward velocity under which the sideways one is no measurement, and over which the axes are the room's. */
const SIDEWAYS = {least: 0.002, most: 0.6};
/** rad/s. A yaw rate this far from its neighbours' median is a heading that wrapped, and a filter smears that over some seconds. */
const WRAP = {rate: 6, reach: 0.15};
/** Seconds. No velocity is summed across a longer wait. */
const LONGEST_STEP = 0.5;

const rmsOf = (values: ArrayLike<number>): number => relate(values, values).rmsX;

/** The sideways velocities that were measured, each with its forward one. */
export function velocitySensors(table: Table): {x: SignalColumn; y: SignalColumn}[] {
  return sensorsAmong(table.of('velocity')).flatMap(({x, y}) =>
    x && y && rmsOf(y.values) > SIDEWAYS.least * rmsOf(x.values) ? {x, y} : [],
  );
}

/** Rows near a spike of the yaw rate. */
function wrappedRows(time: readonly number[], rate: readonly number[]): Span[] {
  const reach = Math.ceil(WRAP.reach / typicalInterval(Float64Array.from(time)));
  const isWild = (row: number): boolean =>
    Math.abs(rate[row]) > WRAP.rate &&
    Math.abs(rate[row] - roughMedian(rate.slice(Math.max(row - 3 * reach, 0), row + 3 * reach))) > WRAP.rate;
  return padded(runs(rate.length, isWild), reach);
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
  const topic = table.topic('point', [x, y, heading ?? rate], ['vx', 'vy', heading ? 'yaw' : 'yaw_rate']);
  const {
    received: time,
    columns: [vx, vy, turning],
  } = topic;
  const isInDegrees = roughQuantiles(turning.map(Math.abs), 0.9)[0] > 2 * WRAP.rate;
  const turn = isInDegrees ? turning.map(value => value * DEGREE) : turning;
  const inRoom =
    rmsOf(vy) > SIDEWAYS.most * rmsOf(vx) ||
    (heading && rmsOf(vy.map((left, i) => left * Math.cos(turn[i]) - vx[i] * Math.sin(turn[i]))) < rmsOf(vy));
  if (!inRoom && !heading && !rate) return undefined;

  const wrapped = heading ? [] : wrappedRows(time, turn);
  const spans = wrapped.map(({from, to}) => ({
    from: time[from] - table.bag.origin,
    to: time[Math.min(to, time.length - 1)] - table.bag.origin,
  }));
  if (spans.length > 0)
    diagnosis.warn(
      'spike',
      `${headersText([rate])} has the spikes of a heading that wraps, ${whereText(spans)}. Those samples of ${topic.name} were left out.`,
      spans,
    );
  const isSpoilt = new Uint8Array(time.length);
  for (const {from, to} of wrapped) isSpoilt.fill(1, from, to);
  const rows = [...time.keys()].filter(
    row => !isSpoilt[row] && !Number.isNaN(time[row] + vx[row] + vy[row] + (heading || !inRoom ? turn[row] : 0)),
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
