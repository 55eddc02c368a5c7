import { ByteWriter, ParquetWriter } from 'hyparquet-writer';
import { version } from '../../package.ts';
import { fieldNames, fieldOf } from '../../search/catalogue.ts';
import { MAX_SENTENCE_WORDS } from '../../store/cell.ts';
import type { Extract } from '../extract.ts';
import { fieldColumns } from '../names.ts';
import { WORD_COLUMNS, wordRows } from '../word-rows.ts';
import { ParquetColumn } from './parquet-column.ts';

/** A row group is held in memory, at 5 bytes a cell, so a wider table gets shorter groups. */
const GROUP_CELLS = 8_000_000;

/** A row for each word, with its document's fields as analyses group by them. Repeated values take next to no room. */
export function* parquetContent(extract: Extract): Generator<Uint8Array> {
  const { store } = extract;
  const fields = fieldNames(store).flatMap((name) => (name === 'document' ? [] : fieldOf(store, name)));
  const isYear = fields.map(({ name, values }) => name === 'year' && values.every((value) => /^\d{0,4}$/.test(value)));
  const taken = Object.keys(WORD_COLUMNS);
  const groupRows = Math.ceil(GROUP_CELLS / (taken.length + fields.length));
  const capacity = groupRows + MAX_SENTENCE_WORDS;
  const own = Object.entries(WORD_COLUMNS).map(
    ([name, type]) => new ParquetColumn(name, type === 'integer', capacity, name === 'document'),
  );
  const names = fields.map(({ name }) => name);
  const described = fieldColumns(names, taken).map((name, i) => new ParquetColumn(name, isYear[i], capacity, true));
  const columns = [...own, ...described];
  const bytes = new ByteWriter();
  const schema = [{ name: 'words', num_children: columns.length }, ...columns.map(({ element }) => element)];
  const parquet = new ParquetWriter({ writer: bytes, schema, createdBy: `cvmcorpus version ${version}` });
  let rows = 0;
  const drain = (): Uint8Array => {
    const written = bytes.getBytes().slice();
    bytes.index = 0;
    return written;
  };
  const writeGroup = (): void => {
    const chunks = columns.map((column) => column.flush(bytes));
    const size = chunks.reduce((sum, { meta_data }) => sum + (meta_data?.total_uncompressed_size ?? 0n), 0n);
    parquet.row_groups.push({ columns: chunks, num_rows: BigInt(rows), total_byte_size: size });
    parquet.num_rows += BigInt(rows);
    rows = 0;
  };
  for (const document of extract.documents()) {
    const metadata = fields.map(({ values, codes }, i) => {
      const value = values[codes[document.id]];
      return value === '' ? null : isYear[i] ? Number(value) : value;
    });
    for (const sentence of document.chosen()) {
      const words = wordRows(document.label, sentence.number, sentence);
      for (let i = 0; i < own.length; i++) for (const row of words) own[i].add(row[i]);
      for (let i = 0; i < described.length; i++) described[i].repeat(metadata[i], words.length);
      rows += words.length;
      if (rows < groupRows) continue;
      writeGroup();
      yield drain();
    }
  }
  if (rows > 0) writeGroup();
  parquet.finish();
  yield drain();
}
