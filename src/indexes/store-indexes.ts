import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { FEATURES } from '../analyses/measures/feature-counts.ts';
import { SIMILARITY } from '../analyses/measures/similarity.ts';
import { STYLE } from '../analyses/measures/style.ts';
import { TONES } from '../analyses/measures/tones.ts';
import { WORD_SIGNS } from '../analyses/prosody/reach.ts';
import { SIGNS } from '../analyses/prosody/signs.ts';
import { packagePath } from '../package.ts';
import { FORMULAS } from '../search/repeats/formulas.ts';
import { STORED_LISTS } from '../search/stored-lists.ts';
import { documentRanges } from '../search/subcorpus/ranges.ts';
import { Subcorpus } from '../search/subcorpus/subcorpus.ts';
import type { Segment } from '../store/segments/segment.ts';
import { type AnyIndex, partOf, prefixOf, storedIndex } from '../store/segments/segment-index.ts';
import { reading, type Store } from '../store/store.ts';
import type { CorpusWriter } from '../store/writer.ts';

/** In two halves of about equal cost. Those that need the near copies stand together, so that these are found once. */
const INDEXES: AnyIndex[][] = [
  [FORMULAS, ...STORED_LISTS, SIGNS, TONES],
  [FEATURES, STYLE, SIMILARITY, WORD_SIGNS],
];

/** In a smaller corpus, a query makes any of them in a moment. */
const LEAST_WORDS = 500_000;
/** Each segment is read once for each index, so few need be held. */
const MEGABYTES = 200;

interface Made {
  segment: number;
  prefix: string;
  part: string;
  values: ArrayBufferView;
}

function hasLayers(store: Store, segment: Segment, { needs = [] }: AnyIndex): boolean {
  const scope = new Subcorpus(store, 'all', [documentRanges(segment)]);
  return needs.every((layer) => scope.lacking(layer) === 0);
}

function makeLacking(store: Store, index: AnyIndex): Made[] {
  const due = store.segments.filter(
    (segment) => !storedIndex(index, store, segment) && hasLayers(store, segment, index),
  );
  return Array.from(due.length > 0 ? index.make(store, due) : [], (values, i) => ({
    segment: due[i].id,
    prefix: prefixOf(index),
    part: partOf(index, store, due[i]),
    values,
  }));
}

/** `leastWords` stands in for that of each index. */
const makeAll = (path: string, indexes: AnyIndex[], leastWords?: number): Made[] =>
  reading(
    path,
    (store) =>
      indexes
        .filter((index) => store.words >= (leastWords ?? index.leastWords ?? 0))
        .flatMap((index) => makeLacking(store, index)),
    { memory: MEGABYTES },
  );

function put(writer: CorpusWriter, made: Made[]): void {
  for (const { segment, prefix, part, values } of made) writer.putIndex(segment, prefix, part, values);
}

/**
 * Stores the indexes that the corpus lacks, in the place of those that its changes or a new cvmcorpus have outdated.
 * It reads what the writer has committed. If it is stopped, the corpus is whole and only slower.
 */
export function storeIndexes(writer: CorpusWriter, leastWords?: number): void {
  if (writer.words >= (leastWords ?? LEAST_WORDS)) put(writer, makeAll(writer.path, INDEXES.flat(), leastWords));
}

export const makeSecondHalf = (path: string): Made[] => makeAll(path, INDEXES[1]);

/** Makes them on two threads, which pays once some millions of words are new. Gives what stores them, for `finish`. */
export async function indexOnTwoThreads(writer: CorpusWriter): Promise<() => void> {
  writer.merge();
  const thread = new Worker(packagePath('dist/indexes/index-thread.js'), { workerData: writer.path, execArgv: [] });
  const makeOwn = async (): Promise<Made[]> => makeAll(writer.path, INDEXES[0]);
  const [[theirs], own] = await Promise.all([once(thread, 'message'), makeOwn()]).finally(() => thread.terminate());
  return () => put(writer, own.concat(theirs));
}
