/** Feature selection, as in Shu (2021), section 4.2.3. A selector gives the columns that stay, in order. */
import { topBy } from '../stats/top.ts';
import { classSizes, classSums, type Examples } from './learner.ts';
import { fitLogistic, logistic } from './learners/logistic.ts';
import { range, transpose } from './matrix.ts';

/** For each column, how far its sums by class are from those that the sizes of the classes would give. */
export function chiSquared(examples: Examples): Float64Array {
  const { x, classes } = examples;
  const sizes = classSizes(examples);
  const sums = classSums(examples);
  return Float64Array.from({ length: x.columns }, (_, column) => {
    const observed = sums.subarray(column * classes, (column + 1) * classes);
    const total = observed.reduce((sum, value) => sum + value);
    return observed.reduce((sum, value, k) => {
      const expected = (total * sizes[k]) / x.rows;
      return expected > 0 ? sum + (value - expected) ** 2 / expected : sum;
    }, 0);
  });
}

/** For each column, the mutual information in nats between the class and the count, each count being a category. */
export function mutualInformation(examples: Examples): Float64Array {
  const { x, y, classes } = examples;
  const sizes = classSizes(examples);
  const { starts, indices, values } = transpose(x);
  return Float64Array.from({ length: x.columns }, (_, column) => {
    const absent = sizes.slice();
    const table = new Map([[0, absent]]);
    for (let at = starts[column]; at < starts[column + 1]; at++) {
      const counts = table.get(values[at]) ?? new Int32Array(classes);
      table.set(values[at], counts);
      counts[y[indices[at]]]++;
      absent[y[indices[at]]]--;
    }
    let information = 0;
    for (const counts of table.values()) {
      const total = counts.reduce((sum, count) => sum + count);
      for (let k = 0; k < classes; k++)
        if (counts[k] > 0) information += (counts[k] / x.rows) * Math.log((counts[k] * x.rows) / (total * sizes[k]));
    }
    return information;
  });
}

/** The `count` columns with the best sum of their ranks by mutual information and by chi-squared. */
export function selectByRanks(examples: Examples, count: number): Int32Array {
  const columns = range(examples.x.columns);
  const ranks = new Float64Array(columns.length);
  for (const scores of [mutualInformation(examples), chiSquared(examples)])
    for (const [rank, column] of columns.toSorted((a, b) => scores[b] - scores[a] || a - b).entries())
      ranks[column] += rank;
  return Int32Array.from(
    topBy(
      columns,
      (column) => -ranks[column],
      count,
      (a, b) => a - b,
    ),
  ).sort();
}

/** The columns to which logistic regression with an L1 penalty gives a weight in some class. */
export function selectByLasso(examples: Examples, c: number, tolerance?: number): Int32Array {
  const { x, classes } = examples;
  const { weights } = fitLogistic(examples, logistic.parameters.parse({ c, l1Ratio: 1, tolerance }));
  return range(x.columns).filter((column) =>
    weights.subarray(column * classes, (column + 1) * classes).some((weight) => weight !== 0),
  );
}
