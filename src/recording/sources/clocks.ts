// Puts every topic on one clock. A header's stamp is the better time where it is sound, and the recorder's own
// clock is the witness of that.
import {Refusal} from '../../domain/refusal.js';
import type {Series} from '../../domain/series.js';
import {interpolate} from '../../signal/series.js';
import type {Diagnosis} from '../diagnosis.js';
import {extremes, relate, roughMedian, roughQuantiles, tabulate} from '../../signal/rough-statistics.js';
import type {RawTopic} from './collect-topics.js';

/** Seconds from stamp to receipt that transport and processing explain. */
const ORDINARY_DELAY = {least: -0.02, most: 0.2};
/** Seconds by which that delay may wander over a log. */
const ORDINARY_WANDER = 0.03;
const CLOCK_STEP = 0.1;
const BLOCK_SECONDS = 2;
/** The quickest messages show the clock; the slower ones show the queue. */
const QUICK_FRACTION = 0.1;
/** A single stamp this far from its neighbours' delay is corrupt. */
const WILD_STAMP = {early: 5, late: 0.05};

/** A message may be recorded this many times over. */
const MOST_COPIES = 4;

/** A stretch in which receipt minus stamp is a straight line in time. */
interface ClockPiece {
  delays: Series;
  at: (received: number) => number;
}

/** NaN for a stamp that is absent, zero, or repeated on a later message as a stopped clock's is. */
function delaysOf({received, stamps, columns}: RawTopic): Float64Array {
  const isCopy = (i: number): boolean => columns.every(column => Object.is(column[i], column[i - 1]));
  const delays = tabulate(stamps.length, i =>
    stamps[i] === 0 && Math.abs(received[i]) > ORDINARY_DELAY.most ? NaN : received[i] - stamps[i],
  );
  for (let first = 0, end = 1; first < stamps.length; first = end++) {
    let areCopies = true;
    for (; stamps[end] === stamps[first]; end++) areCopies &&= isCopy(end);
    if (!areCopies || end - first > MOST_COPIES) delays.fill(NaN, first + 1, end);
  }
  return delays;
}

/** The usual case, told in one pass: stamps that rise, and an ordinary delay that hardly varies. */
function isPlainlySound({received, stamps}: RawTopic): boolean {
  let least = Infinity;
  let most = -Infinity;
  for (let i = 0; i < stamps.length; i++) {
    if (!(i === 0 || stamps[i] > stamps[i - 1])) return false;
    least = Math.min(least, received[i] - stamps[i]);
    most = Math.max(most, received[i] - stamps[i]);
  }
  return least > ORDINARY_DELAY.least && most < ORDINARY_DELAY.most && most - least < ORDINARY_WANDER;
}

function quickestByBlock(received: readonly number[], delays: Float64Array): Series {
  const [time, value]: number[][] = [[], []];
  for (let start = 0, end = 0; start < received.length; start = end) {
    while (end < received.length && !(Math.abs(received[end] - received[start]) >= BLOCK_SECONDS)) end++;
    const [quick] = roughQuantiles(delays.subarray(start, end), QUICK_FRACTION);
    if (Number.isNaN(quick)) continue;
    const when = received[delays.indexOf(quick, start)];
    const isStub = time.length > 0 && received[end - 1] - received[start] < BLOCK_SECONDS / 4;
    if (isStub || when <= (time.at(-1) ?? -Infinity)) continue;
    time.push(when);
    value.push(quick);
  }
  return {time: Float64Array.from(time), value: Float64Array.from(value)};
}

function pieceOf(delays: Series): ClockPiece {
  const [start, first] = [delays.time[0], delays.value[0]];
  const line = relate(
    delays.time.map(time => time - start),
    delays.value.map(delay => delay - first),
  );
  const slope = delays.time.length > 2 ? line.slope : 0;
  return {delays, at: received => first + line.meanY + slope * (received - start - line.meanX)};
}

function piecesOf({time, value}: Series): ClockPiece[] {
  const drift = roughMedian(tabulate(time.length - 1, i => (value[i + 1] - value[i]) / (time[i + 1] - time[i])));
  const pieces: ClockPiece[] = [];
  for (let start = 0, end = 1; end <= time.length; end++) {
    const expected = value[end - 1] + (time.length > 3 ? drift : 0) * (time[end] - time[end - 1]);
    if (Math.abs(value[end] - expected) <= CLOCK_STEP) continue;
    pieces.push(pieceOf({time: time.subarray(start, end), value: value.subarray(start, end)}));
    start = end;
  }
  return pieces;
}

/** What is wrong with a clock, if anything. A piece of one block between others is the recorder stalling. */
function faultOf(blocks: Series): {code: 'clock-offset' | 'clock-drift'; seen: string} | undefined {
  const all = piecesOf(blocks);
  const pieces = all.filter(({delays}) => delays.time.length > 1 || all.length === 1);
  for (const {delays, at} of pieces) {
    const [from, to] = extremes(delays.time);
    const gained = at(from) - at(to);
    const scatter = roughMedian(delays.value.map((delay, i) => Math.abs(delay - at(delays.time[i]))));
    if (Math.abs(gained) > Math.max(ORDINARY_WANDER, 10 * scatter)) {
      const amount = `${Math.abs(gained).toFixed(3)} s in ${(to - from).toFixed(0)} s`;
      return {code: 'clock-drift', seen: `${gained > 0 ? 'gain' : 'lose'} ${amount} relative to the recorder's clock`};
    }
  }
  const offsets = pieces.map(({delays}) => roughMedian(delays.value));
  const offset = offsets.find(delay => delay < ORDINARY_DELAY.least || delay > ORDINARY_DELAY.most);
  if (offset === undefined) return undefined;
  const amount = `${Math.abs(offset).toFixed(3)} s ${offset > 0 ? 'behind' : 'ahead of'} the recorder's clock`;
  return {code: 'clock-offset', seen: pieces.length > 1 ? `jump to ${amount}` : `are ${amount}`};
}

/** The delay that the clock alone explains for each message. Near a step, the message's own delay picks the side. */
function clockDelays(received: readonly number[], delays: Float64Array, blocks: Series): Float64Array {
  const pieces = piecesOf(blocks);
  let current = 0;
  return tabulate(received.length, i => {
    while (current + 1 < pieces.length && pieces[current + 1].delays.time[0] <= received[i]) current++;
    const here = pieces[current].at(received[i]);
    const next = pieces[current + 1]?.at(received[i]) ?? here;
    const before = pieces[current - 1]?.at(received[i]) ?? here;
    const nearer = Math.abs(delays[i] - next) < Math.abs(delays[i] - here) ? next : here;
    return Math.abs(delays[i] - before) < Math.abs(delays[i] - nearer) ? before : nearer;
  });
}

/** Seconds from `origin` for each of the topic's messages. */
export function timesOf(topic: RawTopic, origin: number, diagnosis: Diagnosis): Float64Array {
  const {name, received, stamps} = topic;
  if (isPlainlySound(topic) || stamps.every(Number.isNaN)) {
    const times = new Float64Array(Number.isNaN(stamps[0]) ? received : stamps);
    for (let i = 0; i < times.length; i++) times[i] -= origin;
    return times;
  }
  const delays = delaysOf(topic);
  const blocks = quickestByBlock(received, delays);
  const stamped = delays.reduce((count, delay) => count + Number(!Number.isNaN(delay)), 0);
  if (blocks.time.length === 0 || stamped < received.length / 4) {
    const message = `${name} has timestamps that are zero or do not advance. Receive times were used.`;
    if (received.length > 1) diagnosis.warn('stamps-missing', message);
    return tabulate(received.length, i => received[i] - origin);
  }
  const fault = faultOf(blocks);
  if (fault)
    diagnosis.warn(fault.code, `The timestamps of ${name} ${fault.seen}. They were shifted to match that clock.`);
  const expected = clockDelays(received, delays, blocks);
  const usual = roughMedian(blocks.value);
  let unusable = 0;
  const times = tabulate(received.length, i => {
    const queued = delays[i] - (fault ? expected[i] : usual);
    const isOrdinary = !fault && delays[i] > ORDINARY_DELAY.least && delays[i] < ORDINARY_DELAY.most;
    if (isOrdinary || (queued < WILD_STAMP.early && queued > -WILD_STAMP.late)) {
      return stamps[i] + (fault ? expected[i] : 0) - origin;
    }
    unusable++;
    return received[i] - (fault ? 0 : usual) - origin;
  });
  if (unusable > 0) {
    const message = `${name} has ${unusable} timestamps that are zero, repeated or far from the others. Receive times were used for those.`;
    diagnosis.warn('stamps-missing', message);
  }
  return times;
}

/**
 * Where all stamps agree with each other and not with the recorder, as under simulated time or with the recorder on a
 * laptop, the recorder is the odd one out. Its times are then moved, which keeps each sensor's true latency.
 */
export function onSharedClock(topics: RawTopic[], start: number, diagnosis: Diagnosis): [RawTopic[], number] {
  const vouchesForRecorder = (topic: RawTopic): boolean =>
    topic.received[topic.received.length - 1] - topic.received[0] > 2 * BLOCK_SECONDS && isPlainlySound(topic);
  if (topics.some(vouchesForRecorder)) return [topics, start];
  const clocks = topics
    .map(topic => ({name: topic.name, blocks: quickestByBlock(topic.received, delaysOf(topic))}))
    .filter(({blocks}) => blocks.time.length > 1)
    .sort((a, b) => roughMedian(a.blocks.value) - roughMedian(b.blocks.value));
  if (new Set(clocks.map(({name}) => name)).size < 2) return [topics, start];
  const [{blocks: quickest}] = clocks;
  const fault = faultOf(quickest);
  const pieces = piecesOf(quickest);
  const agrees = ({blocks}: {blocks: Series}): boolean =>
    Math.abs(roughMedian(blocks.value.map((delay, i) => delay - interpolate(quickest, blocks.time[i])))) <
      ORDINARY_DELAY.most && faultOf(blocks)?.code === fault?.code;
  if (!fault || pieces.length > 1 || !clocks.every(agrees)) return [topics, start];
  diagnosis.warn(
    fault.code,
    `All timestamps agree with each other, but ${fault.seen}. The timestamps were used as they are.`,
  );
  const moved = (time: number): number => time - pieces[0].at(time);
  return [topics.map(topic => ({...topic, received: topic.received.map(moved)})), moved(start)];
}

/** Seconds. A silence of all topics for longer is the clock being set, and is closed to the second figure. */
const LONGEST_PAUSE = 3600;
const CLOSED_PAUSE = 5;

/**
 * A car's computer with no battery for its clock starts in the past, and leaps to today when it finds a network. Stamps
 * and receive times leap together, and both are brought back.
 */
export function inOneEpoch(topics: RawTopic[], diagnosis: Diagnosis): RawTopic[] {
  const {received} = topics.reduce((a, b) => (b.received.length > a.received.length ? b : a));
  const row = received.findIndex((time, i) => time - received[i - 1] > LONGEST_PAUSE);
  if (row < 0) return topics;
  const [before, after] = [received[row - 1], received[row]];
  const message = `The recorder's clock jumps by ${((after - before) / 3600).toFixed(1)} hours, ${(before - received[0]).toFixed(1)} s into the log. The jump was shortened to ${CLOSED_PAUSE} s.`;
  diagnosis.warn('clock-offset', message);
  const closed = (time: number): number => (time > (before + after) / 2 ? time - after + before + CLOSED_PAUSE : time);
  return topics.map(topic => ({...topic, received: topic.received.map(closed), stamps: topic.stamps.map(closed)}));
}

const HOUR = 3600;
const LONGEST_LOG = 12 * HOUR;

/** Time and memory follow a log's duration, so one wild time must not set it. */
export function requireUsableDuration(logName: string, duration: number): number {
  if (duration <= LONGEST_LOG) return Math.max(duration, 0);
  throw new Refusal(
    'too-long',
    `${logName} spans ${(duration / HOUR).toFixed(1)} hours, and the limit is ${LONGEST_LOG / HOUR} hours.`,
    "If it is not that long, the recorder's clock was set while it ran, or the time is not in seconds. Cut the log where the clock jumps, or state the unit as in `time [ms]`.",
  );
}
