/** Sets of positions, a bit each, 32 to an integer. Each has a spare integer at its end, so shifts can read past it. */
import type { Ranges } from './ranges.ts';

export function newBitmap(positions: number): Int32Array {
  return new Int32Array((positions >> 5) + 2);
}

export function orInto(target: Int32Array, other: Int32Array): void {
  for (let i = 0; i < target.length; i++) target[i] |= other[i];
}

/** Keeps in `target` each position whose bit `shift` places later, XOR `flip` (0 or -1), is set in `other`. `shift` is under 32. */
export function andShifted(target: Int32Array, other: Int32Array, shift: number, flip = 0): void {
  for (let i = 0; i < target.length - 1; i++)
    target[i] &= ((other[i] >>> shift) | ((other[i + 1] << 1) << (31 - shift))) ^ flip;
}

function countBits(bitmap: Int32Array, from: number, to: number): number {
  let count = 0;
  for (let i = from >> 5; i <= (to - 1) >> 5; i++) {
    let bits = bitmap[i];
    bits = (bits - ((bits >>> 1) & 0x55555555)) | 0;
    bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
    count += Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return count;
}

function listBits(bitmap: Int32Array, from: number, to: number, out: Int32Array, start: number): number {
  let next = start;
  const last = (to - 1) >> 5;
  for (let i = from >> 5, mask = -1 << from; i <= last; i++, mask = -1) {
    let bits = bitmap[i] & mask & (i === last ? -1 >>> -to : -1);
    for (; bits !== 0; bits &= bits - 1) out[next++] = (i << 5) + 31 - Math.clz32(bits & -bits);
  }
  return next;
}

/** The set positions that lie in the ranges, in order. */
export function positionsIn(bitmap: Int32Array, { starts, ends }: Ranges): Int32Array {
  let most = 0;
  for (let run = 0; run < starts.length; run++) most += countBits(bitmap, starts[run], ends[run]);
  const out = new Int32Array(most);
  let found = 0;
  for (let run = 0; run < starts.length; run++) found = listBits(bitmap, starts[run], ends[run], out, found);
  return out.subarray(0, found);
}

/** Keeps, in place, the sorted positions that lie in the ranges. */
export function keepInRanges(positions: Int32Array, { starts, ends }: Ranges): Int32Array {
  let kept = 0;
  for (let i = 0, run = 0; i < positions.length; i++) {
    while (run < ends.length && ends[run] <= positions[i]) run++;
    if (run < ends.length && starts[run] <= positions[i]) positions[kept++] = positions[i];
  }
  return positions.subarray(0, kept);
}
