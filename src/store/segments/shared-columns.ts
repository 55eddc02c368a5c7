import { hash } from 'node:crypto';

/** Offsets count units of this many bytes, so that 32 bits reach any size. */
const UNIT = 64;
/** The table has a slot for each column of each segment id. Those of later segments are not shared. */
const SLOTS = 1 << 20;
/** A segment's columns and first bitmaps have a key each. */
const KEYS = 16;
/** The first slots are for what has a name. Their 64-bit digests follow the table. */
const NAMES = 1 << 12;
const [USED, FULL, TABLE] = [0, 1, 2];
const HEADER_UNITS = Math.ceil((4 * (TABLE + SLOTS) + 8 * NAMES) / UNIT);
/** A word takes at least 4 bytes of the file, and at most 10 when it is decoded. */
const MOST_GROWTH = 2.5;

/**
 * Memory that all the threads which read one corpus file decode its columns into, so that it holds them once.
 * Room is given out in the order it is asked for, and never taken back. What is never written costs nothing.
 */
export class SharedColumns {
  readonly buffer: SharedArrayBuffer;
  private readonly header: Int32Array;
  private readonly digests: BigInt64Array;

  /** Room for all of a file of this size, or as much of it as `megabytes` hold. */
  static allocate(fileBytes: number, megabytes: number): SharedArrayBuffer {
    const units = Math.ceil(Math.min(MOST_GROWTH * fileBytes, megabytes * 2 ** 20) / UNIT);
    return new SharedArrayBuffer(UNIT * (HEADER_UNITS + units));
  }

  constructor(buffer: SharedArrayBuffer) {
    this.buffer = buffer;
    this.header = new Int32Array(buffer, 0, TABLE + SLOTS);
    this.digests = new BigInt64Array(buffer, this.header.byteLength, NAMES);
  }

  /** Whether some column found no room. */
  get isFull(): boolean {
    return Atomics.load(this.header, FULL) === 1;
  }

  /** As `take`, for a column or bitmap of a segment. */
  ofSegment(id: number, index: number, bytes: number): number | undefined {
    return index < KEYS ? this.take(NAMES + id * KEYS + index, bytes) : undefined;
  }

  /** As `take`, for anything else. The name says all that it depends on. */
  named(name: string, bytes: number): number | undefined {
    const digest = hash('sha256', `${bytes} ${name}`, 'buffer').readBigInt64LE() | 1n;
    for (let slot = 0; slot < NAMES; slot++)
      if ([0n, digest].includes(Atomics.compareExchange(this.digests, slot, 0n, digest))) return this.take(slot, bytes);
    return undefined;
  }

  /** The offset of the zeroed bytes that every thread gets for this key, or undefined if there is no room. */
  private take(key: number, bytes: number): number | undefined {
    const { header } = this;
    const units = Math.ceil(bytes / UNIT);
    while (key < SLOTS && Atomics.load(header, TABLE + key) === 0) {
      const used = Atomics.load(header, USED);
      if (UNIT * (HEADER_UNITS + used + units) > this.buffer.byteLength) {
        Atomics.store(header, FULL, 1);
        return undefined;
      }
      if (Atomics.compareExchange(header, USED, used, used + units) === used)
        Atomics.compareExchange(header, TABLE + key, 0, HEADER_UNITS + used);
    }
    return key < SLOTS ? UNIT * Atomics.load(header, TABLE + key) : undefined;
  }
}

/**
 * Integers that the first thread to need them fills in, or that this one holds alone if it got no room. Several may
 * do so at once, so `fill` writes nothing but final values. `take` is asked for one more, which says that they are there.
 */
export function filledOnce(
  length: number,
  shared: SharedColumns | undefined,
  take: (shared: SharedColumns, bytes: number) => number | undefined,
  fill: (values: Int32Array) => void,
): Int32Array {
  const offset = shared && take(shared, 4 * (length + 1));
  const values = shared && offset ? new Int32Array(shared.buffer, offset, length + 1) : new Int32Array(length + 1);
  if (Atomics.load(values, length) === 0) fill(values.subarray(0, length));
  Atomics.store(values, length, 1);
  return values.subarray(0, length);
}
