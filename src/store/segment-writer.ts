import { LANGUAGES } from '../text/model.ts';
import type { Blocks } from './blocks.ts';
import { EDGE_MASK, ENTRY_SHIFT, LANGUAGE_BIT, NEW_SENTENCE, SAME_TOKEN, sentenceEnd, UNPARSED } from './cell.ts';
import { ColumnBuffer, type Columns } from './columns.ts';
import { IntList } from './int-list.ts';
import type { LexiconWriter } from './lexicon-writer.ts';
import { encodePostings } from './postings.ts';
import { LAYERS, ROW_WIDTH, SegmentDocuments } from './segment-documents.ts';
import { ATTRIBUTES, Tally } from './tally.ts';
import { encodeAll, VarintWriter, zigzag } from './varint.ts';

/** A chunk is whole sentences of about this many words: what a query reads to show one rare hit. */
const CHUNK_WORDS = 4096;

/** The row of `SegmentDocuments` for the words from `from` up to `to`. */
export function documentRow(
  id: number,
  { cells, heads }: Columns,
  from: number,
  to: number,
  lexicon: LexiconWriter,
): Int32Array {
  const row = new Int32Array(ROW_WIDTH);
  row[0] = id;
  for (let at = from, sizes = 1; at < to; at++) {
    const edge = cells[at] & EDGE_MASK;
    if (edge === NEW_SENTENCE) {
      sizes = 1 + 3 * (lexicon.shape(cells[at] >> ENTRY_SHIFT) & LANGUAGE_BIT);
      row[sizes + 2]++;
    }
    if (edge !== SAME_TOKEN) row[sizes]++;
    row[sizes + 1]++;
  }
  LAYERS.forEach((layer, bit) => {
    let at = from;
    if (layer === 'syntax') while (at < to && heads[at] === UNPARSED) at++;
    else while (at < to && lexicon.value(layer, cells[at] >> ENTRY_SHIFT) === 0) at++;
    if (at < to) row[ROW_WIDTH - 1] |= 1 << bit;
  });
  return row;
}

/** Gathers whole documents, and writes them as the blocks of one segment. */
export class SegmentWriter {
  private readonly columns = new ColumnBuffer();
  private readonly rows = new IntList();

  get words(): number {
    return this.columns.length;
  }

  append(row: Int32Array, source: Columns, from: number, to: number): void {
    this.rows.append(row);
    this.columns.append(source, from, to);
  }

  /** Writes the blocks and starts over. */
  write(id: number, blocks: Blocks, lexicon: LexiconWriter): void {
    const { cells, length } = this.columns;
    blocks.put(id, 'documents', 0, encodeAll(this.rows.view()));
    this.writeChunks(id, blocks);
    const postings = encodePostings(cells, length, lexicon.size);
    blocks.put(id, 'directory', 0, encodeAll(postings.directory));
    for (const [number, block] of postings.blocks.entries()) blocks.put(id, 'postings', number, block);
    this.writeCounts(id, blocks, lexicon);
    this.columns.truncate(0);
    this.rows.length = 0;
  }

  private writeChunks(id: number, blocks: Blocks): void {
    const { cells, marks, heads, relations, length } = this.columns;
    const starts = [0];
    for (let end = 0; end < length; starts.push(end)) end = sentenceEnd(cells, Math.min(end + CHUNK_WORDS, length) - 1);
    blocks.put(id, 'chunks', 0, encodeAll(starts));
    const writer = new VarintWriter();
    const each = (part: string, write: (from: number, to: number) => void): void => {
      for (let number = 0; number + 1 < starts.length; number++) {
        write(starts[number], starts[number + 1]);
        blocks.put(id, part, number, writer.take());
      }
    };
    each('words', (from, to) => writer.writeAll(cells, from, to));
    each('marks', (from, to) => {
      for (let at = from, previous = from; at < to; at++) {
        if (marks[at] === 0) continue;
        writer.write(at - previous);
        writer.write(marks[at]);
        previous = at;
      }
    });
    each('syntax', (from, to) => {
      let end = to;
      while (end > from && heads[end - 1] === UNPARSED && relations[end - 1] === 0) end--;
      for (let at = from; at < end; at++) {
        writer.write(heads[at] === UNPARSED ? 0 : zigzag(heads[at]) + 1);
        writer.write(relations[at]);
      }
    });
  }

  private writeCounts(id: number, blocks: Blocks, lexicon: LexiconWriter): void {
    const documents = new SegmentDocuments(this.rows.view());
    const { ids } = documents;
    const { distinct, ends } = distinctEntries(this.columns.cells, documents.starts, lexicon.size);
    const tally = new Tally(lexicon.strings.size);
    for (const [index, language] of LANGUAGES.entries()) {
      const slots = Array.from(ids.keys()).filter((slot) => documents.measure(slot, 'words', language) > 0);
      for (const by of ATTRIBUTES) {
        const grouping = slots.length > 0 ? lexicon.grouping(by, index) : new Int32Array();
        for (const slot of slots) tally.addEntries(distinct, ends[slot], ends[slot + 1], grouping, ids[slot]);
        blocks.put(id, `${by} counts`, index, slots.length > 0 ? tally.drain() : Buffer.alloc(0));
      }
    }
  }
}

/** Each document as pairs of an entry and its count there, which are about a third as many as its words. */
function distinctEntries(
  cells: Int32Array,
  starts: Int32Array,
  entries: number,
): { distinct: Int32Array; ends: Int32Array } {
  const counts = new Int32Array(entries);
  const distinct = new Int32Array(2 * starts[starts.length - 1] + 2);
  const ends = new Int32Array(starts.length);
  for (let slot = 0, next = 0; slot + 1 < starts.length; ends[++slot] = next) {
    for (let at = starts[slot], end = starts[slot + 1]; at < end; at++) {
      const entry = cells[at] >> ENTRY_SHIFT;
      distinct[next] = entry;
      next += ((counts[entry]++ - 1) >> 31) & 2;
    }
    for (let i = ends[slot]; i < next; i += 2) {
      distinct[i + 1] = counts[distinct[i]];
      counts[distinct[i]] = 0;
    }
  }
  return { distinct, ends };
}
