import { type Blocks, LEXICON } from '../format/blocks.ts';
import { ENTRY_COLUMNS, type EntryColumn } from '../format/cell.ts';
import type { Strata } from '../format/strata.ts';
import { IntList } from '../int-list.ts';
import { type Attribute, type Grouping, isCounted } from '../segments/tally.ts';
import { mayHold } from './block-filter.ts';
import { LEXICON_BLOCK, LexiconColumn } from './lexicon-column.ts';
import { StringPool } from './string-pool.ts';

/** The columns whose values the filter of a block of entries knows. */
export const FILTERED_COLUMNS: EntryColumn[] = ['word', 'lower', 'form', 'lemma'];
/** Up to this many values are sought block by block, which spares a one-off query the reading of a whole column. */
const MAX_SOUGHT = 16;
/** Chaining a column costs as much as seeking through it this many times, so many searches have it chained. */
const SEEKS_BEFORE_CHAINS = 8;

/** Gives a table of integers, which threads may share, so `fill` writes nothing but final values. */
export type TableMaker = (name: string, length: number, fill: (values: Int32Array) => void) => Int32Array;

const ownTable: TableMaker = (_, length, fill) => {
  const values = new Int32Array(length);
  fill(values);
  return values;
};

/** The packed lexicon. Each part is read when first used. */
export class Lexicon {
  /** The number of entries. */
  readonly size: number;
  /** The names of the dependency relations, by id. */
  readonly relations: string[];
  private readonly blocks: Blocks;
  private readonly columns: Record<string, LexiconColumn>;
  private readonly table: TableMaker;
  private sought = 0;
  private readonly parts = new Map<string, unknown>();

  constructor(blocks: Blocks, size: number, relations: string[], table = ownTable) {
    this.table = table;
    this.blocks = blocks;
    this.size = size;
    this.relations = relations;
    this.columns = Object.fromEntries(
      ENTRY_COLUMNS.map((name) => [name, new LexiconColumn(size, (number) => blocks.get(LEXICON, name, number))]),
    );
  }

  /** Every string of every attribute, once. */
  get strings(): StringPool {
    return this.derived(
      'strings',
      () =>
        new StringPool({
          lengths: this.blocks.lengths(LEXICON, 'strings'),
          read: (number) => this.blocks.get(LEXICON, 'strings', number),
          mayHold: (number, hash) => mayHold(this.filters('string filter').get(number), hash),
        }),
    );
  }

  /** For each string, the index of its class in `TOKEN_CLASSES`. */
  get classes(): Uint8Array {
    return this.derived('classes', () => Buffer.concat([...this.blocks.numbered(LEXICON, 'classes').values()]));
  }

  column(name: EntryColumn): Int32Array {
    const column = this.lazyColumn(name);
    return this.derived(name, () => column.adopt(this.table(name, this.size, (values) => column.writeTo(values))));
  }

  /** For a query that looks at few entries. */
  lazyColumn(name: EntryColumn): LexiconColumn {
    return this.columns[name];
  }

  text(name: Exclude<EntryColumn, 'shape'>, entry: number): string {
    return this.strings.text(this.columns[name].at(entry));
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
    if (
      values.length <= MAX_SOUGHT &&
      FILTERED_COLUMNS.includes(name) &&
      !this.parts.has(`chains ${name}`) &&
      this.sought < SEEKS_BEFORE_CHAINS * this.size
    ) {
      for (const value of values) this.seek(name, value, entries);
      return entries.view();
    }
    const { last, before } = this.chains(name);
    for (const value of values)
      for (let link = last[value]; link !== 0; link = before[link - 1]) entries.push(link - 1);
    return entries.view();
  }

  grouping(by: Attribute, strata: Strata): Grouping {
    const key = `grouping ${by} ${strata}`;
    return this.derived(key, () =>
      this.table(key, this.size, (grouping) => {
        const [shapes, items] = [this.column('shape'), this.column(by)];
        for (let entry = 0; entry < grouping.length; entry++)
          if (isCounted(shapes[entry], by, strata)) grouping[entry] = items[entry];
      }),
    );
  }

  /** Keeps an index over the lexicon until the corpus changes. The key must not come from a user's query. */
  derived<T>(key: string, make: () => T): T {
    if (!this.parts.has(key)) this.parts.set(key, make());
    return this.parts.get(key) as T;
  }

  private seek(name: EntryColumn, value: number, entries: IntList): void {
    const [column, filters] = [this.lazyColumn(name), this.filters('entry filter')];
    for (let number = 0; number < column.blockCount; number++) {
      if (!mayHold(filters.get(number), value)) continue;
      const block = column.block(number);
      this.sought += block.length;
      for (let i = block.indexOf(value); i >= 0; i = block.indexOf(value, i + 1))
        entries.push(number * LEXICON_BLOCK + i);
    }
  }

  private filters(part: string): Map<number, Buffer> {
    return this.derived(part, () => this.blocks.numbered(LEXICON, part));
  }

  /** For each value, a linked list of its entries. A link is an entry + 1. */
  private chains(name: EntryColumn): { last: Int32Array; before: Int32Array } {
    return this.derived(`chains ${name}`, () => {
      const links = this.table(`chains ${name}`, this.size + this.strings.size, (before) => {
        const [column, last] = [this.column(name), new Int32Array(this.strings.size)];
        for (let entry = 0; entry < column.length; entry++) {
          before[entry] = last[column[entry]];
          last[column[entry]] = entry + 1;
        }
        before.set(last, column.length);
      });
      return { before: links.subarray(0, this.size), last: links.subarray(this.size) };
    });
  }
}
