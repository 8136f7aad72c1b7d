// Two nodes that publish on one topic take turns, so the command keeps leaping away and straight back.
import type {Span} from '../../domain/series.js';
import {median} from '../../signal/statistics.js';
import type {Diagnosis} from '../diagnosis.js';
import {relate} from '../../signal/rough-statistics.js';
import {during, heldMean} from '../cells.js';
import {lengthOf, merged, runs, totalLength} from '../../signal/spans.js';
import type {Bag} from './bag.js';
import {type RawTopic, withRows} from './collect-topics.js';
import {response, steeredBy, type Witnesses} from './witnesses.js';

/** Radians and m/s that count alike as one unit of difference between two commands. */
const UNIT = [0.05, 0.5];
/** A leap is at least one unit, and the way back ends this share of it from where it began. */
const RETURNS = 0.25;
/** Leaps this many seconds apart are one contest, if there are this many. */
const CONTEST = {bridge: 1.2, leaps: 8};
/** A timer keeps to its period within this share, for the second share of its messages. */
const JITTER = 0.3;
const MOSTLY = 0.75;
/** Both together are taken only where they leave this share of what the better one leaves unexplained. */
const BOTH_IF = 0.7;

function distance({columns}: RawTopic, a: number, b: number): number {
  const steer = (columns[0][a] - columns[0][b]) / UNIT[0];
  const speed = columns.length > 1 ? (columns[1][a] - columns[1][b]) / UNIT[1] || 0 : 0;
  return Math.sqrt(steer * steer + speed * speed);
}

/** In rows. */
function contests(topic: RawTopic): Span[] {
  const {received} = topic;
  const leaps: number[] = [];
  for (let row = 1; row + 1 < received.length; row++) {
    const away = distance(topic, row - 1, row);
    if (away > 1 && distance(topic, row - 1, row + 1) < RETURNS * away) leaps.push(row);
  }
  const isFollowed = (i: number): boolean => received[leaps[i + 1]] - received[leaps[i]] < CONTEST.bridge;
  return runs(leaps.length, isFollowed)
    .filter(run => lengthOf(run) + 1 >= CONTEST.leaps)
    .map(({from, to}) => ({from: leaps[from] - 1, to: leaps[to] + 1}));
}

/** Each message goes to the publisher whose last one it is nearer to. */
function separated(topic: RawTopic, {from, to}: Span): number[][] {
  const streams = [[from], [from + 1]];
  for (let row = from + 2; row <= to; row++) {
    const [first, second] = streams.map(rows => distance(topic, rows[rows.length - 1], row));
    streams[Number(second < first)].push(row);
  }
  return streams.sort((a, b) => b.length - a.length);
}

/**
 * Two timers each fire evenly, and the slower never twice in a row. One controller that chatters does neither.
 * @param streams The rows of each, the quicker first.
 */
function areTwoTimers({received}: RawTopic, streams: readonly number[][]): boolean {
  const shareOf = (rows: readonly number[], holds: (row: number, before: number) => boolean): number =>
    rows.filter((row, i) => i > 0 && holds(row, rows[i - 1])).length / (rows.length - 1);
  const isEven = (rows: readonly number[]): boolean => {
    const usual = median(rows.slice(1).map((row, i) => received[row] - received[rows[i]]));
    return shareOf(rows, (row, before) => Math.abs(received[row] - received[before] - usual) < JITTER * usual) > MOSTLY;
  };
  return streams.every(isEven) && shareOf(streams[1], (row, before) => row > before + 1) > MOSTLY;
}

/** The share of the turning that a command leaves unexplained at any gain, and of the speed at a gain of 1. */
function misfit(command: RawTopic, bag: Bag, witnesses: Witnesses): number {
  const time = Float64Array.from(command.received, at => at - bag.origin);
  const track = {source: '', time, columns: command.columns.map(column => new Float64Array(column))};
  const part = (values: Float64Array): Float64Array => during(values, {from: time[0], to: time[time.length - 1]});
  const steered = part(steeredBy(track, witnesses));
  const turning = Math.max(0, ...witnesses.turnings.map(rate => response(steered, part(rate)) ** 2));
  if (track.columns.length < 2) return 1 - turning;
  const speed = part(witnesses.speed);
  const misses = part(heldMean(track, witnesses.cells, 1)).map((asked, i) => Math.abs(asked) - speed[i]);
  const {rmsX, rmsY} = relate(misses, speed);
  return 1 - turning + ((rmsX / rmsY) ** 2 || 0);
}

/** The topic without the messages of a second publisher that the car does not follow. */
export function followedPublisher(
  topic: RawTopic,
  bag: Bag,
  witnesses: () => Witnesses,
  diagnosis: Diagnosis,
): RawTopic {
  const ignored = new Set<number>();
  const [parted, mixed]: Span[][] = [[], []];
  for (const contest of contests(topic)) {
    const streams = separated(topic, contest);
    if (!areTwoTimers(topic, streams)) continue;
    const both = streams.flat().sort((a, b) => a - b);
    const [first, second, together] = [...streams, both].map(rows => misfit(withRows(topic, rows), bag, witnesses()));
    const span = {from: topic.received[contest.from] - bag.origin, to: topic.received[contest.to] - bag.origin};
    if (together < BOTH_IF * Math.min(first, second)) mixed.push(span);
    else {
      parted.push(span);
      for (const row of streams[second < first ? 0 : 1]) ignored.add(row);
    }
  }
  const tell = (found: Span[], done: string): void => {
    const spans = merged(found);
    const seen = `Two nodes publish on ${topic.name} for ${totalLength(spans).toFixed(1)} s`;
    diagnosis.warnAt('several-publishers', seen, spans, done);
  };
  tell(parted, `The car follows one, so the ${ignored.size} messages of the other were left out.`);
  tell(mixed, 'The car follows both, so all their messages were kept.');
  if (ignored.size === 0) return topic;
  const kept = [...topic.received.keys()].filter(row => !ignored.has(row));
  return withRows(topic, kept);
}
