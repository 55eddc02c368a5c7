import { floorIndex, IntList } from '../store/int-list.ts';
import type { Ranges } from './ranges.ts';

/** The hits in one segment, ordered by start. Hit `i` is the words from `starts[i]` up to `ends[i] + extra`. */
export interface Hits {
  part: Ranges;
  starts: Int32Array;
  /** Hits of one fixed length share their array of starts here, and have that length in `extra`. */
  ends: Int32Array;
  extra: number;
}

export function countHits(all: Hits[]): number {
  return all.reduce((sum, { starts }) => sum + starts.length, 0);
}

/** Calls `visit` with each run of hits, from index `first` up to `last`, that lies in one range of one document. */
export function eachDocument(
  hits: Hits,
  visit: (document: number, first: number, last: number, run: number) => void,
): void {
  const { part, starts } = hits;
  const { ids } = part.segment.documents;
  for (let first = 0, last = 0; first < starts.length; first = last) {
    const run = floorIndex(part.starts, starts[first]);
    // Doubling steps, since a run's hits may be one or a million.
    let step = 1;
    while (first + step < starts.length && starts[first + step] < part.ends[run]) step *= 2;
    last = first + 1 + floorIndex(starts.subarray(first, first + step), part.ends[run] - 1);
    visit(ids[part.slots[run]], first, last, run);
  }
}

export function filterHits(hits: Hits, keep: (start: number, end: number, document: number) => boolean): Hits {
  const starts = new Int32Array(hits.starts.length);
  const ends = new Int32Array(hits.starts.length);
  let kept = 0;
  eachDocument(hits, (document, first, last) => {
    for (let i = first; i < last; i++) {
      starts[kept] = hits.starts[i];
      ends[kept] = hits.ends[i] + hits.extra;
      if (keep(starts[kept], ends[kept], document)) kept++;
    }
  });
  return { part: hits.part, starts: starts.subarray(0, kept), ends: ends.subarray(0, kept), extra: 0 };
}

/** Gathers spans in any order, and gives each distinct one once. */
export class SpanSet {
  private readonly pairs = new IntList();

  add(start: number, end: number): void {
    // The end comes first so that, read as one little-endian 64-bit integer, a pair sorts by its start.
    this.pairs.push(end);
    this.pairs.push(start);
  }

  hits(part: Ranges): Hits {
    const { data, length } = this.pairs;
    new BigInt64Array(data.buffer, 0, length / 2).sort();
    const [starts, ends] = [new IntList(), new IntList()];
    for (let i = 0; i < length; i += 2) {
      if (i > 0 && data[i] === data[i - 2] && data[i + 1] === data[i - 1]) continue;
      starts.push(data[i + 1]);
      ends.push(data[i]);
    }
    return { part, starts: starts.view(), ends: ends.view(), extra: 0 };
  }
}
