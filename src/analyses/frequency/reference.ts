import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import type { Context } from '../../commands/command.ts';
import { isDatabase } from '../../io/sqlite-file.ts';
import { UserError } from '../../messages/errors.ts';
import { messages } from '../../messages/messages.ts';
import { packagePath } from '../../package.ts';
import type { Subcorpus } from '../../search/subcorpus/subcorpus.ts';
import { type Attribute, countsTokens } from '../../store/segments/tally.ts';
import type { Language } from '../../text/model.ts';
import { documentRates, type Rates } from '../measures/document-keyness.ts';
import type { FrequencyList } from './frequency-list.ts';
import { ItemFilter, type ListOptions } from './item-filter.ts';
import {
  generalOf,
  listNamed,
  otherPart,
  type ReferenceSummary,
  referenceName,
  withCorpus,
} from './reference-choice.ts';

/** What a subcorpus is compared with. Items are the string ids of that subcorpus's lexicon. */
export interface Reference {
  size: number;
  /** Whether `size` counts punctuation. The corpus's size then must too. */
  hasPunctuation: boolean;
  /** A list knows no parts of speech. */
  isList: boolean;
  frequency(item: number): number;
  documents(item: number): number | null;
  /** Every item of the reference, by its text. */
  list(): FrequencyList;
  summary: ReferenceSummary;
  /** With documents as the units, of a reference that has documents. */
  rates?: Rates;
}

export interface ReferenceOptions extends ListOptions {
  reference?: string;
  referenceWhere: string[];
  distinctSentences: boolean;
  units?: string;
}

export const sizeIn = (scope: Subcorpus, { by }: ListOptions): number =>
  countsTokens(by) ? scope.size.tokens : scope.size.words;

export async function openReference(
  context: Context,
  filter: ItemFilter,
  options: ReferenceOptions & { where: string[] },
): Promise<Reference> {
  const { scope, resources } = context;
  const name = referenceName(options);
  if (name === 'rest') {
    const { scope: rest, summary } = otherPart(scope, options);
    if (options.by === 'lemma' || options.by === 'upos') rest.require(options.by);
    if (filter.tags) rest.require('upos');
    return fromSubcorpus(rest, filter, options, summary);
  }
  const path = name === 'general' ? undefined : resources('reference', name);
  if (path && isDatabase(path)) return fromCorpus(context, path, options);
  if (options.referenceWhere.length > 0) throw new UserError(messages.listReferenceFiltered({ name }));
  if (!path) return fromList(scope, generalList(scope, options.by).list, generalOf(scope));
  const { readFrequencyList } = await import('./frequency-list.ts');
  return fromList(scope, await readFrequencyList(path, options.by), listNamed(path));
}

function fromSubcorpus(
  scope: Subcorpus,
  filter: ItemFilter,
  options: ReferenceOptions,
  summary: ReferenceSummary,
): Reference {
  const tally = filter.tally(scope);
  const { strings } = scope.store.lexicon;
  return {
    size: sizeIn(scope, options),
    hasPunctuation: true,
    isList: false,
    rates: options.units === 'documents' ? documentRates(scope, filter.grouping, options.by) : undefined,
    frequency: (item) => tally.frequency(item),
    documents: (item) => tally.documents(item),
    list: () =>
      new Map(
        Array.from(tally.items(), (item) => [
          strings.text(item),
          { frequency: tally.frequency(item), documents: tally.documents(item) },
        ]),
      ),
    summary,
  };
}

function fromCorpus(context: Context, path: string, options: ReferenceOptions): Promise<Reference> {
  const { scope } = context;
  return withCorpus(scope, path, options, async ({ scope: other, summary }) => {
    const filter = await ItemFilter.open({ ...context, scope: other }, { ...options, stoplist: undefined });
    const own = fromSubcorpus(other, filter, options, summary);
    const [ours, theirs] = [scope.store.lexicon.strings, other.store.lexicon.strings];
    // Their strings are used after their corpus is closed, so all are read now.
    theirs.bytes();
    const lookUp = (read: (id: number) => number | null) => (item: number) => {
      const id = theirs.findFrom(ours, item);
      return id > 0 ? (read(id) ?? 0) : 0;
    };
    return { ...own, frequency: lookUp(own.frequency), documents: lookUp(own.documents) };
  });
}

function fromList({ store: { lexicon } }: Subcorpus, list: FrequencyList, summary: ReferenceSummary): Reference {
  const items = lexicon.strings.findAll([...list.keys()]);
  const byItem = new Map(Array.from(list.values(), (counts, i) => [items[i], counts]));
  const withDocuments = [...list.values()].some(({ documents }) => documents !== null);
  return {
    size: [...list.values()].reduce((sum, { frequency }) => sum + frequency, 0),
    hasPunctuation: list.has('PUNCT') || (list.has(',') && list.has('.')),
    isList: true,
    frequency: (item) => byItem.get(item)?.frequency ?? 0,
    documents: (item) => (byItem.has(item) ? (byItem.get(item)?.documents ?? null) : withDocuments ? 0 : null),
    list: () => list,
    summary,
  };
}

const generalLists = new Map<string, { list: FrequencyList; size: number }>();

export const generalListPath = (language: Language, name: string): string =>
  packagePath(`corpus/reference/${language === 'pt' ? '' : `${language}/`}${name}.tsv.gz`);

/** A list that ships in corpus/reference. Its first line gives the size that it was counted in. */
export function generalList({ language }: Subcorpus, name: Attribute | 'terms'): { list: FrequencyList; size: number } {
  if (language === 'all') throw new UserError(messages.generalReferenceOfOneLanguage());
  const path = generalListPath(language, name);
  let known = generalLists.get(path);
  if (!known) {
    const lines = gunzipSync(readFileSync(path)).toString().trimEnd().split('\n');
    const [[, size], , ...rows] = lines.map((line) => line.split('\t'));
    known = {
      list: new Map(
        rows.map(([item, frequency, documents]) => [
          item,
          { frequency: Number(frequency), documents: Number(documents) },
        ]),
      ),
      size: Number(size),
    };
    generalLists.set(path, known);
  }
  return known;
}
