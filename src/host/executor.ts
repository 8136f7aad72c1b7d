import {type Host, withJobs} from './host.js';

/** Work that another thread can do. It is given `shared` once, and then one input after another, all as plain data. */
export interface Task<Shared, Input, Output> {
  /** By which workflows/worker.ts finds it. */
  name: 'windows' | 'scans' | 'logs' | 'trials';
  start(host: Host, shared: Shared): (input: Input) => Output | Promise<Output>;
}

export interface Threads<Input, Output> {
  /** On the least busy thread. `signal` stops that thread, and another takes its place. */
  run(input: Input, signal?: AbortSignal): Promise<Output>;
  close(): void;
}

export interface Executor {
  start<Shared, Input, Output>(
    task: Task<Shared, Input, Output>,
    shared: Shared,
    count: number,
  ): Promise<Threads<Input, Output>>;
  /** Its threads can open every file that the host can. */
  seesFiles: boolean;
}

/** A number that several threads change. */
export const sharedCounter = (): Int32Array => new Int32Array(new SharedArrayBuffer(4));

/** `next` counts the items that have been taken. */
interface Items<Job> {
  job: Job;
  count: number;
  next: Int32Array;
}

export type ItemTask<Shared, Job, Result> = Task<Shared, Items<Job>, [place: number, result: Result][]>;

/** Each thread takes the next item that is free, so one that is still starting holds nobody up. */
export function itemTask<Shared, Job, Result>(
  name: Task<Shared, Job, Result>['name'],
  worker: (host: Host, shared: Shared, job: Job) => (place: number) => Result | Promise<Result>,
): ItemTask<Shared, Job, Result> {
  return {
    name,
    start:
      (host, shared) =>
      async ({job, count, next}) => {
        const done: [number, Result][] = [];
        let work: ReturnType<typeof worker> | undefined;
        for (let place; (place = Atomics.add(next, 0, 1)) < count;)
          done.push([place, await (work ??= worker(host, shared, job))(place)]);
        return done;
      },
  };
}

export interface Team<Job, Result> {
  /** The results of a job's items, in their order whoever made them. */
  run(job: Job, count: number): Promise<Result[]>;
  close(): void;
}

/** Up to `most` threads, this one included. */
export async function startTeam<Shared, Job, Result>(
  host: Host,
  task: ItemTask<Shared, Job, Result>,
  shared: Shared,
  most: number,
): Promise<Team<Job, Result>> {
  const others = Math.max(Math.min(host.jobs, most) - 1, 0);
  const threads = others > 0 ? await host.executor.start(task, shared, others) : undefined;
  const own = task.start(withJobs(host, 1), shared);
  return {
    run: (job, count) =>
      new Promise((resolve, reject) => {
        const items = {job, count, next: threads ? sharedCounter() : new Int32Array(1)};
        const results = new Array<Result>(count);
        let missing = count;
        const keep = (done: [number, Result][]): void => {
          for (const [place, result] of done) results[place] = result;
          if ((missing -= done.length) === 0) resolve(results);
        };
        for (let i = 0; i < others; i++) threads!.run(items).then(keep, reject);
        Promise.resolve(own(items)).then(keep, reject);
      }),
    close: () => threads?.close(),
  };
}
