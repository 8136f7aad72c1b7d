// A second pass over a bag, for the ranges of one scanner. The first pass has put its stamps on the log's clock.

import type {Host} from '../../host/host.js';
import type {MessageLog} from '../../logs/log.js';
import {roughMedian, tabulate, typicalInterval} from '../../signal/rough-statistics.js';
import {median} from '../../signal/statistics.js';
import type {Diagnosis} from '../diagnosis.js';
import type {Bag} from '../sources/bag.js';
import type {RawTopic} from '../sources/collect-topics.js';
import {ScanLimit} from './layout.js';
import {matchAsRead} from './matcher.js';
import type {MatchedScan} from './odometry.js';

const FEWEST_BEAMS = 20;
/** Metres. A Hokuyo writes 65.533 for no return, and some drivers leave range_max at 0. */
const FURTHEST = 60;
/** Scans to either side whose stamps are weighed with a scan's own. */
const NEIGHBOURS = 5;

/** The log that is read again for the ranges of its scans, and the host that matches them. */
export type ScanSource = {log: MessageLog; host: Host};

/** Radians from the first beam to the last. */
export function fieldOfView({columns: [angleMin, angleMax]}: RawTopic): number {
  return Math.abs(roughMedian(angleMax) - roughMedian(angleMin)) || 0;
}

/** Seconds. Where the message does not say, a mirror is taken to turn once for each scan. */
function sweepDuration(topic: RawTopic): number {
  const [, , angleIncrement, timeIncrement] = topic.columns;
  const period = (topic.received[topic.received.length - 1] - topic.received[0]) / (topic.received.length - 1);
  const stated = Math.abs((fieldOfView(topic) * roughMedian(timeIncrement)) / roughMedian(angleIncrement));
  if (stated > 0 && stated < 1.2 * period) return stated;
  return period > 0.05 ? Math.min((period * fieldOfView(topic)) / (2 * Math.PI), period) : 0;
}

/** A scanner turns evenly, and its stamps jitter. A running median keeps the step that a lost scan leaves. */
function withoutJitter(time: Float64Array): Float64Array {
  const period = typicalInterval(time);
  const offsets = time.map((at, i) => at - i * period);
  return time.map((_, i) => {
    const reach = Math.min(NEIGHBOURS, i, time.length - 1 - i);
    return i * period + median(offsets.subarray(i - reach, i + reach + 1));
  });
}

/** The middle of each message's sweep, or NaN. The end of the sweep is what the recorder's clock can vouch for. */
function sweepTimes(topic: RawTopic, duration: number, bag: Bag, diagnosis: Diagnosis): Float64Array {
  const stamps = topic.stamps.map(stamp => stamp && stamp + duration);
  const rows = bag.reader({...topic, stamps}, diagnosis)(tabulate(stamps.length, row => row));
  const times = new Float64Array(stamps.length).fill(NaN);
  if (rows) withoutJitter(rows.time).forEach((end, i) => (times[rows.columns[0][i]] = end - duration / 2));
  return times;
}

export async function matchScans(
  topic: RawTopic,
  bag: Bag,
  {log, host}: ScanSource,
  diagnosis: Diagnosis,
): Promise<MatchedScan[]> {
  const duration = sweepDuration(topic);
  const times = sweepTimes(topic, duration, bag, diagnosis);
  const [angleMins, , angleIncrements, , rangeMins, rangeMaxes] = topic.columns;
  let [next, latest, read, oversized, malformed] = [0, -Infinity, 0, 0, 0];
  const matched = await matchAsRead(host, times.length, add => {
    const onMessage = (receivedAt: number, {ranges}: {ranges?: ArrayLike<number>}): void => {
      const row = topic.recordedAt.indexOf(receivedAt, next);
      if (row < 0) return;
      next = row + 1;
      read++;
      const [time, angleMin, angleIncrement] = [times[row], angleMins[row], angleIncrements[row]];
      const beams = ranges?.length ?? 0;
      const turns = Math.abs(angleIncrement * (beams - 1)) / (2 * Math.PI);
      if (beams > ScanLimit.Beams) oversized++;
      else if (!ranges || beams < FEWEST_BEAMS || !(turns > 0 && turns < 1.05) || !Number.isFinite(angleMin))
        malformed++;
      else if (time > latest) {
        const [rangeMin, rangeMax] = [rangeMins[row] || 0, Math.min(rangeMaxes[row] || FURTHEST, FURTHEST)];
        add({time, duration, angleMin, angleIncrement, rangeMin, rangeMax, ranges});
        latest = time;
      }
    };
    return log.read(({name, type}) =>
      name === topic.name && type === topic.type ? {fields: ['ranges'], onMessage} : undefined,
    );
  });
  const passedOver = (count: number, why: string): void => {
    const message = `${count} of the ${times.length} scans in ${topic.name} have ${why}. They were skipped.`;
    if (count > 0) diagnosis.warn('scan-unusable', message);
  };
  // What only this pass could not decode is too long an array.
  passedOver(oversized + times.length - read, `more than ${ScanLimit.Beams} beams`);
  passedOver(malformed, `fewer than ${FEWEST_BEAMS} beams, or angles that do not form one sweep`);
  return matched;
}
