import { statSync } from 'node:fs';
import { Piscina } from 'piscina';
import { usualThreads } from '../library/crew.ts';
import { messages } from '../messages/messages.ts';
import { packagePath } from '../package.ts';
import { openAnyFormat } from '../store/format/schema.ts';
import { entryCount } from '../store/format/state.ts';
import { SharedColumns } from '../store/segments/shared-columns.ts';
import { isNearlyOutOf, isShortOf, type MemoryPlan, planMemory, threadsWithin, usualServerMemory } from './memory.ts';
import { RUN, Scheduler } from './scheduler.ts';
import { STAGES, WarmUpTurns } from './warm-up-turns.ts';
import type { Answer, Job, MemberTask, Shared, Task } from './worker.ts';

export interface PoolOptions {
  /** Seconds that one analysis may run. */
  timeLimit?: number;
  /** The megabytes that the process aims to stay within. */
  memory?: number;
}

/** An analysis that runs for longer than one of these gives way to those that have not. */
const LIMITS_MS = [100, 750];
/** Even on one core, an analysis of each weight must have a thread. */
const THREADS = Math.max(LIMITS_MS.length + 1, usualThreads());
/** Any other starts when it is first needed, so as not to hold up the first ones. */
const AT_START = Math.max(2, usualThreads());
/** Shared memory is freed only when every thread has collected its garbage, so it is not replaced more often. */
const RENEWAL_MS = 10 * 60 * 1000;
/** A new thread's first answers are slow, so it is not replaced before it has worked this long. */
const LEAST_WORK_MS = 3000;
const MAX_WAITING = 200;

/** A file that is no corpus has none. The thread that opens it says what is wrong. */
function entriesIn(path: string): number {
  try {
    const db = openAnyFormat(path);
    try {
      return entryCount(db);
    } finally {
      db.close();
    }
  } catch {
    return 0;
  }
}

/** Runs analyses off the event loop. One is stopped by a shared flag, which leaves its thread's caches warm. */
export class AnalysisPool {
  /** A pool for each thread, since the scheduler chooses which one gets a job. */
  private readonly threads = Array.from({ length: THREADS }, (_, i) => (i < AT_START ? this.newThread() : undefined));
  private readonly workedMs = new Float64Array(THREADS);
  private readonly scheduler = new Scheduler(
    THREADS,
    LIMITS_MS,
    () => isShortOf(this.memory),
    (thread) => this.turns.isReady(thread),
  );
  private readonly timeLimit: number;
  private readonly memory: number;
  private readonly shared = new Map<string, Shared & MemoryPlan & { file: number; changed: number }>();
  private warmed = { path: '', corpora: 1 };
  private turns = new WarmUpTurns(THREADS, AT_START);
  private isClosed = false;

  constructor({ timeLimit = 120, memory = usualServerMemory() }: PoolOptions = {}) {
    this.timeLimit = timeLimit;
    this.memory = memory;
  }

  get isFull(): boolean {
    return this.scheduler.waiting >= MAX_WAITING;
  }

  /** Spends idle time on this corpus, until a request asks about another. */
  warm(path: string, corpora: number): void {
    this.warmed = { path, corpora };
    const turns = new WarmUpTurns(THREADS, AT_START);
    this.turns = turns;
    this.scheduler.whenIdle(async (flag, thread) => {
      const stage = turns.stageFor(thread);
      if (stage === undefined) return;
      const task = { path: this.warmed.path, warmUp: { thread, megabytes: this.memory, stage } };
      await this.thread(thread).run({ ...task, ...this.limitsFor(task.path, this.warmed.corpora), flag });
      if (stage === STAGES.shared || Atomics.load(flag, 0) !== RUN) return;
      turns.end(thread, stage);
      this.scheduler.idleAfterLull();
    });
  }

  async run(task: Task, signal: AbortSignal, corpora: number): Promise<Answer> {
    const limits = this.limitsFor(task.path, corpora);
    this.warmed = { path: task.path, corpora };
    if (this.turns.isReady(0)) this.scheduler.pauseIdleWork();
    const answer = await this.scheduler
      .run(async (flag, thread) => {
        const start = performance.now();
        const answer = await this.thread(thread).run({ ...task, ...limits, flag });
        this.afterJob(thread, performance.now() - start);
        return answer;
      }, signal)
      .catch((error) => {
        // Closing ends the threads under their jobs, which is no fault.
        if (!this.isClosed) throw error;
      });
    return answer ?? { status: 504, message: messages.cancelled() };
  }

  async close(): Promise<void> {
    this.scheduler.whenIdle(undefined);
    this.isClosed = true;
    await Promise.all(this.threads.map((thread) => thread?.destroy()));
  }

  private thread(number: number): Piscina<Job, Answer | undefined> {
    if (this.isClosed) throw new Error('The pool is closed.');
    this.threads[number] ??= this.newThread();
    return this.threads[number];
  }

  private newThread(): Piscina<Job, Answer | undefined> {
    const thread = new Piscina({ filename: packagePath('dist/server/worker.js'), minThreads: 1, maxThreads: 1 });
    return thread.on('message', (task: MemberTask) => this.lend(task));
  }

  /** Only the end of a thread gives back at once all that heavy jobs left in it. */
  private afterJob(thread: number, ms: number): void {
    this.workedMs[thread] += ms;
    if (
      this.isClosed ||
      ms < Math.max(...LIMITS_MS) ||
      this.workedMs[thread] < LEAST_WORK_MS ||
      !isNearlyOutOf(this.memory)
    )
      return;
    this.workedMs[thread] = 0;
    void this.thread(thread).destroy();
    this.threads[thread] = this.newThread();
  }

  private lend(task: MemberTask): void {
    if (isShortOf(this.memory)) return;
    const limits = this.limitsFor(task.path, this.warmed.corpora);
    const transferList = [task.call.seat.port];
    this.scheduler.lend((flag, thread) => this.thread(thread).run({ ...task, ...limits, flag }, { transferList }));
  }

  private limitsFor(
    path: string,
    corpora: number,
  ): Pick<Job, 'timeLimit' | 'threads' | 'hasHelp' | 'memory' | 'pass' | 'shared'> {
    const shared = this.sharedFor(path, corpora);
    return {
      timeLimit: this.timeLimit,
      threads: Math.min(usualThreads(), threadsWithin(this.memory, shared)),
      hasHelp: this.turns.isReady(1),
      memory: shared.segments,
      pass: shared.pass,
      shared,
    };
  }

  /** A corpus gets fresh memory when another file takes its place, or when its changes may have filled the old. */
  private sharedFor(path: string, corpora: number): Shared & MemoryPlan {
    const { ino: file = 0, mtimeMs: changed = 0, size = 0 } = statSync(path, { throwIfNoEntry: false }) ?? {};
    const known = this.shared.get(path);
    const now = performance.now();
    const isOutgrown =
      known && known.changed !== changed && now > known.made + RENEWAL_MS && new SharedColumns(known.buffer).isFull;
    if (known?.file === file && !isOutgrown) return known;
    const plan = planMemory(this.memory, corpora, entriesIn(path), THREADS);
    const fresh = { ...plan, buffer: SharedColumns.allocate(size, plan.columns), made: now, file, changed };
    this.shared.set(path, fresh);
    return fresh;
  }
}
