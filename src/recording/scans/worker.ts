import {parentPort, workerData} from 'node:worker_threads';
import {type Block, matchBlock} from './block.js';
import {ScanKernel} from './kernel.js';

/** The backlog is in shared memory: how many blocks this thread has been sent and has not finished. */
const {backlog, module} = workerData as {backlog: Int32Array; module: WebAssembly.Module};
const kernel = new ScanKernel(module);

parentPort?.on('message', ([place, block]: [number, Block]) => {
  parentPort?.postMessage([place, matchBlock(kernel, block)]);
  Atomics.sub(backlog, 0, 1);
});
