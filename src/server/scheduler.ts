/** What a job's shared flag says: go on, stop for good, or stop and be run again later. */
export const [RUN, CANCEL, YIELD] = [0, 1, 2];

/** Runs a job, which stops soon after its flag leaves `RUN`. It resolves to undefined if it stopped before its end. */
export type Attempt<T> = (flag: Int32Array) => Promise<T | undefined>;

interface Ticket {
  flag: Int32Array;
  /** Whether it has run for longer than a light job does. */
  heavy: boolean;
  start(): Promise<void>;
}

/**
 * Shares threads between jobs whose cost is not known beforehand. When heavy jobs hold every thread and a new job
 * waits, the latest of them gives way and starts over later. The earliest never does, so each one ends.
 */
export class Scheduler {
  private readonly threads: number;
  private readonly lightMs: number;
  private readonly running = new Set<Ticket>();
  private readonly queue = new Set<Ticket>();

  constructor(threads: number, lightMs: number) {
    this.threads = threads;
    this.lightMs = lightMs;
  }

  get waiting(): number {
    return this.queue.size;
  }

  /** Resolves to undefined if the signal stopped the job. */
  run<T>(attempt: Attempt<T>, signal: AbortSignal): Promise<T | undefined> {
    return new Promise((resolve, reject) => {
      const flag = new Int32Array(new SharedArrayBuffer(4));
      const start = async (): Promise<void> => {
        const timer = setTimeout(() => {
          ticket.heavy = true;
          this.advance();
        }, this.lightMs);
        try {
          const value = await attempt(flag);
          if (value === undefined && Atomics.compareExchange(flag, 0, YIELD, RUN) === YIELD) this.queue.add(ticket);
          else resolve(value);
        } catch (error) {
          reject(error);
        }
        clearTimeout(timer);
        this.running.delete(ticket);
        this.advance();
      };
      const ticket: Ticket = { flag, heavy: false, start };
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

  private advance(): void {
    while (this.running.size < this.threads) {
      // One that gave way starts again only where it leaves a thread free, or it would hold up each light job in turn.
      const mayResume = [...this.running].filter(({ heavy }) => heavy).length < Math.max(1, this.threads - 1);
      const next = [...this.queue].find(({ heavy }) => !heavy || mayResume);
      if (!next) break;
      this.queue.delete(next);
      this.running.add(next);
      void next.start();
    }
    const running = [...this.running];
    if (running.length > 1 && [...this.queue].some(({ heavy }) => !heavy) && running.every(({ heavy }) => heavy))
      Atomics.compareExchange(running[running.length - 1].flag, 0, RUN, YIELD);
  }
}
