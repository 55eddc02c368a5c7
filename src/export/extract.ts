import { UserError } from '../errors.ts';
import { type Field, fieldNames, fieldOf } from '../search/catalogue.ts';
import { measureRange, type Ranges } from '../search/ranges.ts';
import type { Subcorpus } from '../search/scope.ts';
import { type Selection, selectSubcorpus } from '../search/subcorpus.ts';
import type { Metadata } from '../store/batch.ts';
import type { StoredDocument } from '../store/document-tables.ts';
import { sentencesIn } from '../store/sentences.ts';
import type { Store } from '../store/store.ts';
import type { Sentence } from '../text/model.ts';
import { distinctNames } from './names.ts';

export interface PlacedSentence extends Sentence {
  /** Its place in the whole document, from 1, whatever was left out before it. */
  number: number;
  /** The words of the whole document that come before it. */
  offset: number;
}

export interface ExtractDocument extends StoredDocument {
  /** Its name, with a number added if an earlier document has the same. */
  label: string;
  /** As stored, and the periods that follow from its date. */
  metadata: Metadata;
  /** Whether all its sentences were chosen. */
  whole: boolean;
  chosen(): Generator<PlacedSentence>;
}

/** A file of an export. Its content must be read to the end before the next file is asked for. */
export interface ExportFile {
  name: string;
  content: Iterable<string | Uint8Array> | AsyncIterable<Uint8Array>;
  /** The label of the document that it holds, if it holds just one. */
  document?: string;
  /** What else the manifest says of it, once its content was read. */
  notes?: Record<string, string>;
}

const PERIODS = ['year', 'quarter', 'month'];

/** The documents and sentences that an export takes. The store must stay in one read for as long as it is used. */
export class Extract {
  readonly store: Store;
  readonly scope: Subcorpus;
  /** The keys that a document's metadata may have, in order. */
  readonly fields: string[];
  /** Hears how many documents have had their sentences read. */
  onDocument: (done: number) => void = () => {};
  private readonly periods: Field[];
  private done = 0;

  constructor(store: Store, selection: Selection) {
    this.store = store;
    this.scope = selectSubcorpus(store, selection);
    if (this.scope.size.tokens === 0) {
      const asked = [
        ...(selection.where ?? []),
        ...(this.scope.language === 'all' ? [] : [`language=${this.scope.language}`]),
      ];
      throw new UserError(
        asked.length > 0
          ? `Nothing matches ${asked.join(' and ')}, so nothing was exported. "cvmcorpus fields" lists the values.`
          : 'The corpus has no documents, so nothing was exported.',
      );
    }
    this.periods = PERIODS.filter((name) => fieldNames(store).includes(name)).map((name) => fieldOf(store, name));
    this.fields = [...new Set([...store.documents.fields(), ...this.periods.map(({ name }) => name)])];
  }

  /** In corpus order, without those that have no sentence in the chosen language. */
  *documents(): Generator<ExtractDocument> {
    const { store, scope } = this;
    const distinct = distinctNames();
    for (const part of scope.parts) {
      for (let first = 0, run = 0; first < part.slots.length; first = run) {
        store.checkpoint();
        const size = { sentences: 0, tokens: 0, words: 0 };
        for (; part.slots[run] === part.slots[first]; run++)
          measureRange(part, run, store.lexicon, scope.language, size);
        if (size.sentences === 0) continue;
        const stored = store.documents.get(part.segment.documents.ids[part.slots[first]]) as StoredDocument;
        const metadata = store.documents.metadata(stored.id);
        for (const { name, values, codes } of this.periods)
          if (codes[stored.id]) metadata[name] = values[codes[stored.id]];
        const [from, to] = [first, run];
        const whole = size.sentences === stored.sentences;
        yield {
          ...stored,
          label: distinct(stored.name),
          metadata,
          whole,
          chosen: () => this.sentences(part, from, to),
        };
      }
    }
  }

  /** The chosen sentences in the runs `[from, to)`, which are those of one document. */
  private *sentences({ segment, slots, starts, ends }: Ranges, from: number, to: number): Generator<PlacedSentence> {
    const { language } = this.scope;
    const start = segment.documents.starts[slots[from]];
    let [run, at, number, opensParagraph] = [from, start, 0, true];
    for (const sentence of sentencesIn(this.store.lexicon, segment, start, ends[to - 1])) {
      number++;
      if (at >= ends[run]) run++;
      // A paragraph whose first sentence is left out starts at the next.
      opensParagraph ||= sentence.opensParagraph;
      if (at >= starts[run] && (language === 'all' || language === sentence.language)) {
        yield Object.assign(sentence, { number, offset: at - start, opensParagraph });
        opensParagraph = false;
      }
      for (const { words } of sentence.tokens) at += words.length;
    }
    this.onDocument(++this.done);
  }
}
