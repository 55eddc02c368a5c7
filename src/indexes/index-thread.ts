/** The thread that makes half of a large build's indexes. */
import { parentPort, workerData } from 'node:worker_threads';
import { makeSecondHalf } from './store-indexes.ts';

parentPort?.postMessage(makeSecondHalf(workerData));
