/** The first stage serves every thread, and the others only the thread that takes them. The last is slow to stop. */
export const STAGES = { shared: 0, common: 1, slow: 2 } as const;
export type Stage = (typeof STAGES)[keyof typeof STAGES];

/**
 * Threads get ready one at a time, in the order that they get requests. None of the first ones starts a stage before
 * all have ended the one before, so that a request finds a ready thread while another is in a step that is slow to stop.
 */
export class WarmUpTurns {
  /** By thread, the last stage that it has ended. */
  private readonly ended: Stage[];
  private readonly first: number;

  constructor(threads: number, first: number) {
    this.ended = Array<Stage>(threads).fill(STAGES.shared);
    this.first = first;
  }

  isReady(thread: number): boolean {
    return this.ended[thread] >= STAGES.common;
  }

  /** The stage that a thread may work up to now, if any. */
  stageFor(thread: number): Stage | undefined {
    const least = Math.min(...this.ended.slice(0, this.first));
    if (least === STAGES.slow) return thread === this.ended.indexOf(STAGES.shared) ? STAGES.slow : undefined;
    if (thread === this.ended.indexOf(least as Stage)) return (least + 1) as Stage;
    return thread < this.first && !this.isReady(thread) ? STAGES.shared : undefined;
  }

  end(thread: number, stage: Stage): void {
    if (stage > this.ended[thread]) this.ended[thread] = stage;
  }
}
