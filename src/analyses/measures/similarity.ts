import { type Division, divisionOf } from '../../search/subcorpus/division.ts';
import { type Selection, selectSubcorpus } from '../../search/subcorpus/select.ts';
import { isSpanField } from '../../search/subcorpus/span-fields.ts';
import { type TermVector, TermVectors } from '../../stats/term-vectors.ts';
import type { Segment } from '../../store/segments/segment.ts';
import type { Store } from '../../store/store.ts';
import { previousOf } from '../documents/series.ts';
import { indexOfSums, type Sums, storedSums, USUAL_SELECTION } from './document-sums.ts';
import { eachText } from './texts.ts';

export type SimilarityMeasure = 'similarityToPrevious' | 'jaccardToPrevious';

const [COSINE, JACCARD, COUNT, WIDTH] = [0, 1, 2, 3];

function sumsOf(division: Division, selection: Selection): Sums {
  const { store } = division.scope;
  const previous = previousOf(division.scope);
  const documents = new Uint8Array(previous.length);
  const followers = new Map<number, number[]>();
  for (const id of division.scope.documentIds()) {
    if (previous[id] === 0) continue;
    documents[id] = documents[previous[id]] = 1;
    if (!followers.get(previous[id])?.push(id)) followers.set(previous[id], [id]);
  }
  const read = divisionOf(selectSubcorpus(store, { ...selection, documents }), division.fields);
  const codes = new Map(division.names.map((_, code) => [division.valuesOf(code).join('\n'), code]));
  const sums = new Float64Array(WIDTH * division.names.length);
  const vectors = new TermVectors(store.lexicon.strings.size);
  // A text is held only until the other of each of its pairs has come.
  const waiting = new Map<string, { vector: TermVector; group?: number }>();
  eachText(read, (words, id, code) => {
    const values = read.valuesOf(code);
    const part = values.filter((_, i) => isSpanField(read.fields[i])).join('\n');
    const own = { vector: vectors.of(words), group: codes.get(values.join('\n')) };
    const isFollower = followers.get(previous[id])?.includes(id);
    for (const later of [...(isFollower ? [id] : []), ...(followers.get(id) ?? [])]) {
      const key = `${later} ${part}`;
      const other = waiting.get(key);
      if (!other) {
        waiting.set(key, own);
        continue;
      }
      waiting.delete(key);
      const { group } = later === id ? own : other;
      if (group === undefined) continue;
      const { cosine, jaccard } = vectors.compare(own.vector, other.vector);
      sums[WIDTH * group + COSINE] += cosine;
      sums[WIDTH * group + JACCARD] += jaccard;
      sums[WIDTH * group + COUNT]++;
    }
  });
  return sums;
}

/** The previous document of each, and the segment that holds its words. */
function comparedWith(store: Store, { documents }: Segment): string {
  const previous = previousOf(selectSubcorpus(store, USUAL_SELECTION));
  const before = documents.ids.map((id) => previous[id]);
  return `${before} ${before.map((id) => store.locate(id)?.segment.id ?? 0)}`;
}

export const SIMILARITY = indexOfSums({ name: 'similarity', type: Float64Array, inputs: comparedWith }, (division) =>
  sumsOf(division, USUAL_SELECTION),
);

/**
 * Each group's mean over its documents, by its code. The previous document need not be among those that the filters
 * choose, but the same part of it is read: the answers are compared with the answers.
 */
export function similarityOf(
  division: Division,
  selection: Selection,
): Record<SimilarityMeasure, (code: number) => number> {
  const sums = storedSums(SIMILARITY, division) ?? sumsOf(division, selection);
  return {
    similarityToPrevious: (code) => sums[WIDTH * code + COSINE] / sums[WIDTH * code + COUNT],
    jaccardToPrevious: (code) => sums[WIDTH * code + JACCARD] / sums[WIDTH * code + COUNT],
  };
}
