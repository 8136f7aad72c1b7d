import {parentPort, workerData} from 'node:worker_threads';
import {type ReadingList, readShare} from './read-share.js';

void readShare(workerData as ReadingList, read => parentPort?.postMessage(read));
