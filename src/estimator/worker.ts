// A thread's entry point. Its first message is the workload, and each later one an assignment.
import {parentPort} from 'node:worker_threads';
import {type Assignment, windowWorker, type Workload} from './share.js';

parentPort?.once('message', (workload: Workload) => {
  const work = windowWorker(workload);
  parentPort?.on('message', (assignment: Assignment) => {
    const share = work(assignment);
    if (share.length > 0) parentPort?.postMessage(share);
  });
});
