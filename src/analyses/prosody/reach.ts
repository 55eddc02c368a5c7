/** Which evidence of a sentence counts for a hit. */
import { documentRanges } from '../../search/subcorpus/ranges.ts';
import { VarintReader, VarintWriter } from '../../store/format/varint.ts';
import { LARGE_CORPUS, type SegmentIndex } from '../../store/segments/segment-index.ts';
import { windowOf } from '../concordance/near.ts';
import { Tag } from './rules/roles.ts';
import type { SentenceView } from './rules/sentence-view.ts';
import { tiedTo } from './rules/subjects.ts';
import type { Evidence } from './rules/valence.ts';
import { eachSentenceWithCues } from './signs.ts';
import { builtInTable, digestIn } from './word-table.ts';

const WINDOW = 2;

const isBreak = (view: SentenceView, at: number): boolean => view.tag(at) === Tag.PUNCT || view.tag(at) === Tag.CCONJ;

/**
 * A word is no evidence for itself, but a phrase that it is part of is: `queda` for `inadimplência`. The window stops at
 * punctuation and at `e` or `mas`, past which a word is said of something else unless the tree says otherwise.
 */
export function evidenceFor(view: SentenceView, all: Evidence[], start: number, end: number): Evidence[] {
  if (all.length === 0) return all;
  const [left, right] = windowOf(view.cells, start, end, WINDOW, WINDOW);
  const near: number[] = [];
  for (let at = start - 1; at >= left && !isBreak(view, at); at--) near.push(view.term(at));
  for (let at = end; at < right && !isBreak(view, at); at++) near.push(view.term(at));
  for (let at = start; at < end; at++) {
    near.push(view.term(at));
    for (const word of tiedTo(view, view.term(at))) near.push(word);
  }
  const isNear = (word: number): boolean => near.includes(word);
  const isOutside = (word: number): boolean => word < start || word >= end;
  return all.filter(({ at, about }) => (isNear(at) || about.some(isNear)) && (isOutside(at) || about.some(isOutside)));
}

/** For each word in turn, each piece that counts for it: twice the step from the word before, plus 1 if it is positive. */
export const WORD_SIGNS: SegmentIndex<Uint8Array> = {
  name: 'signs',
  variant: 'of each word',
  type: Uint8Array,
  needs: ['lemma', 'upos'],
  leastWords: LARGE_CORPUS,
  inputs: digestIn,
  *make(store, segments) {
    const writer = new VarintWriter();
    for (const segment of segments) {
      let previous = 0;
      eachSentenceWithCues(store, builtInTable(store), documentRanges(segment), (view, all) => {
        for (let at = view.from; all.length > 0 && at < view.to; at++)
          for (const { sign } of evidenceFor(view, all, at, at + 1)) {
            writer.write(2 * (at - previous) + Number(sign > 0));
            previous = at;
          }
      });
      yield writer.take();
    }
  },
};

export type Signed = Pick<Evidence, 'sign'>;
const [NONE, BY_BIT]: Signed[][] = [[], [{ sign: -1 }, { sign: 1 }]];

/** The signs that count for each of some rising words, from `WORD_SIGNS`. */
export function signsAt(stored: Uint8Array, words: Int32Array): Signed[][] {
  const signs = new Array<Signed[]>(words.length).fill(NONE);
  for (let reader = new VarintReader(stored), position = 0, i = 0; !reader.done && i < words.length; ) {
    const piece = reader.read();
    position += piece >> 1;
    while (i < words.length && words[i] < position) i++;
    if (i < words.length && words[i] === position) signs[i] = [...signs[i], BY_BIT[piece & 1]];
  }
  return signs;
}
