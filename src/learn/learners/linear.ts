/** What the linear learners share. */
import { z } from 'zod';
import { minimise } from '../../stats/numeric.ts';
import { stratifiedFolds } from '../folds.ts';
import { classSizes, type Examples, type Scores, softmax, takeExamples } from '../learner.ts';
import { addRowProduct, type Matrix, takeRows } from '../matrix.ts';

export interface Linear {
  /** The weights of one column, a class after another, stand together. */
  weights: Float32Array;
  bias: Float64Array;
}

export const cParameter = (initial: number): z.ZodDefault<z.ZodNumber> =>
  z.number().min(1e-6).max(1e6).default(initial).describe('The cost of errors; lower values give simpler models');

export const balancedParameter = (initial: boolean): z.ZodDefault<z.ZodBoolean> =>
  z.boolean().default(initial).describe('Weigh the examples so that every class counts the same');

export function linearScores({ weights, bias }: Linear, x: Matrix): Scores {
  return Array.from({ length: x.rows }, (_, row) => {
    const scores = bias.slice();
    addRowProduct(x, row, weights, scores);
    return scores;
  });
}

export const linearModel = {
  predict: (state: Linear, x: Matrix): Scores => linearScores(state, x).map(softmax),
  weights: ({ weights, bias }: Linear, column: number): Float32Array =>
    weights.subarray(column * bias.length, (column + 1) * bias.length),
};

const CALIBRATION_FOLDS = 3;
/** One number needs no more than this, and a large corpus is then not fitted four times. */
const CALIBRATION_ROWS = 3000;

/**
 * The factor by which a learner's scores give the best probabilities under softmax (temperature scaling), found on
 * examples that it was not fitted on. It changes no prediction.
 */
export async function calibrate(
  examples: Examples,
  score: (train: Examples, test: Matrix) => Scores | Promise<Scores>,
): Promise<number> {
  const parts = Math.ceil(examples.y.length / CALIBRATION_ROWS);
  const sample =
    parts > 1 ? takeExamples(examples, stratifiedFolds(examples, { count: parts, seed: 0 })[0].test) : examples;
  const held: { scores: Float64Array; label: number }[] = [];
  for (const { train, test } of stratifiedFolds(sample, { count: CALIBRATION_FOLDS, seed: 0 })) {
    const part = takeExamples(sample, train);
    const present = [...classSizes(part).entries()].filter(([, size]) => size > 0).map(([k]) => k);
    if (present.length < 2) continue;
    const compact = { x: part.x, y: part.y.map((label) => present.indexOf(label)), classes: present.length };
    for (const [i, scores] of (await score(compact, takeRows(sample.x, test))).entries()) {
      const label = present.indexOf(sample.y[test[i]]);
      if (label >= 0) held.push({ scores, label });
    }
  }
  if (held.length === 0) return 1;
  // As in Platt's method, the targets stop short of 1, so that a few easy examples do not lead to certainty.
  const doubt = 1 / (held.length + 2);
  const loss = (logFactor: number): number =>
    held.reduce((sum, { scores, label }) => {
      const logs = softmax(scores.map((value) => value * Math.exp(logFactor))).map((p) =>
        Math.log(p + Number.MIN_VALUE),
      );
      return sum - (1 - doubt) * logs[label] - (doubt * logs.reduce((a, b) => a + b)) / logs.length;
    }, 0);
  return Math.exp(minimise(loss, -12, 6, 1e-2));
}

/** Fits a linear model whose scores are not log-odds, and scales them so that they are. */
export async function fitCalibrated(examples: Examples, solve: (examples: Examples) => Linear): Promise<Linear> {
  const factor = await calibrate(examples, (train, test) => linearScores(solve(train), test));
  const { weights, bias } = solve(examples);
  return { weights: weights.map((weight) => weight * factor), bias: bias.map((value) => value * factor) };
}
