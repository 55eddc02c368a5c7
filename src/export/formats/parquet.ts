import { ByteWriter, ParquetWriter, type SchemaElement } from 'hyparquet-writer';
import { version } from '../../package.ts';
import { fieldNames, fieldOf } from '../../search/catalogue.ts';
import type { Extract } from '../extract.ts';
import { fieldColumns } from '../names.ts';
import { WORD_COLUMNS, type WordRow, wordRows } from '../word-rows.ts';

/** A row group is held in memory, so a wider table gets shorter groups. */
const GROUP_CELLS = 2_000_000;

function element(name: string, isInteger: boolean): SchemaElement {
  const type = isInteger ? ({ type: 'INT32' } as const) : ({ type: 'BYTE_ARRAY', converted_type: 'UTF8' } as const);
  return { name, ...type, repetition_type: 'OPTIONAL' };
}

/** A row for each word, with its document's fields as analyses group by them. Repeated values take next to no room. */
export function* parquetContent(extract: Extract): Generator<Uint8Array> {
  const { store } = extract;
  const fields = fieldNames(store).flatMap((name) => (name === 'document' ? [] : fieldOf(store, name)));
  const isYear = fields.map(({ name, values }) => name === 'year' && values.every((value) => /^\d{0,4}$/.test(value)));
  const own = Object.keys(WORD_COLUMNS);
  const names = fields.map(({ name }) => name);
  const elements = [
    ...Object.entries(WORD_COLUMNS).map(([name, type]) => element(name, type === 'integer')),
    ...fieldColumns(names, own).map((name, i) => element(name, isYear[i])),
  ];
  const bytes = new ByteWriter();
  const schema = [{ name: 'words', num_children: elements.length }, ...elements];
  const parquet = new ParquetWriter({ writer: bytes, schema, createdBy: `cvmcorpus version ${version}` });
  const columns = elements.map((): WordRow => []);
  let rows = 0;
  const drain = (): Uint8Array => {
    const written = bytes.getBytes().slice();
    bytes.index = 0;
    return written;
  };
  const writeGroup = (): void => {
    const columnData = elements.map(({ name }, i) => ({
      name,
      data: columns[i].slice(0, rows),
      // The library's sample is too short to see that words repeat.
      encoding: 'RLE_DICTIONARY' as const,
      // Readers skip row groups by the least and greatest value, which tells something only of documents' columns.
      statistics: name === 'document' || i >= own.length,
      offsetIndex: false,
    }));
    parquet.write({ columnData, rowGroupSize: rows });
    rows = 0;
  };
  for (const document of extract.documents()) {
    const described = fields.map(({ values, codes }, i) => {
      const value = values[codes[document.id]];
      return value === '' ? null : isYear[i] ? Number(value) : value;
    });
    for (const sentence of document.chosen()) {
      for (const row of wordRows(document.label, sentence.number, sentence)) {
        for (let i = 0; i < row.length; i++) columns[i][rows] = row[i];
        for (let i = 0; i < described.length; i++) columns[row.length + i][rows] = described[i];
        rows++;
      }
      if (rows * columns.length < GROUP_CELLS) continue;
      writeGroup();
      yield drain();
    }
  }
  if (rows > 0) writeGroup();
  parquet.finish();
  yield drain();
}
