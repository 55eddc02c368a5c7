import { streamHits } from '../../search/find.ts';
import { filterHits, type Hits } from '../../search/hits.ts';
import type { Subcorpus } from '../../search/subcorpus/subcorpus.ts';
import { tokenEnd, tokenStart, windowEnd, windowStart } from '../../store/format/cell.ts';
import { floorIndex } from '../../store/int-list.ts';

/** The words within `left` and `right` tokens of a hit, in its sentence, as collocates count them. */
export function windowOf(cells: Int32Array, start: number, end: number, left: number, right: number): [number, number] {
  return [windowStart(cells, tokenStart(cells, start), left), windowEnd(cells, tokenEnd(cells, end - 1), right)];
}

type Window = { left: number; right: number };

/** Keeps the hits that have one of `others` reaching into their window or, if `wanted` is false, that have none. */
export function hitsNear(hits: Hits, others: Hits, { left, right }: Window, wanted: boolean): Hits {
  const cells = others.part.segment.cellsAt(hits.starts);
  const reach = others.ends.map((end) => end + others.extra);
  for (let i = 1; i < reach.length; i++) reach[i] = Math.max(reach[i], reach[i - 1]);
  const touches = (from: number, to: number): boolean =>
    from < to && (reach[floorIndex(others.starts, to - 1)] ?? 0) > from;
  return filterHits(hits, (start, end) => {
    const [from, to] = windowOf(cells, start, end, left, right);
    return (touches(from, tokenStart(cells, start)) || touches(tokenEnd(cells, end - 1), to)) === wanted;
  });
}

/** As `hitsNear`, for the hits of a query. */
export function keepNear(scope: Subcorpus, all: Hits[], query: string, window: Window, wanted: boolean): Hits[] {
  return Array.from(streamHits(scope, query), (others, index) => hitsNear(all[index], others, window, wanted));
}
