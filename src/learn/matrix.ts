/** Compressed sparse rows. Row `r` is `indices` and `values` from `starts[r]` to `starts[r + 1]`, in any order. */
export interface Matrix {
  rows: number;
  columns: number;
  starts: Int32Array;
  indices: Int32Array;
  values: Float32Array;
  /** For the counts of documents, what each row was counted from. */
  texts?: RowText[];
}

/** The start of a document, in order, as the neural learners read it. */
export interface RowText {
  /** The columns of its first terms. */
  terms(most: number): number[];
  /** Its subject and its first sentences as written, up to about so many characters. */
  written(characters: number): string;
}

/** Builds a matrix row by row. A column may stand only once in a row. */
export class MatrixBuilder {
  private readonly starts = [0];
  private indices: Int32Array;
  private values: Float32Array;
  private length = 0;

  constructor(capacity = 1024) {
    this.indices = new Int32Array(capacity + 1);
    this.values = new Float32Array(capacity + 1);
  }

  add(column: number, value: number): void {
    if (value === 0) return;
    if (this.length === this.indices.length) this.grow();
    this.indices[this.length] = column;
    this.values[this.length++] = value;
  }

  endRow(): void {
    this.starts.push(this.length);
  }

  finish(columns: number): Matrix {
    return {
      rows: this.starts.length - 1,
      columns,
      starts: Int32Array.from(this.starts),
      indices: this.indices.subarray(0, this.length),
      values: this.values.subarray(0, this.length),
    };
  }

  private grow(): void {
    const [indices, values] = [new Int32Array(2 * this.length), new Float32Array(2 * this.length)];
    indices.set(this.indices);
    values.set(this.values);
    [this.indices, this.values] = [indices, values];
  }
}

/** @example fromDense([[1, 0], [0.5, 2]]) */
export function fromDense(rows: ArrayLike<number>[], columns = rows[0]?.length ?? 0): Matrix {
  const builder = new MatrixBuilder();
  for (const row of rows) {
    for (let column = 0; column < row.length; column++) builder.add(column, row[column]);
    builder.endRow();
  }
  return builder.finish(columns);
}

/** The numbers from 0 up to, but not including, `length`. */
export function range(length: number): Int32Array {
  return new Int32Array(length).map((_, i) => i);
}

export function takeRows(x: Matrix, rows: Int32Array): Matrix {
  const starts = new Int32Array(rows.length + 1);
  for (const [i, row] of rows.entries()) starts[i + 1] = starts[i] + x.starts[row + 1] - x.starts[row];
  const [indices, values] = [new Int32Array(starts[rows.length]), new Float32Array(starts[rows.length])];
  for (const [i, row] of rows.entries()) {
    indices.set(x.indices.subarray(x.starts[row], x.starts[row + 1]), starts[i]);
    values.set(x.values.subarray(x.starts[row], x.starts[row + 1]), starts[i]);
  }
  const { columns, texts } = x;
  return {
    rows: rows.length,
    columns,
    starts,
    indices,
    values,
    ...(texts && { texts: Array.from(rows, (row) => texts[row]) }),
  };
}

/** Column `i` of the result is `columns[i]`, or empty where that is -1. */
export function takeColumns({ rows, columns: width, starts, indices, values }: Matrix, columns: Int32Array): Matrix {
  const places = new Int32Array(width).fill(-1);
  for (const [place, column] of columns.entries()) if (column >= 0) places[column] = place;
  const builder = new MatrixBuilder(indices.length);
  for (let row = 0; row < rows; row++) {
    for (let at = starts[row]; at < starts[row + 1]; at++)
      if (places[indices[at]] >= 0) builder.add(places[indices[at]], values[at]);
    builder.endRow();
  }
  return builder.finish(columns.length);
}

/** In how many rows each column has a value. */
export function columnCounts({ columns, indices }: Matrix): Int32Array {
  const counts = new Int32Array(columns);
  for (let at = 0; at < indices.length; at++) counts[indices[at]]++;
  return counts;
}

export function transpose(x: Matrix): Matrix {
  const starts = new Int32Array(x.columns + 1);
  for (const [column, count] of columnCounts(x).entries()) starts[column + 1] = starts[column] + count;
  const next = starts.slice();
  const [indices, values] = [new Int32Array(x.indices.length), new Float32Array(x.indices.length)];
  for (let row = 0; row < x.rows; row++) {
    for (let at = x.starts[row]; at < x.starts[row + 1]; at++) {
      const to = next[x.indices[at]]++;
      indices[to] = row;
      values[to] = x.values[at];
    }
  }
  return { rows: x.columns, columns: x.rows, starts, indices, values };
}

export function squaredNorms({ rows, starts, values }: Matrix): Float64Array {
  const norms = new Float64Array(rows);
  for (let row = 0; row < rows; row++)
    for (let at = starts[row]; at < starts[row + 1]; at++) norms[row] += values[at] * values[at];
  return norms;
}

/** Adds a row of `x` times `weights` to `sums`. The weights of one column of `x` stand together. */
export function addRowProduct(
  { starts, indices, values }: Matrix,
  row: number,
  weights: Float32Array | Float64Array,
  sums: Float64Array,
): void {
  const width = sums.length;
  for (let at = starts[row]; at < starts[row + 1]; at++) {
    const from = indices[at] * width;
    for (let k = 0; k < width; k++) sums[k] += weights[from + k] * values[at];
  }
}
