// A log's scans are matched in blocks that share nothing but a few scans at their ends. So memory does not grow with the
// log, and the result is the same on any number of threads.
import {mean} from '../../signal/statistics.js';
import {type Odometry, scanOdometry, type Step} from './odometry.js';
import {FIRING_ORDERS, type FiringOrder, type Scan} from './scan.js';
import {scannerOf} from './scanner.js';

/** Scans: a block's own, those before them on which the matcher finds its feet, and those after, for de-skewing. */
export const BLOCK = {own: 160, before: 6, after: 1};

export interface Block {
  scans: Scan[];
  /** Its own scans are those from `first` up to `end`. */
  first: number;
  end: number;
}

export interface MatchedScan {
  time: number;
  step?: Step;
  /** Of a few scans, for the picture: de-skewed, in the scanner's axes. */
  points?: {x: Float32Array; y: Float32Array};
}

/** Seconds. A quicker sweep is bent too little to show its firing order, so the message's own is taken. */
const SLOW_SWEEP = 0.035;
/** The share more of each scan that another order must bring onto its key frame. */
const CLEARLY_BETTER = 0.005;
const PICTURED_EVERY = 20;

const agreementOf = ({steps}: Odometry): number => mean(steps.map(step => step?.agreement ?? 0));

export function matchBlock({scans, first, end}: Block): MatchedScan[] {
  const scanner = scannerOf(scans);
  const orders = Object.keys(FIRING_ORDERS) as FiringOrder[];
  let best = scanOdometry(scans, scanner, orders[0]);
  for (const order of scans[first].duration > SLOW_SWEEP ? orders.slice(1) : []) {
    const other = scanOdometry(scans, scanner, order);
    if (agreementOf(other) > agreementOf(best) + CLEARLY_BETTER) best = other;
  }
  return scans.slice(first, end).map(({time}, i) => {
    const {x, y} = best.surfels[first + i];
    return {time, step: best.steps[first + i], ...(i % PICTURED_EVERY === 0 && {points: {x: x.slice(), y: y.slice()}})};
  });
}
