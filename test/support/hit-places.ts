import { deepStrictEqual } from 'node:assert';
import { findHits } from '../../src/search/find.ts';
import { selectSubcorpus } from '../../src/search/subcorpus/select.ts';

// Each hit as `DOCUMENT START-END`.
export function hitPlaces(store, query, selection) {
  return findHits(selectSubcorpus(store, selection), query).flatMap((hits) => {
    const { documents } = hits.part.segment;
    const spans = Array.from({ length: hits.count }, (_, i) => hits.span(i));
    deepStrictEqual(
      Array.from(hits.starts, (start, i) => [start, hits.ends[i] + hits.extra]),
      spans,
    );
    return spans.map(([start, end]) => {
      const slot = documents.slotAt(start);
      return `${store.documents.name(documents.ids[slot])} ${start - documents.starts[slot]}-${end - documents.starts[slot]}`;
    });
  });
}
