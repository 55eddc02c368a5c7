import { z } from 'zod';
import { defineLearner, normalise } from '../learner.ts';
import { RowIndex } from '../neighbours.ts';

/** A twin of the row outvotes all others, and rounding leaves twins this far apart. */
const SAME = 1e-7;

export const knn = defineLearner({
  parameters: z.object({
    k: z.number().int().min(1).max(1000).default(5).describe('How many neighbours vote'),
    weights: z.enum(['uniform', 'distance']).default('distance').describe('Whether nearer ones count more'),
  }),
  grid: { k: [1, 3, 5, 9, 15], weights: ['uniform', 'distance'] },
  fit: (examples, parameters) => ({ ...examples, ...parameters }),
  predict({ x: known, y, classes, k, weights }, x) {
    const index = new RowIndex(known);
    return Array.from({ length: x.rows }, (_, row) => {
      const votes = new Float64Array(classes);
      for (const near of index.nearest(x, row, k))
        votes[y[near.row]] += weights === 'uniform' ? 1 : 1 / Math.max(SAME, near.distance);
      return normalise(votes);
    });
  },
});
