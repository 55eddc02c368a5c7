/** An inverted index from each dependency context to the words of one part of speech that have it. */
import { crc32 } from 'node:zlib';
import { ifPrecounted } from '../../search/precounts.ts';
import { eachRange } from '../../search/subcorpus/ranges.ts';
import type { Subcorpus } from '../../search/subcorpus/subcorpus.ts';
import { Pages } from '../../store/format/precounts.ts';
import { IntList } from '../../store/int-list.ts';
import { encodePostings, Postings } from '../../store/segments/postings.ts';
import type { Pooling } from '../../store/team.ts';
import { type ArcEnds, END, OTHER, RELATION, WORD } from './arcs.ts';

/** In the format of a segment's postings, where a context is an entry, and a word stands once for each time it has it. */
interface ContextIndex {
  directory: Int32Array;
  pages: Pages;
  /** The words that have any context, each with how often it does. */
  totals: Int32Array;
}

/** Ends in no order, two integers each: the other end's lemma, and the relation times the strings, plus the word. */
interface Gathered {
  runs: Int32Array[];
  totals: Int32Array;
}

/** Counts each end under its word, and appends those whose context passes the filter. */
function sift(ends: Int32Array, totals: Int32Array, filter: Int32Array, kept: IntList): void {
  const data = kept.reserve(ends.length);
  let next = kept.length;
  for (let at = 0; at < ends.length; at += END) {
    totals[ends[at + WORD]]++;
    data[next] = ends[at + OTHER];
    data[next + 1] = Math.imul(ends[at + RELATION], totals.length) + ends[at + WORD];
    next += 2 * ((filter[ends[at + OTHER]] >>> ends[at + RELATION]) & 1);
  }
  kept.length = next;
}

/** `filter` has, by lemma, a bit for each relation of its wanted contexts. Relations 32 apart share one. */
function gather(scope: Subcorpus, arcs: ArcEnds, filter: Int32Array): Gathered {
  const { runs, totals }: Gathered = { runs: [], totals: new Int32Array(filter.length) };
  const pooling: Pooling<Gathered> = {
    name: `contexts ${crc32(filter)}`,
    isLast: true,
    own: () => ({ runs, totals }),
    add(other) {
      runs.push(...other.runs);
      for (let word = 0; word < totals.length; word++) totals[word] += other.totals[word];
    },
  };
  const kept = new IntList();
  for (const part of scope.walk(pooling)) {
    kept.length = 0;
    eachRange(part, (cells, from, to) => {
      scope.store.pace(to - from);
      sift(arcs.in(cells, part.segment.syntax(from, to), from, to), totals, filter, kept);
    });
    // Shared memory goes to another thread with no further copy.
    runs.push(new Int32Array(new SharedArrayBuffer(4 * kept.length)));
    runs[runs.length - 1].set(kept.view());
  }
  return { runs, totals };
}

/** The second integers, in the order of the first, and where those of each lemma end. */
function byLemma({ runs, totals }: Gathered): { keys: Int32Array; ends: Int32Array } {
  const ends = new Int32Array(totals.length + 1);
  for (const run of runs) for (let at = 0; at < run.length; at += 2) ends[run[at] + 1]++;
  for (let lemma = 0; lemma < totals.length; lemma++) ends[lemma + 1] += ends[lemma];
  const keys = new Int32Array(ends[totals.length]);
  for (const run of runs) for (let at = 0; at < run.length; at += 2) keys[ends[run[at]]++] = run[at + 1];
  return { keys, ends };
}

function indexOf(scope: Subcorpus, arcs: ArcEnds, filter: Int32Array): ContextIndex {
  const gathered = gather(scope, arcs, filter);
  const { keys, ends } = byLemma(gathered);
  const [contexts, starts, totals] = [new IntList(), new IntList(), new IntList()];
  for (let lemma = 0, at = 0; lemma < filter.length; lemma++) {
    if (gathered.totals[lemma] > 0) totals.append([lemma, gathered.totals[lemma]]);
    if (ends[lemma] > at + 1) keys.subarray(at, ends[lemma]).sort();
    scope.store.pace(ends[lemma] - at);
    for (let base = -filter.length; at < ends[lemma]; at++) {
      if (keys[at] >= base + filter.length) {
        const relation = Math.floor(keys[at] / filter.length);
        base = relation * filter.length;
        contexts.push(arcs.context(relation, lemma));
        starts.push(at);
      }
      keys[at] -= base;
    }
  }
  starts.push(keys.length);
  const { directory, blocks } = encodePostings({
    entries: contexts.view(),
    positions: keys,
    start: (list) => starts.data[list],
    end: (list) => starts.data[list + 1],
  });
  const pages = new Pages(blocks.length, (number) => blocks[number]);
  return { directory: Int32Array.from(directory), pages, totals: totals.view() };
}

/** The words that have some contexts. */
export class ContextWords {
  /** By word, how often it has any context. */
  readonly totals: Int32Array;
  private readonly postings: Postings;
  /** By the place of a context among those given, its list, or -1. */
  private readonly lists: Int32Array;
  private readonly words = new IntList();
  private readonly pairs = new IntList();

  constructor(scope: Subcorpus, arcs: ArcEnds, contexts: Int32Array) {
    const { size } = scope.store.lexicon.strings;
    const ofThese = (): ContextIndex => {
      const filter = new Int32Array(size);
      for (const context of contexts) filter[arcs.lemmaOf(context)] |= 1 << arcs.relationOf(context);
      return indexOf(contexts.length > 0 ? scope : scope.with([]), arcs, filter);
    };
    const ofAll = (): ContextIndex => indexOf(scope, arcs, new Int32Array(size).fill(-1));
    const { directory, pages, totals } = ifPrecounted(scope, { name: 'contexts', upos: arcs.upos }, ofAll) ?? ofThese();
    this.totals = new Int32Array(size);
    for (let at = 0; at < totals.length; at += 2) this.totals[totals[at]] = totals[at + 1];
    const sorted = contexts.toSorted();
    this.postings = new Postings(sorted, directory, pages.read);
    const lists = new Map<number, number>();
    for (let list = 0; list < this.postings.lists; list++) lists.set(sorted[this.postings.placeOf(list)], list);
    this.lists = contexts.map((context) => lists.get(context) ?? -1);
  }

  /** How often any word has a context. */
  count(place: number): number {
    return this.lists[place] < 0 ? 0 : this.postings.countOf(this.lists[place]);
  }

  /** Its words in order, each followed by how often it has the context. The array is used again by the next call. */
  in(place: number): Int32Array {
    const [words, data] = [this.words.reserve(this.count(place) + 1), this.pairs.reserve(2 * this.count(place))];
    const count = this.lists[place] < 0 ? 0 : this.postings.decode(this.lists[place], words);
    words[count] = -1;
    let next = 0;
    // With no branch, since where a word ends cannot be predicted.
    for (let i = 0, times = 1; i < count; i++) {
      const changed = words[i] ^ words[i + 1];
      const isLast = (changed | -changed) >> 31;
      data[next] = words[i];
      data[next + 1] = times;
      next += 2 & isLast;
      times = (times & ~isLast) + 1;
    }
    return data.subarray(0, next);
  }
}
