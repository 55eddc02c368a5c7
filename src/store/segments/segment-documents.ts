import { STRATUM_COUNT, type Strata } from '../format/strata.ts';
import { floorIndex } from '../int-list.ts';

export interface Size {
  tokens: number;
  words: number;
  sentences: number;
}

/** What a document may be annotated with. Each has a bit, in this order, that is set if any of its words has it. */
export const LAYERS = ['lemma', 'upos', 'syntax'] as const;
export type Layer = (typeof LAYERS)[number];

/** A document's row: its id, then tokens, words and sentences in each stratum, then the bits of its layers. */
export const ROW_WIDTH = 2 + 3 * STRATUM_COUNT;

/** Adds up the tokens, words and sentences of some strata, which lie side by side from `offset` on. */
export function addSizes(sizes: Int32Array, offset: number, strata: Strata, into: Size): void {
  for (let rest = strata, at = offset; rest !== 0; rest >>= 1, at += 3) {
    if ((rest & 1) === 0) continue;
    into.tokens += sizes[at];
    into.words += sizes[at + 1];
    into.sentences += sizes[at + 2];
  }
}

/** The documents of a segment, in order. A document's index here is its slot. */
export class SegmentDocuments {
  readonly count: number;
  readonly ids: Int32Array;
  /** Where each document starts, and last of all where the segment ends. */
  readonly starts: Int32Array;
  private readonly rows: Int32Array;
  private readonly commonLayers: number = -1;

  constructor(rows: Int32Array) {
    this.rows = rows;
    this.count = rows.length / ROW_WIDTH;
    this.ids = new Int32Array(this.count);
    this.starts = new Int32Array(this.count + 1);
    for (let slot = 0, at = 0; slot < this.count; slot++, at += ROW_WIDTH) {
      this.ids[slot] = rows[at];
      this.commonLayers &= rows[at + ROW_WIDTH - 1];
      this.starts[slot + 1] = this.starts[slot];
      for (let stratum = 0; stratum < STRATUM_COUNT; stratum++) this.starts[slot + 1] += rows[at + 2 + 3 * stratum];
    }
  }

  slotAt(position: number): number {
    return floorIndex(this.starts, position);
  }

  measure(slot: number, unit: keyof Size, strata: Strata): number {
    const size = { tokens: 0, words: 0, sentences: 0 };
    this.addSize(slot, strata, size);
    return size[unit];
  }

  /** Adds a document's size in some strata to `size`. */
  addSize(slot: number, strata: Strata, size: Size): void {
    addSizes(this.rows, slot * ROW_WIDTH + 1, strata, size);
  }

  has(slot: number, layer: Layer): boolean {
    return (this.rows[(slot + 1) * ROW_WIDTH - 1] & (1 << LAYERS.indexOf(layer))) !== 0;
  }

  allHave(layer: Layer): boolean {
    return (this.commonLayers & (1 << LAYERS.indexOf(layer))) !== 0;
  }

  row(slot: number): Int32Array {
    return this.rows.subarray(slot * ROW_WIDTH, (slot + 1) * ROW_WIDTH);
  }
}
