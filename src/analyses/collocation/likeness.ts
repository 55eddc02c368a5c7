/** Compares words by the dependency contexts that they share with a headword. */
import { eachRange } from '../../search/subcorpus/ranges.ts';
import type { Subcorpus } from '../../search/subcorpus/subcorpus.ts';
import { sentenceEnd, sentenceStart } from '../../store/format/cell.ts';
import { COUNT, FIRST, PairCounts, RECORD, SECOND } from '../../store/pair-counts.ts';
import { sumsOf, together } from '../../store/poolings.ts';
import { SequenceCounts } from '../frequency/sequences.ts';
import { type ArcEnds, END, OTHER, RELATION, WORD } from './arcs.ts';
import type { Headword } from './headword.ts';

export function contextsOf(arcs: ArcEnds, headword: Headword, lemma: number): SequenceCounts {
  const contexts = new SequenceCounts(2);
  for (const { part, starts } of headword.hits) {
    const cells = part.segment.cellsAt(starts);
    for (let i = 0, end = 0; i < starts.length; i++) {
      if (starts[i] < end) continue;
      end = sentenceEnd(cells, starts[i]);
      const ends = arcs.in(part.segment, cells, sentenceStart(cells, starts[i]), end);
      for (let at = 0; at < ends.length; at += END) if (ends[at + WORD] === lemma) contexts.add(ends, at + RELATION, 0);
    }
  }
  return contexts;
}

/** Counts each end under its word, and keeps in place those whose context passes the filter. Returns their length. */
function sift(ends: Int32Array, totals: Int32Array, filter: Int32Array): number {
  let next = 0;
  for (let at = 0; at < ends.length; at += END) {
    totals[ends[at + WORD]]++;
    ends[next + WORD] = ends[at + WORD];
    ends[next + RELATION] = ends[at + RELATION];
    ends[next + OTHER] = ends[at + OTHER];
    next += END * ((filter[ends[at + OTHER]] >>> ends[at + RELATION]) & 1);
  }
  return next;
}

/** For every word of the part of speech: records of how often it has each of the given contexts, and its count of any. */
export function sharing(
  scope: Subcorpus,
  arcs: ArcEnds,
  contexts: SequenceCounts,
): { pairs: Int32Array; totals: Int32Array } {
  const totals = new Int32Array(scope.store.lexicon.strings.size);
  // By lemma, a bit for each relation of its contexts. Relations 32 apart share one.
  const filter = new Int32Array(totals.length);
  const known = contexts.pool.values.data;
  for (const id of contexts.ids()) filter[known[2 * id + 1]] |= 1 << known[2 * id];
  const pairs = new PairCounts(totals.length, contexts.pool.size);
  const pooling = together('contexts', pairs.pooling('pairs'), sumsOf('totals', totals));
  for (const part of contexts.pool.size > 0 ? scope.walk({ ...pooling, isLast: true }) : []) {
    eachRange(part, (cells, from, to) => {
      scope.store.pace(to - from);
      const ends = arcs.in(part.segment, cells, from, to);
      for (let at = 0, length = sift(ends, totals, filter); at < length; at += END) {
        const context = contexts.pool.find(ends, at + RELATION);
        if (context >= 0) pairs.add(ends[at + WORD], context);
      }
    });
  }
  return { pairs: pairs.finish(), totals };
}

/** The headword's contexts, each weighted by its positive PMI, and how far other words have them too. */
export class Likeness {
  /** By word, how many contexts that weigh anything it shares with the headword. */
  readonly telling: Int32Array;
  private readonly pairs: Int32Array;
  private readonly totals: Int32Array;
  private readonly shares: Float64Array;
  private readonly weights: Float64Array;
  private readonly whole: number;
  /** By word, where its records start. */
  private readonly starts: Int32Array;

  constructor(contexts: SequenceCounts, { pairs, totals }: ReturnType<typeof sharing>, lemma: number) {
    const everyone = new Float64Array(contexts.pool.size);
    for (let at = 0; at < pairs.length; at += RECORD) everyone[pairs[at + SECOND]] += pairs[at + COUNT];
    const arcs = totals.reduce((sum, count) => sum + count, 0);
    this.pairs = pairs;
    this.totals = totals;
    this.shares = everyone.map((_, id) => contexts.frequency(id) / totals[lemma]);
    this.weights = everyone.map((count, id) => Math.max(0, Math.log2(this.shares[id] / (count / arcs))));
    this.whole = this.weights.reduce((sum, weight, id) => sum + weight * Math.sqrt(this.shares[id]), 0);
    this.telling = new Int32Array(totals.length);
    this.starts = new Int32Array(totals.length);
    for (let at = pairs.length - RECORD; at >= 0; at -= RECORD) {
      this.starts[pairs[at + FIRST]] = at;
      this.telling[pairs[at + FIRST]] += Number(this.weights[pairs[at + SECOND]] > 0);
    }
    this.telling[lemma] = 0;
  }

  similarity(word: number): number {
    let sum = 0;
    for (let at = this.starts[word]; this.pairs[at + FIRST] === word; at += RECORD) sum += this.overlap(at);
    return sum / this.whole;
  }

  /** The shared contexts that weigh anything, the heaviest first. */
  shared(word: number): number[] {
    const own: number[] = [];
    for (let at = this.starts[word]; this.pairs[at + FIRST] === word; at += RECORD)
      if (this.overlap(at) > 0) own.push(at);
    return own.sort((a, b) => this.overlap(b) - this.overlap(a) || a - b).map((at) => this.pairs[at + SECOND]);
  }

  private overlap(at: number): number {
    const { pairs, shares, totals, weights } = this;
    const context = pairs[at + SECOND];
    return weights[context] * Math.sqrt(Math.min(shares[context], pairs[at + COUNT] / totals[pairs[at + FIRST]]));
  }
}
