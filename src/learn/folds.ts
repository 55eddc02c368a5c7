import { seeded, shuffle } from '../stats/random.ts';
import { classSizes, type Examples, type Scores } from './learner.ts';
import { range } from './matrix.ts';

export interface Fold {
  train: Int32Array;
  test: Int32Array;
}

export interface FoldOptions {
  count: number;
  seed: number;
  /** A number for each row. Rows that share one stay on the same side. */
  groups?: ArrayLike<number>;
}

/**
 * Folds with about the same share of each class. Every row is tested once. With fewer rows or groups than `count`,
 * there are fewer folds.
 *
 * @example stratifiedFolds({ y, classes: 2 }, { count: 10, seed: 1, groups: sentenceOfRow })
 */
export function stratifiedFolds(labels: Omit<Examples, 'x'>, { count, seed, groups }: FoldOptions): Fold[] {
  const { y, classes } = labels;
  const rows = range(y.length);
  const members = new Map<number, number[]>();
  for (const row of rows) if (!members.get(groups?.[row] ?? row)?.push(row)) members.set(groups?.[row] ?? row, [row]);
  const totals = classSizes(labels);
  const tallies = Array.from({ length: count }, () => ({ rows: 0, classes: new Int32Array(classes) }));
  const foldOf = new Int32Array(y.length);
  // Large groups go first, each to the fold that has least of its classes.
  for (const group of shuffle([...members.values()], seeded(seed)).sort((a, b) => b.length - a.length)) {
    const loads = tallies.map((tally) =>
      group.reduce((sum, row) => sum + tally.classes[y[row]] / totals[y[row]] ** 2, 0),
    );
    let fold = 0;
    for (let other = 1; other < count; other++)
      if ((loads[other] - loads[fold] || tallies[other].rows - tallies[fold].rows) < 0) fold = other;
    for (const row of group) {
      foldOf[row] = fold;
      tallies[fold].rows++;
      tallies[fold].classes[y[row]]++;
    }
  }
  return tallies
    .map((_, fold) => ({
      train: rows.filter((row) => foldOf[row] !== fold),
      test: rows.filter((row) => foldOf[row] === fold),
    }))
    .filter(({ test }) => test.length > 0);
}

/** The rows, in order, of a stratified sample of about `most` at most. */
export function stratifiedSample(labels: Omit<Examples, 'x'>, most: number, seed: number): Int32Array {
  const sizes = classSizes(labels);
  const quotas = sizes.map((size) => Math.ceil(size * Math.min(1, most / labels.y.length)));
  return shuffle(range(labels.y.length), seeded(seed))
    .filter((row) => quotas[labels.y[row]]-- > 0)
    .sort();
}

/** Gathers, in the order of the rows, what `run` gives for the test rows of each fold. */
export async function outOfFold(folds: Fold[], run: (fold: Fold) => Scores | Promise<Scores>): Promise<Scores> {
  const all: Scores = new Array(folds.reduce((sum, { test }) => sum + test.length, 0));
  for (const fold of folds) for (const [i, scores] of (await run(fold)).entries()) all[fold.test[i]] = scores;
  return all;
}
