/**
 * Undersampling, as imbalanced-learn does it with the strategy `majority` and the settings of Shu (2021), appendix 3:
 * only the largest class loses rows, and where a method needs a minority, that is the smallest class.
 */

import type { Random } from '../stats/random.ts';
import { topBy } from '../stats/top.ts';
import { argmax, classSizes, type Examples, takeExamples } from './learner.ts';
import { range, takeRows } from './matrix.ts';
import { RowIndex } from './neighbours.ts';

const NEIGHBOURS = 3;
const CONDENSING_SEEDS = 20;

interface Sides extends Examples {
  majority: Int32Array;
  minority: Int32Array;
}

/** Gives the rows of the majority that stay. */
type Sampler = (sides: Sides, random: Random) => Iterable<number>;

const SAMPLERS = {
  'near-miss-1': (sides) => byDistance(sides, sides.majority, (sorted) => -sum(sorted.subarray(0, NEIGHBOURS))),
  'near-miss-2': (sides) => byDistance(sides, sides.majority, (sorted) => -sum(sorted.subarray(-NEIGHBOURS))),
  'near-miss-3'(sides) {
    const { x, majority, minority } = sides;
    const index = new RowIndex(takeRows(x, majority));
    const near = new Set(
      [...minority].flatMap((row) => index.nearest(x, row, NEIGHBOURS).map((one) => majority[one.row])),
    );
    return byDistance(sides, Int32Array.from(near).sort(), (sorted) => sum(sorted.subarray(0, NEIGHBOURS)));
  },
  tomek: (sides) => unlinked(sides, sides.majority),
  condensed: (sides, random) => misjudged(sides, random, CONDENSING_SEEDS, true),
  'one-sided'(sides, random) {
    const kept = misjudged(sides, random, 1, false);
    const rows = withMajority(sides, kept);
    return unlinked(
      takeExamples(sides, rows),
      range(rows.length).filter((i) => kept.has(rows[i])),
    ).map((i) => rows[i]);
  },
} satisfies Record<string, Sampler>;

export type SamplerName = keyof typeof SAMPLERS;
export const SAMPLER_NAMES = Object.keys(SAMPLERS) as SamplerName[];

/** The rows that stay, in order. */
export function undersample(name: SamplerName, examples: Examples, random: Random): Int32Array {
  const { y } = examples;
  const sizes = classSizes(examples);
  const largest = argmax(sizes);
  const smallest = argmax(Array.from(sizes, (size, k) => (size > 0 && k !== largest ? -size : -Infinity)));
  const [majority, minority] = [largest, smallest].map((k) => range(y.length).filter((row) => y[row] === k));
  if (majority.length === y.length) return majority;
  const sides = { ...examples, majority, minority };
  return withMajority(sides, new Set(SAMPLERS[name](sides, random)));
}

const sum = (values: Float64Array): number => values.reduce((total, value) => total + value, 0);

function withMajority({ y, majority }: Sides, kept: Set<number>): Int32Array {
  return range(y.length).filter((row) => y[row] !== y[majority[0]] || kept.has(row));
}

/** As many candidates as the minority has rows: the best by a score of their sorted distances to it. */
function byDistance({ x, minority }: Sides, candidates: Int32Array, score: (sorted: Float64Array) => number): number[] {
  const index = new RowIndex(takeRows(x, minority));
  return topBy(
    candidates,
    (row) => score(index.distances(x, row).sort()),
    minority.length,
    (a, b) => a - b,
  );
}

/** The candidates that are in no Tomek link: two rows of different classes, each the other's nearest. */
function unlinked({ x, y }: Examples, candidates: Int32Array): Int32Array {
  const index = new RowIndex(x);
  const nearest = (row: number): number | undefined => index.nearest(x, row, 2).find((one) => one.row !== row)?.row;
  const label = y[candidates[0]];
  // Starting from the other classes takes fewer searches, as they are the smaller part.
  const linked = new Set<number>();
  for (let row = 0; row < x.rows; row++) {
    const other = y[row] === label ? undefined : nearest(row);
    if (other !== undefined && y[other] === label && nearest(other) === row) linked.add(other);
  }
  return candidates.filter((row) => !linked.has(row));
}

/**
 * Some random rows of the majority, and those that lie nearer to the minority than to any of them. With `learning`,
 * each row that is found counts as one of them from then on, which is Hart's condensing.
 */
function misjudged({ x, majority, minority }: Sides, random: Random, seeds: number, learning: boolean): Set<number> {
  const index = new RowIndex(takeRows(x, majority));
  const [toMinority, toKept] = [0, 1].map(() => new Float64Array(majority.length).fill(Infinity));
  const approach = (least: Float64Array, row: number): void => {
    const distances = index.distances(x, row);
    for (let i = 0; i < least.length; i++) least[i] = Math.min(least[i], distances[i]);
  };
  const kept = new Set(Array.from({ length: seeds }, () => majority[Math.floor(random() * majority.length)]));
  for (const row of minority) approach(toMinority, row);
  for (const row of kept) approach(toKept, row);
  for (const [i, row] of majority.entries()) {
    if (toKept[i] < toMinority[i]) continue;
    kept.add(row);
    if (learning) approach(toKept, row);
  }
  return kept;
}
