import {hashOf} from '../host/hash.js';
import {extremes, tabulate} from '../signal/rough-statistics.js';
import type {Signals} from './signals.js';

/**
 * A hash of how far the raw pose reaches in eight directions, to the millimetre, or without a pose of the extremes of
 * the wheel speed and gyro. Extremes do not depend on the container, the clock, or the order and repeats of messages.
 */
export function fingerprintOf({pose: chosen, localiser, wheels, gyro, steer}: Signals): string {
  // A log is the same with its scans or without, so they count only where it cannot do without them.
  const pose = chosen?.sensor !== 'scan' ? chosen : (localiser ?? (wheels && gyro ? undefined : chosen));
  const [x, y] = pose?.columns ?? [];
  const columns = pose
    ? [x, y, tabulate(x.length, i => x[i] + y[i]), tabulate(x.length, i => x[i] - y[i])]
    : [wheels?.tracks[0].columns[0], gyro?.columns.at(-1), steer?.columns[0]];
  const reaches = columns.flatMap(column => (column ? extremes(column) : [])).map(value => Math.round(1000 * value));
  return hashOf(reaches.join(' '));
}
