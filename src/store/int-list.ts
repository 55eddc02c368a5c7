/** A growing Int32Array. Hot loops call `reserve`, write into what it returns, and then set `length`. */
export class IntList {
  data: Int32Array;
  length = 0;

  constructor(capacity = 16) {
    this.data = new Int32Array(capacity);
  }

  reserve(extra: number): Int32Array {
    if (this.length + extra > this.data.length) {
      const grown = new Int32Array(Math.max(2 * this.data.length, this.length + extra));
      grown.set(this.view());
      this.data = grown;
    }
    return this.data;
  }

  /** Pads the list with zeros up to `length`, if it never was longer. Returns `data`. */
  extend(length: number): Int32Array {
    if (length <= this.length) return this.data;
    this.reserve(length - this.length);
    this.length = length;
    return this.data;
  }

  push(value: number): void {
    this.reserve(1)[this.length++] = value;
  }

  append(values: ArrayLike<number>): void {
    this.reserve(values.length).set(values, this.length);
    this.length += values.length;
  }

  view(): Int32Array {
    return this.data.subarray(0, this.length);
  }
}

/** The index of the last item that is at most `value`, or -1. */
export function floorIndex(sorted: ArrayLike<number>, value: number, length = sorted.length): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** As `floorIndex`, but never under `start`, and quick where the answer is near that. */
export function floorFrom(sorted: Int32Array, value: number, start: number): number {
  let [low, step] = [start, 1];
  for (; low + step < sorted.length && sorted[low + step] <= value; step *= 2) low += step;
  for (step >>= 1; step > 0; step >>= 1) if (low + step < sorted.length && sorted[low + step] <= value) low += step;
  return low;
}
