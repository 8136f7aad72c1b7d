import {itemTask, startTeam, type Team} from '../host/executor.js';
import {type Host, kernelNamed} from '../host/host.js';
import {plantOf} from '../plants/plants.js';
import {evaluator, type Job, type WindowResult} from './evaluate.js';
import type {Window} from './window.js';

/** A thread costs more to start than fewer windows than this take. */
const WINDOWS_PER_THREAD = 10;

/** What every thread holds for the whole fit. */
interface Workload<One extends Window> {
  kernel: WebAssembly.Module;
  windows: readonly One[];
}

export const WINDOW_TASK = itemTask('windows', (_, {kernel, windows}: Workload<Window>, job: Job) => {
  const evaluate = evaluator(job, plantOf(job.plant, kernel));
  return place => evaluate(windows[job.windows[place].index], job.windows[place].dt);
});

export type Pool<One extends Window = Window> = Workload<One> & Team<Job, WindowResult>;

export async function startPool<One extends Window>(host: Host, windows: readonly One[]): Promise<Pool<One>> {
  const workload = {kernel: kernelNamed(host, 'kernel'), windows};
  return {
    ...workload,
    ...(await startTeam(host, WINDOW_TASK, workload, Math.ceil(windows.length / WINDOWS_PER_THREAD))),
  };
}
