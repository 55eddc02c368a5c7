import {
  EDGE_MASK,
  ENTRY_SHIFT,
  NEW_SENTENCE,
  sentenceEnd,
  sentenceStart,
  tokenEnd,
  tokenStart,
  UNPARSED,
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
 * Within one document: how many windows each word lies in, and the words that lie in any. Each is then looked up once.
 * The weights are all zeros between documents.
 */
let covering = { weights: new Int32Array(), places: new Int32Array() };

function coveringFor(words: number): typeof covering {
  if (covering.weights.length <= words)
    covering = { weights: new Int32Array(2 * words), places: new Int32Array(2 * words) };
  return covering;
}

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
    this.slots = new Int32Array(store.lexicon.strings.size);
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

  /** Counts `left` and `right` tokens from the edges of each hit, within its sentence. */
  addWindows(hits: Hits, left: number, right: number): void {
    const { starts, ends, extra, part } = hits;
    const cells = part.segment.cellsAt(starts);
    this.hits += hits.count;
    let fetched = 0;
    eachDocument(hits, (document, first, last, run) => {
      // Many hits in a document are read in a stream, which the processor foresees.
      if (fetched < last && last - first < HITS_AT_A_TIME) {
        fetched = Math.min(hits.count, last + HITS_AT_A_TIME);
        prefetch(cells, starts, first, fetched, -left);
        prefetch(cells, starts, first, fetched, right + 1);
      }
      const [base, top] = reachOf(part, run);
      const { weights, places } = coveringFor(top - base);
      let covered = 0;
      for (let i = first; i < last; i++)
        covered = weighWindow(cells, base, starts[i], ends[i] + extra, left, right, weights, places, covered);
      this.collect(cells, base, covered, document);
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
      const [base, top] = reachOf(part, run);
      const { weights, places } = coveringFor(top - base);
      let covered = 0;
      for (let i = first; i < last; i++) {
        const [from, to] = [starts[i], ends[i] + extra];
        for (let at = sentenceStart(cells, from), end = sentenceEnd(cells, to - 1); at < end; at++) {
          if (!wanted[relations[at]] || heads[at] === 0 || heads[at] === UNPARSED) continue;
          const head = at + heads[at];
          const inside = at >= from && at < to;
          if (inside === (head >= from && head < to)) continue;
          const other = byToken ? tokenStart(cells, inside ? head : at) : inside ? head : at;
          covered = weigh(other - base, other < from ? ON_LEFT : ON_RIGHT, weights, places, covered);
        }
      }
      this.collect(cells, base, covered, document);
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

  /** Moves the weights of the first `covered` places to the words that wait. */
  private collect(cells: Int32Array, base: number, covered: number, document: number): void {
    const { weights, places } = covering;
    const waiting = this.waiting.reserve(WAITING * covered);
    let next = this.waiting.length;
    let inside = 0;
    for (let i = 0; i < covered; i++, next += WAITING) {
      const cell = cells[base + places[i]];
      waiting[next + ENTRY] = cell >> ENTRY_SHIFT;
      waiting[next + WEIGHT] = weights[places[i]];
      waiting[next + DOCUMENT] = document;
      weights[places[i]] = 0;
      inside += cell & (cell >> 1) & 1;
    }
    this.waiting.length = next;
    this.covered.words += covered;
    this.covered.tokens += covered - inside;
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

/** The words that windows around a run's hits may take. */
function reachOf({ wholeSentences, starts, ends, slots, segment }: Ranges, run: number): [number, number] {
  const edges = segment.documents.starts;
  return wholeSentences ? [starts[run], ends[run]] : [edges[slots[run]], edges[slots[run] + 1]];
}

/** Adds to a word's weight, and lists its place if it had none. Returns the new number of places. */
function weigh(at: number, side: number, weights: Int32Array, places: Int32Array, covered: number): number {
  const weight = weights[at];
  weights[at] = weight + side;
  places[covered] = at;
  return covered + 1 - ((weight | -weight) >>> 31);
}

function weighWindow(
  cells: Int32Array,
  base: number,
  start: number,
  end: number,
  left: number,
  right: number,
  weights: Int32Array,
  places: Int32Array,
  before: number,
): number {
  let covered = before;
  for (let at = tokenStart(cells, start), tokens = 0; tokens < left && (cells[at] & EDGE_MASK) !== NEW_SENTENCE; ) {
    covered = weigh(--at - base, ON_LEFT, weights, places, covered);
    tokens += 1 - (cells[at] & (cells[at] >> 1) & 1);
  }
  for (let at = tokenEnd(cells, end - 1), tokens = 0; (cells[at] & EDGE_MASK) !== NEW_SENTENCE; at++) {
    tokens += 1 - (cells[at] & (cells[at] >> 1) & 1);
    if (tokens > right) break;
    covered = weigh(at - base, ON_RIGHT, weights, places, covered);
  }
  return covered;
}
