import { newBitmap } from '../../search/bitmap.ts';
import { eachDocument, type Hits } from '../../search/hits.ts';
import {
  EDGE_MASK,
  ENTRY_SHIFT,
  NEW_SENTENCE,
  SAME_TOKEN,
  sentenceEnd,
  sentenceStart,
  tokenEnd,
  tokenStart,
  UNPARSED,
} from '../../store/cell.ts';
import { IntList } from '../../store/int-list.ts';
import type { Grouping } from '../../store/tally.ts';

/** The counts of one collocate, side by side. `DISTINCT` counts a token once however many windows it lies in. */
export const [LEFT, RIGHT, DISTINCT, DOCUMENTS] = [0, 1, 2, 3];
const [LAST_DOCUMENT, ITEM, STRIDE] = [4, 5, 6];

/** Counts the items around hits. Memory follows the number of collocates, with one integer a string to find them by. */
export class Cooccurrences {
  hits = 0;
  /** The tokens, and the words, that lie in any window. */
  readonly covered = { tokens: 0, words: 0 };
  private readonly grouping: Grouping;
  /** Where each item's counts start in `counts`, or 0. */
  private readonly slots: Int32Array;
  private readonly counts = new IntList(1024 * STRIDE);

  constructor(grouping: Grouping, items: number) {
    this.grouping = grouping;
    this.slots = new Int32Array(items);
    this.counts.length = STRIDE;
  }

  get(item: number, count: number): number {
    return this.counts.data[this.slots[item] + count];
  }

  frequency(item: number): number {
    return this.get(item, LEFT) + this.get(item, RIGHT);
  }

  items(): Int32Array {
    return Int32Array.from(
      { length: this.counts.length / STRIDE },
      (_, i) => this.counts.data[i * STRIDE + ITEM],
    ).filter(Boolean);
  }

  /** Counts `left` and `right` tokens from the edges of each hit, within its sentence. */
  addWindows(hits: Hits, left: number, right: number): void {
    const { starts, ends, extra, part } = hits;
    const cells = part.segment.cellsAt(starts);
    const seen = newBitmap(part.segment.words);
    this.hits += starts.length;
    eachDocument(hits, (document, first, last) => {
      for (let i = first; i < last; i++) {
        for (
          let at = tokenStart(cells, starts[i]), tokens = 0;
          tokens < left && (cells[at] & EDGE_MASK) !== NEW_SENTENCE;
        ) {
          at--;
          tokens += this.add(cells[at], at, LEFT, document, seen);
        }
        for (
          let at = tokenEnd(cells, ends[i] + extra - 1), tokens = 0;
          (cells[at] & EDGE_MASK) !== NEW_SENTENCE;
          at++
        ) {
          if (tokens === right && (cells[at] & EDGE_MASK) !== SAME_TOKEN) break;
          tokens += this.add(cells[at], at, RIGHT, document, seen);
        }
      }
    });
  }

  /** Counts the heads and dependents of each hit's words, by the relations that `wanted` marks. With `byToken`, each counts as its token. */
  addRelations(hits: Hits, wanted: boolean[], byToken: boolean): void {
    const { starts, ends, extra, part } = hits;
    const cells = part.segment.cellsAt(starts);
    const { heads, relations } = part.segment.syntaxAt(starts);
    const seen = newBitmap(part.segment.words);
    this.hits += starts.length;
    eachDocument(hits, (document, first, last) => {
      for (let i = first; i < last; i++) {
        const [from, to] = [starts[i], ends[i] + extra];
        for (let at = sentenceStart(cells, from), end = sentenceEnd(cells, to - 1); at < end; at++) {
          if (!wanted[relations[at]] || heads[at] === 0 || heads[at] === UNPARSED) continue;
          const head = at + heads[at];
          const inside = at >= from && at < to;
          if (inside === (head >= from && head < to)) continue;
          const other = byToken ? tokenStart(cells, inside ? head : at) : inside ? head : at;
          this.add(cells[other], other, other < from ? LEFT : RIGHT, document, seen);
        }
      }
    });
  }

  /** Returns 1 if the word starts a token, else 0. */
  private add(cell: number, at: number, side: number, document: number, seen: Int32Array): number {
    const item = this.grouping[cell >> ENTRY_SHIFT];
    const slot = this.slots[item] || this.newSlot(item);
    const counts = this.counts.data;
    const fresh = (~seen[at >> 5] >>> at) & 1;
    const startsToken = 1 - (cell & (cell >> 1) & 1);
    const changed = counts[slot + LAST_DOCUMENT] ^ document;
    seen[at >> 5] |= 1 << at;
    counts[slot + side]++;
    counts[slot + DISTINCT] += fresh;
    counts[slot + DOCUMENTS] += (changed | -changed) >>> 31;
    counts[slot + LAST_DOCUMENT] = document;
    this.covered.words += fresh;
    this.covered.tokens += fresh & startsToken;
    return startsToken;
  }

  private newSlot(item: number): number {
    const slot = this.counts.length;
    this.counts.reserve(STRIDE)[slot + ITEM] = item;
    this.counts.length += STRIDE;
    this.slots[item] = slot;
    return slot;
  }
}
