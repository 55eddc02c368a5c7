import { IntList } from './int-list.ts';
import type { Pooling } from './team.ts';

/** A record of `PairCounts`. */
export const [FIRST, SECOND, COUNT, RECORD] = [0, 1, 2, 3];

/** Records are added up once this many wait, so memory follows the distinct pairs. */
const AT_A_TIME = 1 << 21;

/** Copies records to `to` in the order of one of their numbers, which are under `limit`. It is stable. */
function sortBy(column: number, limit: number, from: Int32Array, to: Int32Array): void {
  const next = new Int32Array(limit + 1);
  for (let at = column; at < from.length; at += RECORD) next[from[at] + 1] += RECORD;
  for (let value = 0; value < limit; value++) next[value + 1] += next[value];
  for (let at = 0; at < from.length; at += RECORD) {
    const place = next[from[at + column]];
    next[from[at + column]] = place + RECORD;
    to[place + FIRST] = from[at + FIRST];
    to[place + SECOND] = from[at + SECOND];
    to[place + COUNT] = from[at + COUNT];
  }
}

/** Makes one record of the neighbours that have the same pair. Returns the new length. */
function merge(records: Int32Array): number {
  let last = 0;
  for (let at = RECORD; at < records.length; at += RECORD) {
    const differs = (records[at + FIRST] ^ records[last + FIRST]) | (records[at + SECOND] ^ records[last + SECOND]);
    const isNew = (differs | -differs) >> 31;
    const count = records[at + COUNT] + (records[last + COUNT] & ~isNew);
    last += RECORD & isNew;
    records[last + FIRST] = records[at + FIRST];
    records[last + SECOND] = records[at + SECOND];
    records[last + COUNT] = count;
  }
  return Math.min(records.length, last + RECORD);
}

/** Counts pairs of numbers by sorting them, where a hash table of millions would miss the cache at every step. */
export class PairCounts {
  private readonly limits: [first: number, second: number];
  /** Memory that is never written costs nothing, while growing would copy it. */
  private readonly records = new IntList(RECORD * AT_A_TIME * 16);
  private readonly scratch = new IntList();
  /** Where the records start that were not yet added up. */
  private fresh = 0;

  /** The numbers of a pair run from 0 up to these. */
  constructor(first: number, second: number) {
    this.limits = [first, second];
  }

  add(first: number, second: number): void {
    const { records } = this;
    const data = records.reserve(RECORD);
    data[records.length + FIRST] = first;
    data[records.length + SECOND] = second;
    data[records.length + COUNT] = 1;
    records.length += RECORD;
    if (records.length - this.fresh === RECORD * AT_A_TIME) this.addUp(this.fresh);
  }

  /** A record for each distinct pair, ordered by the first number and then the second. */
  finish(): Int32Array {
    this.addUp(0);
    return this.records.view();
  }

  pooling(name: string): Pooling<Int32Array> {
    const add = (other: Int32Array): void => {
      this.records.append(other);
      this.fresh = this.records.length;
    };
    const own = (): Int32Array => {
      this.addUp(this.fresh);
      // Shared memory goes to another thread with no further copy.
      const copy = new Int32Array(new SharedArrayBuffer(4 * this.records.length));
      copy.set(this.records.view());
      return copy;
    };
    return { name, own, add };
  }

  private addUp(from: number): void {
    const { records, limits } = this;
    const own = records.data.subarray(from, records.length);
    const scratch = this.scratch.reserve(own.length).subarray(0, own.length);
    sortBy(SECOND, limits[SECOND], own, scratch);
    sortBy(FIRST, limits[FIRST], scratch, own);
    this.fresh = records.length = from + merge(own);
  }
}
