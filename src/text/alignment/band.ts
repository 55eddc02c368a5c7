/** Which pairs of sentences are compared, so that time grows with the texts' length and not with its square. */

import type { Side } from './side.ts';

/** Row `i` has the columns from `from[i]` up to `to[i]`. Neither bound ever falls, and neighbouring rows overlap. */
export class Band {
  readonly from: Int32Array;
  readonly to: Int32Array;
  readonly size: number;
  private readonly offsets: Int32Array;

  constructor(from: Int32Array, to: Int32Array) {
    [this.from, this.to] = [from, to];
    let size = 0;
    this.offsets = from.map((first, row) => {
      size += to[row] - first;
      return size - to[row];
    });
    this.size = size;
  }

  /** A cell's index, or -1 outside the band. */
  at(row: number, column: number): number {
    return row >= 0 && column >= this.from[row] && column < this.to[row] ? this.offsets[row] + column : -1;
  }

  transposed(): Band {
    const columns = this.to[this.to.length - 1];
    const [from, to] = [new Int32Array(columns), new Int32Array(columns)];
    for (let column = 0, first = 0, last = 0; column < columns; column++) {
      while (this.to[first] <= column) first++;
      while (this.from[last] <= column) last++;
      [from[column], to[column]] = [first, last];
    }
    return new Band(from, to);
  }
}

type Point = [row: number, column: number];

/** A word that more sentences match than this points to none of them. */
const RARE = 4;
const ANCHOR_WORDS = 2.5;
const MARGIN = 5;
/** Between anchors far apart, the band keeps this close to the straight line. */
const MAX_DRIFT = 150;

/** For each sentence, the one on the other side with which it shares the most rare words, if those are several. */
function anchorsOf(side: Side): Point[] {
  return side.words.flatMap((words, row): Point[] => {
    const votes = new Map<number, number>();
    for (const word of words) {
      const matches = side.matches[word];
      if (matches.length <= RARE)
        for (const column of matches) votes.set(column, (votes.get(column) ?? 0) + matches.length ** -0.5);
    }
    const [best] = [...votes].sort((a, b) => b[1] - a[1]);
    return best?.[1] >= ANCHOR_WORDS ? [[row + 1, best[0] + 1]] : [];
  });
}

/** The longest run of points whose columns rise, by patience sorting. */
function longestChain(points: Point[]): Point[] {
  const tails: number[] = [];
  const before = points.map(([, column], index) => {
    let [low, high] = [0, tails.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (points[tails[middle]][1] < column) low = middle + 1;
      else high = middle;
    }
    tails[low] = index;
    return tails[low - 1] ?? -1;
  });
  const chain: Point[] = [];
  for (let at = tails.at(-1) ?? -1; at >= 0; at = before[at]) chain.push(points[at]);
  return chain.reverse();
}

/** Cell `(i, j)` stands after `i` sentences of `side` and `j` of the other. The band reaches one anchor further, in case one is wrong. */
export function bandOf(side: Side, columns: number): Band {
  const rows = side.words.length;
  const chain: Point[] = [[0, 0], ...longestChain(anchorsOf(side)), [rows + 1, columns]];
  const [from, to] = [new Int32Array(rows + 1), new Int32Array(rows + 1)];
  for (let row = 0, k = 0; row <= rows; row++) {
    while (chain[k + 1][0] <= row) k++;
    const [[top, left], [bottom, right]] = [chain[k], chain[k + 1]];
    const line = Math.round(left + ((right - left) * (row - top)) / (bottom - top));
    const first = Math.max((chain[k - 1]?.[1] ?? 0) - MARGIN, line - MAX_DRIFT, 0);
    from[row] = row === 0 ? 0 : first;
    to[row] = Math.min((chain[k + 2]?.[1] ?? columns) + MARGIN, line + MAX_DRIFT, columns) + 1;
    if (row > 0) to[row - 1] = Math.max(to[row - 1], from[row] + 1);
  }
  to[rows] = columns + 1;
  return new Band(from, to);
}
