import { topBy } from '../../stats/top.ts';
import { IntList } from '../../store/int-list.ts';
import type { StringPool } from '../../store/lexicon/string-pool.ts';
import { hashInts, TuplePool } from '../../store/lexicon/tuple-pool.ts';
import { byTask } from '../../store/poolings.ts';
import type { Store } from '../../store/store.ts';
import type { Pooling, Team } from '../../store/team.ts';

/** Takes the sequence that starts at `items[from]`. A sequence shorter than the counter's width ends in zeros. */
export type Emit = (items: Int32Array, from: number, document: number) => void;

/** Sequences of `width` items that can be gone through again and again. */
export interface Sequences {
  width: number;
  /** About how many there are. */
  expected: number;
  /** Emits them in the order of their documents: all, or at least those whose first item is wanted. */
  each(emit: Emit, isWanted?: (item: number) => boolean): void;
}

/** The bytes that the passes of all threads hold at once, whatever the budget. */
const [LEAST_BYTES, MOST_BYTES] = [2 ** 19, 2 ** 31];
/** A bucket of this many sequences is counted inside the processor's cache. */
const SEQUENCES_PER_BUCKET = 1 << 15;
const MAX_BUCKETS = 1024;
/** The room of a bucket, over its even share. */
const SPARE = 1.2;
/** A job of this many sequences has a pass for each thread of a team. */
const WORTH_SHARING = 1 << 19;

const powerOfTwoFrom = (least: number): number => 2 ** Math.max(0, Math.ceil(Math.log2(least)));

/** The frequency and documents of sequences of items. Those of one document must come together. */
export class SequenceCounts {
  readonly pool: TuplePool;
  /** Frequency, documents and the last document of each. */
  private readonly counts = new IntList();
  /** Numbers the documents of `addRecords`. */
  private documentsSeen = 0;

  constructor(width: number) {
    this.pool = new TuplePool(width);
  }

  /** Those of `counted` that pass. */
  static of(
    width: number,
    counted: Int32Array,
    passes?: (frequency: number, documents: number) => boolean,
  ): SequenceCounts {
    const counts = new SequenceCounts(width);
    counts.addCounted(counted, passes);
    return counts;
  }

  /** Returns the sequence's id. */
  add(items: Int32Array, from: number, document: number): number {
    const id = this.pool.intern(items, from);
    const slot = 3 * id;
    const counts = this.counts.extend(slot + 3);
    counts[slot]++;
    if (counts[slot + 2] !== document) counts[slot + 1]++;
    counts[slot + 2] = document;
    return id;
  }

  /** Adds the records from `from` up to `to`, as `countSequences` writes them, and spoils them. */
  addRecords(records: Int32Array, from: number, to: number): void {
    const { width } = this.pool;
    for (let at = from; at < to; at += width) {
      this.documentsSeen += records[at] & 1;
      records[at] >>= 1;
      this.add(records, at, this.documentsSeen);
    }
  }

  clear(): void {
    this.pool.clear();
    this.counts.data.fill(0, 0, this.counts.length);
    this.counts.length = 0;
  }

  /** Appends a sequence, its frequency and its documents, for `addCounted`. */
  writeTo(counted: IntList, id: number): void {
    const { width, values } = this.pool;
    const data = counted.reserve(width + 2);
    for (let i = 0; i < width; i++) data[counted.length++] = values.data[id * width + i];
    data[counted.length++] = this.frequency(id);
    data[counted.length++] = this.documents(id);
  }

  /** Adds counts from documents that it has not counted otherwise. */
  addCounted(counted: Int32Array, passes?: (frequency: number, documents: number) => boolean): void {
    const { width } = this.pool;
    for (let at = 0; at < counted.length; at += width + 2) {
      if (passes && !passes(counted[at + width], counted[at + width + 1])) continue;
      const slot = 3 * this.pool.intern(counted, at);
      const counts = this.counts.extend(slot + 3);
      counts[slot] += counted[at + width];
      counts[slot + 1] += counted[at + width + 1];
    }
  }

  /** Some of the sequences, for `addCounted`. */
  counted(ids: Int32Array = this.ids()): Int32Array {
    const counted = new IntList(ids.length * (this.pool.width + 2));
    for (const id of ids) this.writeTo(counted, id);
    return counted.view();
  }

  /** For threads that count different documents. Afterwards their ids differ. */
  pooling(name: string): Pooling<Int32Array> {
    return { name, own: () => this.counted(), add: (counted) => this.addCounted(counted) };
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

function passesFor(bytes: number, expected: number, { size, passBytes }: Team): number {
  const threads = expected < WORTH_SHARING ? 1 : size;
  const needed = Math.ceil(bytes / Math.min(MOST_BYTES / threads, Math.max(LEAST_BYTES, passBytes)));
  return threads * Math.max(1, Math.ceil(needed / threads));
}

/**
 * Counts sequences exactly, and returns those that `keep` passes, for `SequenceCounts.of`; it adds the others to the figures in `hidden`. They
 * are first dealt into buckets by their hash, since one table of millions would miss the cache at every step. A large
 * job takes several passes, each over the sequences whose first item falls to it.
 */
export function countSequences<Hidden extends Partial<Record<keyof Hidden, number>>>(
  { width, expected, each }: Sequences,
  store: Pick<Store, 'team' | 'checkpoint'>,
  hidden: Hidden,
  keep: (counts: SequenceCounts, id: number, hidden: Hidden) => boolean,
): Int32Array {
  const passes = passesFor(4 * width * SPARE * expected, expected, store.team);
  const size = Math.min(MAX_BUCKETS, powerOfTwoFrom(expected / passes / SEQUENCES_PER_BUCKET));
  const room = width * (Math.ceil((SPARE * expected) / passes / size) | 1);
  // Each is a sequence whose first item is doubled, plus 1 if it is its document's first in the bucket.
  const records = new Int32Array(size * room);
  const ends = new Int32Array(size).map((_, bucket) => bucket * room);
  const lastDocuments = new Int32Array(size);
  const usual = new SequenceCounts(width);
  /** A bucket that fills up, as that of a very common sequence does, is counted early into a table of its own. */
  const early = new Map<number, SequenceCounts>();
  const empty = (bucket: number, counts: SequenceCounts): SequenceCounts => {
    counts.addRecords(records, bucket * room, ends[bucket]);
    ends[bucket] = bucket * room;
    return counts;
  };
  const figures: Partial<Record<string, number>> = hidden;
  const results: { counted: Int32Array; left: typeof figures }[] = [];
  for (const pass of store.team.tasks(passes, byTask(`sequences of ${width}`, results))) {
    const isWanted = passes === 1 ? undefined : (item: number): boolean => (item & 0xffffff) % passes === pass;
    lastDocuments.fill(0);
    each((items, from, document) => {
      if (isWanted && !isWanted(items[from])) return;
      const bucket = (hashInts(items, from, width) >>> 22) & (size - 1);
      const end = ends[bucket];
      const changed = lastDocuments[bucket] ^ document;
      records[end] = (items[from] << 1) | ((changed | -changed) >>> 31);
      for (let i = 1; i < width; i++) records[end + i] = items[from + i];
      lastDocuments[bucket] = document;
      ends[bucket] = end + width;
      if (end + width === (bucket + 1) * room)
        early.set(bucket, empty(bucket, early.get(bucket) ?? new SequenceCounts(width)));
    }, isWanted);
    const counted = new IntList();
    const left = Object.fromEntries(Object.keys(hidden).map((reason) => [reason, 0])) as Hidden;
    for (let bucket = 0; bucket < size; bucket++) {
      store.checkpoint();
      const counts = empty(bucket, early.get(bucket) ?? usual);
      for (let id = 0; id < counts.pool.size; id++) if (keep(counts, id, left)) counts.writeTo(counted, id);
      if (!early.delete(bucket)) usual.clear();
    }
    results[pass] = { counted: counted.view(), left };
  }
  const kept = new IntList(results.reduce((sum, { counted }) => sum + counted.length, 0));
  for (const { counted, left } of results) {
    kept.append(counted);
    for (const [reason, count = 0] of Object.entries(left)) figures[reason] = (figures[reason] ?? 0) + count;
  }
  return kept.view();
}
