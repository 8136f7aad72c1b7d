import {once} from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {Worker} from 'node:worker_threads';
import {packagePath} from '../documents/package-path.js';
import {type Trial, type TrialResult, failedTrial} from '../simulate/trial.js';

/** Far beyond any real fit, so that a case which hangs cannot hold up the rest. */
const TRIAL_TIMEOUT_MINUTES = 20;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** A thread that runs trials one after another, and is replaced when one kills it. */
class Runner {
  private worker?: Worker;

  constructor(private readonly scratch: string) {}

  async run(trial: Trial): Promise<TrialResult> {
    this.worker ??= new Worker(packagePath('dist/cli/trial-worker.cjs'), {workerData: {scratch: this.scratch}});
    const signal = AbortSignal.timeout(TRIAL_TIMEOUT_MINUTES * 60_000);
    try {
      this.worker.postMessage(trial);
      const [result] = await once(this.worker, 'message', {signal});
      return result;
    } catch (error) {
      await this.stop();
      return signal.aborted
        ? failedTrial('timeout', `It had not finished after ${TRIAL_TIMEOUT_MINUTES} minutes.`)
        : failedTrial('internal', (error as Error).message);
    }
  }

  async stop(): Promise<void> {
    await this.worker?.terminate();
    this.worker = undefined;
  }
}

/** A temporary folder that is removed after the task, and on Ctrl-C. */
async function withScratch(task: (scratch: string) => Promise<void>): Promise<void> {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'slipx-id-'));
  const cleanUp = (): void => {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
    fs.rmSync(scratch, {recursive: true, force: true, maxRetries: 3});
  };
  const stop = (signal: NodeJS.Signals): void => {
    cleanUp();
    process.kill(process.pid, signal);
  };
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  await task(scratch).finally(cleanUp);
}

/** With a few more trials than cores, running all at once leaves no core idle while the last one finishes. */
function threadsFor(trials: number): number {
  const cores = os.availableParallelism();
  return trials < 2 * cores ? trials : cores;
}

/** Each trial has a thread to itself, so its result does not depend on `jobs`. They finish in any order. */
export async function runTrials(
  trials: readonly Trial[],
  onResult: (result: TrialResult, index: number) => void,
  jobs = threadsFor(trials.length),
): Promise<void> {
  await withScratch(async scratch => {
    const runners = Array.from({length: Math.min(jobs, trials.length)}, () => new Runner(scratch));
    const queue = trials.entries();
    const work = async (runner: Runner): Promise<void> => {
      for (const [index, trial] of queue) onResult(await runner.run(trial), index);
    };
    await Promise.all(runners.map(work)).finally(() => Promise.all(runners.map(runner => runner.stop())));
  });
}
