/**
 * The bit layouts of the format. A word is one integer, its cell: a lexicon entry's id above two bits that say what
 * separates it from the word before. Scans therefore find sentence and token edges without a second column.
 */
import { LANGUAGES, type Language } from '../../text/model.ts';

export const ENTRY_SHIFT = 2;
export const EDGE_MASK = 3;
/** Zero, so that a cell past the end, or not loaded, also ends the sentence before it. */
export const NEW_SENTENCE = 0;
export const AFTER_SPACE = 1;
export const NO_SPACE = 2;
export const SAME_TOKEN = 3;

/** Outside store/ and search/, a cell is read only through these. */
export function entryOf(cell: number): number {
  return cell >> ENTRY_SHIFT;
}

export function opensSentence(cell: number): boolean {
  return (cell & EDGE_MASK) === NEW_SENTENCE;
}

export function continuesToken(cell: number): boolean {
  return (cell & EDGE_MASK) === SAME_TOKEN;
}

/** Of the first word of a token. A sentence starts after a space. */
export function hasSpaceBefore(cell: number): boolean {
  return (cell & EDGE_MASK) !== NO_SPACE;
}

/** The columns of a lexicon entry. All but `shape` hold string ids; `word` and `lower` are of the whole token. */
export const ENTRY_COLUMNS = ['word', 'lower', 'form', 'lemma', 'upos', 'features', 'extra', 'shape'] as const;
export type EntryColumn = (typeof ENTRY_COLUMNS)[number];
export const ENTRY_WIDTH = ENTRY_COLUMNS.length;

/** Bits of `shape`. The lowest is the index of the language; the word's place in its token stands above the first three. */
export const LANGUAGE_BIT = 1;
export const FIRST_WORD = 2;
export const LAST_WORD = 4;
const PLACE_SHIFT = 3;
/** Of the words of a speaker's label. */
export const LABEL_BIT = 1 << 20;

export function shapeOf(language: Language, place: number, words: number): number {
  const ends = (place === 0 ? FIRST_WORD : 0) | (place === words - 1 ? LAST_WORD : 0);
  return LANGUAGES.indexOf(language) | ends | (place << PLACE_SHIFT);
}

/** A sentence's mark, kept at its first word. */
export const OPENS_PARAGRAPH = 1;

/** A head is kept as its distance from the word: 0 for the root, and this for a word that was not parsed. */
export const UNPARSED = -32768;
export function hasHead(distance: number): boolean {
  return distance !== 0 && distance !== UNPARSED;
}
export const MAX_SENTENCE_WORDS = 32767;
export const MAX_RELATIONS = 255;

/** Where the sentence that holds `position` starts. */
export function sentenceStart(cells: Int32Array, position: number): number {
  let at = position;
  while ((cells[at] & EDGE_MASK) !== NEW_SENTENCE) at--;
  return at;
}

/** The position after the sentence that holds `position`. */
export function sentenceEnd(cells: Int32Array, position: number): number {
  let at = position + 1;
  while ((cells[at] & EDGE_MASK) !== NEW_SENTENCE) at++;
  return at;
}

/** Where the token that holds `position` starts. */
export function tokenStart(cells: Int32Array, position: number): number {
  let at = position;
  while ((cells[at] & EDGE_MASK) === SAME_TOKEN) at--;
  return at;
}

/** The position after the token that holds `position`. */
export function tokenEnd(cells: Int32Array, position: number): number {
  let at = position + 1;
  while ((cells[at] & EDGE_MASK) === SAME_TOKEN) at++;
  return at;
}

// Both loops count a token's first word with no branch, since where contractions fall cannot be predicted.

/** Where the window of `tokens` tokens before the token that starts at `position` starts, within its sentence. */
export function windowStart(cells: Int32Array, position: number, tokens: number): number {
  let at = position;
  for (let left = tokens, cell = cells[at]; left > 0 && (cell & EDGE_MASK) !== NEW_SENTENCE; ) {
    cell = cells[--at];
    left -= 1 - (cell & (cell >> 1) & 1);
  }
  return at;
}

/** The position after the window of `tokens` tokens that starts at `position`, within the sentence of the word before. */
export function windowEnd(cells: Int32Array, position: number, tokens: number): number {
  let at = position;
  for (let left = tokens, cell = cells[at]; left > 0 && (cell & EDGE_MASK) !== NEW_SENTENCE; ) {
    cell = cells[++at];
    left -= 1 - (cell & (cell >> 1) & 1);
  }
  return at;
}
