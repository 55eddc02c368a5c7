import { EDGE_MASK, ENTRY_SHIFT, LANGUAGE_BIT, NEW_SENTENCE, SAME_TOKEN, sentenceEnd } from '../store/cell.ts';
import { IntList } from '../store/int-list.ts';
import type { LanguageChoice, Lexicon } from '../store/lexicon.ts';
import type { Segment } from '../store/segment.ts';
import type { Size } from '../store/segment-documents.ts';
import { LANGUAGES } from '../text/model.ts';

/** What a subcorpus takes of one segment: runs of whole sentences, in order, each inside one document. */
export interface Ranges {
  segment: Segment;
  starts: Int32Array;
  ends: Int32Array;
  /** The slot of each run's document. */
  slots: Int32Array;
  /** Whether each run is a whole document. */
  wholeDocuments: boolean;
  /** The words in the runs, of any language. */
  words: number;
}

export function documentRanges(segment: Segment, slots: Int32Array): Ranges {
  const edges = segment.documents.starts;
  return rangesOf(
    segment,
    slots.map((slot) => edges[slot]),
    slots.map((slot) => edges[slot + 1]),
    slots,
    true,
  );
}

function rangesOf(
  segment: Segment,
  starts: Int32Array,
  ends: Int32Array,
  slots: Int32Array,
  wholeDocuments: boolean,
): Ranges {
  let words = 0;
  for (let i = 0; i < starts.length; i++) words += ends[i] - starts[i];
  return { segment, starts, ends, slots, wholeDocuments, words };
}

export function someRuns({ segment, starts, ends, slots, wholeDocuments }: Ranges, runs: number[]): Ranges {
  const [from, to, at] = [starts, ends, slots].map((values) => Int32Array.from(runs, (run) => values[run]));
  return rangesOf(segment, from, to, at, wholeDocuments);
}

/** The segment's cells, filled in over all of the ranges. */
export function cellsOf({ segment, starts, ends }: Ranges): Int32Array {
  for (let i = 0; i < starts.length; i++) segment.cells(starts[i], ends[i]);
  return segment.cells(0, 0);
}

/** Calls `visit` with each run and the id of its document. */
export function eachRange(
  ranges: Ranges,
  visit: (cells: Int32Array, from: number, to: number, document: number) => void,
): void {
  const { segment, starts, ends, slots } = ranges;
  const { ids } = segment.documents;
  const cells = cellsOf(ranges);
  for (let i = 0; i < starts.length; i++) visit(cells, starts[i], ends[i], ids[slots[i]]);
}

/** Narrows ranges to the sentences that pass. */
export function keepSentences(
  ranges: Ranges,
  keep: (cells: Int32Array, from: number, to: number, document: number) => boolean,
): Ranges {
  const [starts, ends, slots] = [new IntList(), new IntList(), new IntList()];
  let run = 0;
  eachRange(ranges, (cells, first, last, document) => {
    for (let from = first, to = first, open = false; from < last; from = to) {
      to = sentenceEnd(cells, from);
      const kept = keep(cells, from, to, document);
      if (kept && open) ends.data[ends.length - 1] = to;
      else if (kept) {
        starts.push(from);
        ends.push(to);
        slots.push(ranges.slots[run]);
      }
      open = kept;
    }
    run++;
  });
  return rangesOf(ranges.segment, starts.view(), ends.view(), slots.view(), false);
}

/** The size of one run in a language. */
export function measureRange(
  ranges: Ranges,
  run: number,
  lexicon: Lexicon,
  language: LanguageChoice,
  into: Size,
): void {
  const { segment, starts, ends, slots } = ranges;
  if (ranges.wholeDocuments) {
    into.tokens += segment.documents.measure(slots[run], 'tokens', language);
    into.words += segment.documents.measure(slots[run], 'words', language);
    into.sentences += segment.documents.measure(slots[run], 'sentences', language);
    return;
  }
  const cells = segment.cells(starts[run], ends[run]);
  const shapes = lexicon.column('shape');
  for (let at = starts[run], counted = false; at < ends[run]; at++) {
    const edge = cells[at] & EDGE_MASK;
    if (edge === NEW_SENTENCE)
      counted = language === 'all' || LANGUAGES[shapes[cells[at] >> ENTRY_SHIFT] & LANGUAGE_BIT] === language;
    if (!counted) continue;
    into.words++;
    if (edge !== SAME_TOKEN) into.tokens++;
    if (edge === NEW_SENTENCE) into.sentences++;
  }
}
