import { availableParallelism, totalmem } from 'node:os';
import { Piscina } from 'piscina';
import { packagePath } from '../package.ts';
import type { Answer, Job } from './worker.ts';

export interface PoolOptions {
  /** Seconds that one analysis may run. */
  timeLimit?: number;
  /** Megabytes of decoded corpus to keep, over all threads. */
  memory?: number;
}

/** Each thread decodes its own copy of what it reads, so more of them would cost memory and bring little. */
const THREADS = Math.max(2, Math.min(4, availableParallelism()));
const MAX_WAITING = 200;

/** Runs analyses off the event loop. One is cancelled by a shared flag, which leaves its thread's caches warm. */
export class AnalysisPool {
  private readonly threads = new Piscina<Job, Answer>({
    filename: packagePath('dist/server/worker.js'),
    minThreads: THREADS,
    maxThreads: THREADS,
  });
  private readonly timeLimit: number;
  private readonly memory: number;

  constructor({ timeLimit = 120, memory = Math.min(6000, totalmem() / 2 ** 21) }: PoolOptions = {}) {
    this.timeLimit = timeLimit;
    this.memory = memory;
  }

  get isFull(): boolean {
    return this.threads.queueSize >= MAX_WAITING;
  }

  run(job: Omit<Job, 'cancelled' | 'timeLimit' | 'memory'>, signal: AbortSignal, corpora: number): Promise<Answer> {
    const cancelled = new Int32Array(new SharedArrayBuffer(4));
    if (signal.aborted) cancelled[0] = 1;
    signal.addEventListener('abort', () => Atomics.store(cancelled, 0, 1), { once: true });
    return this.threads.run({ ...job, cancelled, timeLimit: this.timeLimit, memory: this.memory / THREADS / corpora });
  }

  close(): Promise<void> {
    return this.threads.destroy();
  }
}
