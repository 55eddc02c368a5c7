/** The signs of all the evidence in a stretch of text, whatever the query. */
import type { Context } from '../../commands/command.ts';
import { documentRanges, eachRange, type Ranges, sentencesAround } from '../../search/subcorpus/ranges.ts';
import { entryOf, opensSentence } from '../../store/format/cell.ts';
import { IntList } from '../../store/int-list.ts';
import { type SegmentIndex, storedIndex } from '../../store/segments/segment-index.ts';
import type { Store } from '../../store/store.ts';
import { SentenceView } from './rules/sentence-view.ts';
import { type Evidence, evidenceIn } from './rules/valence.ts';
import {
  builtInTable,
  digestIn,
  isBuiltIn,
  mayHaveEvidence,
  openWordTable,
  type PolarityOptions,
  type WordTable,
} from './word-table.ts';

/** In order, twice the position of each piece of evidence, plus 1 if it is positive. Some may lie outside the part. */
export type SignsIn = (part: Ranges) => Int32Array;

/** Visits the sentences of a part that may have evidence, with all of it. */
export function eachSentenceWithCues(
  store: Store,
  table: WordTable,
  part: Ranges,
  visit: (view: SentenceView, evidence: Evidence[]) => void,
): void {
  const view = new SentenceView(table, store.lexicon);
  const { cues } = table;
  eachRange(sentencesAround(part), (cells, first, last) => {
    store.pace(last - first);
    for (let from = first, to = from; from < last; from = to) {
      let seen = 0;
      do seen |= cues[entryOf(cells[to])];
      while (!opensSentence(cells[++to]));
      if (!mayHaveEvidence(seen)) continue;
      view.moveTo(part.segment, cells, from, to);
      visit(view, evidenceIn(view));
    }
  });
}

function weigh(store: Store, table: WordTable, part: Ranges): Int32Array {
  const signs = new IntList();
  eachSentenceWithCues(store, table, part, (_, evidence) => {
    for (const { at, sign } of evidence) signs.push(2 * at + Number(sign > 0));
  });
  return signs.view();
}

/** Those of the built-in lexicon. */
export const SIGNS: SegmentIndex<Int32Array> = {
  name: 'signs',
  type: Int32Array,
  needs: ['lemma', 'upos'],
  inputs: digestIn,
  *make(store, segments) {
    for (const segment of segments) yield weigh(store, builtInTable(store), documentRanges(segment));
  },
};

export function signsWith(store: Store, table?: WordTable): SignsIn {
  if (table && !table.isBuiltIn) return (part) => weigh(store, table, part);
  return store.derived(
    'signs',
    (): SignsIn => (part) => storedIndex(SIGNS, store, part.segment) ?? weigh(store, builtInTable(store), part),
  );
}

/** For an analysis that needs nothing else of the lexicons, which it may then be spared from reading. */
export async function openSigns(context: Context, options: Pick<PolarityOptions, 'lexicon'>): Promise<SignsIn> {
  return signsWith(context.scope.store, isBuiltIn(options) ? undefined : await openWordTable(context, options));
}
