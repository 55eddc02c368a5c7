import type Database from 'better-sqlite3';
import { TOKEN_CLASSES, tokenClass } from '../text/token-class.ts';
import { type Batch, relationId } from './batch.ts';
import { type Blocks, LEXICON } from './blocks.ts';
import { EDGE_MASK, ENTRY_COLUMNS, ENTRY_SHIFT, ENTRY_WIDTH, type EntryColumn } from './cell.ts';
import type { Columns } from './columns.ts';
import { IntList } from './int-list.ts';
import { LEXICON_BLOCK, type Lexicon } from './lexicon.ts';
import { StringPool } from './string-pool.ts';
import { type Attribute, type Grouping, isCounted } from './tally.ts';
import { TuplePool } from './tuple-pool.ts';
import { VarintWriter, zigzag } from './varint.ts';

const SHAPE = ENTRY_COLUMNS.indexOf('shape');

/** The lexicon while a corpus is written. Ids are only ever appended, so no segment goes stale. */
export class LexiconWriter {
  readonly strings: StringPool;
  private readonly entries = new TuplePool(ENTRY_WIDTH);
  private readonly classes = new IntList();
  private readonly relations: string[];
  private readonly groupings = new Map<string, IntList>();
  private saved: { strings: number; entries: number };

  constructor(stored: Lexicon) {
    this.strings = stored.strings;
    this.classes.append(stored.classes);
    this.relations = [...stored.relations];
    const columns = ENTRY_COLUMNS.map((name) => stored.column(name));
    const tuple = new Int32Array(ENTRY_WIDTH);
    for (let entry = 0; entry < stored.size; entry++) {
      for (let i = 0; i < ENTRY_WIDTH; i++) tuple[i] = columns[i][entry];
      this.entries.intern(tuple);
    }
    this.saved = { strings: this.classes.length, entries: stored.size };
  }

  get size(): number {
    return this.entries.size;
  }

  value(name: EntryColumn, entry: number): number {
    return this.entries.values.data[entry * ENTRY_WIDTH + ENTRY_COLUMNS.indexOf(name)];
  }

  shape(entry: number): number {
    return this.entries.values.data[entry * ENTRY_WIDTH + SHAPE];
  }

  /**
   * Takes in the entries of a batch's documents, and rewrites their columns in place with the corpus's ids.
   * The frequent ones come first, since small ids take fewer bytes and their counts stay in the processor's cache.
   */
  absorb(batch: Batch, documents: Batch['documents']): Columns {
    const { cells, relations } = batch.columns;
    const counts = new Int32Array(batch.entries.length / ENTRY_WIDTH);
    for (const { from, to } of documents) for (let at = from; at < to; at++) counts[cells[at] >> ENTRY_SHIFT]++;
    const ids = new Int32Array(counts.length).fill(-1);
    const local = new StringPool(batch.strings);
    const strings = new Int32Array(local.size).fill(-1);
    const tuple = new Int32Array(ENTRY_WIDTH);
    for (const least of [4096, 512, 64, 8, 1]) {
      for (let entry = 0; entry < counts.length; entry++) {
        if (counts[entry] < least || ids[entry] >= 0) continue;
        for (let i = 0; i < SHAPE; i++) {
          const string = batch.entries[entry * ENTRY_WIDTH + i];
          if (strings[string] < 0) strings[string] = this.strings.adopt(local, string);
          tuple[i] = strings[string];
        }
        tuple[SHAPE] = batch.entries[entry * ENTRY_WIDTH + SHAPE];
        ids[entry] = this.entries.intern(tuple);
      }
    }
    const relationIds = Uint8Array.from(batch.relationNames, (name) => relationId(this.relations, name));
    for (const { from, to } of documents) {
      for (let at = from; at < to; at++) {
        cells[at] = (ids[cells[at] >> ENTRY_SHIFT] << ENTRY_SHIFT) | (cells[at] & EDGE_MASK);
        relations[at] = relationIds[relations[at]];
      }
    }
    return batch.columns;
  }

  grouping(by: Attribute, language: number): Grouping {
    const key = `${by} ${language}`;
    const grouping = this.groupings.get(key) ?? new IntList();
    this.groupings.set(key, grouping);
    for (let entry = grouping.length; entry < this.size; entry++) {
      grouping.push(isCounted(this.shape(entry), by, language) ? this.value(by, entry) : 0);
    }
    return grouping.view();
  }

  /** Writes what is new since the last call: packed for queries, and as rows for SQL. */
  save(db: Database.Database, blocks: Blocks): void {
    const { strings, classes, saved } = this;
    while (classes.length < strings.size) classes.push(TOKEN_CLASSES.indexOf(tokenClass(strings.text(classes.length))));
    for (const [number, from, to] of changedBlocks(saved.strings, strings.size)) {
      blocks.put(LEXICON, 'strings', number, strings.bytes(from, to));
      blocks.put(LEXICON, 'classes', number, Uint8Array.from(classes.data.subarray(from, to)));
    }
    const writer = new VarintWriter();
    const values = this.entries.values.data;
    for (const [number, from, to] of changedBlocks(saved.entries, this.size)) {
      ENTRY_COLUMNS.forEach((name, column) => {
        for (let entry = from, previous = 0; entry < to; previous = values[entry++ * ENTRY_WIDTH + column]) {
          writer.write(zigzag(values[entry * ENTRY_WIDTH + column] - previous));
        }
        blocks.put(LEXICON, name, number, writer.take());
      });
    }
    this.saveRows(db);
    this.saved = { strings: strings.size, entries: this.size };
  }

  private saveRows(db: Database.Database): void {
    const insert = db.prepare('INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)');
    for (let entry = this.saved.entries; entry < this.size; entry++) {
      const word = this.value('word', entry);
      const text = (name: EntryColumn): string => this.strings.text(this.value(name, entry));
      const unlessWord = (name: EntryColumn): string | null => (this.value(name, entry) === word ? null : text(name));
      insert.run(
        entry,
        text('word'),
        unlessWord('form'),
        unlessWord('lemma'),
        text('upos'),
        text('features'),
        this.shape(entry),
      );
    }
    const relation = db.prepare('INSERT OR IGNORE INTO relations VALUES (?, ?)');
    for (const [id, name] of this.relations.entries()) relation.run(id, name);
  }
}

/** The blocks that hold the ids from `saved` up to `size`, each with its own range of ids. */
function* changedBlocks(saved: number, size: number): Generator<[number: number, from: number, to: number]> {
  if (saved === size) return;
  for (let number = Math.floor(saved / LEXICON_BLOCK); number * LEXICON_BLOCK < size; number++) {
    yield [number, number * LEXICON_BLOCK, Math.min(size, (number + 1) * LEXICON_BLOCK)];
  }
}
