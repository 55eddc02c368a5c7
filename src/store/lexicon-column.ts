import { POOL_BLOCK } from './string-pool.ts';
import { decodeInto, unzigzag } from './varint.ts';

/** Strings and entries are stored in blocks of this many, so that adding some rewrites only the last block. */
export const LEXICON_BLOCK = POOL_BLOCK;

/** One attribute of every entry, decoded a block at a time. */
export class LexiconColumn {
  private readonly values: Int32Array;
  private readonly read: (number: number) => Uint8Array;
  private readonly decoded: Uint8Array;

  constructor(size: number, read: (number: number) => Uint8Array) {
    this.values = new Int32Array(size);
    this.read = read;
    this.decoded = new Uint8Array(Math.ceil(size / LEXICON_BLOCK));
  }

  get blockCount(): number {
    return this.decoded.length;
  }

  at(entry: number): number {
    const number = (entry / LEXICON_BLOCK) | 0;
    if (this.decoded[number] === 0) this.block(number);
    return this.values[entry];
  }

  block(number: number): Int32Array {
    const values = this.values.subarray(number * LEXICON_BLOCK, (number + 1) * LEXICON_BLOCK);
    if (this.decoded[number] === 0) addUp(values, decodeInto(this.read(number), values, 0));
    this.decoded[number] = 1;
    return values;
  }

  all(): Int32Array {
    for (let number = 0; number < this.blockCount; number++) this.block(number);
    return this.values;
  }
}

function addUp(steps: Int32Array, length: number): void {
  for (let i = 0, value = 0; i < length; i++) {
    value = (value + unzigzag(steps[i])) | 0;
    steps[i] = value;
  }
}
