import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { packagePath } from '../package.ts';
import type { StoreOptions } from '../store/store.ts';
import type { Crew, Seat } from '../store/team.ts';

/** Asks a thread to take a seat in an analysis. It is given no file to read, since a file may not read the same twice. */
export interface Call {
  analysis: string;
  options: unknown;
  seat: Seat;
}

export interface Members extends Omit<Crew, 'call'> {
  send(call: Call): void;
}

/** Each thread has a lexicon and indexes of its own, so more of them would cost memory and bring little. */
export const usualThreads = (): number => Math.min(4, availableParallelism());

/** A new thread takes about half of this to start and to open the corpus. */
const LEAST_MS = 400;
/** A member keeps few segments of its own, since it ends with the analysis. */
const MEGABYTES = 200;

/** Starts a thread for each call. */
export function newThreads(path: string, { shared, isPrecounting }: StoreOptions, threads: number): Members {
  return {
    members: threads - 1,
    leastMs: LEAST_MS,
    send(call) {
      const workerData = { path, storeOptions: { shared, isPrecounting, memory: MEGABYTES }, ...call };
      new Worker(packagePath('dist/library/member-thread.js'), {
        workerData,
        execArgv: [],
        transferList: [call.seat.port],
      })
        // The leader does its tasks again, and so meets any fault that is not the member's alone.
        .on('error', () => {});
    },
  };
}
