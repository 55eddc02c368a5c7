/**
 * A dictionary-encoded column of Parquet, made of hyparquet-writer's parts. Its own writer passes over each value
 * eight times, and so takes most of an export to learn that words repeat and that a document's fields do not change.
 */
import { ByteWriter, type ParquetWriter, type SchemaElement } from 'hyparquet-writer';
import { writePageHeader } from 'hyparquet-writer/src/datapage.js';
import { writeRleBitPackedHybrid } from 'hyparquet-writer/src/encoding.js';
import { writePlain } from 'hyparquet-writer/src/plain.js';
import { snappyCompress } from 'hyparquet-writer/src/snappy.js';

type Value = string | number;
type Chunk = ParquetWriter['row_groups'][number]['columns'][number];
type Header = Omit<Parameters<typeof writePageHeader>[1], 'uncompressed_page_size' | 'compressed_page_size'>;

const byBytes = (a: Value, b: Value): number =>
  typeof a === 'number' ? a - (b as number) : Buffer.compare(Buffer.from(a), Buffer.from(b as string));

export class ParquetColumn {
  readonly element: SchemaElement & { type: 'INT32' | 'BYTE_ARRAY' };
  private readonly withBounds: boolean;
  /** For each row, 1 if it has a value; and for each that has, the value's place in the dictionary. */
  private readonly defined: Uint8Array;
  private readonly places: Int32Array;
  private readonly dictionary = new Map<Value, number>();
  private rows = 0;
  private values = 0;
  private last?: Value;

  /** It holds `capacity` rows between two flushes. Readers skip row groups by the bounds, their least and greatest value. */
  constructor(name: string, isInteger: boolean, capacity: number, withBounds: boolean) {
    const type = isInteger ? ({ type: 'INT32' } as const) : ({ type: 'BYTE_ARRAY', converted_type: 'UTF8' } as const);
    this.element = { name, ...type, repetition_type: 'OPTIONAL' };
    this.withBounds = withBounds;
    this.defined = new Uint8Array(capacity);
    this.places = new Int32Array(capacity);
  }

  add(value: Value | null): void {
    if (value !== null) {
      const { dictionary, places } = this;
      let place = value === this.last ? places[this.values - 1] : dictionary.get(value);
      if (place === undefined) {
        place = dictionary.size;
        dictionary.set(value, place);
      }
      places[this.values++] = place;
      this.last = value;
    }
    this.defined[this.rows++] = value === null ? 0 : 1;
  }

  /** Adds a value `count` times. */
  repeat(value: Value | null, count: number): void {
    this.add(value);
    this.defined.fill(value === null ? 0 : 1, this.rows, this.rows + count - 1);
    this.rows += count - 1;
    if (value === null) return;
    this.places.fill(this.places[this.values - 1], this.values, this.values + count - 1);
    this.values += count - 1;
  }

  /** Writes the rows so far as a dictionary page and a data page, and forgets them. */
  flush(writer: ByteWriter): Chunk {
    const { rows, values, element } = this;
    const dictionary = [...this.dictionary.keys()];
    const [plain, levels, packed] = [new ByteWriter(), new ByteWriter(), new ByteWriter()];
    writePlain(plain, dictionary, element.type, undefined);
    writeRleBitPackedHybrid(levels, this.defined.subarray(0, rows), 1);
    const bits = 32 - Math.clz32(Math.max(0, dictionary.length - 1));
    packed.appendUint8(bits);
    writeRleBitPackedHybrid(packed, this.places.subarray(0, values), bits);

    const start = writer.offset;
    let saved = writePage(writer, new Uint8Array(), plain.getBytes(), {
      type: 'DICTIONARY_PAGE',
      dictionary_page_header: { num_values: dictionary.length, encoding: 'PLAIN' },
    });
    const dataStart = writer.offset;
    saved += writePage(writer, levels.getBytes(), packed.getBytes(), {
      type: 'DATA_PAGE_V2',
      data_page_header_v2: {
        ...{ num_values: rows, num_nulls: rows - values, num_rows: rows, encoding: 'RLE_DICTIONARY' },
        ...{ definition_levels_byte_length: levels.offset, repetition_levels_byte_length: 0, is_compressed: true },
      },
    });
    const sorted = this.withBounds ? dictionary.sort(byBytes) : [];
    this.dictionary.clear();
    [this.rows, this.values, this.last] = [0, 0, undefined];
    return {
      file_offset: BigInt(start),
      meta_data: {
        type: element.type,
        encodings: ['PLAIN', 'RLE_DICTIONARY'],
        path_in_schema: [element.name],
        codec: 'SNAPPY',
        num_values: BigInt(rows),
        total_compressed_size: BigInt(writer.offset - start),
        total_uncompressed_size: BigInt(writer.offset - start + saved),
        dictionary_page_offset: BigInt(start),
        data_page_offset: BigInt(dataStart),
        statistics: { min_value: sorted[0], max_value: sorted.at(-1), null_count: BigInt(rows - values) },
      },
    };
  }
}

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
