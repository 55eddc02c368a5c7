import { z } from 'zod';
import { classWeights, defineLearner, type Examples, softmax } from '../learner.ts';
import { addRowProduct } from '../matrix.ts';
import { balancedParameter, cParameter, type Linear, linearModel } from './linear.ts';
import { minimiseConvex, type Smooth } from './owl-qn.ts';

const parametersWith = (l1Ratio: number) =>
  z.object({
    c: cParameter(10),
    l1Ratio: z
      .number()
      .min(0)
      .max(1)
      .default(l1Ratio)
      .describe('The share of the penalty that is L1: 0 is ridge, 1 is Lasso'),
    balanced: balancedParameter(false),
    tolerance: z
      .number()
      .min(1e-15)
      .max(1)
      .default(1e-5)
      .describe('The solver stops when a step gains less than this share'),
  });

/** Multinomial logistic regression, with the penalty of scikit-learn's LogisticRegression. */
export const logistic = defineLearner({
  parameters: parametersWith(0),
  grid: { c: [1, 10, 100], balanced: [false, true] },
  fit: fitLogistic,
  ...linearModel,
});

export const elasticNet = defineLearner({
  ...logistic,
  parameters: parametersWith(0.5),
  grid: { c: [10, 100], l1Ratio: [0.1, 0.5, 0.9] },
});

export function fitLogistic(
  examples: Examples,
  { c, l1Ratio, balanced, tolerance }: z.output<ReturnType<typeof parametersWith>>,
): Linear {
  const { x, y, classes } = examples;
  const { starts, indices, values } = x;
  const penalised = x.columns * classes;
  const costs = classWeights(examples, balanced);
  // Two classes get half of the usual weights each, so their squares count double.
  const l2 = ((classes === 2 ? 2 : 1) * (1 - l1Ratio)) / c;
  const errors = new Float64Array(classes);
  const smooth: Smooth = (point, gradient) => {
    let loss = 0;
    for (let i = 0; i < penalised; i++) {
      gradient[i] = l2 * point[i];
      loss += 0.5 * l2 * point[i] * point[i];
    }
    gradient.fill(0, penalised);
    const bias = point.subarray(penalised);
    for (let row = 0; row < x.rows; row++) {
      errors.set(bias);
      addRowProduct(x, row, point, errors);
      loss -= costs[y[row]] * Math.log(softmax(errors)[y[row]]);
      errors[y[row]]--;
      for (let k = 0; k < classes; k++) {
        errors[k] *= costs[y[row]];
        gradient[penalised + k] += errors[k];
      }
      for (let at = starts[row]; at < starts[row + 1]; at++) {
        const from = indices[at] * classes;
        for (let k = 0; k < classes; k++) gradient[from + k] += errors[k] * values[at];
      }
    }
    return loss;
  };
  const point = minimiseConvex({ size: penalised + classes, smooth, l1: l1Ratio / c, penalised, tolerance });
  return { weights: new Float32Array(point.subarray(0, penalised)), bias: point.slice(penalised) };
}
