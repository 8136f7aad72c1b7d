import type {Diagnosis} from '../diagnosis.js';
import type {RawTopic} from './collect-topics.js';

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
  const message = `The recorder's clock leaps by ${((after - before) / 3600).toFixed(1)} hours, ${(before - received[0]).toFixed(1)} s into the log. The leap was closed to ${CLOSED_PAUSE} s.`;
  diagnosis.warn('clock-offset', message);
  const closed = (time: number): number => (time > (before + after) / 2 ? time - after + before + CLOSED_PAUSE : time);
  return topics.map(topic => ({...topic, received: topic.received.map(closed), stamps: topic.stamps.map(closed)}));
}
