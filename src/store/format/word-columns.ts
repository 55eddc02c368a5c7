/**
 * How each per-word column of a segment is stored, and how it lies in memory. Two threads may decode one chunk at once,
 * while a third reads it, so a decoder writes nothing but final values.
 */
import { opensSentence, UNPARSED } from './cell.ts';
import type { Columns } from './columns.ts';
import { VarintReader, VarintWriter } from './varint.ts';

export type Syntax = Pick<Columns, 'heads' | 'relations'>;

export interface WordColumn<T> {
  /** Its name in the table of blocks. */
  part: string;
  /** Its place in `WORD_COLUMNS`. */
  index: number;
  bytesPerWord: number;
  /** It may take the bytes of one more word. */
  view(buffer: ArrayBufferLike, offset: number, words: number): T;
  encode(columns: Columns, from: number, to: number): Uint8Array;
  /** Fills in at least the words from `from` up to `to`, of the chunk that begins at `start`. */
  decode(block: Uint8Array, data: T, start: number, to: number, from?: number): void;
}

/** A chunk is whole sentences of about this many words: what a query reads to show one rare hit. */
export const CHUNK_WORDS = 4096;

const viewOf = (block: Uint8Array): DataView => new DataView(block.buffer, block.byteOffset, block.length);

const cellWidth = (block: Uint8Array): number => (block[0] === 3 ? 3 : 4);

/** The first byte says whether a cell takes 3 bytes or 4. So a cell of 3 is read in one load, with the byte before it. */
export const CELLS: WordColumn<Int32Array> = {
  part: 'cells',
  index: 0,
  bytesPerWord: 4,
  view: (buffer, offset, words) => new Int32Array(buffer, offset, words + 1),
  encode({ cells }, from, to) {
    let bits = 0;
    for (let at = from; at < to; at++) bits |= cells[at];
    const width = bits >>> 24 === 0 ? 3 : 4;
    const block = new Uint8Array(2 + width * (to - from));
    const view = viewOf(block);
    block[0] = width;
    for (let at = from, offset = 1; at < to; at++, offset += width) view.setInt32(offset, cells[at], true);
    return block.subarray(0, -1);
  },
  decode(block, cells, start, to, from = start) {
    const [view, width] = [viewOf(block), cellWidth(block)];
    const end = Math.min(to, start + Math.floor((block.length - 1) / width));
    const shift = 8 * (4 - width);
    for (let at = from, offset = width * (from - start + 1) - 3; at < end; at++, offset += width)
      cells[at] = view.getInt32(offset, true) >>> shift;
  },
};

/** In a block of cells that begins at `start`, the edges of the sentence that holds a position. */
export function sentenceInBlock(block: Uint8Array, start: number, position: number): [from: number, to: number] {
  const width = cellWidth(block);
  let [from, to] = [position, position + 1];
  while (from > start && !opensSentence(block[1 + width * (from - start)])) from--;
  while (1 + width * (to - start) < block.length && !opensSentence(block[1 + width * (to - start)])) to++;
  return [from, to];
}

const writer = new VarintWriter();

export const MARKS: WordColumn<Uint8Array> = {
  part: 'marks',
  index: 1,
  bytesPerWord: 1,
  view: (buffer, offset, words) => new Uint8Array(buffer, offset, words),
  encode({ marks }, from, to) {
    for (let at = from, previous = from; at < to; at++) {
      if (marks[at] === 0) continue;
      writer.write(at - previous);
      writer.write(marks[at]);
      previous = at;
    }
    return writer.take();
  },
  decode(block, marks, start) {
    for (let reader = new VarintReader(block), at = start; !reader.done; ) {
      at += reader.read();
      marks[at] = reader.read();
    }
  },
};

/** Stands for `UNPARSED` where heads take one byte. */
const SHORT_UNPARSED = -128;

/** Copying this many bytes one by one costs as much as making a view of them. */
const FEW_BYTES = 128;

function widen(block: Uint8Array, offset: number, heads: Int16Array, from: number, to: number): void {
  for (let at = from; at < to; at++) {
    const head = (block[offset + at] << 24) >> 24;
    heads[at] = head === SHORT_UNPARSED ? UNPARSED : head;
  }
}

/** A byte for the width of a head, then the relations, then the heads. It ends at the last word that was parsed. */
export const SYNTAX: WordColumn<Syntax> = {
  part: 'trees',
  index: 2,
  bytesPerWord: 3,
  view: (buffer, offset, words) => ({
    heads: new Int16Array(buffer, offset, words),
    relations: new Uint8Array(buffer, offset + 2 * words, words),
  }),
  encode({ heads, relations }, from, to) {
    let end = to;
    while (end > from && heads[end - 1] === UNPARSED && relations[end - 1] === 0) end--;
    let width = 1;
    for (let at = from; at < end; at++) if (heads[at] !== UNPARSED && Math.abs(heads[at]) > 127) width = 2;
    const block = new Uint8Array(1 + (1 + width) * (end - from));
    const view = viewOf(block);
    block[0] = width;
    block.set(relations.subarray(from, end), 1);
    for (let at = from, offset = 1 + end - from; at < end; at++, offset += width) {
      if (width === 2) view.setInt16(offset, heads[at], true);
      else view.setInt8(offset, Math.max(SHORT_UNPARSED, heads[at]));
    }
    return block;
  },
  decode(block, { heads, relations }, start, to, from = start) {
    const width = block[0] === 1 ? 1 : 2;
    const count = Math.max(0, Math.floor((block.length - 1) / (1 + width)));
    const end = Math.max(from, Math.min(to, start + count));
    if (end - from > FEW_BYTES) relations.set(block.subarray(1 + from - start, 1 + end - start), from);
    else for (let at = from; at < end; at++) relations[at] = block[1 + at - start];
    if (width === 1) widen(block, 1 + count - start, heads, from, end);
    else
      for (let at = from, view = viewOf(block); at < end; at++)
        heads[at] = view.getInt16(1 + count + 2 * (at - start), true);
    if (end === to) return;
    heads.fill(UNPARSED, end, to);
    relations.fill(0, end, to);
  },
};

export const WORD_COLUMNS: WordColumn<unknown>[] = [CELLS, MARKS, SYNTAX];
