import type { Context } from '../../commands/command.ts';
import { UserError } from '../../messages/errors.ts';
import { messages } from '../../messages/messages.ts';
import { type Frequencies, frequenciesOf, frequenciesWith, tallyOf, tallyWith } from '../../search/counts.ts';
import { loosenedStrings } from '../../search/match/values.ts';
import { ifPrecounted } from '../../search/precounts.ts';
import type { Subcorpus } from '../../search/subcorpus/subcorpus.ts';
import { StringPool } from '../../store/lexicon/string-pool.ts';
import type { Attribute, Grouping, Tally } from '../../store/segments/tally.ts';
import type { Store } from '../../store/store.ts';
import { fold } from '../../text/clean.ts';
import { LANGUAGES, type Language } from '../../text/model.ts';
import { isNonWord, TOKEN_CLASSES } from '../../text/tokens/token-class.ts';

export interface ListOptions {
  by: Attribute;
  upos: string[];
  stoplist?: string;
  punctuation?: boolean;
  /** Whether numbers, identifiers, addresses and signs are listed. By default they are. */
  numbers?: boolean;
  minDocs?: number;
}

/** How many rows each filter or threshold hid, counting a row under the first that applies. */
export interface Hidden {
  upos: number;
  punctuation: number;
  stoplist: number;
  minFreq: number;
  numbers?: number;
  minDocs?: number;
}

/** Counts a hidden row, and returns false. */
export function hide<Reason extends string>(hidden: Partial<Record<Reason, number>>, reason: Reason): false {
  hidden[reason] = (hidden[reason] ?? 0) + 1;
  return false;
}

export const noneHidden = (): Hidden => ({ upos: 0, punctuation: 0, stoplist: 0, minFreq: 0 });

/** The stop list of a subcorpus's language. */
export const functionWords = ({ language }: Subcorpus): string => (language === 'en' ? 'en' : 'pt');

export const PUNCTUATION = TOKEN_CLASSES.indexOf('punctuation');
export const NUMBER = TOKEN_CLASSES.indexOf('number');

/** What a list counts and what it leaves out. Items are string ids. */
export class ItemFilter {
  readonly by: Attribute;
  /** The parts of speech to keep, as string ids. A token has that of its first word. */
  readonly tags?: Set<number>;
  readonly stopwords: ReadonlySet<string>;
  private readonly scope: Subcorpus;
  private readonly classes: Uint8Array;
  private readonly punctuation: boolean;
  private readonly numbers: boolean;
  private readonly minDocs: number;
  private readonly punctuationTag: number;
  private readonly stopped?: Uint8Array;
  private readonly nonWords?: Uint8Array;
  private narrowed?: Grouping;

  private constructor(
    scope: Subcorpus,
    { by, upos, punctuation = false, numbers = true, minDocs = 1 }: ListOptions,
    stopwords: ReadonlySet<string>,
  ) {
    const { lexicon } = scope.store;
    if (by === 'lemma' || by === 'upos') scope.require(by);
    this.scope = scope;
    this.by = by;
    this.stopwords = stopwords;
    this.punctuation = punctuation;
    this.numbers = numbers || by === 'upos';
    this.minDocs = minDocs;
    this.classes = lexicon.classes;
    this.punctuationTag = by === 'upos' ? lexicon.strings.find('PUNCT') : -1;
    if (!this.numbers) this.nonWords = nonWordsOf(scope.store);
    if (upos.length > 0) this.tags = tagsNamed(scope, upos);
    if (stopwords.size > 0) this.stopped = markStopwords(scope, by, stopwords);
  }

  static async open({ scope, resources }: Context, options: ListOptions): Promise<ItemFilter> {
    return new ItemFilter(scope, options, await readStoplist(options.stoplist, (name) => resources('stoplist', name)));
  }

  /** Entries to items, for every part of speech. */
  get everything(): Grouping {
    return this.scope.grouping(this.by);
  }

  /** Entries to items, for the chosen parts of speech. */
  get grouping(): Grouping {
    const { tags } = this;
    if (!tags) return this.everything;
    const upos = this.scope.store.lexicon.column('upos');
    this.narrowed ??= this.everything.map((item, entry) => (tags.has(upos[entry]) ? item : 0));
    return this.narrowed;
  }

  /** The counts of the chosen parts of speech, in this subcorpus or another of the same corpus. */
  tally(scope = this.scope): Tally {
    return this.tags ? tallyWith(scope, this.grouping) : tallyOf(scope, this.by);
  }

  /** As `tally`, and cheaper, without the counts of documents. */
  frequencies(scope = this.scope): Frequencies {
    return this.tags ? frequenciesWith(scope, this.grouping) : frequenciesOf(scope, this.by);
  }

  /** How many items of the subcorpus are missing from a `tally` for their part of speech. */
  hiddenByTag(tally: Tally): number {
    return this.tags ? tallyOf(this.scope, this.by).items().length - tally.items().length : 0;
  }

  isPunctuation(item: number): boolean {
    return this.classes[item] === PUNCTUATION || item === this.punctuationTag;
  }

  /** Whether it hides this text as a number, an identifier, an address or a sign. */
  hidesNonWord(text: string): boolean {
    return !this.numbers && isNonWord(text);
  }

  isNonWord(item: number): boolean {
    if (this.numbers || this.classes[item] < NUMBER) return false;
    return this.nonWords ? this.nonWords[item] === 1 : isNonWord(this.scope.store.lexicon.strings.text(item));
  }

  isStopword(item: number): boolean {
    return this.stopped !== undefined && this.stopped[item] === 1;
  }

  /** The items that are not hidden. Adds the others to `hidden`. */
  keep(items: Int32Array, counts: Pick<Tally, 'frequency' | 'documents'>, minFreq: number, hidden: Hidden): Int32Array {
    const kept = new Int32Array(items.length);
    let count = 0;
    for (let i = 0; i < items.length; i++) {
      if (!this.punctuation && this.isPunctuation(items[i])) hidden.punctuation++;
      else if (this.isStopword(items[i])) hidden.stoplist++;
      else if (minFreq > 1 && counts.frequency(items[i]) < minFreq) hidden.minFreq++;
      else if (this.minDocs > 1 && counts.documents(items[i]) < this.minDocs) hide(hidden, 'minDocs');
      else if (this.isNonWord(items[i])) hide(hidden, 'numbers');
      else kept[count++] = items[i];
    }
    return kept.subarray(0, count);
  }
}

/** By string id, 1 for a number, an identifier, an address or a sign. */
function nonWordsOf(store: Store): Uint8Array | undefined {
  const { classes, strings } = store.lexicon;
  const mark = (): Uint8Array =>
    Uint8Array.from(classes, (own, id) => Number(own >= NUMBER && isNonWord(strings.text(id))));
  return store.derived('non-words', () => ifPrecounted({ store, key: 'lexicon' }, { name: 'non-words' }, mark));
}

const UNIVERSAL_TAGS = 'ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X'.split(' ');

/** The string ids of the tags that a user typed, in any case, alone or separated by commas. */
export function tagsNamed(scope: Subcorpus, typed: string[]): Set<number> {
  scope.require('upos');
  const { lexicon } = scope.store;
  const known = Array.from(lexicon.values('upos'), (id) => ({ id, tag: lexicon.strings.text(id) }));
  const ids = typed
    .flatMap((text) => text.split(/[\s,;|]+/))
    .filter(Boolean)
    .flatMap((name) => {
      const found = known.filter(({ tag }) => tag.toUpperCase() === name.toUpperCase());
      if (found.length > 0 || UNIVERSAL_TAGS.includes(name.toUpperCase())) return found.map(({ id }) => id);
      throw new UserError(
        messages.tagUnknown({
          tag: name,
          tags: known
            .map(({ tag }) => tag)
            .filter(Boolean)
            .sort(),
        }),
      );
    });
  return new Set(ids);
}

async function readStoplist(name: string | undefined, pathOf: (name: string) => string): Promise<ReadonlySet<string>> {
  if (!name || name === 'none') return new Set();
  if (LANGUAGES.includes(name as Language))
    return (await import('../../text/stopwords.ts')).STOPWORDS[name as Language];
  const { readRows } = await import('../../io/table-reader.ts');
  const lines = (await readRows(pathOf(name), { separators: ['\t', ';', ','] }))
    // Snowball's lists have comments after a bar.
    .map(({ cells }) => cells.join(' ').replace(/(^|\s)\|.*/s, ''))
    .filter((line, i) => !line.startsWith('#') && !(i === 0 && /^(stop ?words?|words?|palavras?)$/i.test(line)));
  const words = new Set(lines.flatMap((line) => fold(line).split(/[\s,;|]+/)).filter(Boolean));
  if (words.size === 0) throw new UserError(messages.stoplistEmpty({ file: name }));
  return words;
}

/** A stop list ignores case, so it hides `De` from a list of tokens as written too. */
function markStopwords({ store: { lexicon } }: Subcorpus, by: Attribute, stopwords: ReadonlySet<string>): Uint8Array {
  const stopped = new Uint8Array(lexicon.strings.size);
  const ids = [...stopwords].map((word) => lexicon.strings.find(word)).filter((id) => id > 0);
  for (const id of ids) stopped[id] = 1;
  if (by === 'word') for (const entry of lexicon.entriesWith('lower', ids)) stopped[lexicon.column('word')[entry]] = 1;
  else if (by === 'lemma') {
    const lowered = loosenedStrings(lexicon, { ignoreCase: true });
    const listed = new StringPool();
    for (const word of stopwords) listed.intern(word);
    for (const id of lexicon.values('lemma')) if (listed.findFrom(lowered, id) > 0) stopped[id] = 1;
  }
  return stopped;
}
