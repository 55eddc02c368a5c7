import {
  ENTRY_SHIFT,
  sentenceEnd,
  sentenceStart,
  tokenEnd,
  tokenStart,
  UNPARSED,
  windowEnd,
  windowStart,
} from '../store/format/cell.ts';
import { IntList } from '../store/int-list.ts';
import { prefetch } from '../store/prefetch.ts';
import type { Grouping } from '../store/segments/tally.ts';
import type { Store } from '../store/store.ts';
import { eachDocument, type Hits } from './hits.ts';
import type { Ranges } from './subcorpus/ranges.ts';

/** The counts of one collocate, side by side. `DISTINCT` counts a token once however many windows it lies in. */
export const LEFT = 0;
export const RIGHT = 1;
export const DISTINCT = 2;
export const DOCUMENTS = 3;
const LAST_DOCUMENT = 4;
const ITEM = 5;
const STRIDE = 6;

/** A weight has its count for each side in one half. A sentence has too few words for either to overflow. */
const ON_LEFT = 1;
const ON_RIGHT = 1 << 16;

/** The hits whose words are fetched from memory together, and the words that are then counted together. */
const HITS_AT_A_TIME = 64;
const WORDS_AT_A_TIME = 1024;
/** A word that waits to be counted: its entry, weight and document, and the slot of its item. */
const ENTRY = 0;
const WEIGHT = 1;
const DOCUMENT = 2;
const SLOT = 3;
const WAITING = 4;

interface Counted {
  hits: number;
  tokens: number;
  words: number;
  counts: Int32Array;
}

/**
 * For a stretch of words whose windows overlap: by how much each word's weight differs from that of the word before.
 * A word is then looked up once, however many windows it lies in. It is all zeros between stretches.
 */
let sharedSteps = new Int32Array();

function stepsFor(words: number): Int32Array {
  if (sharedSteps.length <= words) sharedSteps = new Int32Array(2 * words);
  return sharedSteps;
}

/** Tables of zeros. A fresh one costs a rare word more than its counting does. */
const spareSlots = (store: Store): Int32Array[] => store.derived('spare slots', () => []);

/** Counts the items around hits. Memory follows the number of collocates, with one integer a string to find them by. */
export class Cooccurrences {
  hits = 0;
  /** The tokens, and the words, that lie in any window. */
  readonly covered = { tokens: 0, words: 0 };
  private readonly store: Store;
  private readonly grouping: Grouping;
  /** Where each item's counts start in `counts`, or 0. */
  private readonly slots: Int32Array;
  private readonly counts = new IntList(1024 * STRIDE);
  private readonly waiting = new IntList();

  constructor(grouping: Grouping, store: Store) {
    this.store = store;
    this.grouping = grouping;
    this.slots = spareSlots(store).pop() ?? new Int32Array(store.lexicon.strings.size);
    this.counts.length = STRIDE;
  }

  get(item: number, count: number): number {
    return this.counts.data[this.slots[item] + count];
  }

  frequency(item: number): number {
    return this.get(item, LEFT) + this.get(item, RIGHT);
  }

  items(): Int32Array {
    const items = new IntList(this.counts.length / STRIDE);
    for (let slot = STRIDE; slot < this.counts.length; slot += STRIDE) {
      if (this.counts.data[slot + ITEM] !== 0) items.push(this.counts.data[slot + ITEM]);
    }
    return items.view();
  }

  /** Leaves its table to the next count. Nothing may be read from it afterwards. */
  release(): void {
    const { slots, counts } = this;
    for (let slot = STRIDE; slot < counts.length; slot += STRIDE) slots[counts.data[slot + ITEM]] = 0;
    spareSlots(this.store).push(slots);
  }

  /** Counts `left` and `right` tokens from the edges of each hit, within its sentence. */
  addWindows(hits: Hits, left: number, right: number): void {
    const { starts, ends, extra, part } = hits;
    // A hit of a fixed length lies in one sentence.
    const cells = ends === starts ? part.segment.glanceAtCells(starts) : part.segment.cellsIn(starts, ends);
    this.hits += hits.count;
    let fetched = 0;
    eachDocument(hits, (document, first, last, run) => {
      // Many hits in a document are read in a stream, which the processor foresees.
      if (fetched < last && last - first < HITS_AT_A_TIME) {
        fetched = Math.min(hits.count, last + HITS_AT_A_TIME);
        prefetch(cells, starts, first, fetched, -left);
        prefetch(cells, starts, first, fetched, right + 1);
      }
      const steps = stepsFor(reachOf(part, run));
      let [base, top] = [0, 0];
      for (let i = first; i < last; i++) {
        const start = tokenStart(cells, starts[i]);
        const end = tokenEnd(cells, ends[i] + extra - 1);
        const from = windowStart(cells, start, left);
        const to = windowEnd(cells, end, right);
        if (from > top || i === first) {
          this.collect(cells, steps, base, top, document);
          base = from;
        }
        top = Math.max(top, to);
        weigh(steps, from - base, start - base, ON_LEFT);
        weigh(steps, end - base, to - base, ON_RIGHT);
      }
      this.collect(cells, steps, base, top, document);
    });
    this.count();
  }

  /** Counts the heads and dependents of each hit's words, by the relations that `wanted` marks. With `byToken`, each counts as its token. */
  addRelations(hits: Hits, wanted: boolean[], byToken: boolean): void {
    const { starts, ends, extra, part } = hits;
    const cells = part.segment.cellsAt(starts);
    const { heads, relations } = part.segment.syntaxAt(starts);
    this.hits += hits.count;
    let fetched = 0;
    eachDocument(hits, (document, first, last, run) => {
      if (fetched < last) {
        fetched = Math.min(hits.count, last + HITS_AT_A_TIME);
        for (const offset of [-24, -8, 8, 24])
          for (const column of [cells, heads, relations]) prefetch(column, starts, first, fetched, offset);
      }
      const steps = stepsFor(reachOf(part, run));
      let [base, top] = [0, 0];
      for (let i = first; i < last; i++) {
        const [from, to] = [starts[i], ends[i] + extra];
        const [start, end] = [sentenceStart(cells, from), sentenceEnd(cells, to - 1)];
        if (start >= top) {
          this.collect(cells, steps, base, top, document);
          base = start;
        }
        top = Math.max(top, end);
        for (let at = start; at < end; at++) {
          if (!wanted[relations[at]] || heads[at] === 0 || heads[at] === UNPARSED) continue;
          const head = at + heads[at];
          const inside = at >= from && at < to;
          if (inside === (head >= from && head < to)) continue;
          const other = byToken ? tokenStart(cells, inside ? head : at) : inside ? head : at;
          weigh(steps, other - base, other + 1 - base, other < from ? ON_LEFT : ON_RIGHT);
        }
      }
      this.collect(cells, steps, base, top, document);
    });
    this.count();
  }

  /** For threads that count different documents. */
  own(): Counted {
    return { hits: this.hits, ...this.covered, counts: this.counts.view() };
  }

  add({ hits, tokens, words, counts }: Counted): void {
    this.hits += hits;
    this.covered.tokens += tokens;
    this.covered.words += words;
    for (let from = STRIDE; from < counts.length; from += STRIDE) {
      const item = counts[from + ITEM];
      this.slots[item] ||= this.counts.length;
      const slot = this.slots[item];
      const data = this.counts.extend(slot + STRIDE);
      for (let count = LEFT; count <= DOCUMENTS; count++) data[slot + count] += counts[from + count];
      data[slot + ITEM] = item;
    }
  }

  /** Moves the words of a stretch that have a weight to those that wait. */
  private collect(cells: Int32Array, steps: Int32Array, base: number, top: number, document: number): void {
    const first = this.waiting.length;
    const waiting = this.waiting.reserve(WAITING * (top - base));
    let next = first;
    let inside = 0;
    for (let i = 0, weight = 0; i < top - base; i++) {
      const cell = cells[base + i];
      weight = (weight + steps[i]) | 0;
      steps[i] = 0;
      const isCovered = (weight | -weight) >>> 31;
      waiting[next + ENTRY] = cell >> ENTRY_SHIFT;
      waiting[next + WEIGHT] = weight;
      waiting[next + DOCUMENT] = document;
      next += WAITING * isCovered;
      inside += cell & (cell >> 1) & isCovered;
    }
    steps[top - base] = 0;
    this.waiting.length = next;
    this.covered.words += (next - first) / WAITING;
    this.covered.tokens += (next - first) / WAITING - inside;
    if (next >= WAITING * WORDS_AT_A_TIME) this.count();
  }

  /** The look-ups have a loop of their own, in which the cache's misses overlap. */
  private count(): void {
    const { grouping, slots } = this;
    const { data: waiting, length } = this.waiting;
    const counts = this.counts.reserve((STRIDE * length) / WAITING);
    let next = this.counts.length;
    for (let at = 0; at < length; at += WAITING) waiting[at + ENTRY] = grouping[waiting[at + ENTRY]];
    for (let at = 0; at < length; at += WAITING) waiting[at + SLOT] = slots[waiting[at + ENTRY]];
    for (let at = 0; at < length; at += WAITING) {
      let slot = waiting[at + SLOT];
      if (slot === 0) {
        const item = waiting[at + ENTRY];
        if (slots[item] === 0) {
          slots[item] = next;
          counts[next + ITEM] = item;
          next += STRIDE;
        }
        slot = slots[item];
      }
      const weight = waiting[at + WEIGHT];
      const document = waiting[at + DOCUMENT];
      const changed = counts[slot + LAST_DOCUMENT] ^ document;
      counts[slot + LEFT] += weight & (ON_RIGHT - 1);
      counts[slot + RIGHT] += weight >>> 16;
      counts[slot + DISTINCT]++;
      counts[slot + DOCUMENTS] += (changed | -changed) >>> 31;
      counts[slot + LAST_DOCUMENT] = document;
    }
    this.counts.length = next;
    this.waiting.length = 0;
    this.store.pace(length / WAITING);
  }
}

/** How many words the windows around a run's hits may take. */
function reachOf({ wholeSentences, starts, ends, slots, segment }: Ranges, run: number): number {
  const edges = segment.documents.starts;
  return wholeSentences ? ends[run] - starts[run] : edges[slots[run] + 1] - edges[slots[run]];
}

function weigh(steps: Int32Array, from: number, to: number, side: number): void {
  steps[from] += side;
  steps[to] -= side;
}
