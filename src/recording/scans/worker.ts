import {parentPort, workerData} from 'node:worker_threads';
import {type Block, matchBlock} from './block.js';

/** In shared memory: how many blocks this thread has been sent and has not finished. */
const backlog = workerData as Int32Array;

parentPort?.on('message', ([place, block]: [number, Block]) => {
  parentPort?.postMessage([place, matchBlock(block)]);
  Atomics.sub(backlog, 0, 1);
});
