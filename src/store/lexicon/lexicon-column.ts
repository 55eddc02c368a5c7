import { decodeInto, unzigzag } from '../format/varint.ts';
import { POOL_BLOCK } from './string-pool.ts';

/** Strings and entries are stored in blocks of this many, so that adding some rewrites only the last block. */
export const LEXICON_BLOCK = POOL_BLOCK;

/** One attribute of every entry, decoded a block at a time. */
export class LexiconColumn {
  private readonly size: number;
  private readonly read: (number: number) => Uint8Array;
  private readonly blocks: (Int32Array | undefined)[];

  constructor(size: number, read: (number: number) => Uint8Array) {
    this.size = size;
    this.read = read;
    this.blocks = Array.from({ length: Math.ceil(size / LEXICON_BLOCK) });
  }

  get blockCount(): number {
    return this.blocks.length;
  }

  at(entry: number): number {
    return this.block((entry / LEXICON_BLOCK) | 0)[entry % LEXICON_BLOCK];
  }

  block(number: number): Int32Array {
    this.blocks[number] ??= this.decode(number, new Int32Array(this.lengthOf(number)));
    return this.blocks[number];
  }

  writeTo(all: Int32Array): void {
    const room = new Int32Array(LEXICON_BLOCK);
    for (const [number, known] of this.blocks.entries())
      all.set(known ?? this.decode(number, room.subarray(0, this.lengthOf(number))), number * LEXICON_BLOCK);
  }

  /** Takes its blocks from the whole column from now on, and returns that. */
  adopt(all: Int32Array): Int32Array {
    for (const number of this.blocks.keys())
      this.blocks[number] = all.subarray(number * LEXICON_BLOCK, (number + 1) * LEXICON_BLOCK);
    return all;
  }

  private lengthOf(number: number): number {
    return Math.min(LEXICON_BLOCK, this.size - number * LEXICON_BLOCK);
  }

  private decode(number: number, values: Int32Array): Int32Array {
    addUp(values, decodeInto(this.read(number), values, 0));
    return values;
  }
}

function addUp(steps: Int32Array, length: number): void {
  for (let i = 0, value = 0; i < length; i++) {
    value = (value + unzigzag(steps[i])) | 0;
    steps[i] = value;
  }
}
