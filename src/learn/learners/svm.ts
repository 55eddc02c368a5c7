import { z } from 'zod';
import { type Random, seeded, shuffle } from '../../stats/random.ts';
import { classWeights, defineLearner, type Examples } from '../learner.ts';
import { type Matrix, range, squaredNorms } from '../matrix.ts';
import { balancedParameter, cParameter, type Linear, linearMargins } from './linear.ts';

const MAX_PASSES = 1000;
/** Texts share words, so a step to one example's optimum falls short once the others have moved. This saves a quarter. */
const OVERSHOOT = 1.5;
/** An example is set aside once it clears the margin by this share of the last pass's worst error. */
const CLEARANCE = 0.1;

const parameters = z.object({
  c: cParameter(3),
  balanced: balancedParameter(true),
  tolerance: z.number().min(1e-9).max(1).default(0.1).describe('How near the optimum the solver must come'),
});

/** A linear SVM with the squared hinge loss, each class against the rest: the problem of scikit-learn's LinearSVC. */
export const svm = defineLearner({
  parameters,
  grid: { c: [0.1, 0.3, 1, 3, 10], balanced: [false, true] },
  fit: (examples, chosen, { seed }) => fitSvm(examples, chosen, seed),
  ...linearMargins,
});

export function fitSvm(
  examples: Examples,
  { c, balanced, tolerance }: z.output<typeof parameters>,
  seed: number,
): Linear {
  const { x, y, classes } = examples;
  const costs = classWeights(examples, balanced).map((weight) => c * weight);
  const norms = squaredNorms(x);
  const [weights, bias] = [new Float32Array(x.columns * classes), new Float64Array(classes)];
  const put = (k: number, plane: Float64Array, sign: number): void => {
    for (let column = 0; column < x.columns; column++) weights[column * classes + k] = sign * plane[column];
    bias[k] = sign * plane[x.columns];
  };
  for (let k = classes === 2 ? 1 : 0; k < classes; k++) {
    const signs = Int8Array.from(y, (label) => (label === k ? 1 : -1));
    const ridges = Float64Array.from(y, (label) => 0.5 / (label === k || classes === 2 ? costs[label] : c));
    const plane = solveDual(x, signs, ridges, norms, tolerance, seeded(seed));
    put(k, plane, 1);
    if (classes === 2) put(0, plane, -1);
  }
  return { weights, bias };
}

/**
 * Coordinate descent on the dual (Hsieh et al. 2008). Examples well outside the margin are set aside until the rest
 * has settled. The last weight is the bias.
 */
function solveDual(
  x: Matrix,
  signs: Int8Array,
  ridges: Float64Array,
  norms: Float64Array,
  tolerance: number,
  random: Random,
): Float64Array {
  const { rows, columns, starts, indices, values } = x;
  const plane = new Float64Array(columns + 1);
  const alphas = new Float64Array(rows);
  let active = range(rows);
  let ceiling = Infinity;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    let [highest, lowest, kept] = [0, 0, 0];
    shuffle(active, random);
    for (let i = 0; i < active.length; i++) {
      const row = active[i];
      const end = starts[row + 1];
      let score = plane[columns];
      for (let at = starts[row]; at < end; at++) score += plane[indices[at]] * values[at];
      const gradient = signs[row] * score - 1 + ridges[row] * alphas[row];
      if (alphas[row] === 0 && gradient > ceiling) continue;
      active[kept++] = row;
      if (alphas[row] === 0 && gradient >= 0) continue;
      highest = Math.max(highest, gradient);
      lowest = Math.min(lowest, gradient);
      const alpha = Math.max(0, alphas[row] - (OVERSHOOT * gradient) / (norms[row] + 1 + ridges[row]));
      const step = (alpha - alphas[row]) * signs[row];
      alphas[row] = alpha;
      plane[columns] += step;
      for (let at = starts[row]; at < end; at++) plane[indices[at]] += step * values[at];
    }
    const settled = highest - lowest <= tolerance;
    if (settled && active.length === rows) break;
    active = settled ? range(rows) : active.subarray(0, kept);
    ceiling = settled || highest === 0 ? Infinity : CLEARANCE * highest;
  }
  return plane;
}
