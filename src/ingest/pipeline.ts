import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import type { AnnotatorName } from '../annotate/annotator.ts';
import { UserError } from '../errors.ts';
import { packagePath } from '../package.ts';
import type { CorpusWriter } from '../store/writer.ts';
import { MB } from './limits.ts';
import type { Reply, Task, TaskInput, TaskResult } from './worker.ts';

export interface PipelineOptions {
  annotator?: AnnotatorName;
  /** Worker threads. By default one for each core, but one for Stanza, whose Python processes use the cores themselves. */
  threads?: number;
  /** Stops the work. What was finished is kept. */
  signal?: AbortSignal;
  /** The longest that finished work waits to be saved. */
  commitSeconds?: number;
}

interface Step {
  bytes: number;
  /** Resolves to what is left to do on this thread, in the step's turn. */
  ready: Promise<() => void>;
}

/** How far ahead of the oldest unfinished job each thread may work, as while that one is a long scan. */
const STEPS_AHEAD = 64;
const BYTES_AHEAD = 48 * MB;

/**
 * Runs jobs on every core and applies their results to the corpus in the order they were given, so that the corpus
 * does not depend on the number of cores. It holds a bounded amount of work, and commits as time passes.
 */
export class Pipeline {
  private readonly writer: CorpusWriter;
  private readonly threads: number;
  private readonly signal?: AbortSignal;
  private readonly commitMs: number;
  private readonly steps: Step[] = [];
  private pool?: Piscina;
  private bytes = 0;
  private committed = performance.now();

  constructor(writer: CorpusWriter, { annotator, threads, signal, commitSeconds = 20 }: PipelineOptions) {
    this.writer = writer;
    this.threads = threads ?? (annotator === 'stanza' ? 1 : availableParallelism());
    this.signal = signal;
    this.commitMs = 1000 * commitSeconds;
  }

  /** `transferList` holds buffers of `input` that the caller gives away. */
  async run<T extends Task>(task: T, input: TaskInput<T>, transferList: ArrayBuffer[] = []): Promise<TaskResult<T>> {
    this.pool ??= new Piscina({
      filename: packagePath('dist/ingest/worker.js'),
      minThreads: 0,
      maxThreads: this.threads,
      idleTimeout: Number.POSITIVE_INFINITY,
      // Between jobs a thread must still hear from its Python or OCR worker.
      atomics: 'disabled',
      resourceLimits: { maxYoungGenerationSizeMb: 96 },
    });
    const reply: Reply<T> = await this.pool.run({ task, input }, { transferList });
    if ('refusal' in reply) throw new UserError(reply.refusal);
    return reply.result;
  }

  /** Has `apply` called with the result after those of all earlier steps. It waits while too much is under way. */
  async push<Result>(result: Promise<Result>, bytes: number, apply: (result: Result) => void): Promise<void> {
    const ready = result.then(
      (value) => () => apply(value),
      (error) => () => {
        this.writer.commit();
        throw error;
      },
    );
    this.steps.push({ bytes, ready });
    this.bytes += bytes;
    while (await this.advance(this.isFull())) {}
  }

  async drain(): Promise<void> {
    while (await this.advance(true)) {}
  }

  async close(): Promise<void> {
    await this.pool?.destroy();
  }

  private isFull(): boolean {
    const { steps, threads } = this;
    return steps.length > threads * STEPS_AHEAD || (this.bytes > threads * BYTES_AHEAD && steps.length > threads);
  }

  /** Applies the oldest step if it is ready, or waits a moment for it. Returns whether to call again. */
  private async advance(wait: boolean): Promise<boolean> {
    if (this.signal?.aborted || performance.now() - this.committed > this.commitMs) {
      this.writer.commit();
      this.committed = performance.now();
      this.signal?.throwIfAborted();
    }
    const [step] = this.steps;
    if (!step) return false;
    let timer: NodeJS.Timeout | undefined;
    const pause = new Promise<void>((resolve) => {
      if (wait) timer = setTimeout(resolve, 100);
      else setImmediate(resolve);
    });
    const apply = await Promise.race([step.ready, pause]);
    clearTimeout(timer);
    if (!apply) return wait;
    this.steps.shift();
    this.bytes -= step.bytes;
    apply();
    // Results that piled up are applied one after another, and the pool must hand out jobs in between.
    await new Promise(setImmediate);
    return true;
  }
}
