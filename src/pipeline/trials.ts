import {loadManoeuvre} from '../documents/manoeuvre.js';
import {Refusal} from '../domain/refusal.js';
import type {Task} from '../host/executor.js';
import {type Host, withFiles} from '../host/host.js';
import type {FitLog} from '../identify/data/dataset.js';
import {identify} from '../identify/identify.js';
import {encodeMcap} from '../logs/write-mcap.js';
import {readRecording} from '../recording/read-recording.js';
import {requireManoeuvre} from '../recording/require-manoeuvre.js';
import {scheduleFor} from '../simulate/rig.js';
import {simulate} from '../simulate/simulate.js';
import {stockTopics} from '../simulate/topics.js';
import {failedTrial, type Trial, type TrialResult} from '../simulate/trial.js';

/** Far beyond any real fit, so that a case which hangs cannot hold up the rest. */
const TIMEOUT_MINUTES = 20;

/** Through a bag and the ordinary reader, as a real test day goes, so that the reader is tried too. */
async function recordLog(host: Host, {rig, logs, faults, seed, session}: Trial, index: number): Promise<FitLog> {
  const {
    manoeuvre,
    ballastMass,
    schedule = scheduleFor(loadManoeuvre(host, manoeuvre), rig, ballastMass),
  } = logs[index];
  const name = `${index + 1}-${manoeuvre}.mcap`;
  const simulation = simulate(rig, schedule, {seed: `${seed}/${name}`, faults, ballastMass});
  const bag = await encodeMcap({topics: stockTopics(simulation), simulated: true});
  const recording = await readRecording(withFiles(host, [[name, bag]]), name, session);
  requireManoeuvre(recording, manoeuvre);
  return {recording, role: manoeuvre, ballastMass};
}

export const TRIAL_TASK: Task<undefined, Trial, TrialResult> = {
  name: 'trials',
  start: host => async trial => {
    try {
      const logs: FitLog[] = [];
      for (const index of trial.logs.keys()) logs.push(await recordLog(host, trial, index));
      const {identification} = await identify(host, {logs, session: trial.session, earlier: trial.earlier});
      const findings = identification.findings.filter(({severity}) => severity !== 'info').map(({code}) => code);
      return {parameters: identification.parameters, findings: [...new Set(findings)]};
    } catch (error) {
      return failedTrial(error instanceof Refusal ? error.code : 'internal', (error as Error).message);
    }
  },
};

/**
 * Each trial has a thread to itself, so its result does not depend on `jobs`. `onResult` gets them in any order. With a
 * few more trials than cores, running all at once leaves no core idle while the last one finishes.
 */
export async function runTrials(
  host: Host,
  trials: readonly Trial[],
  onResult: (result: TrialResult, index: number) => void,
  jobs = trials.length < 2 * host.jobs ? trials.length : host.jobs,
): Promise<TrialResult[]> {
  const count = Math.min(jobs, trials.length);
  if (count === 0) return [];
  const threads = await host.executor.start(TRIAL_TASK, undefined, count);
  const queue = trials.entries();
  const results: TrialResult[] = [];
  const work = async (): Promise<void> => {
    for (const [index, trial] of queue) {
      const signal = AbortSignal.timeout(TIMEOUT_MINUTES * 60_000);
      const failed = ({message}: Error): TrialResult =>
        signal.aborted
          ? failedTrial('timeout', `It had not finished after ${TIMEOUT_MINUTES} minutes.`)
          : failedTrial('internal', message);
      results[index] = await threads.run(trial, signal).catch(failed);
      onResult(results[index], index);
    }
  };
  await Promise.all(Array.from({length: count}, work)).finally(threads.close);
  return results;
}
