/** Decodes single sentences into memory that every segment uses in turn. The rest of that memory holds anything. */
import { NEW_SENTENCE, sentenceEnd, sentenceStart } from '../format/cell.ts';
import { CELLS, SYNTAX, type Syntax, sentenceInBlock, WORD_COLUMNS, type WordColumn } from '../format/word-columns.ts';

/** One column of a segment, as the file has it. */
export interface StoredChunks {
  /** Where each begins, and last of all the number of words. */
  edges: Int32Array;
  read(number: number): Uint8Array;
}

const buffers = WORD_COLUMNS.map(() => new ArrayBuffer(0));

function roomFor<T>({ index, bytesPerWord, view }: WordColumn<T>, { edges }: StoredChunks): T {
  const words = edges[edges.length - 1];
  const bytes = bytesPerWord * (words + 1);
  // The next segment may be a little longer.
  if (buffers[index].byteLength < bytes) buffers[index] = new ArrayBuffer(2 * bytes);
  return view(buffers[index], 0, words);
}

/** `decode` takes the sentence at a position, and returns its end. */
function eachSentence(
  { edges, read }: StoredChunks,
  positions: Int32Array,
  decode: (block: Uint8Array, start: number, position: number) => number,
): void {
  for (let number = 0, i = 0; number < edges.length - 1; number++) {
    if (!(positions[i] < edges[number + 1])) continue;
    for (let block = read(number), end = 0; positions[i] < edges[number + 1]; i++)
      if (positions[i] >= end) end = decode(block, edges[number], positions[i]);
  }
}

export function passingCells(chunks: StoredChunks, positions: Int32Array): Int32Array {
  const cells = roomFor(CELLS, chunks);
  eachSentence(chunks, positions, (block, start, position) => {
    const [from, to] = sentenceInBlock(block, start, position);
    CELLS.decode(block, cells, start, to, from);
    cells[to] = NEW_SENTENCE;
    return to;
  });
  return cells;
}

export function passingSyntax(chunks: StoredChunks, positions: Int32Array, cells: Int32Array): Syntax {
  const syntax = roomFor(SYNTAX, chunks);
  eachSentence(chunks, positions, (block, start, position) => {
    const to = sentenceEnd(cells, position);
    SYNTAX.decode(block, syntax, start, to, sentenceStart(cells, position));
    return to;
  });
  return syntax;
}
