/** SVMs with a kernel, each class against the rest. scikit-learn finds the support vectors, which are the model. */
import { z } from 'zod';
import { defineLearner, type Examples, type Scores, type Training } from '../learner.ts';
import { type Matrix, takeRows } from '../matrix.ts';
import { RowIndex } from '../neighbours.ts';
import { balancedParameter, cParameter } from './linear.ts';

interface Kernel {
  kernel: 'rbf' | 'poly';
  gamma: number;
  degree: number;
  coef0: number;
}

export interface Machine extends Kernel {
  vectors: Matrix;
  /** For each vector, its weight in each class. */
  weights: Float64Array;
  bias: Float64Array;
}

function scoresOf({ kernel, gamma, degree, coef0, vectors, weights, bias }: Machine, x: Matrix): Scores {
  const index = new RowIndex(vectors);
  return Array.from({ length: x.rows }, (_, row) => {
    const scores = bias.slice();
    const measures = kernel === 'rbf' ? index.distances(x, row) : index.products(x, row);
    for (let i = 0; i < measures.length; i++) {
      const likeness = kernel === 'rbf' ? Math.exp(-gamma * measures[i] ** 2) : (gamma * measures[i] + coef0) ** degree;
      for (let k = 0; k < scores.length; k++) scores[k] += likeness * weights[i * scores.length + k];
    }
    return scores;
  });
}

async function fitMachine(
  examples: Examples,
  parameters: Kernel & { c: number; balanced: boolean },
  { python }: Training,
): Promise<Machine> {
  type Fitted = Pick<Machine, 'weights' | 'bias' | 'gamma'> & { support: Int32Array };
  const { support, ...rest } = await python.fit<Fitted>('svm', examples, parameters);
  return { ...parameters, ...rest, vectors: takeRows(examples.x, support) };
}

const common = {
  c: cParameter(10),
  gamma: z
    .number()
    .min(0)
    .max(1e6)
    .default(0)
    .describe("The kernel's scale; 0 takes it from the variance of the features"),
  balanced: balancedParameter(false),
};

export const rbfSvm = defineLearner({
  parameters: z.object(common),
  grid: { c: [1, 10, 100], gamma: [0.1, 1] },
  fit: (examples, parameters, training) =>
    fitMachine(examples, { ...parameters, kernel: 'rbf', degree: 0, coef0: 0 }, training),
  margins: true,
  predict: scoresOf,
});

export const polynomialSvm = defineLearner({
  parameters: z.object({
    ...common,
    degree: z.number().int().min(1).max(10).default(2).describe("The polynomial's degree"),
    coef0: z.number().min(0).max(1000).default(1).describe('Its constant term'),
  }),
  grid: { c: [1, 10], degree: [2, 3] },
  fit: (examples, parameters, training) => fitMachine(examples, { ...parameters, kernel: 'poly' }, training),
  margins: true,
  predict: scoresOf,
});
