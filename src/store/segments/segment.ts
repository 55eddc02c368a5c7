import { LANGUAGES, type Language } from '../../text/model.ts';
import { bitmapLength } from '../format/bitmaps.ts';
import type { Blocks } from '../format/blocks.ts';
import type { Columns } from '../format/columns.ts';
import { decodeAll } from '../format/varint.ts';
import { CELLS, MARKS, SYNTAX, type Syntax, WORD_COLUMNS, type WordColumn } from '../format/word-columns.ts';
import { floorIndex } from '../int-list.ts';
import { passingCells, passingSyntax, type StoredChunks } from './glance.ts';
import { Postings } from './postings.ts';
import { SegmentDocuments } from './segment-documents.ts';
import { filledOnce, type SharedColumns } from './shared-columns.ts';
import type { Attribute } from './tally.ts';

/** A column that is decoded a chunk at a time. Memory that is never written is never taken from the system. */
interface Chunked<T> {
  data: T;
  /** The chunks that this thread knows to be decoded, and how many others there are. */
  loaded: Uint8Array;
  missing: number;
  /** In shared memory, how far any thread is with each chunk. */
  shared?: Uint8Array;
}

const [UNREAD, BEGUN, DECODED] = [0, 1, 2];

/**
 * glibc may give a smaller block out of used memory, and so takes all of it at once, however few chunks are decoded.
 * That matters once shared memory is full, and not for a column of few chunks.
 */
const [ALWAYS_MAPPED, FEW_CHUNKS] = [2 ** 25 + 1, 64];

/** With more positions than one word in this many, whole chunks are decoded sooner than their sentences. */
const SPARSE = 100;

export type Trees = Syntax & { cells: Int32Array };

export interface SegmentMemory {
  shared?: SharedColumns;
  /** Whether a segment had to be released for another. */
  isFull?: boolean;
  /** Hears that the segment's `bytes` grew. */
  onGrowth?(segment: Segment, bytes: number): void;
}

/**
 * Reads one immutable segment: some millions of words of whole documents, with positions from 0. A column is returned
 * at full length, but only the sentences that were asked for are sure to be filled in.
 */
export class Segment {
  readonly id: number;
  readonly words: number;
  /** The memory held by what was decoded, apart from shared columns. */
  bytes = 0;
  private readonly blocks: Blocks;
  private readonly memory: SegmentMemory;
  private readonly parts = new Map<string, unknown>();
  private table?: SegmentDocuments;

  constructor(id: number, words: number, blocks: Blocks, memory: SegmentMemory = {}) {
    this.id = id;
    this.words = words;
    this.blocks = blocks;
    this.memory = memory;
  }

  get documents(): SegmentDocuments {
    this.table ??= new SegmentDocuments(decodeAll(this.blocks.get(this.id, 'documents')));
    return this.table;
  }

  cells(from = 0, to = this.words): Int32Array {
    return this.load(CELLS, from, to);
  }

  /** The cells of at least the sentences that hold these sorted positions. */
  cellsAt(positions: Int32Array): Int32Array {
    return this.around(CELLS, positions);
  }

  /** The same for runs in the order of their starts. */
  cellsIn(starts: Int32Array, ends: Int32Array): Int32Array {
    return this.around(CELLS, starts, ends);
  }

  marks(from = 0, to = this.words): Uint8Array {
    return this.load(MARKS, from, to);
  }

  syntax(from = 0, to = this.words): Syntax {
    return this.load(SYNTAX, from, to);
  }

  /** The heads and relations of at least the sentences that hold these sorted positions. */
  syntaxAt(positions: Int32Array): Syntax {
    return this.around(SYNTAX, positions);
  }

  /**
   * As `cellsAt`, but only until the next glance at any segment. A first glance at few sentences keeps nothing, and nor
   * does any once memory is full, since decoding whole chunks into fresh memory costs more than reading them.
   */
  glanceAtCells(positions: Int32Array): Int32Array {
    const chunks = this.toGlanceAt(CELLS, positions);
    return chunks ? passingCells(chunks, positions) : this.cellsAt(positions);
  }

  /** The same, with their trees. */
  glanceAt(positions: Int32Array): Trees {
    const [cells, chunks] = [this.glanceAtCells(positions), this.toGlanceAt(SYNTAX, positions)];
    return { cells, ...(chunks ? passingSyntax(chunks, positions, cells) : this.syntaxAt(positions)) };
  }

  columns(from = 0, to = this.words): Columns {
    return { length: this.words, cells: this.cells(from, to), marks: this.marks(from, to), ...this.syntax(from, to) };
  }

  /** For each part of speech, by its number in the bitmaps: an entry that has it, and how many words do. */
  get tags(): Int32Array {
    return this.derived('tags', () => decodeAll(this.blocks.get(this.id, 'tags')));
  }

  /** One of those in format/bitmaps.ts. It must not be changed. */
  bitmap(number: number): Int32Array {
    return this.part(`bitmap ${number}`, () => {
      const bits = filledOnce(
        bitmapLength(this.words),
        this.memory.shared,
        (shared, bytes) => shared.ofSegment(this.id, WORD_COLUMNS.length + number, bytes),
        ({ buffer, byteOffset, byteLength }) =>
          new Uint8Array(buffer, byteOffset).set(this.blocks.get(this.id, 'bitmaps', number).subarray(0, byteLength)),
      );
      return bits.buffer === this.memory.shared?.buffer ? bits : this.charged(bits);
    });
  }

  /** Looks up sorted entries in the inverted index. */
  postings(entries: Int32Array): Postings {
    return new Postings(entries, this.directory, (number) => this.postingsBlock(number));
  }

  loadPostings(): void {
    for (let number = 0; number < this.directory.length; number++) this.postingsBlock(number);
  }

  /** What `Tally.addStored` reads. */
  counts(by: Attribute, language: Language): Uint8Array {
    return this.derived(`${by} ${language}`, () =>
      this.blocks.get(this.id, `${by} counts`, LANGUAGES.indexOf(language)),
    );
  }

  /** A part that the segment may lack, or be given later. */
  optional(part: string): Buffer | undefined {
    const data = this.parts.has(part) ? undefined : this.blocks.find(this.id, part);
    if (data) this.parts.set(part, this.charged(data));
    return this.parts.get(part) as Buffer | undefined;
  }

  /** Keeps an index over the segment, within the memory budget. The key must not come from a user's query. */
  derived<T extends ArrayBufferView>(key: string, make: () => T): T {
    return this.part(key, () => this.charged(make()));
  }

  /** Lets go of all that was decoded. Arrays in use stay valid. */
  release(): void {
    this.parts.clear();
    this.bytes = 0;
  }

  private get chunkStarts(): Int32Array {
    return this.derived('chunks', () => decodeAll(this.blocks.get(this.id, 'chunks')));
  }

  private get directory(): Int32Array {
    return this.derived('directory', () => decodeAll(this.blocks.get(this.id, 'directory')));
  }

  private postingsBlock(number: number): Buffer {
    const cached = this.part('postings', () => new Array<Buffer | undefined>(this.directory.length));
    cached[number] ??= this.charged(this.blocks.get(this.id, 'postings', number));
    return cached[number];
  }

  private part<T>(key: string, make: () => T): T {
    if (!this.parts.has(key)) this.parts.set(key, make());
    return this.parts.get(key) as T;
  }

  private charged<T extends ArrayBufferView>(data: T): T {
    this.charge(data.byteLength);
    return data;
  }

  private charge(bytes: number): void {
    this.bytes += bytes;
    this.memory.onGrowth?.(this, bytes);
  }

  /** With no `ends`, each run is one word. */
  private around<T>(column: WordColumn<T>, starts: Int32Array, ends?: Int32Array): T {
    const edges = this.chunkStarts;
    const chunked = this.chunked(column);
    const { loaded, shared } = chunked;
    const later: number[] = [];
    for (let number = 0, run = 0, reach = 0; chunked.missing > 0 && number < loaded.length; number++) {
      for (const edge = edges[number + 1]; run < starts.length && starts[run] < edge; run++)
        reach = Math.max(reach, ends ? ends[run] : starts[run] + 1);
      if (loaded[number] || reach <= edges[number]) continue;
      // Two threads that go the same way take turns, and do not both decode everything.
      if (shared && Atomics.compareExchange(shared, number, UNREAD, BEGUN) === BEGUN) later.push(number);
      else this.decode(column, chunked, edges, number);
    }
    for (const number of later) this.decode(column, chunked, edges, number);
    return chunked.data;
  }

  /** The column's chunks, unless a glance at these positions should keep them. */
  private toGlanceAt<T>(column: WordColumn<T>, positions: Int32Array): StoredChunks | undefined {
    const { part } = column;
    if (this.parts.has(part) || positions.length * SPARSE > this.words) return undefined;
    const shared = this.inShared(column)?.shared;
    const hasRoom = shared || !this.memory.isFull;
    if (shared?.includes(DECODED) || (hasRoom && this.parts.has(`glanced ${part}`))) return undefined;
    this.parts.set(`glanced ${part}`, true);
    return { edges: this.chunkStarts, read: (number) => this.blocks.get(this.id, part, number) };
  }

  private load<T>(column: WordColumn<T>, from: number, to: number): T {
    const chunked = this.chunked(column);
    if (chunked.missing === 0) return chunked.data;
    const starts = this.chunkStarts;
    for (let number = Math.max(0, floorIndex(starts, from)); starts[number] < Math.min(to, this.words); number++)
      if (!chunked.loaded[number]) this.decode(column, chunked, starts, number);
    return chunked.data;
  }

  private chunked<T>(column: WordColumn<T>): Chunked<T> {
    return this.part(column.part, () => {
      const chunks = this.chunkStarts.length - 1;
      const bytes = column.bytesPerWord * (this.words + 1);
      const room = this.memory.shared && chunks > FEW_CHUNKS ? Math.max(bytes, ALWAYS_MAPPED) : bytes;
      const place = this.inShared(column) ?? { data: column.view(new ArrayBuffer(room), 0, this.words) };
      return { loaded: new Uint8Array(chunks), missing: chunks, ...place };
    });
  }

  private inShared<T>(column: WordColumn<T>): Required<Pick<Chunked<T>, 'data' | 'shared'>> | undefined {
    const [chunks, bytes] = [this.chunkStarts.length - 1, column.bytesPerWord * (this.words + 1)];
    const { shared } = this.memory;
    const offset = shared?.ofSegment(this.id, column.index, bytes + chunks);
    if (!shared || offset === undefined) return undefined;
    const data = column.view(shared.buffer, offset, this.words);
    return { data, shared: new Uint8Array(shared.buffer, offset + bytes, chunks) };
  }

  private decode<T>(column: WordColumn<T>, chunked: Chunked<T>, starts: Int32Array, number: number): void {
    const { data, shared } = chunked;
    if (!shared || Atomics.load(shared, number) !== DECODED)
      column.decode(this.blocks.get(this.id, column.part, number), data, starts[number], starts[number + 1]);
    chunked.loaded[number] = 1;
    chunked.missing--;
    if (shared) Atomics.store(shared, number, DECODED);
    else this.charge(column.bytesPerWord * (starts[number + 1] - starts[number]));
  }
}
