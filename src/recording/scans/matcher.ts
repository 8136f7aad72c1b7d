import os from 'node:os';
import {Worker} from 'node:worker_threads';
import {packagedWasm, packagePath} from '../../documents/package-path.js';
import {BLOCK, type Block, matchBlock} from './block.js';
import {ScanKernel} from './kernel.js';
import type {MatchedScan} from './odometry.js';
import type {Scan} from './scanner.js';

/** A thread costs more to start than fewer blocks take, and one reader cannot feed more threads than the second. */
const THREADS = {blocksEach: 12, most: 6};
/** Blocks that a thread may hold. With one in hand and one waiting it is never idle. */
const BACKLOG = 2;

/** Matches scans as they are read. A block that no other thread has room for is matched here, which holds the reader back. */
export class ScanMatcher {
  private readonly threads: {worker: Worker; backlog: Int32Array}[];
  private readonly matched: MatchedScan[][] = [];
  private readonly kernel: ScanKernel;
  private scans: Scan[] = [];
  private first = 0;
  private blocks = 0;
  private finished = 0;
  private failure?: Error;
  private wake = (): void => {};

  constructor(
    private left: number,
    jobs = os.availableParallelism(),
  ) {
    const module = packagedWasm('dist/scan-kernel.wasm');
    this.kernel = new ScanKernel(module);
    const count = Math.min(jobs, THREADS.most, Math.floor(left / (THREADS.blocksEach * BLOCK.own)));
    this.threads = Array.from({length: Math.max(count - 1, 0)}, () => {
      const backlog = new Int32Array(new SharedArrayBuffer(4));
      const worker = new Worker(packagePath('dist/cli/scan-worker.cjs'), {workerData: {backlog, module}, execArgv: []});
      worker.on('message', ([place, scans]: [number, MatchedScan[]]) => this.keep(place, scans));
      worker.on('error', error => {
        this.failure = error;
        this.wake();
      });
      return {worker, backlog};
    });
  }

  add(scan: Scan): void {
    this.left--;
    const end = this.first + BLOCK.own;
    if (this.scans.push(scan) < end + BLOCK.after) return;
    this.dispatch({scans: this.scans, first: this.first, end});
    this.scans = this.scans.slice(end - BLOCK.before);
    this.first = BLOCK.before;
  }

  async finish(): Promise<MatchedScan[]> {
    const {scans, first} = this;
    if (scans.length > first) this.keep(this.blocks++, matchBlock(this.kernel, {scans, first, end: scans.length}));
    while (this.finished < this.blocks && !this.failure) await new Promise<void>(resolve => (this.wake = resolve));
    if (this.failure) throw this.failure;
    return this.matched.flat();
  }

  close(): void {
    for (const {worker} of this.threads) void worker.terminate();
  }

  private dispatch(block: Block): void {
    // Near the end, a block that waits in line would leave this thread with nothing to do.
    const room = this.left > BLOCK.own ? BACKLOG : 1;
    const thread = this.threads.find(({backlog}) => Atomics.load(backlog, 0) < room);
    if (!thread) return this.keep(this.blocks++, matchBlock(this.kernel, block));
    Atomics.add(thread.backlog, 0, 1);
    thread.worker.postMessage([this.blocks++, block]);
  }

  private keep(place: number, scans: MatchedScan[]): void {
    this.matched[place] = scans;
    this.finished++;
    this.wake();
  }
}
