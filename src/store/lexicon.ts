import { LANGUAGES, type Language } from '../text/model.ts';
import { type Blocks, LEXICON } from './blocks.ts';
import type { EntryColumn } from './cell.ts';
import { IntList } from './int-list.ts';
import { POOL_BLOCK, StringPool } from './string-pool.ts';
import { type Attribute, type Grouping, isCounted } from './tally.ts';
import { decodeInto, unzigzag } from './varint.ts';

/** Strings and entries are stored in blocks of this many, so that adding some rewrites only the last block. */
export const LEXICON_BLOCK = POOL_BLOCK;

/** A scan of a column costs a tenth of chaining it, so a one-off query only scans. */
const SEARCHES_BEFORE_CHAINS = 6;

export type LanguageChoice = Language | 'all';

/** The packed lexicon. Each part is read when first used. */
export class Lexicon {
  /** The number of entries. */
  readonly size: number;
  /** The names of the dependency relations, by id. */
  readonly relations: string[];
  private readonly blocks: Blocks;
  private searches = 0;
  private readonly parts = new Map<string, unknown>();

  constructor(blocks: Blocks, size: number, relations: string[]) {
    this.blocks = blocks;
    this.size = size;
    this.relations = relations;
  }

  /** Every string of every attribute, once. */
  get strings(): StringPool {
    return this.derived('strings', () => new StringPool(...this.blocks.all(LEXICON, 'strings')));
  }

  /** For each string, the index of its class in `TOKEN_CLASSES`. */
  get classes(): Uint8Array {
    return this.derived('classes', () => Buffer.concat(this.blocks.all(LEXICON, 'classes')));
  }

  column(name: EntryColumn): Int32Array {
    return this.derived(name, () => {
      const column = new Int32Array(this.size);
      let from = 0;
      for (const block of this.blocks.all(LEXICON, name)) {
        const to = decodeInto(block, column, from);
        for (let value = 0; from < to; from++) {
          value += unzigzag(column[from]);
          column[from] = value;
        }
      }
      return column;
    });
  }

  text(name: Exclude<EntryColumn, 'shape'>, entry: number): string {
    return this.strings.text(this.column(name)[entry]);
  }

  /** The distinct string ids in a column. */
  values(name: EntryColumn): Int32Array {
    return this.derived(`values ${name}`, () => {
      const { last } = this.chains(name);
      const values = new IntList();
      for (let value = 0; value < last.length; value++) if (last[value] !== 0) values.push(value);
      return values.view();
    });
  }

  /** The entries that have one of `values` in the column, in no order. */
  entriesWith(name: EntryColumn, values: ArrayLike<number> & Iterable<number>): Int32Array {
    const entries = new IntList();
    if (values.length === 1 && this.searches++ < SEARCHES_BEFORE_CHAINS) {
      const column = this.column(name);
      for (let entry = column.indexOf(values[0]); entry >= 0; entry = column.indexOf(values[0], entry + 1))
        entries.push(entry);
      return entries.view();
    }
    const { last, before } = this.chains(name);
    for (const value of values)
      for (let link = last[value]; link !== 0; link = before[link - 1]) entries.push(link - 1);
    return entries.view();
  }

  grouping(by: Attribute, language: LanguageChoice): Grouping {
    return this.derived(`grouping ${by} ${language}`, () => {
      const shapes = this.column('shape');
      const index = LANGUAGES.indexOf(language as Language);
      const grouping = this.column(by).slice();
      for (let entry = 0; entry < grouping.length; entry++)
        if (!isCounted(shapes[entry], by, index)) grouping[entry] = 0;
      return grouping;
    });
  }

  /** Keeps an index over the lexicon until the corpus changes. The key must not come from a user's query. */
  derived<T>(key: string, make: () => T): T {
    if (!this.parts.has(key)) this.parts.set(key, make());
    return this.parts.get(key) as T;
  }

  /** For each value, a linked list of its entries. A link is an entry + 1. */
  private chains(name: EntryColumn): { last: Int32Array; before: Int32Array } {
    return this.derived(`chains ${name}`, () => {
      const column = this.column(name);
      const last = new Int32Array(this.strings.size);
      const before = new Int32Array(column.length);
      for (let entry = 0; entry < column.length; entry++) {
        before[entry] = last[column[entry]];
        last[column[entry]] = entry + 1;
      }
      return { last, before };
    });
  }
}
