/** Trees that Python grows. They come back as arrays, so a saved model holds no pickle and predicts without Python. */
import { z } from 'zod';
import { defineLearner, normalise, type Scores, softmax } from '../learner.ts';
import type { Matrix } from '../matrix.ts';
import { balancedParameter } from './linear.ts';

/** The nodes of all the trees. A row goes to `left` when its value is at most the threshold. */
export interface Forest {
  roots: Int32Array;
  /** -1 at a leaf, where `left` is the number of its row in `leaves`. */
  columns: Int32Array;
  thresholds: Float64Array;
  left: Int32Array;
  right: Int32Array;
  /** Where a zero goes. XGBoost takes it for a missing value, and learns its way. */
  zero: Int32Array;
  leaves: Float32Array;
  bias: Float64Array;
}

function sumLeaves({ roots, columns, thresholds, left, right, zero, leaves, bias }: Forest, x: Matrix): Scores {
  const dense = new Float32Array(x.columns);
  return Array.from({ length: x.rows }, (_, row) => {
    for (let at = x.starts[row]; at < x.starts[row + 1]; at++) dense[x.indices[at]] = x.values[at];
    const sums = bias.slice();
    for (let node of roots) {
      while (columns[node] >= 0) {
        const value = dense[columns[node]];
        node = value === 0 ? zero[node] : value <= thresholds[node] ? left[node] : right[node];
      }
      for (let k = 0; k < sums.length; k++) sums[k] += leaves[left[node] * sums.length + k];
    }
    for (let at = x.starts[row]; at < x.starts[row + 1]; at++) dense[x.indices[at]] = 0;
    return sums;
  });
}

const whole = (description: string, initial: number, least: number, most: number) =>
  z.number().int().min(least).max(most).default(initial).describe(description);

const growth = {
  depth: whole('The greatest depth; 0 sets no limit', 0, 0, 1000),
  leaf: whole('The fewest examples in a leaf', 1, 1, 1e6),
  criterion: z.enum(['gini', 'entropy']).default('gini').describe('How a split is judged'),
  balanced: balancedParameter(false),
};

const averaged = (forest: Forest, x: Matrix): Scores => sumLeaves(forest, x).map(normalise);

export const tree = defineLearner({
  parameters: z.object(growth),
  grid: { leaf: [1, 2, 5, 20], criterion: ['gini', 'entropy'] },
  fit: (examples, parameters, { python, seed }) => python.fit<Forest>('tree', examples, { ...parameters, seed }),
  predict: averaged,
});

export const randomForest = defineLearner({
  parameters: z.object({ trees: whole('How many trees', 300, 1, 5000), ...growth }),
  grid: { leaf: [1, 3], criterion: ['gini', 'entropy'] },
  fit: (examples, parameters, { python, seed }) => python.fit<Forest>('forest', examples, { ...parameters, seed }),
  predict: averaged,
});

export const boostedTrees = defineLearner({
  parameters: z.object({
    rounds: whole('The rounds of boosting', 100, 1, 5000),
    depth: whole('The greatest depth', 6, 1, 30),
    rate: z.number().min(0.001).max(1).default(0.3).describe('The learning rate'),
  }),
  grid: { depth: [3, 6], rate: [0.1, 0.3] },
  features: 2000,
  fit: (examples, parameters, { python, seed }) => python.fit<Forest>('boosted', examples, { ...parameters, seed }),
  predict: (forest, x) => sumLeaves(forest, x).map(softmax),
});
