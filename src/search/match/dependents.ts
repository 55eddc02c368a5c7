import { MAX_SENTENCE_WORDS, sentenceEnd, sentenceStart } from '../../store/format/cell.ts';
import { prefetch } from '../../store/prefetch.ts';
import type { Trees } from '../../store/segments/segment.ts';

export const NONE = -1;

/** The words whose sentences are fetched from memory together. */
const AT_A_TIME = 64;

/** Relations as bits. Those 32 apart share one. */
export const relationBits = (passing: boolean[]): number =>
  passing.reduce((bits, passes, relation) => bits | (Number(passes) << relation), 0);

/** Links each word of a sentence to its dependents, one sentence at a time, for all the patterns that are tried there. */
export class Dependents {
  trees!: Trees;
  private from = 0;
  private to = 0;
  /** By place in the sentence: a word's first dependent, the next one of its own head, and its dependents' relations. */
  private readonly firsts = new Int32Array(MAX_SENTENCE_WORDS);
  private readonly nexts = new Int32Array(MAX_SENTENCE_WORDS);
  private readonly bits = new Int32Array(MAX_SENTENCE_WORDS);

  open(trees: Trees): void {
    this.trees = trees;
    this.from = this.to = 0;
  }

  /** For a loop over `positions` that is at index `i`: every so often, fetches the next ones and their neighbours. */
  prefetch(positions: Int32Array, i: number): void {
    if (i % AT_A_TIME !== 0) return;
    const [{ cells, heads, relations }, to] = [this.trees, Math.min(positions.length, i + AT_A_TIME)];
    for (const offset of [-16, 0, 16]) prefetch(cells, positions, i, to, offset);
    for (const offset of [-16, 16]) prefetch(heads, positions, i, to, offset);
    prefetch(relations, positions, i, to);
  }

  /** From left to right, with `next`, until `NONE`. */
  first(head: number): number {
    return this.firsts[this.placeOf(head)];
  }

  next(dependent: number): number {
    return this.nexts[dependent - this.from];
  }

  /** As `relationBits`. */
  relationsUnder(head: number): number {
    return this.bits[this.placeOf(head)];
  }

  private placeOf(word: number): number {
    if (word < this.from || word >= this.to) this.link(word);
    return word - this.from;
  }

  private link(word: number): void {
    const { firsts, nexts, bits } = this;
    const { cells, heads, relations } = this.trees;
    const from = sentenceStart(cells, word);
    const length = Math.min(MAX_SENTENCE_WORDS, sentenceEnd(cells, word) - from);
    for (let place = 0; place < length; place++) {
      firsts[place] = NONE;
      bits[place] = 0;
    }
    for (let place = length - 1; place >= 0; place--) {
      const head = place + heads[from + place];
      if (head === place || head < 0 || head >= length) continue;
      nexts[place] = firsts[head];
      firsts[head] = from + place;
      bits[head] |= 1 << relations[from + place];
    }
    this.from = from;
    this.to = from + length;
  }
}
