import { EDGE_MASK, ENTRY_SHIFT, LANGUAGE_BIT, SAME_TOKEN } from '../store/cell.ts';
import type { Lexicon } from '../store/lexicon.ts';
import { TuplePool } from '../store/tuple-pool.ts';

/**
 * Numbers sentences by their text. Two are the same if their language and tokens are, whatever their case and spacing. They are
 * compared by length and a 64-bit hash: among 11 million, the chance of any false match is under one in 100,000.
 */
export class SentenceRegister {
  private readonly seen = new TuplePool(4);
  private readonly key = new Int32Array(4);
  private readonly lower: Int32Array;
  private readonly shapes: Int32Array;

  constructor(lexicon: Lexicon) {
    this.lower = lexicon.column('lower');
    this.shapes = lexicon.column('shape');
  }

  /** Whether this is the first time that the sentence `cells[from, to)` comes in this group. */
  isNew(cells: Int32Array, from: number, to: number, group = 0): boolean {
    const known = this.seen.size;
    return this.numberOf(cells, from, to, group) === known;
  }

  /** Distinct sentences are numbered from 0 as they come. */
  numberOf(cells: Int32Array, from: number, to: number, group = 0): number {
    const { key, lower, seen } = this;
    let first = 0;
    let second = 0;
    let tokens = 0;
    for (let at = from; at < to; at++) {
      if ((cells[at] & EDGE_MASK) === SAME_TOKEN) continue;
      const token = lower[cells[at] >> ENTRY_SHIFT];
      first = Math.imul(first ^ token, -1640531535);
      first ^= first >>> 15;
      second = Math.imul(second + token, -2048144789);
      second ^= second >>> 13;
      tokens++;
    }
    key[0] = first;
    key[1] = second;
    key[2] = 2 * tokens + (this.shapes[cells[from] >> ENTRY_SHIFT] & LANGUAGE_BIT);
    key[3] = group;
    return seen.intern(key);
  }
}
