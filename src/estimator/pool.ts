import os from 'node:os';
import {Worker} from 'node:worker_threads';
import {packagedWasm, packagePath} from '../documents/package-path.js';
import type {Job, WindowResult} from './evaluate.js';
import {type Assignment, type Share, windowWorker} from './share.js';
import type {Window} from './window.js';

/** A thread costs more to start than fewer windows than this take. */
const WINDOWS_PER_THREAD = 10;

export function loadKernel(): WebAssembly.Module {
  return packagedWasm('dist/kernel.wasm');
}

/**
 * Evaluates windows on several threads, this one included. Each takes the next window that is free, so a thread
 * that is still starting holds nobody up. Results come back in the job's order whoever made them.
 */
export class Pool<One extends Window = Window> {
  readonly kernel = loadKernel();
  private readonly work: (assignment: Assignment) => Share;
  private readonly workers: Worker[];
  private onShare: (share: Share) => void = () => {};
  private onError: (error: Error) => void = () => {};
  private failure?: Error;

  constructor(
    readonly windows: readonly One[],
    jobs = os.availableParallelism(),
  ) {
    const workload = {kernel: this.kernel, windows};
    const threads = Math.min(jobs, Math.ceil(windows.length / WINDOWS_PER_THREAD));
    this.work = windowWorker(workload);
    this.workers = Array.from({length: Math.max(0, threads - 1)}, () => {
      const worker = new Worker(packagePath('dist/cli/fit-worker.cjs'), {execArgv: []});
      worker.on('message', (share: Share) => this.onShare(share));
      worker.on('error', error => this.onError((this.failure = error)));
      worker.postMessage(workload);
      return worker;
    });
  }

  run(job: Job): Promise<WindowResult[]> {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      const results = new Array<WindowResult>(job.windows.length);
      let missing = results.length;
      this.onError = reject;
      this.onShare = (share): void => {
        for (const [place, result] of share) results[place] = result;
        missing -= share.length;
        if (missing === 0) resolve(results);
      };
      const assignment = {job, next: new Int32Array(new SharedArrayBuffer(4))};
      for (const worker of this.workers) worker.postMessage(assignment);
      this.onShare(this.work(assignment));
    });
  }

  close(): void {
    for (const worker of this.workers) void worker.terminate();
  }
}
