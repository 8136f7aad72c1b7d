// Every reading of a table's columns as a pose. Measured velocities are summed into one, since a pose is scored by its
// increments, which are those velocities again.
import {compose, DEGREE, NOWHERE} from '../../signal/planar.js';
import {quantileOf, relate, roughQuantiles} from '../../signal/rough-statistics.js';
import {indexAtOrBefore} from '../../signal/series.js';
import {padded, spansOf, whereText} from '../../signal/spans.js';
import {mean} from '../../signal/statistics.js';
import type {Diagnosis} from '../diagnosis.js';
import type {Bag} from '../sources/bag.js';
import {type RawTopic, withRows} from '../sources/collect-topics.js';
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
  const instants = time.filter((_, row) => Math.abs(rate[row]) > limit).map(at => at - origin);
  // A spin is as fast, but a wrap turns the heading by a whole turn in an instant.
  const spans = padded(spansOf(instants, WRAP.reach), WRAP.reach).filter(({from, to}) => {
    const rates = rate.slice(indexAtOrBefore(time, from + origin) + 1, indexAtOrBefore(time, to + origin) + 1);
    const excess = mean(rates.map(value => value || 0)) - (rates[0] + rates[rates.length - 1]) / 2;
    return to - from < 4 * WRAP.reach && Math.abs(excess) * (to - from) > Math.PI;
  });
  if (spans.length === 0) return topic;
  const message = `${topic.name} has spikes where the heading wraps by a full turn, ${whereText(spans)}. Those samples were left out.`;
  diagnosis.inform('spike', message, spans);
  const isInSpike = (at: number): boolean => spans.some(({from, to}) => at >= from && at <= to);
  const kept = [...time.keys()].filter(row => !isInSpike(time[row] - origin));
  return withRows(topic, kept);
}

function summed(table: Table, {x, y}: {x: SignalColumn; y: SignalColumn}, diagnosis: Diagnosis): RawTopic | undefined {
  const headings = table.of('heading').filter(({isOnBoard}) => !isOnBoard);
  const [heading] = companionsOf(x, headings);
  const [rate] = companionsOf(x, table.yawRates());
  const logged = table.topic('point', heading ? {vx: x, vy: y, yaw: heading} : {vx: x, vy: y, yaw_rate: rate});
  const topic = heading ? logged : withoutWraps(logged, table.bag, diagnosis);
  const time = topic.received;
  const [vx, vy, turning] = topic.columns;
  const rateAt = (i: number): number =>
    heading ? (turning[i + 1] - turning[i]) / (time[i + 1] - time[i]) : turning[i];
  const isInDegrees = quantileOf(time.length - 1, 0.9, i => Math.abs(rateAt(i))) > IN_DEGREES;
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
    const east = last.x + step * (last.velocity.x + velocity.x);
    const north = last.y + step * (last.velocity.y + velocity.y);
    return (last = {at: time[row], rate: turn[row], x: east, y: north, yaw, velocity});
  });
  // With no heading, the room's axes do not show where the car points.
  const yaw = path.map(point => (inRoom && !heading ? NaN : point.yaw));
  const columns = [path.map(point => point.x), path.map(point => point.y), path.map(() => NaN), yaw];
  return {...withRows(topic, rows), columns, isSummed: true};
}

export function poseTopics(table: Table, diagnosis: Diagnosis): RawTopic[] {
  const quaternions = sensorsAmong(table.of('quaternion')).filter(({z, w}) => z && w);
  const headings = [...quaternions.flatMap(({w}) => w ?? []), ...table.of('heading')];
  const placed = sensorsAmong(table.of('position')).flatMap(({x, y, z}) => {
    if (!x || !y) return [];
    const own = companionsOf(x, headings);
    return (own.length > 0 ? own : [undefined]).map(yaw => {
      const q = quaternions.find(({w}) => w === yaw);
      return q
        ? table.topic('pose', {x, y, qx: q.x, qy: q.y, qz: q.z, qw: q.w, z})
        : table.topic('point', {x, y, z, yaw});
    });
  });
  const fixes = table
    .of('longitude')
    .flatMap(east => companionsOf(east, table.of('latitude')).map(north => table.topic('fix', {east, north})));
  const isNamed = table.of('position').some(column => column.isNamed);
  const velocities = velocitySensors(table)
    .filter(({x}) => x.isNamed || !isNamed)
    .flatMap(sensor => summed(table, sensor, diagnosis) ?? []);
  return table.of('velocity').some(column => column.isNamed) && velocities.length > 0
    ? velocities
    : [...placed, ...(isNamed ? [] : fixes), ...velocities];
}
