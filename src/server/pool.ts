import { availableParallelism, totalmem } from 'node:os';
import { Piscina } from 'piscina';
import { packagePath } from '../package.ts';
import { Scheduler } from './scheduler.ts';
import type { Answer, Job, Task } from './worker.ts';

export interface PoolOptions {
  /** Seconds that one analysis may run. */
  timeLimit?: number;
  /** Megabytes of decoded corpus to keep, over all threads. */
  memory?: number;
}

/** Each thread decodes its own copy of what it reads, so more of them would cost memory and bring little. */
const THREADS = Math.max(2, Math.min(4, availableParallelism()));
const MAX_WAITING = 200;
/** An analysis that runs for longer gives way to new ones. */
const LIGHT_MS = 750;

/** Runs analyses off the event loop. One is stopped by a shared flag, which leaves its thread's caches warm. */
export class AnalysisPool {
  private readonly threads = new Piscina<Job, Answer | undefined>({
    filename: packagePath('dist/server/worker.js'),
    minThreads: THREADS,
    maxThreads: THREADS,
  });
  private readonly scheduler = new Scheduler(THREADS, LIGHT_MS);
  private readonly timeLimit: number;
  private readonly memory: number;

  constructor({ timeLimit = 120, memory = Math.min(6000, totalmem() / 2 ** 21) }: PoolOptions = {}) {
    this.timeLimit = timeLimit;
    this.memory = memory;
  }

  get isFull(): boolean {
    return this.scheduler.waiting >= MAX_WAITING;
  }

  async run(task: Task, signal: AbortSignal, corpora: number): Promise<Answer> {
    const limits = { timeLimit: this.timeLimit, memory: this.memory / THREADS / corpora };
    const answer = await this.scheduler.run((flag) => this.threads.run({ ...task, ...limits, flag }), signal);
    return answer ?? { status: 504, failure: { error: 'The analysis was cancelled.' } };
  }

  close(): Promise<void> {
    return this.threads.destroy();
  }
}
