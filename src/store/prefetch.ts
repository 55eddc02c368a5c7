/** Where the loads below end up, so that the compiler keeps them. */
const sink = new Int32Array(1);

/**
 * Brings `values[places[i] + offset]` into the processor's cache, for each `i` from `from` up to `to`. Loads in a loop
 * with no branch on them overlap, and cost a tenth of what they would cost one at a time.
 */
export function prefetch(
  values: Int32Array | Int16Array | Uint8Array,
  places: Int32Array,
  from: number,
  to: number,
  offset = 0,
): void {
  const last = values.length - 1;
  let sum = 0;
  for (let i = from; i < to; i++) sum |= values[Math.min(last, Math.max(0, places[i] + offset))];
  sink[0] = sum;
}

const AT_A_TIME = 64;

/** For a loop over `places` that is at index `i`: every so often, fetches the next ones of each column. */
export function prefetchAhead(columns: Parameters<typeof prefetch>[0][], places: Int32Array, i: number): void {
  if (i % AT_A_TIME !== 0) return;
  for (const column of columns) prefetch(column, places, i, Math.min(places.length, i + AT_A_TIME));
}
