import { LANGUAGES, type Language } from '../text/model.ts';
import type { Blocks } from './blocks.ts';
import { UNPARSED } from './cell.ts';
import type { Columns } from './columns.ts';
import { floorIndex } from './int-list.ts';
import { Postings } from './postings.ts';
import { SegmentDocuments } from './segment-documents.ts';
import type { Attribute } from './tally.ts';
import { decodeAll, decodeInto, unzigzag, VarintReader } from './varint.ts';

export type Syntax = Pick<Columns, 'heads' | 'relations'>;

/** A column that is decoded a chunk at a time. Memory that is never written is never taken from the system. */
interface Chunked<T> {
  data: T;
  loaded: Uint8Array;
  missing: number;
}

/**
 * Reads one immutable segment: some millions of words of whole documents, with positions from 0. A column is returned
 * at full length, but only the sentences that were asked for are sure to be filled in.
 */
export class Segment {
  readonly id: number;
  readonly words: number;
  /** The memory held by what was decoded. */
  bytes = 0;
  private readonly blocks: Blocks;
  private readonly onGrowth: (segment: Segment) => void;
  private readonly parts = new Map<string, unknown>();
  private table?: SegmentDocuments;

  constructor(id: number, words: number, blocks: Blocks, onGrowth: (segment: Segment) => void = () => {}) {
    this.id = id;
    this.words = words;
    this.blocks = blocks;
    this.onGrowth = onGrowth;
  }

  get documents(): SegmentDocuments {
    this.table ??= new SegmentDocuments(decodeAll(this.blocks.get(this.id, 'documents')));
    return this.table;
  }

  cells(from = 0, to = this.words): Int32Array {
    const make = (): Int32Array => new Int32Array(this.words + 1);
    return this.chunked('words', 4, from, to, make, decodeInto);
  }

  /** The cells of at least the sentences that hold these sorted positions. */
  cellsAt(positions: Int32Array): Int32Array {
    return this.around('words', positions, (from, to) => this.cells(from, to));
  }

  marks(from = 0, to = this.words): Uint8Array {
    return this.chunked('marks', 1, from, to, () => new Uint8Array(this.words), decodeMarks);
  }

  syntax(from = 0, to = this.words): Syntax {
    const make = (): Syntax => ({ heads: new Int16Array(this.words), relations: new Uint8Array(this.words) });
    return this.chunked('syntax', 3, from, to, make, decodeSyntax);
  }

  /** The heads and relations of at least the sentences that hold these sorted positions. */
  syntaxAt(positions: Int32Array): Syntax {
    return this.around('syntax', positions, (from, to) => this.syntax(from, to));
  }

  columns(from = 0, to = this.words): Columns {
    return { length: this.words, cells: this.cells(from, to), marks: this.marks(from, to), ...this.syntax(from, to) };
  }

  /** Looks up sorted entries in the inverted index. */
  postings(entries: Int32Array): Postings {
    const directory = this.derived('directory', () => decodeAll(this.blocks.get(this.id, 'directory')));
    const cached = this.part('postings', () => new Array<Buffer | undefined>(directory.length));
    return new Postings(entries, directory, (number) => {
      cached[number] ??= this.charged(this.blocks.get(this.id, 'postings', number));
      return cached[number];
    });
  }

  /** What `Tally.addStored` reads. */
  counts(by: Attribute, language: Language): Uint8Array {
    return this.derived(`${by} ${language}`, () =>
      this.blocks.get(this.id, `${by} counts`, LANGUAGES.indexOf(language)),
    );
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
    this.onGrowth(this);
  }

  private around<T>(part: string, positions: Int32Array, load: (from: number, to: number) => T): T {
    const starts = this.chunkStarts;
    const data = load(0, 0);
    const { loaded, missing } = this.parts.get(part) as Chunked<T>;
    for (let i = 0, number = 0; missing > 0 && i < positions.length; i++) {
      while (starts[number + 1] <= positions[i]) number++;
      if (!loaded[number]) load(starts[number], starts[number + 1]);
    }
    return data;
  }

  private chunked<T>(
    part: string,
    bytesPerWord: number,
    from: number,
    to: number,
    make: () => T,
    decode: (block: Uint8Array, data: T, from: number, to: number) => unknown,
  ): T {
    const starts = this.chunkStarts;
    const chunks = starts.length - 1;
    const column = this.part<Chunked<T>>(part, () => ({
      data: make(),
      loaded: new Uint8Array(chunks),
      missing: chunks,
    }));
    if (column.missing === 0) return column.data;
    for (let number = Math.max(0, floorIndex(starts, from)); number < chunks && starts[number] < to; number++) {
      if (column.loaded[number]) continue;
      decode(this.blocks.get(this.id, part, number), column.data, starts[number], starts[number + 1]);
      column.loaded[number] = 1;
      column.missing--;
      this.charge(bytesPerWord * (starts[number + 1] - starts[number]));
    }
    return column.data;
  }
}

function decodeMarks(block: Uint8Array, marks: Uint8Array, from: number): void {
  for (let reader = new VarintReader(block), at = from; !reader.done; ) {
    at += reader.read();
    marks[at] = reader.read();
  }
}

/** A block may stop early: the words after it were not parsed. */
function decodeSyntax(block: Uint8Array, { heads, relations }: Syntax, from: number, to: number): void {
  let at = from;
  for (const reader = new VarintReader(block); !reader.done; at++) {
    const head = reader.read();
    heads[at] = head === 0 ? UNPARSED : unzigzag(head - 1);
    relations[at] = reader.read();
  }
  heads.fill(UNPARSED, at, to);
}
