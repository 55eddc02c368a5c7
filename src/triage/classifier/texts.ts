import { remember } from '../../learn/remember.ts';
import { type Field, fieldNames, fieldOf } from '../../search/subcorpus/catalogue.ts';
import { eachRange, type Ranges } from '../../search/subcorpus/ranges.ts';
import type { Subcorpus } from '../../search/subcorpus/subcorpus.ts';
import { entryOf, opensSentence } from '../../store/format/cell.ts';
import { IntList } from '../../store/int-list.ts';
import type { Segment } from '../../store/segments/segment.ts';
import { sentencesIn } from '../../store/segments/sentences.ts';
import type { Grouping } from '../../store/segments/tally.ts';
import { textOf } from '../../text/model.ts';
import { tokenize } from '../../text/tokens/tokenize.ts';
import { CLEANINGS, type Cleaning } from './cleaning.ts';

/** Stands between sentences, and at the end of a document. */
export const BREAK = -1;
const [NO_TERM, FIRST_TERM] = [1, 2];
/** No model has this term. */
const UNKNOWN = ' ';
/** No term of a text has a colon or an equals sign, so the subject's words and the metadata are told by them. */
export const SUBJECT_MARK = 'subject:';
export const isMetadata = (term: string): boolean => term.includes('=');

/** Documents as runs of terms: the subject, the text, then the metadata. */
export interface Texts {
  terms: string[];
  /** The id of each document in the corpus. */
  ids: number[];
  /** Document `i` is `tokens` from `starts[i]` to `starts[i + 1]`. */
  starts: number[];
  tokens: Int32Array;
  /** The subject and the first sentences of a document, up to about so many characters. */
  written(id: number, characters: number): string;
}

export interface Reading {
  cleaning: Cleaning;
  subject: 'apart' | 'joined' | 'none';
  /** Fields whose values are terms. */
  metadata: string[];
}

/**
 * Reads terms from the corpus's column of words. Only tokens as written are used, so the annotator makes no difference.
 * A type is cleaned once, when it is first met.
 */
export class TextReader {
  private readonly scope: Subcorpus;
  private readonly reading: Reading;
  private readonly known?: Set<string>;
  private readonly terms: string[] = [];
  private readonly numbers = new Map<string, number>();
  /** By entry, and by the id of its lower case: 0 until it is met, `NO_TERM`, its term after `FIRST_TERM`, or the complement of its place in `lists`. */
  private readonly codes: Int32Array;
  private readonly codesByLower: Int32Array;
  private readonly lowers: Grouping;
  private readonly lists: number[][] = [];
  private readonly subjects?: Field;
  private readonly metadata: Field[];

  /** With `known`, all other terms are read as one, so that their number does not grow with the corpus. */
  constructor(scope: Subcorpus, reading: Reading, known?: Set<string>) {
    const { store } = scope;
    this.known = known;
    this.scope = scope;
    this.reading = reading;
    this.lowers = scope.grouping('lower');
    this.codes = new Int32Array(store.lexicon.size);
    this.codesByLower = new Int32Array(store.lexicon.strings.size);
    if (reading.subject !== 'none' && fieldNames(store).includes('subject')) this.subjects = fieldOf(store, 'subject');
    this.metadata = reading.metadata.map((name) => fieldOf(store, name));
  }

  read(parts: Ranges[] = this.scope.parts): Texts {
    // Memory that is never written is never taken, and growing by halves would need it twice.
    const tokens = new IntList(parts.reduce((sum, { words }) => sum + words, 1024));
    const [ids, starts]: number[][] = [[], [0]];
    const close = (id: number): void => {
      for (const { name, codes, values } of this.metadata)
        if (codes[id] > 0) tokens.append([BREAK, this.numberOf(`${name}=${values[codes[id]].toLowerCase()}`)]);
      tokens.push(BREAK);
      starts.push(tokens.length);
    };
    for (const part of parts) {
      this.scope.store.checkpoint();
      eachRange(part, (cells, from, to, id) => {
        if (id !== ids.at(-1)) {
          if (ids.length > 0) close(ids[ids.length - 1]);
          ids.push(id);
          tokens.append(this.subjectOf(id));
        }
        this.scan(cells, from, to, tokens);
      });
    }
    if (ids.length > 0) close(ids[ids.length - 1]);
    return { terms: this.terms, ids, starts, tokens: tokens.view(), written: (id, most) => this.written(id, most) };
  }

  private written(id: number, characters: number): string {
    const { store } = this.scope;
    store.checkpoint();
    let text = this.subjects?.values[this.subjects.codes[id]] ?? '';
    for (const [segment, from, to] of remember(this.scope, 'ranges', () => rangesByDocument(this.scope)).get(id) ??
      []) {
      for (const sentence of sentencesIn(store, segment, from, to)) {
        if (text.length >= characters) return text.slice(0, characters);
        text += `${text && ' '}${textOf(sentence)}`;
      }
    }
    return text.slice(0, characters);
  }

  private scan(cells: Int32Array, from: number, to: number, tokens: IntList): void {
    const { codes } = this;
    let [data, length] = [tokens.reserve(2 * (to - from) + 1), tokens.length];
    for (let at = from; at < to; at++) {
      const entry = entryOf(cells[at]);
      const code = codes[entry] || this.meet(entry);
      data[length] = BREAK;
      length += +opensSentence(cells[at]);
      if (code > 0) {
        data[length] = code - FIRST_TERM;
        length += (NO_TERM - code) >>> 31;
        continue;
      }
      tokens.length = length;
      tokens.append(this.lists[~code]);
      [data, length] = [tokens.reserve(2 * (to - at)), tokens.length];
    }
    tokens.length = length;
  }

  private meet(entry: number): number {
    const lower = this.lowers[entry];
    if (this.codesByLower[lower] === 0) {
      const token = this.scope.store.lexicon.strings.text(lower);
      const terms = CLEANINGS[this.reading.cleaning](token).map((term) => this.numberOf(term));
      this.codesByLower[lower] =
        terms.length > 1 ? -this.lists.push(terms) : terms.length > 0 ? FIRST_TERM + terms[0] : NO_TERM;
    }
    this.codes[entry] = this.codesByLower[lower];
    return this.codes[entry];
  }

  private subjectOf(id: number): number[] {
    const subject = this.subjects?.values[this.subjects.codes[id]];
    const mark = this.reading.subject === 'apart' ? SUBJECT_MARK : '';
    return (subject ? tokenize(subject) : [])
      .flatMap((token) => CLEANINGS[this.reading.cleaning](token.toLowerCase()))
      .map((term) => this.numberOf(mark + term));
  }

  private numberOf(written: string): number {
    const term = this.known?.has(written) === false ? UNKNOWN : written;
    let number = this.numbers.get(term);
    if (number === undefined) {
      number = this.terms.push(term) - 1;
      this.numbers.set(term, number);
    }
    return number;
  }
}

function rangesByDocument({ parts }: Subcorpus): Map<number, [Segment, number, number][]> {
  const ranges = new Map<number, [Segment, number, number][]>();
  for (const { segment, starts, ends, slots } of parts) {
    for (const [run, slot] of slots.entries()) {
      const id = segment.documents.ids[slot];
      if (!ranges.has(id)) ranges.set(id, []);
      ranges.get(id)?.push([segment, starts[run], ends[run]]);
    }
  }
  return ranges;
}

/** The number of each wanted term in the texts, or -1. */
export function findTerms({ terms }: Texts, wanted: string[]): Int32Array {
  const places = new Map(wanted.map((term, place) => [term, place]));
  const found = new Int32Array(wanted.length).fill(-1);
  for (const [number, term] of terms.entries()) {
    const place = places.get(term);
    if (place !== undefined) found[place] = number;
  }
  return found;
}

/** The tokens of some documents, one after another. */
export function tokensOf({ starts, tokens }: Texts, rows: Int32Array): Int32Array {
  const taken = new IntList(rows.reduce((sum, row) => sum + starts[row + 1] - starts[row], 0));
  for (const row of rows) taken.append(tokens.subarray(starts[row], starts[row + 1]));
  return taken.view();
}
