// A row of a sparse matrix with its zeros written out.
export function denseRow({ columns, starts, indices, values }, row) {
  const dense = new Float64Array(columns);
  for (let at = starts[row]; at < starts[row + 1]; at++) dense[indices[at]] = values[at];
  return dense;
}
