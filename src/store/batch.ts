import { deflateRawSync } from 'node:zlib';
import { UserError } from '../messages/errors.ts';
import { messages } from '../messages/messages.ts';
import { fold } from '../text/clean.ts';
import { type Language, NO_HEAD, type Sentence, type Word } from '../text/model.ts';
import {
  AFTER_SPACE,
  EDGE_MASK,
  ENTRY_SHIFT,
  ENTRY_WIDTH,
  LABEL_BIT,
  MAX_RELATIONS,
  MAX_SENTENCE_WORDS,
  NEW_SENTENCE,
  NO_SPACE,
  OPENS_PARAGRAPH,
  SAME_TOKEN,
  shapeOf,
} from './format/cell.ts';
import { ColumnBuffer, type Columns } from './format/columns.ts';
import { IntList } from './int-list.ts';
import { StringPool } from './lexicon/string-pool.ts';
import { TuplePool } from './lexicon/tuple-pool.ts';
import { ENTITY_LAYER, type EntityTag, extendEntities, splitEntity } from './spans/entity-spans.ts';
import { type Placed, SpanCollector } from './spans/sentence-spans.ts';
import { BLOCK_LAYER, type PackedSpans, packSpans, type Span } from './spans/span.ts';

/** The default level takes nearly twice as long, for 3% fewer bytes. */
const SOURCE_LEVEL = 4;

/** Field names are lower case. An empty value is the same as none. */
export type Metadata = Record<string, string>;

/** What a document was made from. `format` is the reader's word for how to read `text` again. */
export interface Source {
  format: string;
  text: string;
}

export interface DocumentHeader {
  name: string;
  /** A digest of the content. A corpus holds one document for each; see `twinHash`. */
  hash: string;
  /** An annotator's label, `input` for annotation that came with the file, or `none`. */
  annotator: string;
  metadata: Metadata;
  source?: Source;
}

export interface BatchDocument extends Omit<DocumentHeader, 'source'> {
  source?: { format: string; deflated: Uint8Array };
  spans: [layer: string, spans: PackedSpans][];
  /** Its words in the batch's columns. */
  from: number;
  to: number;
}

/** Whole documents with a lexicon of their own. It is plain data, so any thread can make one and hand it to the writer. */
export interface Batch {
  strings: Uint8Array;
  entries: Int32Array;
  relationNames: string[];
  columns: Columns;
  documents: BatchDocument[];
}

/** A word with its entry, and another that was met in the same token. */
interface Met extends Pick<Word, 'form' | 'lemma' | 'upos' | 'features'> {
  shape: number;
  entry: number;
  other?: Met;
}

/** No token has more readings in real text. Any further ones are interned each time. */
const MOST_READINGS = 16;

/**
 * Makes a batch. `addDocument` takes sentences; a reader that needs more speed calls `entry` once for each distinct
 * word, `push` for each occurrence, and then `endDocument`.
 */
export class BatchEncoder {
  private readonly strings = new StringPool();
  private readonly entries = new TuplePool(ENTRY_WIDTH);
  private readonly relationNames = [''];
  private readonly columns = new ColumnBuffer();
  private readonly documents: BatchDocument[] = [];
  private readonly tuple = new Int32Array(ENTRY_WIDTH);
  /** By the id of a token, that of its lower case, or 0 if not yet known. */
  private readonly lowerIds = new IntList();
  /** The entries that name an entity, which `endDocument` exchanges for plain ones and spans. */
  private readonly tagged = new Map<number, { tag: EntityTag; plain: number }>();
  /** By token, the words that `addWords` has met. To find one here is far quicker than to intern its strings again. */
  private readonly met = new Map<string, Met>();
  private spans = new SpanCollector();

  constructor(expectedWords = 0) {
    this.columns.reserve(expectedWords);
  }

  /** The words pushed so far. */
  get length(): number {
    return this.columns.length;
  }

  /** The id of a word that is number `place` (from 0) of the `words` words of a token. */
  entry(token: string, word: Omit<Word, 'head' | 'relation'>, language: Language, place = 0, words = 1): number {
    const { tuple, strings, lowerIds } = this;
    tuple[0] = strings.intern(token);
    if (lowerIds.extend(tuple[0] + 1)[tuple[0]] === 0) {
      const lower = fold(token);
      lowerIds.data[tuple[0]] = lower === token ? tuple[0] : strings.intern(lower);
    }
    tuple[1] = lowerIds.data[tuple[0]];
    tuple[2] = word.form === token ? tuple[0] : strings.intern(word.form);
    tuple[3] = word.lemma === token ? tuple[0] : strings.intern(word.lemma);
    tuple[4] = strings.intern(word.upos);
    tuple[5] = strings.intern(word.features);
    tuple[6] = word.extra && Object.keys(word.extra).length > 0 ? strings.intern(JSON.stringify(word.extra)) : 0;
    tuple[7] = shapeOf(language, place, words);
    const entry = this.entries.intern(tuple);
    const split = tuple[6] > 0 && !this.tagged.has(entry) && splitEntity(word.extra);
    if (split) {
      const plain = this.entry(token, { ...word, extra: split.others }, language, place, words);
      this.tagged.set(entry, { tag: split.tag, plain });
    }
    return entry;
  }

  /** Appends a word. `edge` and `mark` are those of cell.ts; a document's first word has the edge `NEW_SENTENCE`. */
  push(entry: number, edge: number, mark = 0): void {
    const { columns } = this;
    columns.reserve(1);
    columns.marks[columns.length] = mark;
    columns.cells[columns.length++] = (entry << ENTRY_SHIFT) | edge;
  }

  /** Appends the first `count` entries: one as `push` does, and the others each after a space. */
  pushRun(entries: Int32Array, count: number, edge: number, mark: number): void {
    this.columns.reserve(count);
    const { cells, length } = this.columns;
    for (let i = 1; i < count; i++) cells[length + i] = (entries[i] << ENTRY_SHIFT) | AFTER_SPACE;
    this.push(entries[0], edge, mark);
    this.columns.length += count - 1;
  }

  /** Appends a sentence without its turn and block. */
  addWords(sentence: Sentence): void {
    const start = this.length;
    const size = sentence.tokens.reduce((sum, token) => sum + token.words.length, 0);
    if (size > MAX_SENTENCE_WORDS) {
      throw new UserError(messages.sentencePastLimit({ words: size, limit: MAX_SENTENCE_WORDS }));
    }
    for (const { text, spaceBefore, words } of sentence.tokens) {
      for (let place = 0; place < words.length; place++) {
        const word = words[place];
        const at = this.length;
        const entry = this.knownEntry(text, word, sentence.language, place, words.length);
        if (at === start) this.push(entry, NEW_SENTENCE, sentence.opensParagraph ? OPENS_PARAGRAPH : 0);
        else this.push(entry, place > 0 ? SAME_TOKEN : spaceBefore ? AFTER_SPACE : NO_SPACE);
        if (word.head > size || word.head === at - start + 1) {
          throw new UserError(messages.headOutsideSentence({ form: word.form, head: word.head }));
        }
        if (word.head !== NO_HEAD) this.columns.heads[at] = word.head === 0 ? 0 : start + word.head - 1 - at;
        if (word.relation !== '') this.columns.relations[at] = relationId(this.relationNames, word.relation);
      }
    }
  }

  addSentence(sentence: Sentence): void {
    const start = this.length;
    this.addWords(sentence);
    const label = sentence.tokens[0]?.isLabel
      ? sentence.tokens.flatMap(({ isLabel, words }) => (isLabel ? words : []))
      : [];
    this.spans.addSentence(sentence, start - this.documentStart, this.length - this.documentStart, label.length);
  }

  /** Gives the open document's next sentence its turn and block, as `addSentence` does. Its words count from the document's first. */
  placeSentence(sentence: Placed, start: number, end: number, labelWords = 0): void {
    this.spans.addSentence(sentence, start, end, labelWords);
  }

  /** Of the open document, until the next word is pushed. */
  documentColumns(): Pick<Columns, 'cells' | 'marks'> {
    const [{ cells, marks }, from, to] = [this.columns, this.documentStart, this.length];
    return { cells: cells.subarray(from, to), marks: marks.subarray(from, to) };
  }

  /** Adds a span of any other layer to the open document. */
  addSpan(layer: string, span: Span): void {
    this.spans.add(layer, span);
  }

  /** Makes a document of the words pushed since the last one. */
  endDocument({ source, ...header }: DocumentHeader): void {
    const packed = source && { format: source.format, deflated: deflateRawSync(source.text, { level: SOURCE_LEVEL }) };
    const from = this.documentStart;
    if (this.tagged.size > 0) this.liftEntities(from);
    for (const { start, end, attributes } of this.spans.layers.get(BLOCK_LAYER) ?? [])
      if (attributes.block === 'label') this.markLabel(from + start, from + end);
    const spans = Array.from(this.spans.layers, ([layer, all]): [string, PackedSpans] => [layer, packSpans(all)]);
    this.documents.push({ ...header, source: packed, spans, from, to: this.length });
    this.spans = new SpanCollector();
  }

  /** Forgets the words pushed since the last document. */
  dropDocument(): void {
    this.columns.truncate(this.documentStart);
    this.spans = new SpanCollector();
  }

  /** Adds the whole document or, if it throws, nothing. */
  addDocument(header: DocumentHeader, sentences: Iterable<Sentence>): void {
    try {
      for (const sentence of sentences) this.addSentence(sentence);
    } catch (error) {
      this.dropDocument();
      throw error;
    }
    this.endDocument(header);
  }

  finish(): Batch {
    const { relationNames, documents } = this;
    const strings = new Uint8Array(this.strings.bytes());
    return { strings, entries: this.entries.values.view(), relationNames, columns: this.columns.view(), documents };
  }

  private get documentStart(): number {
    return this.documents.at(-1)?.to ?? 0;
  }

  private knownEntry(token: string, word: Word, language: Language, place: number, words: number): number {
    if (word.extra) return this.entry(token, word, language, place, words);
    const { form, lemma, upos, features } = word;
    const shape = shapeOf(language, place, words);
    const first = this.met.get(token);
    let readings = 0;
    for (let met = first; met; met = met.other, readings++)
      if (met.shape === shape && met.upos === upos && met.features === features)
        if (met.lemma === lemma && met.form === form) return met.entry;
    const entry = this.entry(token, word, language, place, words);
    if (readings < MOST_READINGS) this.met.set(token, { form, lemma, upos, features, shape, entry, other: first });
    return entry;
  }

  /** Entities that the document was given as spans are preferred to those of its words. */
  private liftEntities(from: number): void {
    const { cells, length } = this.columns;
    const entities: Span[] = [];
    for (let at = from; at < length; at++) {
      const found = this.tagged.get(cells[at] >> ENTRY_SHIFT);
      if (!found) continue;
      extendEntities(entities, found.tag, at - from, (cells[at] & EDGE_MASK) === NEW_SENTENCE);
      cells[at] = (found.plain << ENTRY_SHIFT) | (cells[at] & EDGE_MASK);
    }
    if (entities.length > 0 && !this.spans.layers.has(ENTITY_LAYER)) this.spans.layers.set(ENTITY_LAYER, entities);
  }

  /** Moves words to the stratum of labels. */
  private markLabel(from: number, to: number): void {
    const { columns, entries, tuple } = this;
    for (let at = from; at < to; at++) {
      const own = (columns.cells[at] >> ENTRY_SHIFT) * ENTRY_WIDTH;
      tuple.set(entries.values.data.subarray(own, own + ENTRY_WIDTH));
      tuple[ENTRY_WIDTH - 1] |= LABEL_BIT;
      columns.cells[at] = (entries.intern(tuple) << ENTRY_SHIFT) | (columns.cells[at] & EDGE_MASK);
    }
  }
}

/** The index of `relation` in `names`, where it is added if new. */
export function relationId(names: string[], relation: string): number {
  const id = names.indexOf(relation);
  if (id >= 0) return id;
  if (names.length > MAX_RELATIONS) {
    throw new UserError(messages.tooManyRelations({ relation, limit: MAX_RELATIONS }));
  }
  return names.push(relation) - 1;
}

/** The large buffers of a batch, for a thread to hand over without a copy. */
export function buffersOf({ columns, entries }: Batch): ArrayBufferLike[] {
  return [columns.cells, columns.marks, columns.heads, columns.relations, entries].map(({ buffer }) => buffer);
}

/** A second document with one text, as when two companies file it, has that text's hash, this mark and a number. */
export const TWIN_MARK = '~';

export const textHashOf = (hash: string): string => hash.split(TWIN_MARK, 1)[0];

export function twinHash(text: string, taken: string[]): string {
  const last = taken.reduce((most, hash) => Math.max(most, Number(hash.split(TWIN_MARK)[1] ?? 1)), 1);
  return `${text}${TWIN_MARK}${last + 1}`;
}
