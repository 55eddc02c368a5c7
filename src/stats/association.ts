import { likelihoodTerm } from './keyness.ts';

/** The margins and first cell of a 2 x 2 table: `both` of `total` cases are among the `rows` and the `columns`. */
export interface Contingency {
  both: number;
  rows: number;
  columns: number;
  total: number;
}

export interface Cooccurrence {
  /** Pairs of a hit and the collocate. Where windows overlap, it may pass `collocate`. */
  observed: number;
  hits: number;
  collocate: number;
  size: number;
  /** What the expected count is multiplied by: 1 as in Sketch Engine, or the window's size as in CQPweb. */
  span: number;
  /** Over tokens: whether each lies in any window, against whether it is the collocate. */
  table: Contingency;
}

const expected = ({ hits, collocate, size, span }: Cooccurrence): number => (span * hits * collocate) / size;
const share = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);

/** Dunning's four-term log-likelihood. */
export function tableLikelihood({ both, rows, columns, total }: Contingency): number {
  const term = (observed: number, row: number, column: number): number =>
    likelihoodTerm(observed, (row * column) / total);
  const sum =
    term(both, rows, columns) +
    term(rows - both, rows, total - columns) +
    term(columns - both, total - rows, columns) +
    term(total - rows - columns + both, total - rows, total - columns);
  return Math.max(0, 2 * sum);
}

/** Normalised pointwise mutual information, from -1 to 1. */
export function npmi({ both, rows, columns, total }: Contingency): number {
  if (both === 0) return -1;
  return both === total ? 1 : Math.log((both * total) / (rows * columns)) / -Math.log(both / total);
}

export function logDice(observed: number, first: number, second: number): number {
  return 14 + Math.log2((2 * observed) / (first + second));
}

export const ASSOCIATION = {
  /** The collocate's share is taken first, so that equal shares tie exactly and frequency can order them. */
  mi: ({ observed, collocate, size, span, hits }: Cooccurrence): number =>
    Math.log2((observed / collocate) * (size / (span * hits))),
  mi3: (pair: Cooccurrence): number => Math.log2(pair.observed ** 3 / expected(pair)),
  t: (pair: Cooccurrence): number => (pair.observed - expected(pair)) / Math.sqrt(pair.observed),
  z: (pair: Cooccurrence): number => (pair.observed - expected(pair)) / Math.sqrt(expected(pair)),
  ll: ({ table }: Cooccurrence): number => tableLikelihood(table),
  dice: ({ observed, hits, collocate }: Cooccurrence): number => (2 * observed) / (hits + collocate),
  logDice: ({ observed, hits, collocate }: Cooccurrence): number => logDice(observed, hits, collocate),
  /** How much likelier the collocate is inside a window than outside. */
  deltaP: ({ table: { both, rows, columns, total } }: Cooccurrence): number =>
    share(both, rows) - share(columns - both, total - rows),
  /** How much likelier the collocate is to lie in a window than other tokens are. */
  deltaPReverse: ({ table: { both, rows, columns, total } }: Cooccurrence): number =>
    share(both, columns) - share(rows - both, total - columns),
  npmi: ({ table }: Cooccurrence): number => npmi(table),
};

export type AssociationMeasure = keyof typeof ASSOCIATION;
