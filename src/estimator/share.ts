import {plantOf} from '../plants/plants.js';
import {evaluator, type Job, type WindowResult} from './evaluate.js';
import type {Window} from './window.js';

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
  return ({job, next}) => {
    const share: Share = [];
    let evaluate: ReturnType<typeof evaluator> | undefined;
    for (let place; (place = Atomics.add(next, 0, 1)) < job.windows.length;) {
      const {index, dt} = job.windows[place];
      evaluate ??= evaluator(job, plantOf(job.plant, kernel));
      share.push([place, evaluate(windows[index], dt)]);
    }
    return share;
  };
}
