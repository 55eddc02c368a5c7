/** How a server divides the memory that it is given. */
import { MB } from '../io/limits.ts';
import { machineMemory } from '../store/store.ts';

/** Megabytes: room for the columns of 486 million tokens, or three quarters of a smaller machine. */
export const usualServerMemory = (): number => Math.min(8000, 0.75 * machineMemory());

/** What a thread holds before any query: its code and heap. */
const THREAD_MEGABYTES = 70;
/** Of the lexicon and its tables: what the threads share, what each holds, and what a heavy analysis adds as it runs. */
export const BYTES_PER_ENTRY = { shared: 60, own: 70, running: 150 };
/** Shares of what the threads and their lexicons leave. The remainder is for the tables of running analyses. */
const [COLUMNS, SEGMENTS] = [0.56, 0.14];
/** Each pass of a count reads all the words again, so it may take the whole remainder, up to these megabytes. */
const FEW_PASSES = 250;
/** Past this share, one more heavy analysis might not fit. */
const SHORT = 0.7;
/** With these megabytes to spare, the next one fits if it runs alone. */
const AMPLE = 1700;

/** In megabytes. */
export interface MemoryPlan {
  /** The columns of words and of the lexicon, which the threads share. */
  columns: number;
  /** The other parts of segments, for each thread. */
  segments: number;
  /** One thread's pass of a long count. */
  pass: number;
  /** What a heavy analysis adds on each thread that runs it. */
  running: number;
}

/** For one of the corpora. */
export function planMemory(megabytes: number, corpora: number, entries: number, threads: number): MemoryPlan {
  const [share, fixed] = [megabytes / corpora, ((threads + 1) * THREAD_MEGABYTES) / corpora];
  const [shared, own] = [BYTES_PER_ENTRY.shared, threads * BYTES_PER_ENTRY.own].map((bytes) => (bytes * entries) / MB);
  // Where the threads take most, starving the queries too would save little and cost much.
  const left = Math.max(share / 3, share - fixed - shared - own);
  const segments = (SEGMENTS * left) / (threads - 1);
  const pass = Math.max(segments, Math.min(FEW_PASSES, (1 - COLUMNS - SEGMENTS) * left));
  const tables = (BYTES_PER_ENTRY.running * entries) / MB;
  const spare = (1 - SEGMENTS) * left - tables;
  return { columns: shared + Math.max(0, Math.min(COLUMNS * left, spare)), segments, pass, running: tables + pass };
}

/** How many threads of one analysis fit in what the process does not yet hold. */
export const threadsWithin = (megabytes: number, { running }: MemoryPlan, held = process.memoryUsage.rss()): number =>
  Math.max(1, Math.floor((megabytes - held / MB) / running));

export const isShortOf = (megabytes: number): boolean => process.memoryUsage.rss() > SHORT * megabytes * MB;

/** Whether it is so short that what a thread holds is worth more than its being ready. */
export const isNearlyOutOf = (megabytes: number): boolean =>
  isShortOf(megabytes) && process.memoryUsage.rss() > (megabytes - AMPLE) * MB;
