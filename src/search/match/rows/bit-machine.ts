/** Bitmaps in a kernel's memory, where a pass takes a fraction of its time in JavaScript, the copy there included. */
import { instantiate } from '../../../wasm.ts';

/** The functions of bitmaps.as.ts. A cursor is the place before a word, and `mask` is -1 to move by tokens or 0 by words. */
interface Kernel {
  memory: { buffer: ArrayBuffer; grow(pages: number): void };
  heapBase(): number;
  /** Keeps in `target` each position whose bit `shift` places later, XOR `flip` (0 or -1), is set in `other`. `shift` is under 64. */
  andShifted(bytes: number, target: number, other: number, shift: number, flip: number): void;
  /** Moves to `stopped` the cursors that stand at one of `stops`. */
  stop(bytes: number, cursors: number, stops: number, stopped: number): void;
  /** Moves each cursor that stands at a word of `taken` past it, and drops the others and those that leave their sentence. No token may have 64 words. */
  advance(bytes: number, cursors: number, taken: number, starts: number, continues: number, mask: number): void;
  /** Adds every place that any number of `advance`s reaches without passing one of `stops`. No cursor may be inside a token that is taken whole. */
  spread(
    bytes: number,
    cursors: number,
    taken: number,
    stops: number,
    starts: number,
    continues: number,
    mask: number,
  ): void;
  countBits(bitmap: number, from: number, to: number): number;
  /** Sets the positions of a list of the inverted index, which lies from the address `from` up to `to`. */
  markSteps(bitmap: number, from: number, to: number): void;
}

const PAGE = 65536;
/** Shifts read this far past a bitmap. */
const MARGIN = 16;

let shared: Kernel | undefined;

/** Room for some bitmaps of one length, each known by its address. A thread's next machine takes the room over. */
export class BitMachine {
  readonly kernel: Kernel;
  readonly bytes: number;
  readonly addresses: number[];
  /** The address of the room after the bitmaps. */
  readonly rest: number;
  private readonly length: number;
  private readonly ints: Int32Array;

  /** `length` counts integers. */
  constructor(length: number, bitmaps: number, restBytes = 0) {
    shared ??= instantiate<Kernel>('bitmaps');
    this.kernel = shared;
    this.length = length;
    this.bytes = 16 * Math.ceil(length / 4);
    const [base, stride, { memory }] = [shared.heapBase(), this.bytes + MARGIN, shared];
    this.addresses = Array.from({ length: bitmaps }, (_, i) => base + i * stride);
    this.rest = base + bitmaps * stride;
    const lacking = this.rest + restBytes - memory.buffer.byteLength;
    if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE));
    this.ints = new Int32Array(memory.buffer);
  }

  /** Copies a bitmap to an address, or fills that with an integer. */
  put(address: number, bitmap: Int32Array | number): void {
    const from = address / 4;
    if (typeof bitmap === 'number') this.ints.fill(bitmap, from, from + this.length);
    else this.ints.set(bitmap, from);
    this.ints.fill(0, from + this.length, from + (this.bytes + MARGIN) / 4);
  }

  take(address: number): Int32Array {
    return this.ints.slice(address / 4, address / 4 + this.length);
  }
}
