import { ENTRY_SHIFT, FIRST_WORD } from '../format/cell.ts';
import { isIn, type Strata } from '../format/strata.ts';
import { VarintWriter } from '../format/varint.ts';
import { sumsOf } from '../poolings.ts';
import type { Pooling } from '../team.ts';
import { eachStored, writeStored } from './stored-counts.ts';

/** What lists count. `word` and `lower` count tokens; `lemma` and `upos` count words. */
export const ATTRIBUTES = ['word', 'lower', 'lemma', 'upos'] as const;
export type Attribute = (typeof ATTRIBUTES)[number];

export const countsTokens = (by: Attribute): boolean => by === 'word' || by === 'lower';

/** For each lexicon entry, the string id of the item it counts as. What is not counted goes to 0, the empty string. */
export type Grouping = Int32Array;

export function isCounted(shape: number, by: Attribute, strata: Strata): boolean {
  return isIn(strata, shape) && (!countsTokens(by) || (shape & FIRST_WORD) !== 0);
}

const STRIDE = 3;

/** The frequency and document count of every item, by string id. */
export class Tally {
  readonly size: number;
  /** Frequency, documents and the last document seen, side by side so that an item costs one cache line. */
  private readonly counts: Int32Array;

  constructor(size: number) {
    this.size = size;
    // Written at once, since a fresh page that is first read and then written faults twice.
    this.counts = new Int32Array(STRIDE * size).fill(0);
  }

  clear(): this {
    this.counts.fill(0);
    return this;
  }

  frequency(item: number): number {
    return this.counts[STRIDE * item];
  }

  documents(item: number): number {
    return this.counts[STRIDE * item + 1];
  }

  /** Counts `cells[from, to)`, or takes them away if `sign` is -1. The runs of one document must come together. */
  scan(cells: Int32Array, from: number, to: number, grouping: Grouping, document: number, sign = 1): void {
    const { counts } = this;
    // A document may be taken away from one part's stored counts just after another part counted it.
    const mark = sign * document;
    for (let at = from; at < to; at++) {
      const slot = Math.imul(STRIDE, grouping[cells[at] >> ENTRY_SHIFT]);
      const changed = counts[slot + 2] ^ mark;
      counts[slot] += sign;
      counts[slot + 1] += ((changed | -changed) >> 31) & sign;
      counts[slot + 2] = mark;
    }
  }

  /** A document lies in one segment, so the document counts of segments add up too. */
  addStored(stored: Uint8Array): void {
    eachStored(stored, (item, frequency, documents) => this.add(item, frequency, documents));
  }

  /** Packs the counts of some rising items for `addStored`, and sets them back to 0. */
  takePacked(items: Int32Array): Buffer {
    const [{ counts }, writer] = [this, new VarintWriter()];
    for (let i = 0, previous = 0; i < items.length; i++) {
      const slot = STRIDE * items[i];
      if (counts[slot] === 0) continue;
      writeStored(writer, items[i] - previous, counts[slot], counts[slot + 1]);
      counts[slot] = counts[slot + 1] = 0;
      previous = items[i];
    }
    return writer.take();
  }

  /** Adds counts from documents that it has not counted otherwise. */
  add(item: number, frequency: number, documents: number): void {
    this.counts[STRIDE * item] += frequency;
    this.counts[STRIDE * item + 1] += documents;
  }

  /** For threads that scan different documents. */
  pooling(name: string): Pooling<Int32Array[]> {
    // The last documents are added up too, which does no harm once the scan is over.
    return sumsOf(name, this.counts);
  }

  /** The items that occur, in the order of their ids. */
  items(): Int32Array {
    const { counts, size } = this;
    const items = new Int32Array(size);
    let found = 0;
    for (let item = 1; item < size; item++) {
      items[found] = item;
      found += -counts[STRIDE * item] >>> 31;
    }
    return items.subarray(0, found);
  }
}
