/** Finds where given sequences of items stand. */
import type { CountedHits } from '../../../commands/lines.ts';
import type { Ranges } from '../../../search/subcorpus/ranges.ts';
import { entryOf, opensSentence } from '../../../store/format/cell.ts';
import type { StringPool } from '../../../store/lexicon/string-pool.ts';
import type { Pooling } from '../../../store/team.ts';
import { HitList } from '../../hit-list.ts';
import { eachStart, type Runs } from '../runs.ts';
import { Trie } from './trie.ts';

/** In a pattern, an open place. It is never the first. */
export const SLOT = 2 ** 31 - 1;
const SLOT_TEXT = '*';
/** A token such as a phone number may have spaces, but no more than this. */
const MOST_SPACES = 3;

export type Pattern = ArrayLike<number> & Iterable<number>;

export const patternText = (pattern: Pattern, strings: StringPool): string =>
  Array.from(pattern, (item) => (item === SLOT ? SLOT_TEXT : strings.text(item))).join(' ');

/** Orders patterns by their text. */
export function comparePatterns(a: Pattern, b: Pattern, strings: StringPool): number {
  for (let i = 0; i < a.length && i < b.length; i++) {
    if (a[i] !== b[i]) return a[i] === SLOT ? -1 : b[i] === SLOT ? 1 : strings.compare(a[i], b[i]);
  }
  return b.length - a.length;
}

/** Where a pattern stands. `last` is the word of its last item. It holds only during the visit. */
export interface Match {
  index: number;
  part: Ranges;
  cells: Int32Array;
  document: number;
  start: number;
  last: number;
}

interface Matching<T> {
  /** Tells the items that may stand in a slot. */
  fills?: (item: number) => boolean;
  pooling?: Pooling<T>;
}

/** Visits the matches in the order of their starts: with a pooling, those of this thread's segments. */
export function eachMatch<T>(
  { scope, grouping, accepts }: Runs,
  patterns: Pattern[],
  visit: (match: Match) => void,
  { fills, pooling }: Matching<T> = {},
): void {
  const trie = new Trie(patterns, scope.store.lexicon.strings.size);
  const { roots, endingAt } = trie;
  const match = {} as Match;
  const follow = (first: number, from: number, end: number): void => {
    const { cells, part, start } = match;
    for (let node = first, at = from; node > 0; ) {
      if (endingAt[node] > 0 && (!accepts || accepts(part, cells, start, at))) {
        match.index = endingAt[node] - 1;
        match.last = at;
        visit(match);
      }
      let item = 0;
      while (item === 0 && ++at < end && !opensSentence(cells[at])) item = grouping[entryOf(cells[at])];
      if (item === 0) return;
      if (fills?.(item)) follow(trie.child(node, SLOT), at, end);
      node = trie.child(node, item);
    }
  };
  if (trie.isEmpty) return;
  eachStart(
    scope.walk(pooling),
    grouping,
    (item) => roots[item] > 0,
    (cells, start, document, end, part) => {
      match.cells = cells;
      match.part = part;
      match.document = document;
      match.start = start;
      follow(roots[grouping[entryOf(cells[start])]], start, end);
    },
  );
}

/** The patterns that are written as this text. */
function patternsOf(text: string, strings: StringPool, hasSlots: boolean): Pattern[] {
  const words = text.split(' ');
  const upTo: number[][][] = [[[]]];
  for (let to = 1; to <= words.length; to++) {
    upTo.push([]);
    for (let from = Math.max(0, to - 1 - MOST_SPACES); from < to; from++) {
      const own = words.slice(from, to).join(' ');
      const item = hasSlots && own === SLOT_TEXT && from > 0 ? SLOT : strings.find(own);
      if (item > 0) upTo[to].push(...upTo[from].map((before) => [...before, item]));
    }
  }
  return upTo[words.length];
}

export function patternHits(runs: Runs, text: string, fills?: (item: number) => boolean): CountedHits {
  const list = new HitList();
  const patterns = patternsOf(text, runs.scope.store.lexicon.strings, fills !== undefined);
  eachMatch(runs, patterns, ({ part, start, last }) => list.add(part, start, last + 1), { fills });
  return { hits: list.hits };
}
