import {Batch} from '../../model/batch/batch.js';
import type {Window} from '../data/window.js';
import {Evaluator} from './evaluate.js';
import type {Job, WindowResult} from './job.js';

/** What every thread holds for the whole fit. */
export interface Workload {
  kernel: WebAssembly.Module;
  windows: readonly Window[];
}

export interface Assignment {
  job: Job;
  /** In shared memory: the place in `job.windows` of the next window that nobody has taken. */
  next: Int32Array;
}

export type Share = [place: number, result: WindowResult][];

/** Returns a function that takes windows off an assignment until none is left. */
export function windowWorker({kernel, windows}: Workload): (assignment: Assignment) => Share {
  const batch = new Batch(kernel);
  return ({job, next}) => {
    const share: Share = [];
    let evaluator: Evaluator | undefined;
    for (let place; (place = Atomics.add(next, 0, 1)) < job.windows.length;) {
      const {index, dt} = job.windows[place];
      evaluator ??= new Evaluator(batch, job);
      share.push([place, evaluator.evaluate(windows[index], dt)]);
    }
    return share;
  };
}
