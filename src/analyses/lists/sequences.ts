import { eachRange } from '../../search/ranges.ts';
import type { Subcorpus } from '../../search/scope.ts';
import { topBy } from '../../stats/top.ts';
import { ENTRY_SHIFT, MAX_SENTENCE_WORDS, sentenceEnd } from '../../store/cell.ts';
import { IntList } from '../../store/int-list.ts';
import type { StringPool } from '../../store/string-pool.ts';
import type { Grouping } from '../../store/tally.ts';
import { hashInts, TuplePool } from '../../store/tuple-pool.ts';

/** Takes the sequence that starts at `items[from]`. A sequence shorter than the counter's width ends in zeros. */
export type Emit = (items: Int32Array, from: number, document: number) => void;

/** One pass holds about this many integers, 1 GB, which bounds memory at any size of corpus. */
const INTEGERS_PER_PASS = 1 << 28;
/** A bucket of this many sequences is counted inside the processor's cache. */
const SEQUENCES_PER_BUCKET = 1 << 15;
const MAX_BUCKETS = 1024;

const powerOfTwoFrom = (least: number): number => 2 ** Math.max(0, Math.ceil(Math.log2(least)));

/** The frequency and documents of sequences of items. Those of one document must come together. */
export class SequenceCounts {
  readonly pool: TuplePool;
  /** Frequency, documents and the last document of each. */
  private readonly counts = new IntList();

  constructor(width: number) {
    this.pool = new TuplePool(width);
  }

  add(items: Int32Array, from: number, document: number): void {
    const slot = 3 * this.pool.intern(items, from);
    if (slot === this.counts.length) {
      this.counts.reserve(3);
      this.counts.length += 3;
    }
    const counts = this.counts.data;
    counts[slot]++;
    if (counts[slot + 2] !== document) counts[slot + 1]++;
    counts[slot + 2] = document;
  }

  clear(): void {
    this.pool.clear();
    this.counts.data.fill(0, 0, this.counts.length);
    this.counts.length = 0;
  }

  /** Takes over a sequence that is new here, with its counts. */
  copy(other: SequenceCounts, id: number): void {
    this.pool.intern(other.pool.values.data, id * this.pool.width);
    this.counts.append(other.counts.data.subarray(3 * id, 3 * id + 3));
  }

  frequency(id: number): number {
    return this.counts.data[3 * id];
  }

  documents(id: number): number {
    return this.counts.data[3 * id + 1];
  }

  ids(): Int32Array {
    return new Int32Array(this.pool.size).map((_, id) => id);
  }

  items(id: number): Int32Array {
    const padded = this.pool.values.data.subarray(id * this.pool.width, (id + 1) * this.pool.width);
    return padded.includes(0) ? padded.subarray(0, padded.indexOf(0)) : padded;
  }

  text(id: number, strings: StringPool): string {
    return Array.from(this.items(id), (item) => strings.text(item)).join(' ');
  }

  /** The ids of the `limit` most frequent sequences, or of all if it is 0. */
  commonest(limit: number, strings: StringPool): number[] {
    return topBy(
      this.ids(),
      (id) => this.frequency(id),
      limit,
      (a, b) => this.compare(a, b, strings),
    );
  }

  /** Orders sequences by their text. */
  compare(a: number, b: number, strings: StringPool): number {
    const { width, values } = this.pool;
    for (let i = 0; i < width; i++) {
      if (values.data[a * width + i] !== values.data[b * width + i])
        return strings.compare(values.data[a * width + i], values.data[b * width + i]);
    }
    return 0;
  }
}

/**
 * Counts about `expected` sequences exactly, and returns those that `keep` passes. They are first dealt into buckets by
 * their hash, since one table of millions would miss the cache at every step. A large job takes several passes, each
 * over the sequences whose first item falls to it.
 */
export function countSequences(
  width: number,
  expected: number,
  enumerate: (emit: Emit) => void,
  keep: (counts: SequenceCounts, id: number) => boolean,
  integersPerPass = INTEGERS_PER_PASS,
): SequenceCounts {
  const [kept, counts] = [new SequenceCounts(width), new SequenceCounts(width)];
  const passes = powerOfTwoFrom((expected * (width + 1)) / integersPerPass);
  const size = Math.min(MAX_BUCKETS, powerOfTwoFrom(expected / passes / SEQUENCES_PER_BUCKET));
  const buckets = Array.from(
    { length: size },
    () => new IntList(Math.ceil((1.1 * expected * (width + 1)) / passes / size)),
  );
  for (let pass = 0; pass < passes; pass++) {
    enumerate((items, from, document) => {
      if ((items[from] & (passes - 1)) !== pass) return;
      const bucket = buckets[(hashInts(items, from, width) >>> 22) & (size - 1)];
      const data = bucket.reserve(width + 1);
      for (let i = 0; i < width; i++) data[bucket.length + i] = items[from + i];
      data[bucket.length + width] = document;
      bucket.length += width + 1;
    });
    for (const bucket of buckets) {
      for (let at = 0; at < bucket.length; at += width + 1) counts.add(bucket.data, at, bucket.data[at + width]);
      for (let id = 0; id < counts.pool.size; id++) if (keep(counts, id)) kept.copy(counts, id);
      counts.clear();
      bucket.length = 0;
    }
  }
  return kept;
}

/** Calls `visit` with the items of each sentence, without the entries that the grouping sends to 0. */
export function eachSentenceItems(
  scope: Subcorpus,
  grouping: Grouping,
  visit: (items: Int32Array, length: number, document: number) => void,
): void {
  const items = new Int32Array(MAX_SENTENCE_WORDS + 1);
  for (const part of scope.walk()) {
    eachRange(part, (cells, first, last, document) => {
      for (let from = first, to = first; from < last; from = to) {
        to = sentenceEnd(cells, from);
        let length = 0;
        for (let at = from; at < to; at++) {
          const item = grouping[cells[at] >> ENTRY_SHIFT];
          items[length] = item;
          length += (item | -item) >>> 31;
        }
        visit(items, length, document);
      }
    });
  }
}
