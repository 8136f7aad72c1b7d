import os from 'node:os';
import path from 'node:path';
import {Worker} from 'node:worker_threads';
import {packagePath} from '../../documents/package-path.js';
import type {Progress} from '../../domain/progress.js';
import type {SessionLog, SignalHints} from '../../domain/session.js';
import type {HeldOutLog} from '../../validate/validate-car.js';
import {type Read, readChecked, type ReadingList, readShare} from './read-share.js';

/** A thread has to warm up on its first logs, and each holds a chunk of a large bag in memory. */
const THREADS = {logsEach: 4, most: 3};

/** Reads logs on several threads. The results, and the first refusal, are in the order given. */
export async function readLogs(
  logs: SessionLog[],
  hints: SignalHints,
  jobs: number | undefined,
  progress: Progress,
): Promise<HeldOutLog[]> {
  const list: ReadingList = {logs, hints, next: new Int32Array(new SharedArrayBuffer(4))};
  const threads = Math.min(jobs ?? os.availableParallelism(), THREADS.most, Math.floor(logs.length / THREADS.logsEach));
  const read = new Map<number, Read[1]>();
  const announce = (place: number): void =>
    progress(read.size / logs.length, `Reading ${path.basename(logs[place].path)}`);
  if (threads > 1) {
    const workers = Array.from(
      {length: threads - 1},
      () => new Worker(packagePath('dist/cli/read-worker.cjs'), {workerData: list, execArgv: []}),
    );
    await new Promise<void>((resolve, reject) => {
      const onRead = ([place, recording]: Read): void => {
        read.set(place, recording);
        announce(place);
        if (read.size === logs.length) resolve();
      };
      for (const worker of workers) worker.on('message', onRead).on('error', reject);
      readShare(list, onRead).catch(reject);
    }).finally(() => workers.forEach(worker => void worker.terminate()));
  }

  // A refusal loses its class between threads, so a log that failed there is read again here to raise it.
  const recordings: HeldOutLog[] = [];
  for (const [place, log] of logs.entries()) {
    if (!read.get(place)) announce(place);
    recordings.push(read.get(place) ?? (await readChecked(log, hints, jobs)));
    read.set(place, recordings[place]);
  }
  return recordings;
}
