// A log's scans are matched in blocks that share nothing but a few scans at their ends. So memory does not grow with the
// log, and the result is the same on any number of threads.
import {sharedCounter, type Task} from '../../host/executor.js';
import {type Host, kernelNamed} from '../../host/host.js';
import {mean} from '../../signal/statistics.js';
import {ScanKernel} from './kernel.js';
import {FiringOrder} from './layout.js';
import {type MatchedScan, scanOdometry} from './odometry.js';
import {type Scan, scannerOf} from './scanner.js';

/** Scans: a block's own, those before them on which the matcher finds its feet, and those after, for de-skewing. */
const BLOCK = {own: 160, before: 6, after: 3};

interface Block {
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

function matchBlock(kernel: ScanKernel, {scans, first, end}: Block): MatchedScan[] {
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

/** A thread costs more to start than fewer blocks take, and one reader cannot feed more threads than the second. */
const THREADS = {blocksEach: 12, most: 6};
/** Blocks that a thread may hold. With one in hand and one waiting it is never idle. */
const BACKLOG = 2;

/** `backlog` counts the blocks that other threads have been sent and have not finished. */
export const SCAN_TASK: Task<{backlog: Int32Array}, Block, MatchedScan[]> = {
  name: 'scans',
  start(host, {backlog}) {
    const kernel = new ScanKernel(kernelNamed(host, 'scan-kernel'));
    return block => {
      const matched = matchBlock(kernel, block);
      Atomics.sub(backlog, 0, 1);
      return matched;
    };
  },
};

/** Hands over each scan of a log in turn. */
type ScanReader = (add: (scan: Scan) => void) => Promise<unknown>;

/** Matches scans as they are read. A block that no other thread has room for is matched here, which holds the reader back. */
export async function matchAsRead(host: Host, left: number, read: ScanReader): Promise<MatchedScan[]> {
  const others = Math.min(host.jobs, THREADS.most, Math.floor(left / (THREADS.blocksEach * BLOCK.own))) - 1;
  const backlog = others > 0 ? sharedCounter() : new Int32Array(1);
  const threads = others > 0 ? await host.executor.start(SCAN_TASK, {backlog}, others) : undefined;
  const kernel = new ScanKernel(kernelNamed(host, 'scan-kernel'));
  const matched: (MatchedScan[] | Promise<MatchedScan[]>)[] = [];
  let [scans, first]: [Scan[], number] = [[], 0];

  function dispatch(block: Block): (typeof matched)[number] {
    // Near the end, a block that waits in line would leave this thread with nothing to do.
    const room = others * (left > BLOCK.own ? BACKLOG : 1);
    if (!threads || Atomics.load(backlog, 0) >= room) return matchBlock(kernel, block);
    Atomics.add(backlog, 0, 1);
    const result = threads.run(block);
    // A failure is raised once all scans are read.
    result.catch(() => {});
    return result;
  }

  try {
    await read(scan => {
      left--;
      const end = first + BLOCK.own;
      if (scans.push(scan) < end + BLOCK.after) return;
      matched.push(dispatch({scans, first, end}));
      [scans, first] = [scans.slice(end - BLOCK.before), BLOCK.before];
    });
    if (scans.length > first) matched.push(matchBlock(kernel, {scans, first, end: scans.length}));
    return (await Promise.all(matched)).flat();
  } finally {
    threads?.close();
  }
}
