import { crc32 } from 'node:zlib';
import type Database from 'better-sqlite3';
import { UserError } from '../../messages/errors.ts';
import { messages } from '../../messages/messages.ts';

/** The lexicon's blocks stand in the same table as those of the segments, whose ids start at 1. */
export const LEXICON = 0;

export interface StoredBlock {
  segment: number;
  part: string;
  number: number;
  data: Buffer;
  crc: number;
}

const OF_PART = 'FROM blocks WHERE segment = ? AND part = ?';

/** The table of BLOBs: numbered blocks of the named parts of each segment. */
export class Blocks {
  private readonly db: Database.Database;
  private readonly one: Database.Statement<[number, string, number], Buffer>;
  private insert?: Database.Statement;

  constructor(db: Database.Database) {
    this.db = db;
    this.one = db.prepare<[number, string, number], Buffer>(`SELECT data ${OF_PART} AND number = ?`).pluck();
  }

  find(segment: number, part: string, number = 0): Buffer | undefined {
    return this.one.get(segment, part, number);
  }

  /** The names of a segment's parts that start in some way. */
  parts(segment: number, prefix: string): string[] {
    const select = 'SELECT DISTINCT part FROM blocks WHERE segment = ? AND part GLOB ?';
    return this.db.prepare<[number, string], string>(select).pluck().all(segment, `${prefix}*`);
  }

  hasPart(segment: number, prefix: string): boolean {
    const select = 'SELECT 1 FROM blocks WHERE segment = ? AND part GLOB ? LIMIT 1';
    return this.db.prepare(select).get(segment, `${prefix}*`) !== undefined;
  }

  get(segment: number, part: string, number = 0): Buffer {
    const data = this.find(segment, part, number);
    if (data) return data;
    throw new UserError(messages.corpusLacksBlock({ db: this.db.name, segment, part, number }));
  }

  /** The blocks of a part by their numbers, in order. */
  numbered(segment: number, part: string): Map<number, Buffer> {
    const select = this.db.prepare<[number, string], [number, Buffer]>(
      `SELECT number, data ${OF_PART} ORDER BY number`,
    );
    return new Map(select.raw().all(segment, part));
  }

  /** The bytes in each block of a part, which SQLite knows without reading them. */
  lengths(segment: number, part: string): number[] {
    const select = this.db.prepare<[number, string], number>(`SELECT length(data) ${OF_PART} ORDER BY number`);
    return select.pluck().all(segment, part);
  }

  put(segment: number, part: string, number: number, data: Uint8Array): void {
    this.insert ??= this.db.prepare('INSERT OR REPLACE INTO blocks VALUES (?, ?, ?, ?, ?)');
    this.insert.run(segment, part, number, data, crc32(data));
  }

  dropPart(segment: number, part: string): void {
    this.db.prepare(`DELETE ${OF_PART}`).run(segment, part);
  }

  drop(segment: number): void {
    this.db.prepare('DELETE FROM blocks WHERE segment = ?').run(segment);
  }
}
