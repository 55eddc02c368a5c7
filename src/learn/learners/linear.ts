/** What the linear learners share. */
import { z } from 'zod';
import { type Scores, softmax } from '../learner.ts';
import { addRowProduct, type Matrix } from '../matrix.ts';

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

export const linearMargins = { ...linearModel, margins: true, predict: linearScores };
