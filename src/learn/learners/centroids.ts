import { z } from 'zod';
import { classSizes, classSums, defineLearner, type Examples } from '../learner.ts';
import { type Linear, linearMargins } from './linear.ts';

/** Nearest shrunken centroids (Tibshirani et al. 2002), by Euclidean distance. */
export const centroids = defineLearner({
  parameters: z.object({
    shrink: z
      .number()
      .min(0)
      .max(1000)
      .default(0.1)
      .describe('How far each centroid is pulled to the mean, in standard errors'),
  }),
  grid: { shrink: [0, 0.1, 0.3, 1, 3] },
  fit: (examples, { shrink }) => fitCentroids(examples, shrink),
  ...linearMargins,
});

/** The nearest centroid c is the one with the highest 2c·x − c·c, so the model is linear. */
function fitCentroids(examples: Examples, shrink: number): Linear {
  const { x, classes } = examples;
  const sizes = classSizes(examples);
  const sums = classSums(examples);
  const squares = classSums(examples, (value) => value * value);
  const [means, spreads] = [new Float64Array(x.columns), new Float64Array(x.columns)];
  for (let column = 0; column < x.columns; column++) {
    let scatter = 0;
    for (let k = 0, i = column * classes; k < classes; k++, i++) {
      means[column] += sums[i] / x.rows;
      scatter += squares[i] - sums[i] ** 2 / sizes[k];
    }
    spreads[column] = Math.sqrt(Math.max(0, scatter) / Math.max(1, x.rows - classes));
  }
  const sorted = spreads.toSorted();
  const median = (sorted[(x.columns - 1) >> 1] + sorted[x.columns >> 1]) / 2;
  const [weights, bias] = [new Float32Array(sums.length), new Float64Array(classes)];
  for (let column = 0; column < x.columns; column++) {
    for (let k = 0, i = column * classes; k < classes; k++, i++) {
      const gap = sums[i] / sizes[k] - means[column];
      const pull = shrink * Math.sqrt(1 / sizes[k] - 1 / x.rows) * (spreads[column] + median);
      const centre = means[column] + Math.sign(gap) * Math.max(0, Math.abs(gap) - pull);
      weights[i] = 2 * centre;
      bias[k] -= centre ** 2;
    }
  }
  return { weights, bias };
}
