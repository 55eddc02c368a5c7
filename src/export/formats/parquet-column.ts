/**
 * A dictionary-encoded column of Parquet, made of hyparquet-writer's parts. Its own writer takes strings, and would
 * spend most of an export on finding again the numbers that the corpus already has for them.
 */
import { ByteWriter, type ParquetWriter, type SchemaElement } from 'hyparquet-writer';
import { writePageHeader } from 'hyparquet-writer/src/datapage.js';
import { writeRleBitPackedHybrid } from 'hyparquet-writer/src/encoding.js';
import { writePlain } from 'hyparquet-writer/src/plain.js';
import { snappyCompress } from 'hyparquet-writer/src/snappy.js';

export interface Column {
  name: string;
  isInteger: boolean;
  /** A number for each row's value, or 0 for null. */
  codes: Int32Array;
  decode(code: number): string | number;
  /** Whether to give the least and the greatest value, by which readers skip row groups. */
  withBounds: boolean;
}

type Chunk = ParquetWriter['row_groups'][number]['columns'][number];
type Header = Omit<Parameters<typeof writePageHeader>[1], 'uncompressed_page_size' | 'compressed_page_size'>;

export function elementOf({ name, isInteger }: Column): SchemaElement {
  const type = isInteger ? ({ type: 'INT32' } as const) : ({ type: 'BYTE_ARRAY', converted_type: 'UTF8' } as const);
  return { name, ...type, repetition_type: 'OPTIONAL' };
}

/** The distinct codes, a 1 for each row that is not null, and for each such row its code's place among the distinct. */
function encode(codes: Int32Array): { distinct: number[]; defined: Uint8Array; places: Int32Array } {
  let most = 0;
  for (let row = 0; row < codes.length; row++) if (codes[row] > most) most = codes[row];
  const [seen, defined, places] = [
    new Int32Array(most + 1),
    new Uint8Array(codes.length),
    new Int32Array(codes.length),
  ];
  const distinct: number[] = [];
  let count = 0;
  for (let row = 0; row < codes.length; row++) {
    const code = codes[row];
    if (code === 0) continue;
    if (seen[code] === 0) seen[code] = distinct.push(code);
    defined[row] = 1;
    places[count++] = seen[code] - 1;
  }
  return { distinct, defined, places: places.subarray(0, count) };
}

/** Writes a column's first `rows` as a dictionary page and a data page, and returns what the footer says of them. */
export function writeColumn(writer: ByteWriter, column: Column, rows: number): Chunk {
  const { distinct, defined, places } = encode(column.codes.subarray(0, rows));
  const type = column.isInteger ? 'INT32' : 'BYTE_ARRAY';
  const values = distinct.map(column.decode).map((value) => (typeof value === 'string' ? Buffer.from(value) : value));
  const [dictionary, levels, data] = [new ByteWriter(), new ByteWriter(), new ByteWriter()];
  writePlain(dictionary, values, type, undefined);
  writeRleBitPackedHybrid(levels, defined, 1);
  const bits = 32 - Math.clz32(Math.max(0, values.length - 1));
  data.appendUint8(bits);
  writeRleBitPackedHybrid(data, places, bits);

  const start = writer.offset;
  let saved = writePage(writer, new Uint8Array(), dictionary.getBytes(), {
    type: 'DICTIONARY_PAGE',
    dictionary_page_header: { num_values: values.length, encoding: 'PLAIN' },
  });
  const dataStart = writer.offset;
  saved += writePage(writer, levels.getBytes(), data.getBytes(), {
    type: 'DATA_PAGE_V2',
    data_page_header_v2: {
      ...{ num_values: rows, num_nulls: rows - places.length, num_rows: rows, encoding: 'RLE_DICTIONARY' },
      ...{ definition_levels_byte_length: levels.offset, repetition_levels_byte_length: 0, is_compressed: true },
    },
  });
  const sorted = column.withBounds ? values.sort(inOrder) : [];
  return {
    file_offset: BigInt(start),
    meta_data: {
      type,
      encodings: ['PLAIN', 'RLE_DICTIONARY'],
      path_in_schema: [column.name],
      codec: 'SNAPPY',
      num_values: BigInt(rows),
      total_compressed_size: BigInt(writer.offset - start),
      total_uncompressed_size: BigInt(writer.offset - start + saved),
      dictionary_page_offset: BigInt(start),
      data_page_offset: BigInt(dataStart),
      statistics: { min_value: sorted[0], max_value: sorted.at(-1), null_count: BigInt(rows - places.length) },
    },
  };
}

const inOrder = (a: number | Buffer, b: number | Buffer): number =>
  typeof a === 'number' ? a - (b as number) : a.compare(b as Buffer);

/** Returns the bytes that compression saved. The levels are never compressed. */
function writePage(writer: ByteWriter, levels: Uint8Array, data: Uint8Array, header: Header): number {
  const compressed = snappyCompress(data);
  writePageHeader(writer, {
    ...header,
    uncompressed_page_size: levels.length + data.length,
    compressed_page_size: levels.length + compressed.length,
  });
  writer.appendBytes(levels);
  writer.appendBytes(compressed);
  return data.length - compressed.length;
}
