import { eachRange, type Ranges } from '../../search/subcorpus/ranges.ts';
import type { Subcorpus } from '../../search/subcorpus/subcorpus.ts';
import { entryOf, opensSentence } from '../../store/format/cell.ts';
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

/** Every run of `width` items. */
export function runsOf({ scope, grouping, accepts }: Runs, width: number, expected = scope.size.words): Sequences {
  const items = new Int32Array(width + 1);
  return {
    width,
    expected,
    each: (emit, isWanted) =>
      eachStart(scope.walk(), grouping, isWanted, (cells, start, document, end, part) => {
        items[0] = grouping[entryOf(cells[start])];
        let length = 1;
        let at = start + 1;
        for (; length < width && at < end && !opensSentence(cells[at]); at++) {
          const item = grouping[entryOf(cells[at])];
          items[length] = item;
          length += (item | -item) >>> 31;
        }
        if (length === width && (!accepts || accepts(part, cells, start, at - 1))) emit(items, 0, document);
      }),
  };
}

/** The nearest word that counts, before a word (side 0) or after it (side 1) in its sentence, or -1. */
export function wordBeside(cells: Int32Array, word: number, side: number, grouping: Grouping): number {
  for (let at = word; !opensSentence(cells[at + side]); ) {
    at += 2 * side - 1;
    if (grouping[entryOf(cells[at])] !== 0) return at;
  }
  return -1;
}
