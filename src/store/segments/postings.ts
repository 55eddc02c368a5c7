/**
 * A segment's inverted index. A block lists entries by rising id, each as: the step from the id before, the number
 * of positions, their length in bytes, and the steps between them.
 */

import { byteLengthOf, VarintReader, VarintWriter } from '../format/varint.ts';
import { floorIndex } from '../int-list.ts';
import type { Inversion } from './inversion.ts';

/** Small enough that a rare word reads little, and large enough that rows cost little. */
const BLOCK_BYTES = 4096;

export interface EncodedPostings {
  /** The first entry of each block. */
  directory: number[];
  blocks: Buffer[];
}

/** It leaves steps in the place of the inversion's positions. */
export function encodePostings(
  inversion: Pick<Inversion, 'entries' | 'start' | 'end'> & { positions: Int32Array },
): EncodedPostings {
  const { entries, positions } = inversion;
  const encoded: EncodedPostings = { directory: [], blocks: [] };
  const writer = new VarintWriter();
  for (let list = 0; list < entries.length; list++) {
    const from = inversion.start(list);
    const to = inversion.end(list);
    const bytes = toSteps(positions, from, to);
    if (writer.length > 0 && writer.length + bytes > BLOCK_BYTES) encoded.blocks.push(writer.take());
    if (writer.length === 0) encoded.directory.push(entries[list]);
    writer.write(writer.length === 0 ? 0 : entries[list] - entries[list - 1]);
    writer.write(to - from);
    writer.write(bytes);
    writer.writeAll(positions, from, to);
  }
  if (writer.length > 0) encoded.blocks.push(writer.take());
  return encoded;
}

/** Returns the bytes that the steps take. */
function toSteps(positions: Int32Array, from: number, to: number): number {
  let bytes = 0;
  for (let i = from, previous = 0; i < to; i++) {
    const step = positions[i] - previous;
    previous = positions[i];
    positions[i] = step;
    bytes += byteLengthOf(step);
  }
  return bytes;
}

/** Of a list: its index in `blocks`, where it starts and ends there, its positions, and its entry's place among those sought. */
const [BLOCK, FROM, TO, COUNT, PLACE, STRIDE] = [0, 1, 2, 3, 4, 5];

/** The positions of some entries in one segment, found but not yet decoded. */
export class Postings {
  /** How many positions there are. */
  count = 0;
  /** How many of the entries occur. */
  lists = 0;
  private readonly blocks: Uint8Array[] = [];
  private readonly spans: Int32Array;

  /** `entries` must be sorted. It costs one pass over each block that may hold one of them. */
  constructor(entries: Int32Array, directory: Int32Array, block: (number: number) => Uint8Array) {
    this.spans = new Int32Array(STRIDE * entries.length);
    for (let from = 0, to = 0; from < entries.length; from = to) {
      const number = floorIndex(directory, entries[from]);
      to = number + 1 < directory.length ? floorIndex(entries, directory[number + 1] - 1) + 1 : entries.length;
      if (number >= 0) this.collect(block(number), directory[number], entries, from, to);
    }
  }

  private collect(block: Uint8Array, first: number, entries: Int32Array, from: number, to: number): void {
    const { spans } = this;
    const index = this.blocks.push(block) - 1;
    const reader = new VarintReader(block);
    for (let at = 0, entry = first, i = from; at < block.length; ) {
      let count = block[at + 1];
      let bytes = block[at + 2];
      // Nearly every entry is rare, and has a byte for each of its three numbers.
      if ((block[at] | count | bytes) < 128) {
        entry += block[at];
        at += 3;
      } else {
        reader.at = at;
        entry += reader.read();
        count = reader.read();
        bytes = reader.read();
        at = reader.at;
      }
      if (entries[i] <= entry) {
        while (i < to && entries[i] < entry) i++;
        if (i < to && entries[i] === entry) {
          const own = STRIDE * this.lists++;
          spans[own + BLOCK] = index;
          spans[own + FROM] = at;
          spans[own + TO] = at + bytes;
          spans[own + COUNT] = count;
          spans[own + PLACE] = i;
          this.count += count;
          i++;
        }
        if (i === to) return;
      }
      at += bytes;
    }
  }

  /** Every position. Each entry's are in order, one entry after another. */
  positions(): Int32Array {
    const out = new Int32Array(this.count);
    for (let list = 0, next = 0; list < this.lists; list++) next = this.decode(list, out, next);
    return out;
  }

  /** Writes the positions of a list from index `start`, and returns the index after the last. */
  decode(list: number, out: Int32Array, start = 0): number {
    const [{ blocks, spans }, own] = [this, STRIDE * list];
    return decodeSteps(blocks[spans[own + BLOCK]], spans[own + FROM], spans[own + TO], out, start);
  }

  countOf(list: number): number {
    return this.spans[STRIDE * list + COUNT];
  }

  placeOf(list: number): number {
    return this.spans[STRIDE * list + PLACE];
  }

  /** Gives each entry's steps, as a part of their block. Those of one block come together. */
  eachList(visit: (block: Uint8Array, from: number, to: number) => void): void {
    const { blocks, spans } = this;
    for (let own = 0; own < STRIDE * this.lists; own += STRIDE)
      visit(blocks[spans[own + BLOCK]], spans[own + FROM], spans[own + TO]);
  }

  /** The bytes of the largest block. */
  get widest(): number {
    return this.blocks.reduce((most, { length }) => Math.max(most, length), 0);
  }
}

/** Takes a byte a turn with no branch on a step's length, which cannot be predicted. */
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
