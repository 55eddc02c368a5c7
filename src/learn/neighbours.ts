import { topBy } from '../stats/top.ts';
import { type Matrix, range, squaredNorms, transpose } from './matrix.ts';

/** Compares rows with all the rows of one matrix, through an inverted index: a pair costs the columns that it shares. */
export class RowIndex {
  private readonly inverted: Matrix;
  private readonly norms: Float64Array;
  private readonly all: Int32Array;
  private readonly result: Float64Array;

  constructor(x: Matrix) {
    this.inverted = transpose(x);
    this.norms = squaredNorms(x);
    this.all = range(x.rows);
    this.result = new Float64Array(x.rows);
  }

  /** The result holds until the next call. */
  products(x: Matrix, row: number): Float64Array {
    const { starts, indices, values } = this.inverted;
    const products = this.result.fill(0);
    for (let own = x.starts[row]; own < x.starts[row + 1]; own++) {
      const value = x.values[own];
      const end = starts[x.indices[own] + 1];
      for (let at = starts[x.indices[own]]; at < end; at++) products[indices[at]] += values[at] * value;
    }
    return products;
  }

  /** Euclidean. The result holds until the next call. */
  distances(x: Matrix, row: number): Float64Array {
    const distances = this.products(x, row);
    const own = x.values.subarray(x.starts[row], x.starts[row + 1]).reduce((sum, value) => sum + value * value, 0);
    for (let i = 0; i < distances.length; i++)
      distances[i] = Math.sqrt(Math.max(0, own + this.norms[i] - 2 * distances[i]));
    return distances;
  }

  /** The `count` nearest rows, nearest first. Of two that are as near, the earlier wins. */
  nearest(x: Matrix, row: number, count: number): { row: number; distance: number }[] {
    const distances = this.distances(x, row);
    return topBy(
      this.all,
      (other) => -distances[other],
      count,
      (a, b) => a - b,
    ).map((other) => ({ row: other, distance: distances[other] }));
  }
}
