// The entry point of every thread.
import {workerData} from 'node:worker_threads';
import {withJobs} from '../host/host.js';
import {nodeHost} from '../node/host.js';

const TASKS = {
  windows: async () => (await import('../estimator/pool.js')).WINDOW_TASK,
  scans: async () => (await import('../recording/scans/matcher.js')).SCAN_TASK,
  logs: async () => (await import('../pipeline/read-logs.js')).LOG_TASK,
  trials: async () => (await import('../pipeline/trials.js')).TRIAL_TASK,
};

// Tinypool puts its own data first.
const {name, shared} = workerData[1] as {name: keyof typeof TASKS; shared: never};
const started = TASKS[name]().then(task => task.start(withJobs(nodeHost, 1), shared));

export default async (input: never): Promise<unknown> => (await started)(input);
