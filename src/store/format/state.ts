import type Database from 'better-sqlite3';
import { Lexicon, type TableMaker } from '../lexicon/lexicon.ts';
import type { Blocks } from './blocks.ts';

/** What reader and writer both ask of the small tables that change with each commit. */

export interface SegmentRow {
  id: number;
  /** Its place in the corpus. A rewritten segment gets a new id and keeps its rank. */
  rank: number;
  words: number;
}

export function segmentRows(db: Database.Database): SegmentRow[] {
  return db.prepare<[], SegmentRow>('SELECT id, rank, words FROM segments ORDER BY rank').all();
}

export function entryCount(db: Database.Database): number {
  return db.prepare('SELECT coalesce(max(id) + 1, 0) FROM entries').pluck().get() as number;
}

export function storedLexicon(db: Database.Database, blocks: Blocks, table?: TableMaker): Lexicon {
  const relations = db.prepare('SELECT name FROM relations ORDER BY id').pluck().all() as string[];
  return new Lexicon(blocks, entryCount(db), relations.length > 0 ? relations : [''], table);
}
