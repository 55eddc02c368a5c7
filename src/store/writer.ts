import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'better-sqlite3';
import { UserError } from '../messages/errors.ts';
import { messages } from '../messages/messages.ts';
import { type Batch, type BatchDocument, textHashOf } from './batch.ts';
import { DocumentEditor } from './documents/document-editor.ts';
import { Blocks, LEXICON } from './format/blocks.ts';
import type { Columns } from './format/columns.ts';
import { networkDriveOf } from './format/network-drive.ts';
import { encodePrecount, PRECOUNT } from './format/precounts.ts';
import { createSchema, explain, isBlank, openForReading } from './format/schema.ts';
import { type SegmentRow, segmentRows, storedLexicon } from './format/state.ts';
import { ALL_STRATA } from './format/strata.ts';
import { LexiconWriter, renumberCells } from './lexicon/lexicon-writer.ts';
import { countEntries } from './segments/inversion.ts';
import { planMerges } from './segments/merge-plan.ts';
import { Segment } from './segments/segment.ts';
import { SegmentDocuments } from './segments/segment-documents.ts';
import { documentRow, SegmentWriter } from './segments/segment-writer.ts';
import { unpair } from './spans/links.ts';

/** A segment is closed at this size. Its column then fits the processor's cache, and rewriting it takes under a second. */
const SEGMENT_WORDS = 1 << 22;
/** Counts are 32-bit integers. */
const MAX_CORPUS_WORDS = 2_000_000_000;

/** Another process may be upgrading the same file. */
const UPGRADE_WAIT_MS = 3_600_000;

export interface WriterOptions {
  /** The file is new, and is neither read nor kept unless it is finished. It then needs no log, and may be on a network drive. */
  isPrivate?: boolean;
  create?: boolean;
  segmentWords?: number;
  /** Brings the tables to today's format, in a transaction of its own. */
  upgrade?(db: Database.Database): void;
}

/** A document's new words. */
interface Replacement {
  row: Int32Array;
  columns: Columns;
  from: number;
  to: number;
}

/**
 * The one writer of a corpus. It holds SQLite's write lock from `open` to `close`, and readers go on seeing the last
 * commit. Whatever happens, the file holds whole documents only.
 *
 * @example
 * const writer = CorpusWriter.open('filings.db');
 * try { writer.add(batch); writer.finish(); } finally { writer.close(); }
 */
export class CorpusWriter {
  readonly path: string;
  readonly documents: DocumentEditor;
  private readonly db: Database.Database;
  private readonly blocks: Blocks;
  private readonly segmentWords: number;
  private readonly pending = new SegmentWriter();
  /** By document id: its new words, or null to drop it. */
  private readonly changes = new Map<number, Replacement | null>();
  private loaded?: LexiconWriter;
  private changesSaved: number;

  private constructor(path: string, db: Database.Database, segmentWords: number) {
    this.path = path;
    this.db = db;
    this.segmentWords = segmentWords;
    this.blocks = new Blocks(db);
    this.documents = new DocumentEditor(db);
    this.changesSaved = this.totalChanges();
  }

  /** Opens a corpus. Unless `create` is false, one that does not exist is made. */
  static open(
    path: string,
    { create = true, isPrivate, segmentWords = SEGMENT_WORDS, upgrade }: WriterOptions = {},
  ): CorpusWriter {
    const drive = !isPrivate && networkDriveOf(path);
    if (drive) throw new UserError(messages.corpusOnNetwork({ db: path, drive }));
    if (!upgrade && (existsSync(path) || !create)) openForReading(path, create).close();
    let db: Database.Database | undefined;
    try {
      mkdirSync(dirname(path), { recursive: true });
      db = new Database(path, upgrade && { timeout: UPGRADE_WAIT_MS });
      if (db.pragma('journal_mode', { simple: true }) !== 'wal') {
        // By way of MEMORY, so that a kill leaves no rollback journal, which a read-only process could not replay.
        db.pragma('journal_mode = MEMORY');
        if (isBlank(db)) db.pragma('auto_vacuum = INCREMENTAL');
        if (!isPrivate) db.pragma('journal_mode = WAL');
      }
      db.exec('BEGIN IMMEDIATE');
      if (isBlank(db) || upgrade) {
        (upgrade ?? createSchema)(db);
        db.exec('COMMIT; BEGIN IMMEDIATE');
      }
      return new CorpusWriter(path, db, segmentWords);
    } catch (error) {
      db?.close();
      throw explain(error, path);
    }
  }

  /**
   * Adds the batch's documents, which uses the batch up, and returns their ids. One that has no words, or whose hash
   * the corpus already holds, is skipped and gets `undefined`. A full segment is committed at once, so `onAdded` is
   * the place for changes that must be saved together with a document.
   */
  add(batch: Batch, onAdded?: (id: number, index: number) => void): (number | undefined)[] {
    return this.explained(() => {
      const fresh = batch.documents.filter(({ from, to, hash }) => to > from && !this.documents.withHash(hash));
      const columns = this.lexicon.absorb(batch, fresh);
      return batch.documents.map((document, index) => {
        if (document.to === document.from || this.documents.withHash(document.hash)) return undefined;
        const id = this.documents.insert(document);
        this.pending.append(this.describe(id, document, columns), columns, document.from, document.to);
        onAdded?.(id, index);
        if (this.pending.words >= this.segmentWords) this.commit();
        return id;
      });
    });
  }

  /**
   * Gives documents of the corpus, found by their hash, the batch's words and annotator. They keep their place, name,
   * source, spans and other metadata. The next commit rewrites each segment concerned, so gather many before it.
   */
  replace(batch: Batch): void {
    this.explained(() => {
      const columns = this.lexicon.absorb(batch, batch.documents);
      for (const document of batch.documents) {
        const id = this.documents.withHash(document.hash)?.id;
        if (id === undefined) throw new Error(`${document.name} is not in the corpus.`);
        this.changes.set(id, {
          row: this.describe(id, document, columns),
          columns,
          from: document.from,
          to: document.to,
        });
      }
    });
  }

  /** Removes documents with their words, metadata and source. */
  remove(ids: Iterable<number>): void {
    this.explained(() => {
      for (const id of new Set(ids)) {
        // From here on, what is freed is overwritten. A build that only adds is spared that.
        if (this.changes.size === 0) this.db.pragma('secure_delete = ON');
        if (this.documents.withText(textHashOf(this.documents.get(id)?.hash ?? '')).length === 1)
          unpair(this.documents, id);
        this.documents.delete(id);
        this.changes.set(id, null);
      }
    });
  }

  /** Saves everything so far in one transaction. */
  commit(): void {
    this.explained(() => {
      if (this.pending.words > 0) this.writeSegment(this.pending, (segmentRows(this.db).at(-1)?.rank ?? 0) + 1);
      if (this.changes.size > 0) {
        for (const row of segmentRows(this.db)) {
          const { ids } = new Segment(row.id, row.words, this.blocks).documents;
          if (ids.some((id) => this.changes.has(id))) this.rewrite([row]);
        }
        this.changes.clear();
      }
      if (this.totalChanges() === this.changesSaved) return;
      this.loaded?.save(this.db, this.blocks);
      const revision = this.db.prepare('UPDATE corpus SET revision = revision + 1 RETURNING revision').pluck().get();
      this.db.exec('COMMIT; BEGIN IMMEDIATE');
      this.changesSaved = this.totalChanges();
      if (this.db.prepare('SELECT revision FROM corpus').pluck().get() !== revision) {
        throw new UserError(messages.corpusChangedMeanwhile({ db: this.path }));
      }
    });
  }

  /** In all of its segments. */
  get words(): number {
    return segmentRows(this.db).reduce((sum, { words }) => sum + words, 0);
  }

  /** Stores an index in the place of any with its prefix. */
  putIndex(segment: number, prefix: string, part: string, { buffer, byteOffset, byteLength }: ArrayBufferView): void {
    for (const old of this.blocks.parts(segment, prefix)) this.blocks.dropPart(segment, old);
    this.blocks.put(segment, part, 0, new Uint8Array(buffer, byteOffset, byteLength));
  }

  putPrecount(part: string, value: object): void {
    this.explained(() => {
      for (const [number, data] of encodePrecount(value).entries()) this.blocks.put(LEXICON, part, number, data);
    });
  }

  /** Drops all others, and gives their pages back to the disk. */
  keepPrecounts(kept: Set<string>): void {
    for (const part of this.blocks.parts(LEXICON, PRECOUNT)) if (!kept.has(part)) this.blocks.dropPart(LEXICON, part);
    this.db.exec('PRAGMA incremental_vacuum');
  }

  /** Commits, and leaves the segments as `finish` will. */
  merge(compact = false): void {
    this.commit();
    this.explained(() => {
      for (const group of planMerges(segmentRows(this.db), this.segmentWords, compact)) {
        this.rewrite(group);
        this.commit();
      }
    });
  }

  /**
   * Commits, merges small segments, and gives free pages back to the disk. With `compact`, it merges all that fit
   * together, and leaves no trace of what was removed. `index` runs once the segments are final.
   */
  finish({ compact = false, index }: { compact?: boolean; index?(writer: CorpusWriter): void } = {}): void {
    this.merge(compact);
    this.explained(() => {
      if (compact) {
        this.keepPrecounts(new Set());
        this.dropUnusedEntries();
        this.documents.dropUnusedFields();
        this.commit();
      }
      index?.(this);
      if (!compact) return void this.db.exec('PRAGMA incremental_vacuum; COMMIT');
      // It writes the file anew, without the scraps of old rows that pages keep.
      this.db.exec('COMMIT; VACUUM');
      if (this.db.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) !== 0) {
        throw new UserError(messages.compactionHeldUp({ db: this.path }));
      }
    });
  }

  /** Drops what was not committed, and leaves the corpus as a single file unless a reader has it open. */
  close(): void {
    if (!this.db.open) return;
    try {
      if (this.db.inTransaction) this.db.exec('ROLLBACK');
      this.db.pragma('wal_checkpoint(TRUNCATE)');
      this.db.pragma('busy_timeout = 0');
      this.db.pragma('journal_mode = MEMORY');
    } catch (error) {
      // The log then stays beside the file, where the next process finds it.
      if (!(error instanceof Database.SqliteError)) throw error;
    } finally {
      this.db.close();
    }
  }

  private get lexicon(): LexiconWriter {
    this.loaded ??= new LexiconWriter(storedLexicon(this.db, this.blocks));
    return this.loaded;
  }

  private describe(id: number, document: BatchDocument, columns: Columns): Int32Array {
    const row = documentRow(id, columns, document.from, document.to, this.lexicon);
    const sizes = new SegmentDocuments(row);
    const [tokens, sentences] = [sizes.measure(0, 'tokens', ALL_STRATA), sizes.measure(0, 'sentences', ALL_STRATA)];
    this.documents.describe(id, document, { tokens, sentences });
    return row;
  }

  /** Starts the lexicon again with the entries that still occur. That renumbers them, so every segment is rewritten. */
  private dropUnusedEntries(): void {
    const [old, rows] = [this.lexicon, segmentRows(this.db)];
    const counts = new Int32Array(old.size);
    for (const { id, words } of rows) countEntries(new Segment(id, words, this.blocks).cells(), 0, words, counts);
    if (!counts.includes(0)) return;
    this.blocks.drop(LEXICON);
    this.db.exec('DELETE FROM entries');
    this.loaded = undefined;
    const ids = this.lexicon.adopt(old, counts);
    for (const row of rows) this.rewrite([row], ids);
  }

  /** Puts one segment in the place of some neighbours, with `changes` applied, or with new ids for the entries. */
  private rewrite(rows: SegmentRow[], entryIds?: Int32Array): void {
    const merged = new SegmentWriter();
    for (const { id, words } of rows) {
      const segment = new Segment(id, words, this.blocks);
      const { documents } = segment;
      const columns = segment.columns();
      if (entryIds) renumberCells(columns.cells, 0, words, entryIds);
      documents.ids.forEach((document, slot) => {
        const change = this.changes.get(document);
        if (change) merged.append(change.row, change.columns, change.from, change.to);
        else if (change !== null)
          merged.append(documents.row(slot), columns, documents.starts[slot], documents.starts[slot + 1]);
      });
      this.blocks.drop(id);
      this.db.prepare('DELETE FROM segments WHERE id = ?').run(id);
    }
    if (merged.words > 0) this.writeSegment(merged, rows[0].rank);
  }

  private writeSegment(segment: SegmentWriter, rank: number): void {
    if (this.words + segment.words > MAX_CORPUS_WORDS) {
      throw new UserError(messages.corpusTooLarge({ db: this.path }));
    }
    const { lastInsertRowid } = this.db.prepare('INSERT INTO segments VALUES (NULL, ?, ?)').run(rank, segment.words);
    segment.write(Number(lastInsertRowid), this.blocks, this.lexicon);
  }

  private totalChanges(): number {
    return this.db.prepare('SELECT total_changes()').pluck().get() as number;
  }

  /** After a fault the tables and the memory may disagree, so the writer closes and nothing more can be committed. */
  private explained<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      this.close();
      throw explain(error, this.path);
    }
  }
}
