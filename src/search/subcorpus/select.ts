import { UserError } from '../../messages/errors.ts';
import { messages } from '../../messages/messages.ts';
import { LABELS } from '../../store/format/bitmaps.ts';
import type { LanguageChoice } from '../../store/format/strata.ts';
import { BLOCK_LAYER } from '../../store/spans/span.ts';
import type { Store } from '../../store/store.ts';
import { LANGUAGES } from '../../text/model.ts';
import { findHits } from '../find.ts';
import { eachDocument } from '../hits.ts';
import { hasBit } from '../match/bitmap.ts';
import { type Counted, precounted } from '../precounts.ts';
import { eachFormula, SeenFormulas } from '../repeats/formulas.ts';
import { fieldNames, fieldOf, looseKey, resolveField } from './catalogue.ts';
import { checkOpenRanges, type Filter, namedValues, parseFilter, parseFilters } from './filter.ts';
import { documentRanges, KeptSentences, keepWithin, type Ranges, sentencesAround } from './ranges.ts';
import { type SpanField, spanFieldOf, wordsWith } from './span-fields.ts';
import { outside, stretchesOf } from './stretches.ts';
import { Subcorpus } from './subcorpus.ts';

export interface Selection {
  where?: string[];
  language?: LanguageChoice;
  /** Keep only the first of the sentences that have the same text. */
  distinctSentences?: boolean;
  /** Keep only prose, unless a filter names blocks. */
  prose?: boolean;
  /** Also take the filings that a later version replaced. A filter on `replaced_by` or `document` does so too. */
  replaced?: boolean;
  /** Also count speakers' labels, as the filter `block=label` does. */
  labels?: boolean;
  /** Take the documents that this marks, by id. The filters then choose only their stretches and languages. */
  documents?: Uint8Array;
}

/** The filter that keeps prose, even where a column of the metadata is called `block`. */
export const PROSE = 'block_block=prose';
const REPLACED_BY = 'replaced_by';
/** Fields that are not metadata. */
const SPECIAL = ['language', 'subcorpus', 'contains'];
const MAX_NESTING = 20;

/** What filters choose: documents by id, stretches of them, and languages. */
interface Choice {
  documents: Uint8Array;
  spans: ((part: Ranges) => Ranges)[];
  hasLabels: boolean;
  namesBlocks: boolean;
  /** By the index in `LANGUAGES`, if a filter names any. */
  languages?: Uint8Array;
  unmatched: string[];
}

/** Repeats of `=` on a field are OR; everything else is AND, as are the two sides of `and`. */
export function selectSubcorpus(store: Store, selection: Selection = {}): Subcorpus {
  const { where = [], language = 'pt', distinctSentences = false, replaced = false, labels = false } = selection;
  const { prose = false } = selection;
  const isWhole = where.length === 0 && !selection.documents;
  const key = isWhole ? `everything ${language} ${replaced} ${labels} ${prose} ${distinctSentences}` : undefined;
  const make = (): Subcorpus => {
    const choice = choose(store, parseFilters(where), replaced, 0);
    const isProse = prose && !choice.namesBlocks;
    const languages = LANGUAGES.filter((_, i) => choice.languages?.[i]);
    const scopeOf = (parts: Ranges[]): Subcorpus =>
      new Subcorpus(
        store,
        languages.length > 1 ? 'all' : (languages[0] ?? language),
        parts,
        labels || choice.hasLabels,
      );
    const narrowed = (): Subcorpus => {
      let parts =
        choice.languages && languages.length === 0 ? [] : partsOf(store, selection.documents ?? choice.documents);
      for (const cut of [...choice.spans, ...(isProse ? choose(store, parseFilters([PROSE]), true, 0).spans : [])])
        parts = parts.map((part) => (part.words > 0 ? cut(part) : part));
      return distinctSentences ? withoutRepeats(scopeOf(parts)) : scopeOf(parts);
    };
    const subcorpus = distinctSentences && key ? precountedRanges({ store, key }, narrowed, scopeOf) : narrowed();
    subcorpus.key = key;
    subcorpus.unmatched = choice.unmatched;
    subcorpus.isProse = isProse;
    subcorpus.isAllProse = isProse && choice.spans.length === 0 && !distinctSentences;
    subcorpus.isAllDistinctProse = isProse && distinctSentences && isWhole && !replaced;
    return subcorpus;
  };
  return key ? store.derived(key, make) : make();
}

/** What `select` gives. Its ranges and its size take a pass over every sentence. */
function precountedRanges(
  counted: Counted,
  select: () => Subcorpus,
  scopeOf: (parts: Ranges[]) => Subcorpus,
): Subcorpus {
  const { segments } = counted.store;
  const { parts, ...figures } = precounted(counted, { name: 'ranges' }, () => {
    const { parts, size, repeatedSentences } = select();
    const numbered = parts.map((part) => ({ ...part, segment: segments.indexOf(part.segment) }));
    return { parts: numbered, measured: size, repeatedSentences };
  });
  return Object.assign(scopeOf(parts.map((part) => ({ ...part, segment: segments[part.segment] }))), figures);
}

/** The ids of the documents that the filters choose, in corpus order. */
export function selectDocuments(store: Store, where: string[], { replaced = false } = {}): number[] {
  return selectSubcorpus(store, { where, replaced }).documentIds();
}

/** What is in `whole` and not in `part`. */
export function restOf(whole: Subcorpus, part: Subcorpus): Subcorpus {
  const parts = whole.parts.map((ranges) => {
    const taken = part.parts.find(({ segment }) => segment === ranges.segment);
    if (!taken) return ranges;
    if (taken.wholeDocuments && ranges.wholeDocuments) {
      const slots = new Set(taken.slots);
      return documentRanges(
        ranges.segment,
        ranges.slots.filter((slot) => !slots.has(slot)),
      );
    }
    return keepWithin(ranges, outside(stretchesOf(taken), ranges.segment.words), taken.wholeSentences);
  });
  return whole.with(parts);
}

/** Speakers' labels all stay. */
export function withoutRepeats(all: Subcorpus): Subcorpus {
  const seen = new SeenFormulas(all.store);
  const parts = Array.from(all.walk(), (part) => {
    const sentences = sentencesAround(part);
    const kept = new KeptSentences(sentences);
    const labels = part.segment.bitmap(LABELS);
    eachFormula(all.store, sentences, (formula, from, to) => {
      if (seen.add(formula) || hasBit(labels, from)) kept.add(from, to);
    });
    return part.wholeSentences ? kept.finish() : keepWithin(part, stretchesOf(kept.finish()), true);
  });
  const distinct = all.with(parts);
  distinct.repeatedSentences = all.size.sentences - distinct.size.sentences;
  return distinct;
}

function partsOf(store: Store, chosen: Uint8Array): Ranges[] {
  return store.segments.map((segment) => {
    const { ids } = segment.documents;
    const slots = new Int32Array(ids.length);
    let count = 0;
    for (let slot = 0; slot < ids.length; slot++) if (chosen[ids[slot]]) slots[count++] = slot;
    return documentRanges(segment, slots.subarray(0, count));
  });
}

function choose(store: Store, lists: Filter[][], replaced: boolean, depth: number): Choice {
  const choice: Choice = {
    documents: new Uint8Array(store.documents.idLimit()).fill(1),
    spans: [],
    hasLabels: false,
    namesBlocks: false,
    unmatched: [],
  };
  const groups = new Map<string, Filter[]>();
  for (const [list, filters] of lists.entries())
    for (const [i, typed] of filters.entries()) {
      const field = SPECIAL.includes(looseKey(typed.field))
        ? looseKey(typed.field)
        : (spanFieldOf(store, typed.field)?.name ?? resolveField(store, typed.field));
      const key = `${list} ${typed.operator === '=' ? `=${field}` : i}`;
      groups.set(key, [...(groups.get(key) ?? []), { ...typed, field }]);
    }
  const named = [...groups.values()].map(([{ field, operator }]) =>
    field === 'document' && operator !== '=' ? '' : field,
  );
  if (
    !replaced &&
    fieldNames(store).includes(REPLACED_BY) &&
    !named.includes(REPLACED_BY) &&
    !named.includes('document')
  ) {
    groups.set(REPLACED_BY, [parseFilter(`${REPLACED_BY}=`)]);
  }
  for (const group of groups.values()) {
    const { field, operator } = group[0];
    const ofSpans = SPECIAL.includes(field) ? undefined : spanFieldOf(store, field);
    if (!SPECIAL.includes(field)) checkOpenRanges(group);
    if (field === 'language') narrowLanguages(choice, group.map(languagesNamed), operator);
    else if (ofSpans) narrowSpans(choice, ofSpans, group);
    else
      narrow(
        choice.documents,
        group.map((filter) => documentsNamed(store, filter, choice, group.length > 1, depth)),
        operator,
      );
  }
  return choice;
}

/** Keeps what any of the alternatives names or, under `!=`, what it does not. */
function narrow(chosen: Uint8Array, alternatives: Uint8Array[], operator: Filter['operator']): void {
  const [any, ...others] = alternatives;
  for (const named of others) for (let i = 0; i < any.length; i++) any[i] |= named[i];
  const flip = Number(operator === '!=');
  for (let i = 0; i < chosen.length; i++) chosen[i] &= any[i] ^ flip;
}

function valuesNamed(filter: Filter, values: string[]): boolean[] {
  const named = namedValues(filter, { name: filter.field, values, codes: new Int32Array() });
  if (named.includes(true)) return named;
  throw new UserError(
    messages.filterValueUnknown({ filter: filter.text, field: filter.field, values: values.filter(Boolean) }),
  );
}

/** Narrows by alternatives on an attribute of spans. */
function narrowSpans(choice: Choice, field: SpanField, group: Filter[]): void {
  const alternatives = group.map((filter) =>
    field.isClosed ? valuesNamed(filter, field.values) : namedValues(filter, field),
  );
  choice.unmatched.push(...group.filter((_, i) => !alternatives[i].includes(true)).map(({ text }) => text));
  const named = field.values.map((_, code) => alternatives.some((one) => one[code]));
  const isNegated = group[0].operator === '!=';
  choice.namesBlocks ||= field.layer.name === BLOCK_LAYER;
  choice.hasLabels ||= field.layer.name === BLOCK_LAYER && !isNegated && named[field.values.indexOf('label')];
  choice.spans.push((part) => {
    const words = wordsWith(field, named, part.segment);
    return keepWithin(part, isNegated ? outside(words, part.segment.words) : words, field.layer.wholeSentences);
  });
}

function languagesNamed(filter: Filter): Uint8Array {
  const named = valuesNamed(filter, [...LANGUAGES, 'all']);
  return Uint8Array.from(LANGUAGES, (_, i) => Number(named[i] || named[LANGUAGES.length]));
}

function narrowLanguages(choice: Choice, alternatives: Uint8Array[], operator: Filter['operator']): void {
  choice.languages ??= new Uint8Array(LANGUAGES.length).fill(1);
  narrow(choice.languages, alternatives, operator);
}

function documentsNamed(
  store: Store,
  filter: Filter,
  choice: Choice,
  isAlternative: boolean,
  depth: number,
): Uint8Array {
  const named = new Uint8Array(choice.documents.length);
  if (filter.field === 'contains') {
    for (const hits of findHits(selectSubcorpus(store, { language: 'all', replaced: true }), filter.value)) {
      eachDocument(hits, (id) => named.fill(1, id, id + 1));
    }
  } else if (filter.field === 'subcorpus') {
    const saved = choose(store, savedFilters(store, filter.value, depth), true, depth + 1);
    if (saved.languages || saved.spans.length > 0) {
      if (isAlternative || filter.operator !== '=') {
        throw new UserError(messages.subcorpusNotAlone({ name: filter.value }));
      }
      choice.spans.push(...saved.spans);
      choice.hasLabels ||= saved.hasLabels;
      choice.namesBlocks ||= saved.namesBlocks;
      if (saved.languages) narrowLanguages(choice, [saved.languages], '=');
    }
    choice.unmatched.push(...saved.unmatched);
    return saved.documents;
  } else {
    const field = fieldOf(store, filter.field);
    const values = Uint8Array.from(namedValues(filter, field), Number);
    if (!values.includes(1)) choice.unmatched.push(filter.text);
    for (let id = 0; id < named.length; id++) named[id] = values[field.codes[id]];
  }
  return named;
}

export function savedFilters(store: Store, name: string, depth = 0): Filter[][] {
  const saved = store.documents.subcorpora();
  const filters = saved.get(name) ?? [...saved].find(([known]) => looseKey(known) === looseKey(name))?.[1];
  if (!filters) {
    throw new UserError(messages.subcorpusUnknown({ name, saved: [...saved.keys()] }));
  }
  if (depth >= MAX_NESTING) throw new UserError(messages.subcorpusCircular({ name }));
  return parseFilters(filters);
}
