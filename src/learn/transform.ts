import { addRowProduct, type Matrix, MatrixBuilder } from './matrix.ts';

/** How counts become what a learner sees. preparation.ts fits it. */
export interface Transform {
  /** For each column of the counts, its new column, or -1 if it is left out. */
  places: Int32Array;
  /** The factor of each new column. */
  factors: Float32Array;
  /** Whether a count n stands as 1 + ln n. */
  sublinear: boolean;
  /** Whether each row is scaled to length 1. */
  unitRows: boolean;
  /** A vector for each new column. A row is then the weighted mean of those. */
  vectors?: Float32Array;
}

const LOG_COUNTS = Float64Array.from({ length: 256 }, (_, count) => 1 + Math.log(count));

export function applyTransform({ places, factors, sublinear, unitRows, vectors }: Transform, counts: Matrix): Matrix {
  const starts = new Int32Array(counts.rows + 1);
  const [indices, values] = [new Int32Array(counts.indices.length), new Float32Array(counts.indices.length)];
  let to = 0;
  for (let row = 0; row < counts.rows; row++) {
    let squares = 0;
    for (let at = counts.starts[row]; at < counts.starts[row + 1]; at++) {
      const place = places[counts.indices[at]];
      if (place < 0) continue;
      const count = counts.values[at];
      const value = factors[place] * (!sublinear ? count : count < 256 ? LOG_COUNTS[count | 0] : 1 + Math.log(count));
      indices[to] = place;
      values[to++] = value;
      squares += value * value;
    }
    if (unitRows) for (let at = starts[row], scale = 1 / Math.sqrt(squares); at < to; at++) values[at] *= scale;
    starts[row + 1] = to;
  }
  const x = {
    rows: counts.rows,
    columns: factors.length,
    starts,
    indices: indices.subarray(0, to),
    values: values.subarray(0, to),
  };
  return vectors ? meanVectors(x, vectors) : x;
}

function meanVectors(x: Matrix, vectors: Float32Array): Matrix {
  const sums = new Float64Array(vectors.length / x.columns);
  const builder = new MatrixBuilder(x.rows * sums.length);
  for (let row = 0; row < x.rows; row++) {
    addRowProduct(x, row, vectors, sums.fill(0));
    const total = x.values.subarray(x.starts[row], x.starts[row + 1]).reduce((sum, value) => sum + value, 0);
    if (total > 0) for (const [column, sum] of sums.entries()) builder.add(column, sum / total);
    builder.endRow();
  }
  return builder.finish(sums.length);
}
