import { sentenceEnd, sentenceStart } from '../../store/format/cell.ts';
import type { Strata } from '../../store/format/strata.ts';
import { IntList } from '../../store/int-list.ts';
import type { Segment } from '../../store/segments/segment.ts';
import type { Size } from '../../store/segments/segment-documents.ts';
import { measureOf } from '../match/word-classes.ts';
import type { Stretches } from './stretches.ts';

/** What a subcorpus takes of one segment: runs of words, in order, each inside one document. */
export interface Ranges {
  segment: Segment;
  starts: Int32Array;
  ends: Int32Array;
  /** The slot of each run's document. */
  slots: Int32Array;
  /** Whether each run is a whole document. */
  wholeDocuments: boolean;
  /** Whether each run is sure to be whole sentences. A span such as an entity may be less. */
  wholeSentences: boolean;
  /** The words in the runs, of any language. */
  words: number;
}

/** By default, all of the segment's documents. */
export function documentRanges(
  segment: Segment,
  slots: Int32Array = segment.documents.ids.map((_, slot) => slot),
): Ranges {
  const edges = segment.documents.starts;
  if (slots.length === segment.documents.count)
    return {
      segment,
      starts: edges.subarray(0, -1),
      ends: edges.subarray(1),
      slots,
      wholeDocuments: true,
      wholeSentences: true,
      words: segment.words,
    };
  return rangesOf(
    segment,
    slots.map((slot) => edges[slot]),
    slots.map((slot) => edges[slot + 1]),
    slots,
    { wholeDocuments: true, wholeSentences: true },
  );
}

function rangesOf(
  segment: Segment,
  starts: Int32Array,
  ends: Int32Array,
  slots: Int32Array,
  { wholeDocuments, wholeSentences }: Pick<Ranges, 'wholeDocuments' | 'wholeSentences'>,
): Ranges {
  let words = 0;
  for (let i = 0; i < starts.length; i++) words += ends[i] - starts[i];
  return { segment, starts, ends, slots, wholeDocuments, wholeSentences, words };
}

export function someRuns({ segment, starts, ends, slots, ...whole }: Ranges, runs: number[]): Ranges {
  const [from, to, at] = [starts, ends, slots].map((values) => Int32Array.from(runs, (run) => values[run]));
  return rangesOf(segment, from, to, at, whole);
}

/** The segment's cells, filled in over all of the ranges. */
export function cellsOf({ segment, starts, ends }: Ranges): Int32Array {
  return segment.cellsIn(starts, ends);
}

/** Calls `visit` with each run and the id of its document. */
export function eachRange(
  ranges: Ranges,
  visit: (cells: Int32Array, from: number, to: number, document: number, run: number) => void,
): void {
  const { segment, starts, ends, slots } = ranges;
  const { ids } = segment.documents;
  const cells = cellsOf(ranges);
  for (let i = 0; i < starts.length; i++) visit(cells, starts[i], ends[i], ids[slots[i]], i);
}

/** Gathers the sentences that are kept of ranges of whole ones. They must come in order. */
export class KeptSentences {
  private readonly ranges: Ranges;
  private readonly lists = { starts: new IntList(), ends: new IntList(), slots: new IntList() };
  private run = 0;

  constructor(ranges: Ranges) {
    this.ranges = ranges;
  }

  add(from: number, to: number): void {
    const { starts, ends, slots } = this.lists;
    while (this.ranges.ends[this.run] < to) this.run++;
    if (from > this.ranges.starts[this.run] && ends.length > 0 && ends.data[ends.length - 1] === from)
      ends.data[ends.length - 1] = to;
    else {
      starts.push(from);
      ends.push(to);
      slots.push(this.ranges.slots[this.run]);
    }
  }

  finish(): Ranges {
    const { starts, ends, slots } = this.lists;
    return rangesOf(this.ranges.segment, starts.view(), ends.view(), slots.view(), {
      wholeDocuments: false,
      wholeSentences: true,
    });
  }
}

/** Cuts each run at the rising edges that fall in it. `keep` hears how many edges lie at or before a piece's start. */
export function cutAt(
  ranges: Ranges,
  edges: Int32Array,
  wholeSentences: boolean,
  keep?: (passed: number) => boolean,
): Ranges {
  const [starts, ends, slots] = [new IntList(), new IntList(), new IntList()];
  for (let run = 0, passed = 0; run < ranges.slots.length; run++) {
    for (let from = ranges.starts[run], to = from; from < ranges.ends[run]; from = to) {
      while (passed < edges.length && edges[passed] <= from) passed++;
      to = Math.min(ranges.ends[run], passed < edges.length ? edges[passed] : ranges.ends[run]);
      if (keep && !keep(passed)) continue;
      starts.push(from);
      ends.push(to);
      slots.push(ranges.slots[run]);
    }
  }
  const whole = { wholeDocuments: false, wholeSentences: ranges.wholeSentences && wholeSentences };
  const cut = rangesOf(ranges.segment, starts.view(), ends.view(), slots.view(), whole);
  return cut.words === ranges.words && slots.length === ranges.slots.length ? ranges : cut;
}

/** What the ranges have in common with some stretches. */
export function keepWithin(ranges: Ranges, stretches: Stretches, wholeSentences: boolean): Ranges {
  return cutAt(ranges, stretches, wholeSentences, (passed) => passed % 2 === 1);
}

/** The sentences that the ranges touch. */
export function sentencesAround(ranges: Ranges): Ranges {
  if (ranges.wholeSentences) return ranges;
  const kept = new KeptSentences(documentRanges(ranges.segment, Int32Array.from(new Set(ranges.slots))));
  let reached = 0;
  eachRange(ranges, (cells, from, to) => {
    if (to <= reached) return;
    kept.add(Math.max(reached, sentenceStart(cells, from)), sentenceEnd(cells, to - 1));
    reached = sentenceEnd(cells, to - 1);
  });
  return kept.finish();
}

/** Gives what adds the size of a run, in some strata. A sentence counts where it starts. */
export function runMeasure(ranges: Ranges, { strata }: { strata: Strata }): (run: number, into: Size) => void {
  const { segment, starts, ends, slots } = ranges;
  if (ranges.wholeDocuments) return (run, into) => segment.documents.addSize(slots[run], strata, into);
  const measure = measureOf(segment, strata);
  return (run, into) => measure(starts[run], ends[run], into);
}

/** For a few runs. */
export function measureRange(ranges: Ranges, run: number, scope: { strata: Strata }, into: Size): void {
  runMeasure(ranges, scope)(run, into);
}
