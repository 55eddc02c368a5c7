/**
 * A segment's inverted index. A block lists entries by rising id, each as: the step from the id before, the number
 * of positions, their length in bytes, and the steps between them.
 */
import { ENTRY_SHIFT } from './cell.ts';
import { floorIndex } from './int-list.ts';
import { byteLengthOf, VarintReader, VarintWriter } from './varint.ts';

/** Small enough that a rare word reads little, and large enough that rows cost little. */
const BLOCK_BYTES = 4096;

export interface EncodedPostings {
  /** The first entry of each block. */
  directory: number[];
  blocks: Buffer[];
}

export function encodePostings(cells: Int32Array, words: number, entries: number): EncodedPostings {
  const { ends, positions } = sortByEntry(cells, words, entries);
  const encoded: EncodedPostings = { directory: [], blocks: [] };
  const writer = new VarintWriter();
  for (let entry = 0, from = 0, previous = 0; entry < entries; from = ends[entry++]) {
    const to = ends[entry];
    if (to === from) continue;
    let bytes = byteLengthOf(positions[from]);
    for (let i = to - 1; i > from; i--) {
      positions[i] -= positions[i - 1];
      bytes += byteLengthOf(positions[i]);
    }
    if (writer.length > 0 && writer.length + bytes > BLOCK_BYTES) encoded.blocks.push(writer.take());
    if (writer.length === 0) {
      encoded.directory.push(entry);
      previous = entry;
    }
    writer.write(entry - previous);
    writer.write(to - from);
    writer.write(bytes);
    writer.writeAll(positions, from, to);
    previous = entry;
  }
  if (writer.length > 0) encoded.blocks.push(writer.take());
  return encoded;
}

/** A counting sort. The positions of an entry end at `ends[entry]`, and start where those of the one before end. */
function sortByEntry(cells: Int32Array, words: number, entries: number): { ends: Int32Array; positions: Int32Array } {
  const ends = new Int32Array(entries + 1);
  for (let at = 0; at < words; at++) ends[(cells[at] >> ENTRY_SHIFT) + 1]++;
  for (let entry = 0; entry < entries; entry++) ends[entry + 1] += ends[entry];
  const positions = new Int32Array(words);
  for (let at = 0; at < words; at++) positions[ends[cells[at] >> ENTRY_SHIFT]++] = at;
  return { ends, positions };
}

/** The positions of some entries in one segment, found but not yet decoded. */
export class Postings {
  /** How many positions there are. */
  count = 0;
  private readonly blocks: Uint8Array[] = [];
  /** Where each list starts and ends in its block. */
  private readonly spans: number[] = [];

  /** `entries` must be sorted. It costs one pass over each block that may hold one of them. */
  constructor(entries: Int32Array, directory: Int32Array, block: (number: number) => Uint8Array) {
    for (let i = 0; i < entries.length; ) {
      const number = floorIndex(directory, entries[i]);
      const limit = number + 1 < directory.length ? directory[number + 1] : 2 ** 30;
      if (number >= 0) i = this.collect(block(number), directory[number], limit, entries, i);
      while (i < entries.length && entries[i] < limit) i++;
    }
  }

  private collect(block: Uint8Array, first: number, limit: number, entries: Int32Array, start: number): number {
    let i = start;
    for (
      let reader = new VarintReader(block), entry = first;
      !reader.done && i < entries.length && entries[i] < limit;
    ) {
      entry += reader.read();
      const count = reader.read();
      const bytes = reader.read();
      while (i < entries.length && entries[i] < entry) i++;
      if (i < entries.length && entries[i] === entry) {
        this.count += count;
        this.blocks.push(block);
        this.spans.push(reader.at, reader.at + bytes);
        i++;
      }
      reader.at += bytes;
    }
    return i;
  }

  get lists(): number {
    return this.blocks.length;
  }

  /** Every position. Each entry's are in order, one entry after another. */
  positions(): Int32Array {
    const out = new Int32Array(this.count);
    let next = 0;
    for (let i = 0; i < this.lists; i++)
      next = decodeSteps(this.blocks[i], this.spans[2 * i], this.spans[2 * i + 1], out, next);
    return out;
  }

  /** Sets the bit of every position. */
  markIn(bitmap: Int32Array): void {
    for (let i = 0; i < this.lists; i++) markSteps(this.blocks[i], this.spans[2 * i], this.spans[2 * i + 1], bitmap);
  }
}

// Both loops take a byte a turn with no branch on a step's length, which cannot be predicted.

function decodeSteps(bytes: Uint8Array, from: number, to: number, out: Int32Array, start: number): number {
  let next = start;
  for (let at = from, position = 0, shift = 0; at < to; at++) {
    const more = bytes[at] >> 7;
    position = (position + ((bytes[at] & 127) << shift)) | 0;
    out[next] = position;
    next += 1 - more;
    shift = (shift + 7) & -more;
  }
  return next;
}

function markSteps(bytes: Uint8Array, from: number, to: number, bitmap: Int32Array): void {
  for (let at = from, position = 0, shift = 0; at < to; at++) {
    const more = bytes[at] >> 7;
    position = (position + ((bytes[at] & 127) << shift)) | 0;
    bitmap[position >> 5] |= (1 - more) << position;
    shift = (shift + 7) & -more;
  }
}
