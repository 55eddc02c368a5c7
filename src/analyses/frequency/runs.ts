import { eachRange, type Ranges } from '../../search/subcorpus/ranges.ts';
import type { Subcorpus } from '../../search/subcorpus/subcorpus.ts';
import { EDGE_MASK, entryOf, NEW_SENTENCE, opensSentence } from '../../store/format/cell.ts';
import { IntList } from '../../store/int-list.ts';
import type { Grouping } from '../../store/segments/tally.ts';
import type { Sequences } from './sequences.ts';

const AT_A_TIME = 4096;

/** Calls `visit` with each word whose entry has an item in `firsts`, and one that is wanted, and with where its run ends. */
export function eachStart(
  parts: Iterable<Ranges>,
  firsts: Grouping,
  isWanted: ((item: number) => boolean) | undefined,
  visit: (cells: Int32Array, start: number, document: number, end: number, part: Ranges) => void,
): void {
  // A byte an entry stays in the cache, so a pass over words that are mostly unwanted costs little more than reading them.
  const wanted = isWanted && markWanted(firsts, isWanted);
  const starts = new Int32Array(AT_A_TIME + 1);
  for (const part of parts) {
    eachRange(part, (cells, first, last, document) => {
      for (let from = first; from < last; from += AT_A_TIME) {
        const to = Math.min(last, from + AT_A_TIME);
        const count = wanted
          ? listWanted(cells, from, to, wanted, starts)
          : listCounted(cells, from, to, firsts, starts);
        for (let i = 0; i < count; i++) visit(cells, starts[i], document, last, part);
      }
    });
  }
}

function markWanted(firsts: Grouping, isWanted: (item: number) => boolean): Uint8Array {
  const wanted = new Uint8Array(firsts.length);
  for (let entry = 0; entry < firsts.length; entry++)
    if (firsts[entry] !== 0 && isWanted(firsts[entry])) wanted[entry] = 1;
  return wanted;
}

function listWanted(cells: Int32Array, from: number, to: number, wanted: Uint8Array, starts: Int32Array): number {
  let count = 0;
  for (let at = from; at < to; at++) {
    starts[count] = at;
    count += wanted[entryOf(cells[at])];
  }
  return count;
}

function listCounted(cells: Int32Array, from: number, to: number, firsts: Grouping, starts: Int32Array): number {
  let count = 0;
  for (let at = from; at < to; at++) {
    const item = firsts[entryOf(cells[at])];
    starts[count] = at;
    count += (item | -item) >>> 31;
  }
  return count;
}

/** Rows of items within a sentence. The entries that the grouping sends to 0 are passed over. */
export interface Runs {
  scope: Subcorpus;
  grouping: Grouping;
  /** Whether one counts, given the words of its first and last items. */
  accepts?(part: Ranges, cells: Int32Array, start: number, last: number): boolean;
}

/** The items of some words side by side, with a 0 before each sentence. No loop has a branch to mispredict. */
class ItemRow {
  readonly items = new IntList();
  /** For each item, twice the position of its word, plus 1 if a run may start with it. */
  readonly places = new IntList();
  readonly starts = new IntList();

  /** `codes` has twice the item of each entry, plus 1 if a run may start with it. */
  read(cells: Int32Array, from: number, to: number, codes: Int32Array): void {
    this.items.length = 0;
    const [items, places] = [this.items.reserve(2 * (to - from) + 1), this.places.reserve(2 * (to - from) + 1)];
    let next = 0;
    for (let at = from; at < to; at++) {
      const code = codes[entryOf(cells[at])];
      items[next] = 0;
      next += (((cells[at] & EDGE_MASK) ^ NEW_SENTENCE) - 1) >>> 31;
      items[next] = code >> 1;
      places[next] = 2 * at + (code & 1);
      next += (code | -code) >>> 31;
    }
    this.items.length = next;
  }

  /** Lists in `starts` the wanted runs of a width, and returns how many there are. */
  listRuns(width: number): number {
    const [{ data: items, length }, places] = [this.items, this.places.data];
    const starts = this.starts.reserve(length + 1);
    let [count, run] = [0, 0];
    for (let i = 0; i < Math.min(length, width - 1); i++) run = items[i] === 0 ? 0 : run + 1;
    for (let first = 0, last = width - 1; last < length; first++, last++) {
      run = (run + 1) & ((items[last] | -items[last]) >> 31);
      starts[count] = first;
      count += ((width - 1 - run) >>> 31) & places[first];
    }
    return count;
  }
}

/** Every run of `width` items. */
export function runsOf({ scope, grouping, accepts }: Runs, width: number, expected = scope.size.words): Sequences {
  const row = new ItemRow();
  const each: Sequences['each'] = (emit, isWanted) => {
    const codes = grouping.map((item) => 2 * item + Number(item !== 0 && (!isWanted || isWanted(item))));
    for (const part of scope.walk()) {
      eachRange(part, (cells, from, to, document) => {
        row.read(cells, from, to, codes);
        const count = row.listRuns(width);
        const [items, places, starts] = [row.items.data, row.places.data, row.starts.data];
        for (let i = 0; i < count; i++) {
          const first = starts[i];
          if (!accepts || accepts(part, cells, places[first] >> 1, places[first + width - 1] >> 1))
            emit(items, first, document);
        }
      });
    }
  };
  return { width, expected, each };
}

/** The nearest word that counts, before a word (side 0) or after it (side 1) in its sentence, or -1. */
export function wordBeside(cells: Int32Array, word: number, side: number, grouping: Grouping): number {
  for (let at = word; !opensSentence(cells[at + side]); ) {
    at += 2 * side - 1;
    if (grouping[entryOf(cells[at])] !== 0) return at;
  }
  return -1;
}
