/** What a job's shared flag says: go on, stop for good, or stop and be run again later. */
export const [RUN, CANCEL, YIELD] = [0, 1, 2];

/** Runs a job, which stops soon after its flag leaves `RUN`. It resolves to undefined if it stopped before its end. */
export type Attempt<T> = (flag: Int32Array, thread: number) => Promise<T | undefined>;

/** Idle work starts again this long after a job, since a person's requests come several at a time. */
const QUIET_MS = 100;

const newFlag = (): Int32Array => new Int32Array(new SharedArrayBuffer(4));

interface Ticket {
  flag: Int32Array;
  /** How many of the scheduler's time limits a run of it has passed. */
  weight: number;
  start(thread: number): Promise<void>;
}

/**
 * Shares threads between jobs whose cost is not known beforehand. A job gains weight as it runs, and each weight has a
 * claim to one thread fewer than the one before. When heavier jobs hold more than that and a lighter one waits, the
 * latest of them gives way and starts over later. The earliest never does, so each one ends.
 * Threads with no job are lent to another's, or else do idle work. Any job stops either.
 */
export class Scheduler {
  private readonly threads: number;
  private readonly limitsMs: number[];
  private readonly isShort: () => boolean;
  private readonly isReady: (thread: number) => boolean;
  private readonly running = new Map<Ticket, number>();
  private readonly queue = new Set<Ticket>();
  /** What each thread does in its spare time. */
  private readonly idling = new Map<number, { flag: Int32Array; isLent: boolean }>();
  /** Work that waits for a thread to be lent. */
  private readonly loans: Attempt<unknown>[] = [];
  /** When a job last started beside another. */
  private lastCrowded = -Infinity;
  private idleWork?: Attempt<unknown>;
  private quiet?: NodeJS.Timeout;

  /** While it `isShort` of memory, the heaviest jobs keep to their claim even if no lighter one waits. */
  constructor(
    threads: number,
    limitsMs: number[],
    isShort: () => boolean = () => false,
    isReady: (thread: number) => boolean = () => false,
  ) {
    this.isReady = isReady;
    this.isShort = isShort;
    this.threads = threads;
    this.limitsMs = limitsMs;
  }

  get waiting(): number {
    return this.queue.size;
  }

  /** Has every free thread do this now, and again after each lull in the jobs. With nothing, idle work ends. */
  whenIdle(work?: Attempt<unknown>): void {
    this.idleWork = work;
    this.startIdleWork();
  }

  idleAfterLull(): void {
    clearTimeout(this.quiet);
    if (this.idleWork || this.loans.length > 0) this.quiet = setTimeout(() => this.startIdleWork(), QUIET_MS).unref();
  }

  /** Leaves the cores to the jobs, until the next lull. */
  pauseIdleWork(): void {
    clearTimeout(this.quiet);
    for (const [thread, { isLent }] of this.idling) if (!isLent) this.stopSpare(thread);
  }

  /** Has a thread do this in the place of idle work, as soon as one job has run alone for a while. */
  lend(work: Attempt<unknown>): void {
    this.loans.push(work);
    if (this.loans.length > this.threads) this.loans.shift();
    this.startLoans();
    if (this.loans.length > 0) this.idleAfterLull();
  }

  /** Resolves to undefined if the signal stopped the job. */
  run<T>(attempt: Attempt<T>, signal: AbortSignal): Promise<T | undefined> {
    return new Promise((resolve, reject) => {
      const flag = newFlag();
      const start = async (thread: number): Promise<void> => {
        const timers = this.limitsMs.map((limit, i) =>
          setTimeout(() => {
            ticket.weight = Math.max(ticket.weight, i + 1);
            this.advance();
          }, limit),
        );
        try {
          const value = await attempt(flag, thread);
          if (value === undefined && Atomics.compareExchange(flag, 0, YIELD, RUN) === YIELD) this.queue.add(ticket);
          else resolve(value);
        } catch (error) {
          reject(error);
        }
        timers.forEach(clearTimeout);
        this.running.delete(ticket);
        this.idleAfterLull();
        this.advance();
      };
      const ticket: Ticket = { flag, weight: 0, start };
      const cancel = (): void => {
        Atomics.store(flag, 0, CANCEL);
        if (this.queue.delete(ticket)) resolve(undefined);
      };
      this.queue.add(ticket);
      if (signal.aborted) cancel();
      signal.addEventListener('abort', cancel, { once: true });
      this.advance();
    });
  }

  private get free(): number[] {
    const busy = [...this.running.values()];
    return [...Array(this.threads).keys()].filter((thread) => !busy.includes(thread));
  }

  private startLoans(): void {
    // A loan takes a core, which other clients need more.
    if (this.running.size > 1 || Date.now() - this.lastCrowded < QUIET_MS) return;
    for (const thread of this.free) {
      if (this.idling.get(thread)?.isLent) continue;
      const work = this.loans.shift();
      if (work) this.startSpare(thread, work, true);
    }
  }

  private startIdleWork(): void {
    this.startLoans();
    for (const thread of this.free)
      if (this.idleWork && !this.idling.has(thread)) this.startSpare(thread, this.idleWork, false);
  }

  private startSpare(thread: number, work: Attempt<unknown>, isLent: boolean): void {
    this.stopSpare(thread);
    const spare = { flag: newFlag(), isLent };
    this.idling.set(thread, spare);
    // Whatever went wrong, the request that needs it will meet again and report.
    void work(spare.flag, thread)
      .catch(() => {})
      .then(() => {
        if (this.idling.get(thread) === spare) this.idling.delete(thread);
        if (!isLent) return;
        this.startLoans();
        this.idleAfterLull();
      });
  }

  private stopSpare(thread: number): void {
    const spare = this.idling.get(thread);
    if (spare) Atomics.store(spare.flag, 0, YIELD);
  }

  /** The running jobs of this weight or more, in the order that they started. */
  private runningFrom(least: number): Ticket[] {
    return [...this.running.keys()].filter(({ weight }) => weight >= least);
  }

  /** The threads that jobs of this weight or more may still take. It is negative where they grew heavy on too many. */
  private roomFor(weight: number): number {
    return Math.max(1, this.threads - weight) - this.runningFrom(weight).length;
  }

  /** One that gave way starts again only within its claim, or it would hold up each lighter job in turn. */
  private mayStart(weight: number): boolean {
    return weight < 0 || (this.roomFor(weight) > 0 && this.mayStart(weight - 1));
  }

  private advance(): void {
    for (const ticket of this.queue) {
      if (!this.mayStart(ticket.weight)) continue;
      this.queue.delete(ticket);
      // Spare work may be slow to stop. Failing that, the first thread is the first to be ready.
      const { free } = this;
      const thread = free.find((one) => this.isReady(one) && !this.idling.has(one)) ?? free[0];
      this.stopSpare(thread);
      if (this.running.size > 0) {
        this.lastCrowded = Date.now();
        for (const [other, { isLent }] of this.idling) if (isLent) this.stopSpare(other);
      }
      this.running.set(ticket, thread);
      void ticket.start(thread);
    }
    const pressed = new Set(Array.from(this.queue, ({ weight }) => weight + 1));
    if (this.roomFor(this.limitsMs.length) < 0 && this.isShort()) pressed.add(this.limitsMs.length);
    for (const weight of pressed) {
      const latest = this.roomFor(weight) < 0 && this.runningFrom(weight).pop();
      if (latest) Atomics.compareExchange(latest.flag, 0, RUN, YIELD);
    }
  }
}
