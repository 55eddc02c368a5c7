/** Sets of positions, a bit each, 32 to an integer. Each has a spare integer at its end, so shifts can read past it. */
import { bitmapLength } from '../../store/format/bitmaps.ts';
import type { Postings } from '../../store/segments/postings.ts';
import { BitMachine } from './rows/bit-machine.ts';

/** Runs of positions, in order. */
interface Runs {
  starts: Int32Array;
  ends: Int32Array;
}

export function newBitmap(positions: number): Int32Array {
  return new Int32Array(bitmapLength(positions));
}

export function bitmapOf(postings: Postings, positions: number): Int32Array {
  const machine = new BitMachine(bitmapLength(positions), 1, postings.widest);
  const [{ kernel, rest }, [address]] = [machine, machine.addresses];
  const room = new Uint8Array(kernel.memory.buffer, rest);
  let held: Uint8Array | undefined;
  machine.put(address, 0);
  postings.eachList((block, from, to) => {
    if (block !== held) room.set(block);
    held = block;
    kernel.markSteps(address, rest + from, rest + to);
  });
  return machine.take(address);
}

export function hasBit(bitmap: Int32Array, position: number): boolean {
  return ((bitmap[position >> 5] >>> position) & 1) === 1;
}

export function setBits(bitmap: Int32Array, from: number, to: number): void {
  const [first, last] = [from >> 5, to >> 5];
  if (first === last) bitmap[first] |= (-1 << from) & ~(-1 << to);
  else {
    bitmap[first] |= -1 << from;
    bitmap.fill(-1, first + 1, last);
    bitmap[last] |= ~(-1 << to);
  }
}

export function orInto(target: Int32Array, other: Int32Array): void {
  for (let i = 0; i < target.length; i++) target[i] |= other[i];
}

/** Keeps in `target` each position whose bit, XOR `flip` (0 or -1), is set in `other`. */
export function andInto(target: Int32Array, other: Int32Array, flip = 0): Int32Array {
  for (let i = 0; i < target.length; i++) target[i] &= other[i] ^ flip;
  return target;
}

export function ones(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const nibbles = ((pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333)) | 0;
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** How many set positions lie before each range, and last of all how many lie in any. */
export function countsBefore(bitmap: Int32Array, { starts, ends }: Runs): Int32Array {
  const before = new Int32Array(starts.length + 1);
  if (starts.length === 0) return before;
  const first = starts[0] >> 5;
  const spanned = bitmap.subarray(first, (ends[ends.length - 1] >> 5) + 1);
  const machine = new BitMachine(spanned.length, 1);
  const [{ kernel }, [address], offset] = [machine, machine.addresses, first << 5];
  machine.put(address, spanned);
  for (let run = 0; run < starts.length; run++)
    before[run + 1] = before[run] + kernel.countBits(address, starts[run] - offset, ends[run] - offset);
  return before;
}

/** `listBits` writes this many places past its last position. */
export const OVERRUN = 4;

/** Writes four positions a turn whether they exist or not, since a branch on each bit could not be predicted. */
export function listBits(bitmap: Int32Array, from: number, to: number, out: Int32Array, start: number): void {
  for (let i = from >> 5, last = to >> 5, next = start, mask = -1 << from; i <= last; i++, mask = -1) {
    let bits = bitmap[i] & (i === last ? mask & ~(-1 << to) : mask);
    const top = (i << 5) + 31;
    let at = next;
    next += ones(bits);
    do {
      out[at] = top - Math.clz32(bits & (~bits + 1));
      bits &= bits - 1;
      out[at + 1] = top - Math.clz32(bits & (~bits + 1));
      bits &= bits - 1;
      out[at + 2] = top - Math.clz32(bits & (~bits + 1));
      bits &= bits - 1;
      out[at + 3] = top - Math.clz32(bits & (~bits + 1));
      bits &= bits - 1;
      at += 4;
    } while (bits !== 0);
  }
}

/** The set positions that lie in the ranges, in order. */
export function positionsIn(bitmap: Int32Array, ranges: Runs, before = countsBefore(bitmap, ranges)): Int32Array {
  const { starts, ends } = ranges;
  const out = new Int32Array(before[starts.length] + OVERRUN);
  for (let run = 0; run < starts.length; run++) {
    if (before[run + 1] > before[run]) listBits(bitmap, starts[run], ends[run], out, before[run]);
  }
  return out.subarray(0, before[starts.length]);
}

/** Keeps, in place, the sorted positions that lie in the ranges. */
export function keepInRanges(positions: Int32Array, { starts, ends }: Runs): Int32Array {
  let kept = 0;
  for (let i = 0, run = 0; i < positions.length; i++) {
    while (run < ends.length && ends[run] <= positions[i]) run++;
    if (run < ends.length && starts[run] <= positions[i]) positions[kept++] = positions[i];
  }
  return positions.subarray(0, kept);
}
