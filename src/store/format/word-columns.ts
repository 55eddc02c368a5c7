/**
 * How each per-word column of a segment is stored, and how it lies in memory. Two threads may decode one chunk at once,
 * while a third reads it, so a decoder writes nothing but final values.
 */
import { UNPARSED } from './cell.ts';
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
  decode(block: Uint8Array, data: T, from: number, to: number): void;
}

/** A chunk is whole sentences of about this many words: what a query reads to show one rare hit. */
export const CHUNK_WORDS = 4096;

const viewOf = (block: Uint8Array): DataView => new DataView(block.buffer, block.byteOffset, block.length);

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
  decode(block, cells, from, to) {
    const [view, width] = [viewOf(block), block[0] === 3 ? 3 : 4];
    const end = Math.min(to, from + Math.floor((block.length - 1) / width));
    const shift = 8 * (4 - width);
    for (let at = from, offset = width - 3; at < end; at++, offset += width)
      cells[at] = view.getInt32(offset, true) >>> shift;
  },
};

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
  decode(block, marks, from) {
    for (let reader = new VarintReader(block), at = from; !reader.done; ) {
      at += reader.read();
      marks[at] = reader.read();
    }
  },
};

/** Stands for `UNPARSED` where heads take one byte. */
const SHORT_UNPARSED = -128;

function widen(short: Int8Array, heads: Int16Array, from: number): void {
  for (let i = 0; i < short.length; i++) heads[from + i] = short[i] === SHORT_UNPARSED ? UNPARSED : short[i];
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
  decode(block, { heads, relations }, from, to) {
    const [view, width] = [viewOf(block), block[0] === 1 ? 1 : 2];
    const count = Math.min(to - from, Math.max(0, Math.floor((block.length - 1) / (1 + width))));
    relations.set(block.subarray(1, 1 + count), from);
    if (width === 2) for (let i = 0; i < count; i++) heads[from + i] = view.getInt16(1 + count + 2 * i, true);
    else widen(new Int8Array(block.buffer, block.byteOffset + 1 + count, count), heads, from);
    heads.fill(UNPARSED, from + count, to);
  },
};

export const WORD_COLUMNS: WordColumn<unknown>[] = [CELLS, MARKS, SYNTAX];
