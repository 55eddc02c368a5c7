// The loops over bitmaps, in AssemblyScript, 64 or 128 positions a turn. bit-machine.ts states each one's contract.
// A bitmap is given by its address, and `bytes` is a multiple of 16.

export function heapBase(): usize {
  return (__heap_base + 63) & ~63;
}

export function andShifted(bytes: usize, target: usize, other: usize, shift: i32, flip: i32): void {
  const mask = i32x4.splat(flip);
  for (let i: usize = 0; i < bytes; i += 16) {
    const low = i64x2.shr_u(v128.load(other + i), shift);
    const high = i64x2.shl(i64x2.shl(v128.load(other + i, 8), 1), 63 - shift);
    v128.store(target + i, v128.and(v128.load(target + i), v128.xor(v128.or(low, high), mask)));
  }
}

export function stop(bytes: usize, cursors: usize, stops: usize, stopped: usize): void {
  for (let i: usize = 0; i < bytes; i += 16) {
    const here = v128.load(cursors + i);
    const ends = v128.load(stops + i);
    v128.store(stopped + i, v128.or(v128.load(stopped + i), v128.and(here, ends)));
    v128.store(cursors + i, v128.andnot(here, ends));
  }
}

function carryOf(a: u64, b: u64, sum: u64): u64 {
  return ((a & b) | ((a | b) & ~sum)) >> 63;
}

// In both loops the carry of an addition runs along a stretch of ones, and so takes a cursor to its end.

export function advance(bytes: usize, cursors: usize, taken: usize, starts: usize, continues: usize, mask: i32): void {
  const byToken = i32x4.splat(mask);
  let before = i32x4.splat(0);
  for (let i: usize = 0; i < bytes; i += 16) {
    const moving = v128.and(v128.load(cursors + i), v128.load(taken + i));
    const inside = v128.and(v128.load(continues + i), byToken);
    const shifted = i64x2.add(moving, moving);
    // No token fills a lane, so what leaves one does not depend on what enters it.
    const within = v128.and(shifted, inside);
    const carries = v128.or(within, v128.andnot(inside, i64x2.add(within, inside)));
    const leaving = i64x2.shr_u(v128.or(moving, carries), 63);
    const moved = v128.or(shifted, i64x2.shuffle(before, leaving, 1, 2));
    const sum = i64x2.add(v128.and(moved, inside), inside);
    v128.store(cursors + i, v128.andnot(v128.or(sum, moved), v128.or(inside, v128.load(starts + i))));
    before = leaving;
  }
}

export function spread(
  bytes: usize,
  cursors: usize,
  taken: usize,
  stops: usize,
  starts: usize,
  continues: usize,
  mask: i32,
): void {
  let carry: u64 = 0;
  for (let i: usize = 0; i < bytes; i += 8) {
    const inside = load<u64>(continues + i) & <u64>(<i64>mask);
    const last = (load<u64>(starts + i) >> 1) | (load<u64>(starts + i, 8) << 63);
    const open = ((load<u64>(taken + i) & ~load<u64>(stops + i)) | inside) & ~last;
    const here = load<u64>(cursors + i);
    const sum = (here & open) + open + carry;
    store<u64>(cursors + i, ((sum ^ open) | here) & ~inside);
    carry = carryOf(here & open, open, sum);
  }
}

export function countBits(bitmap: usize, from: i32, to: i32): i32 {
  const first = bitmap + 8 * (from >> 6);
  const last = bitmap + 8 * (to >> 6);
  let count =
    popcnt(load<u64>(last) & ~((<u64>-1) << (<u64>to))) - popcnt(load<u64>(first) & ~((<u64>-1) << (<u64>from)));
  for (let at = first; at < last; at += 8) count += popcnt(load<u64>(at));
  return <i32>count;
}

// A byte a turn, with no branch on a step's length, which cannot be predicted.
export function markSteps(bitmap: usize, from: usize, to: usize): void {
  let position: u32 = 0;
  let shift: u32 = 0;
  for (let at = from; at < to; at++) {
    const byte = <u32>load<u8>(at);
    const more = byte >> 7;
    position += (byte & 127) << shift;
    const place = bitmap + (position >> 3);
    store<u8>(place, <u32>load<u8>(place) | ((1 - more) << (position & 7)));
    shift = (shift + 7) & -more;
  }
}
