/** Compares words by the dependency contexts that they share with a headword. */

import type { Hits } from '../../search/hits.ts';
import type { Subcorpus } from '../../search/subcorpus/subcorpus.ts';
import { sentenceEnd, sentenceStart } from '../../store/format/cell.ts';
import { IntList } from '../../store/int-list.ts';
import { mapInTeam } from '../../store/poolings.ts';
import { prefetchAhead } from '../../store/prefetch.ts';
import { ArcEnds, END, OTHER, RELATION, WORD } from './arcs.ts';
import { ContextWords } from './contexts.ts';
import type { Headword } from './headword.ts';

/** The contexts of a lemma in the sentences of its hits. */
function contextsIn(arcs: ArcEnds, { part, starts }: Hits, lemma: number): Int32Array {
  const { cells, ...syntax } = part.segment.glanceAt(starts);
  const [columns, contexts] = [[cells, syntax.heads, syntax.relations], new IntList()];
  for (let i = 0, end = 0; i < starts.length; i++) {
    prefetchAhead(columns, starts, i);
    if (starts[i] < end) continue;
    end = sentenceEnd(cells, starts[i]);
    const ends = arcs.in(cells, syntax, sentenceStart(cells, starts[i]), end);
    for (let at = 0; at < ends.length; at += END)
      if (ends[at + WORD] === lemma) contexts.push(arcs.context(ends[at + RELATION], ends[at + OTHER]));
  }
  return contexts.view();
}

/** The headword's contexts, each weighted by its positive PMI, and how far other words have them too. */
export class Likeness {
  /** By word, how many contexts that weigh anything it shares with the headword. */
  readonly telling: Int32Array;
  private readonly others: Int32Array;
  private readonly words: ContextWords;
  private readonly shares: Float64Array;
  private readonly weights: Float64Array;
  private readonly whole: number;
  private readonly overlaps: Float64Array;

  constructor(scope: Subcorpus, headword: Headword) {
    const [arcs, lemma] = [new ArcEnds(scope, headword.upos), scope.store.lexicon.strings.find(headword.lemma)];
    const counts = new Map<number, number>();
    for (const found of mapInTeam(scope.store.team, 'own contexts', headword.hits, (hits) =>
      contextsIn(arcs, hits, lemma),
    ))
      for (const context of found) counts.set(context, (counts.get(context) ?? 0) + 1);
    const contexts = Int32Array.from(counts.keys());
    this.others = contexts.map((context) => arcs.lemmaOf(context));
    this.words = new ContextWords(scope, arcs, contexts);
    const { totals } = this.words;
    const all = totals.reduce((sum, count) => sum + count, 0);
    this.shares = Float64Array.from(counts.values(), (count) => count / totals[lemma]);
    this.weights = this.shares.map((share, place) => Math.max(0, Math.log2(share / (this.words.count(place) / all))));
    this.whole = this.weights.reduce((sum, weight, place) => sum + weight * Math.sqrt(this.shares[place]), 0);
    // Written at once, since a fresh page that is first read and then written faults twice.
    this.telling = new Int32Array(totals.length).fill(0);
    this.overlaps = new Float64Array(totals.length).fill(0);
    for (let place = 0; place < contexts.length; place++) if (this.weights[place] > 0) this.add(place);
    this.telling[lemma] = 0;
  }

  /** The words that share at least so many telling contexts. */
  sharing(least: number): Int32Array {
    const words = new IntList();
    for (let word = 0; word < this.telling.length; word++) if (this.telling[word] >= least) words.push(word);
    return words.view();
  }

  similarity(word: number): number {
    return this.overlaps[word] / this.whole;
  }

  /** For each of some words, the lemmas of its `most` heaviest shared contexts, the heaviest first. */
  shared(words: number[], most: number): number[][] {
    const found = words.map((): { place: number; overlap: number }[] => []);
    const rows = new Int32Array(this.telling.length);
    for (const [i, word] of words.entries()) rows[word] = i + 1;
    const bounds = this.weights.map((weight, place) => weight * Math.sqrt(this.shares[place]));
    const places = [...bounds.keys()].filter((place) => bounds[place] > 0).sort((a, b) => bounds[b] - bounds[a]);
    for (const place of places) {
      // No later context can overlap by more than this one's bound.
      if (found.every((own) => own[most - 1]?.overlap > bounds[place])) break;
      const pairs = this.words.in(place);
      for (let at = 0; at < pairs.length; at += 2) {
        if (rows[pairs[at]] === 0) continue;
        const own = found[rows[pairs[at]] - 1];
        own.push({ place, overlap: this.overlap(pairs[at], place, pairs[at + 1]) });
        own.sort((a, b) => b.overlap - a.overlap || a.place - b.place).splice(most);
      }
    }
    return found.map((own) => own.map(({ place }) => this.others[place]));
  }

  private add(place: number): void {
    const [{ telling, overlaps }, pairs] = [this, this.words.in(place)];
    for (let at = 0; at < pairs.length; at += 2) {
      telling[pairs[at]]++;
      overlaps[pairs[at]] += this.overlap(pairs[at], place, pairs[at + 1]);
    }
  }

  private overlap(word: number, place: number, count: number): number {
    return this.weights[place] * Math.sqrt(Math.min(this.shares[place], count / this.words.totals[word]));
  }
}
