import { crc32 } from 'node:zlib';
import { floorIndex } from '../store/int-list.ts';
import { sumsOf } from '../store/poolings.ts';
import { countEntries } from '../store/segments/inversion.ts';
import { type Attribute, type Grouping, Tally } from '../store/segments/tally.ts';
import type { Pooling } from '../store/team.ts';
import { ifPrecounted } from './precounts.ts';
import { storedListsIn } from './stored-lists.ts';
import { documentRanges, eachRange, type Ranges } from './subcorpus/ranges.ts';
import type { Subcorpus } from './subcorpus/subcorpus.ts';

/** Reading a segment's stored counts costs about as much as scanning this share of it. */
const STORED_COST = 0.15;

/** Threads swap counts as long as the lexicon, which pays with this many words to scan for each string. */
const WORTH_POOLING = 4;

/** For a count that the subcorpus keeps. A subcorpus with a key outlasts the analysis, so one thread may have it already. */
function ifWorthIt<T>({ store, key, parts }: Subcorpus, pooling: Pooling<T>): Pooling<T> | undefined {
  if (key !== undefined || !store.team.isLong) return undefined;
  if (parts.reduce((sum, { words }) => sum + words, 0) < WORTH_POOLING * store.lexicon.strings.size) return undefined;
  const digest = parts.reduce((crc, { starts, ends }) => crc32(ends, crc32(starts, crc)), 0);
  return { ...pooling, name: `${pooling.name} in ${digest}` };
}

/** The frequency and document count of every item in a subcorpus. The caller must not change it. */
export function tallyOf(scope: Subcorpus, by: Attribute): Tally {
  const known = scope.tallies.get(by);
  if (known) return known;
  if (by === 'lemma' || by === 'upos') scope.require(by);
  const { language, store } = scope;
  const tally = scope.spareTallies.pop()?.clear() ?? new Tally(store.lexicon.strings.size);
  const scan = (part: Ranges, sign: number): void => {
    if (part.words > 0) scanInto(tally, scope, part, scope.grouping(by), sign);
  };
  for (const whole of scope.walk(ifWorthIt(scope, tally.pooling(by)))) {
    const { segment } = whole;
    const isStored = language !== 'all' && !scope.hasLabels && whole.wholeDocuments;
    const { lists, rest } =
      isStored && whole.words === segment.words ? { lists: [], rest: whole } : storedListsIn(scope, whole, by);
    const restWords = rest?.words ?? 0;
    // Of most of a segment, it costs less to take away what is left out.
    if (isStored && segment.words - whole.words + STORED_COST * segment.words < restWords) {
      tally.addStored(segment.counts(by, language));
      const taken = new Set(whole.words < segment.words ? whole.slots : []);
      if (taken.size > 0)
        scan(
          documentRanges(
            segment,
            documentRanges(segment).slots.filter((slot) => !taken.has(slot)),
          ),
          -1,
        );
      continue;
    }
    for (const list of lists) tally.addStored(list);
    if (rest) scan(rest, 1);
  }
  scope.tallies.set(by, tally);
  return tally;
}

export type Frequencies = Pick<Tally, 'frequency'>;

/** Rarer items are most of the lexicon, and seldom anyone's collocates. */
const LEAST_STORED = 3;

/** The frequencies of `tallyOf`, for an analysis that asks about few items. Any under `least` may be given as 1. */
export function frequenciesOf(scope: Subcorpus, by: Attribute, least = 0): Frequencies {
  const common = ifPrecounted(scope, { name: 'frequencies', by }, () => {
    const tally = tallyOf(scope, by);
    const items = tally.items().filter((item) => tally.frequency(item) >= LEAST_STORED);
    return { items, frequencies: items.map((item) => tally.frequency(item)) };
  });
  if (!common) {
    // No stored list serves parts of documents, and a scan that counts no documents takes a third of the time.
    if (
      scope.key === undefined &&
      !scope.tallies.has(by) &&
      scope.parts.some(({ wholeDocuments }) => !wholeDocuments)
    ) {
      if (by === 'lemma' || by === 'upos') scope.require(by);
      return frequenciesWith(scope, scope.grouping(by));
    }
    const tally = tallyOf(scope, by);
    return { frequency: (item) => tally.frequency(item) };
  }
  return {
    frequency(item: number): number {
      const at = floorIndex(common.items, item);
      if (common.items[at] === item) return common.frequencies[at];
      return least >= LEAST_STORED ? 1 : tallyOf(scope, by).frequency(item);
    },
  };
}

/** How many words of the ranges each lexicon entry has, whatever its stratum. */
export function entryCountsOf(scope: Subcorpus): Int32Array {
  if (!scope.entryCounts) {
    const counts = new Int32Array(scope.store.lexicon.size);
    for (const part of scope.walk(ifWorthIt(scope, sumsOf('entries', counts))))
      eachRange(part, (cells, from, to) => countEntries(cells, from, to, counts));
    scope.entryCounts = counts;
  }
  return scope.entryCounts;
}

/** Frequencies under a grouping of the caller's own. A subcorpus is scanned once, whatever the groupings. */
export function frequenciesWith(scope: Subcorpus, grouping: Grouping): Frequencies & { total: number } {
  const [counts, frequencies] = [entryCountsOf(scope), new Int32Array(scope.store.lexicon.strings.size)];
  for (let entry = 0; entry < counts.length; entry++) frequencies[grouping[entry]] += counts[entry];
  const total = frequencies.reduce((sum, frequency) => sum + frequency, -frequencies[0]);
  return { frequency: (item) => frequencies[item], total };
}

/** Counts under a grouping of the caller's own, which always takes a scan. */
export function tallyWith(scope: Subcorpus, grouping: Grouping): Tally {
  const tally = new Tally(scope.store.lexicon.strings.size);
  for (const part of scope.walk(tally.pooling('tally'))) scanInto(tally, scope, part, grouping, 1);
  return tally;
}

function scanInto(tally: Tally, { store }: Subcorpus, part: Ranges, grouping: Grouping, sign: number): void {
  eachRange(part, (cells, from, to, document) => {
    store.pace(to - from);
    tally.scan(cells, from, to, grouping, document, sign);
  });
}
