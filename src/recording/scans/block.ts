// A log's scans are matched in blocks that share nothing but a few scans at their ends. So memory does not grow with the
// log, and the result is the same on any number of threads.
import {mean} from '../../signal/statistics.js';
import type {ScanKernel} from './kernel.js';
import {FiringOrder} from './layout.js';
import {type MatchedScan, scanOdometry} from './odometry.js';
import {type Scan, scannerOf} from './scanner.js';

/** Scans: a block's own, those before them on which the matcher finds its feet, and those after, for de-skewing. */
export const BLOCK = {own: 160, before: 6, after: 3};

export interface Block {
  scans: Scan[];
  /** Its own scans are those from `first` up to `end`. */
  first: number;
  end: number;
}

/** Seconds. A quicker sweep is bent too little to show its firing order, so the message's own is taken. */
const SLOW_SWEEP = 0.035;
/** The share more of each scan that another order must bring onto its key frame. */
const CLEARLY_BETTER = 0.005;

const agreementOf = (scans: readonly MatchedScan[]): number => mean(scans.map(({step}) => step?.agreement ?? 0));

export function matchBlock(kernel: ScanKernel, {scans, first, end}: Block): MatchedScan[] {
  const [scanner, times] = [scannerOf(scans), scans.map(({time}) => time)];
  const isSlow = scans[first].duration > SLOW_SWEEP;
  const orders = isSlow ? FiringOrder.Count : 1;
  return Array.from({length: orders}, (_, order) => {
    kernel.hold(scans, scanner, order);
    return scanOdometry(kernel, times, isSlow);
  })
    .reduce((best, other) => (agreementOf(other) > agreementOf(best) + CLEARLY_BETTER ? other : best))
    .slice(first, end);
}
