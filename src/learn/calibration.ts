import { minimise } from '../stats/numeric.ts';
import { stratifiedFolds, stratifiedSample } from './folds.ts';
import { type Examples, type Scores, takeExamples } from './learner.ts';
import { type Matrix, takeRows } from './matrix.ts';

const FOLDS = 3;
/** One number needs no more than this, and a large corpus is then not fitted four times. */
const MOST_ROWS = 1500;

/**
 * The factor by which a learner's margins give the best probabilities under softmax (temperature scaling), found on
 * examples that it was not fitted on. It changes no prediction. A class that `score` does not know gets -Infinity.
 */
export async function calibrate(
  examples: Examples,
  score: (train: Examples, test: Matrix) => Promise<Scores>,
): Promise<number> {
  const sample = takeExamples(examples, stratifiedSample(examples, MOST_ROWS, 0));
  // Each margin as its gap below the highest of its row.
  const held: { gaps: Float64Array; own: number; mean: number }[] = [];
  for (const { train, test } of stratifiedFolds(sample, { count: FOLDS, seed: 0 })) {
    if (new Set(train.map((row) => sample.y[row])).size < 2) continue;
    for (const [i, margins] of (await score(takeExamples(sample, train), takeRows(sample.x, test))).entries()) {
      const highest = Math.max(...margins);
      const gaps = margins.map((margin) => highest - margin).filter(Number.isFinite);
      const own = highest - margins[sample.y[test[i]]];
      if (Number.isFinite(own)) held.push({ gaps, own, mean: gaps.reduce((sum, gap) => sum + gap) / gaps.length });
    }
  }
  if (held.length === 0) return 1;
  // As in Platt's method, the targets stop short of 1, so that a few easy examples do not lead to certainty.
  const doubt = 1 / (held.length + 2);
  const loss = (factor: number): number =>
    held.reduce(
      (sum, { gaps, own, mean }) =>
        sum +
        factor * ((1 - doubt) * own + doubt * mean) +
        Math.log(gaps.reduce((total, gap) => total + Math.exp(-factor * gap), 0)),
      0,
    );
  return Math.exp(minimise((logFactor) => loss(Math.exp(logFactor)), -12, 6, 1e-2));
}
