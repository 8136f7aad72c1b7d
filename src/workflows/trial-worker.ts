import {parentPort, workerData} from 'node:worker_threads';
import type {Trial} from '../simulate/trial.js';
import {runTrial} from './trial.js';

parentPort!.on('message', async (trial: Trial) => parentPort!.postMessage(await runTrial(trial, workerData.scratch)));
