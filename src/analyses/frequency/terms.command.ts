import { z } from 'zod';
import { barChart } from '../../commands/charts.ts';
import { type Context, defineCommand } from '../../commands/command.ts';
import { flag, limitOption, listOptions, minFreqOption, proseOptions, text } from '../../commands/options.ts';
import { UserError } from '../../messages/errors.ts';
import { messages } from '../../messages/messages.ts';
import { valueName } from '../../messages/names.ts';
import { t } from '../../messages/wording.ts';
import type { Hits } from '../../search/hits.ts';
import { selectSubcorpus } from '../../search/subcorpus/select.ts';
import type { Subcorpus } from '../../search/subcorpus/subcorpus.ts';
import { topBy } from '../../stats/top.ts';
import type { StringPool } from '../../store/lexicon/string-pool.ts';
import { GLOSSARY_COLUMNS, type GlossaryColumns, glossaryOf } from '../translation/glossary.ts';
import { ItemFilter } from './item-filter.ts';
import { withSearch } from './item-lines.ts';
import { briefKeyness, KEYNESS_COLUMNS, Keyness, keynessOptions } from './keyness-rows.ts';
import { patternHits } from './ngrams/patterns.ts';
import { generalList } from './reference.ts';
import {
  generalOf,
  type OtherSide,
  otherPart,
  partWithLines,
  type ReferenceSummary,
  referenceName,
  withCorpus,
} from './reference-choice.ts';
import type { SequenceCounts } from './sequences.ts';
import { countTerms, wholeTerms } from './term-counts.ts';
import { MAX_TERM_TOKENS } from './term-shapes.ts';

const schema = z.object({
  reference: text(
    t(
      'What to compare with: general (the default), rest or a corpus',
      'Com o que comparar: general (o padrão), rest ou um corpus',
    ),
    'reference',
  ).optional(),
  referenceWhere: keynessOptions.referenceWhere,
  measure: keynessOptions.measure,
  minLl: keynessOptions.minLl,
  minFreq: minFreqOption(5),
  minDocs: listOptions.minDocs,
  stoplist: listOptions.stoplist,
  equivalents: flag(
    t(
      "Add each term's commonest translation, which makes a glossary",
      'Acrescentar a tradução mais comum de cada termo, o que dá um glossário',
    ),
  ),
  ...proseOptions,
  limit: limitOption(),
});

interface TermReference {
  tokens: number;
  summary: ReferenceSummary;
  countsOf(id: number): { frequency: number; documents: number | null };
}

/** A term that the treebanks lack is taken to have at most this share of its rarest word's occurrences. */
const UNSEEN_SHARE = 0.01;

function recount(terms: SequenceCounts, strings: StringPool, { scope: other, summary }: OtherSide): TermReference {
  const { frequency, documents } = countTerms(terms, strings, other);
  return {
    tokens: other.size.tokens,
    summary,
    countsOf: (id) => ({ frequency: frequency[id], documents: documents[id] }),
  };
}

/**
 * Terms were counted in a small part of the general reference, against which no rare term could be significant. So their
 * frequency in the whole is estimated: it is scaled up from the part, and bounded by that of their rarest word.
 */
function estimate(terms: SequenceCounts, scope: Subcorpus): TermReference {
  const [part, words] = [generalList(scope, 'terms'), generalList(scope, 'lower')];
  const scale = words.size / part.size;
  const countsOf: TermReference['countsOf'] = (id) => {
    const text = terms.text(id, scope.store.lexicon.strings);
    const rarest = Math.min(...text.split(' ').map((word) => words.list.get(word)?.frequency ?? 0));
    const seen = part.list.get(text)?.frequency;
    const frequency = seen ? Math.min(seen * scale, rarest) : Math.min(scale / 2, UNSEEN_SHARE * rarest);
    return { frequency: Math.round(frequency), documents: null };
  };
  return { tokens: words.size, summary: generalOf(scope), countsOf };
}

async function referenceFor(
  { scope, resources }: Context,
  terms: SequenceCounts,
  options: z.output<typeof schema>,
): Promise<TermReference> {
  const { strings } = scope.store.lexicon;
  const name = referenceName(options);
  if (name === 'rest') return recount(terms, strings, otherPart(scope, options));
  if (name !== 'general')
    return withCorpus(scope, resources('reference', name), options, (other) => recount(terms, strings, other));
  return estimate(terms, scope);
}

export default defineCommand({
  title: t('Terms', 'Termos'),
  about: t('Find multi-word key terms', 'Achar termos-chave de várias palavras'),
  example: '--where year=2019',
  options: schema,
  teamwork: 'corpus',
  formula: ({ measure }) =>
    t(
      `noun phrases of 2 to ${MAX_TERM_TOKENS} tokens, less names and pieces of longer ones, by the two-term log-likelihood over tokens; ranked by ${measure}`,
      `sintagmas nominais de 2 a ${MAX_TERM_TOKENS} tokens, menos os nomes e os pedaços de outros mais longos, pela log-verossimilhança de dois termos; ordenado por ${measure}`,
    ),

  async run(context, options) {
    const { scope } = context;
    const { strings } = scope.store.lexicon;
    const filter = await ItemFilter.open(context, { by: 'lower', upos: [], stoplist: options.stoplist });
    const { terms, hidden: dropped } = wholeTerms(scope, options.minFreq);
    const hidden = { ...dropped, stoplist: 0, minDocs: 0 };
    const wholes = terms.ids().filter((id) => {
      if ([0, -1].some((end) => filter.isStopword(terms.items(id).at(end) ?? 0))) hidden.stoplist++;
      else if (terms.documents(id) < options.minDocs) hidden.minDocs++;
      else return true;
      return false;
    });
    const reference = await referenceFor(context, terms, options);
    if (reference.tokens === 0) throw new UserError(messages.referenceEmpty());
    const keyness = new Keyness({ ...options, negative: false }, scope.size.tokens, reference.tokens);
    const there = new Int32Array(terms.pool.size);
    for (const id of wholes) there[id] = reference.countsOf(id).frequency;
    const ids = wholes.filter((id) => keyness.passes(terms.frequency(id), there[id]));
    const rows = topBy(
      ids,
      (id) => keyness.score(terms.frequency(id), there[id]),
      options.limit,
      (a, b) => terms.compare(a, b, strings),
    ).map((id) =>
      keyness.row(
        terms.text(id, strings),
        terms.frequency(id),
        there[id],
        terms.documents(id),
        reference.countsOf(id).documents,
      ),
    );
    if (options.equivalents) {
      // The one copy of a sentence that counts may be one with no translation.
      const all = selectSubcorpus(scope.store, { where: options.where, language: scope.language });
      const hitsOf = ({ item }: { item: string }): Hits[] =>
        patternHits({ scope: all, grouping: all.grouping('lower') }, item).hits;
      for (const [i, columns] of glossaryOf(scope.store, rows, hitsOf).entries()) Object.assign(rows[i], columns);
    }
    return {
      rows: rows as ((typeof rows)[number] & Partial<GlossaryColumns>)[],
      summary: {
        rows: ids.length,
        tokens: scope.size.tokens,
        referenceTokens: reference.tokens,
        ...reference.summary,
        hidden: { ...hidden, ...keyness.hidden },
      },
    };
  },

  lines: {
    key: ['item'],
    figures: ['frequency', 'referenceFrequency'],
    lacking: (options) => (referenceName(options) === 'rest' ? [] : ['referenceFrequency']),
    find(context, options, { item }, figure) {
      const scope = figure === 'frequency' ? context.scope : partWithLines(context.scope, options);
      const found = patternHits({ scope, grouping: scope.grouping('lower') }, item);
      return figure === 'frequency' ? withSearch(found, scope, item, 'lower') : found;
    },
  },

  columns: { ...KEYNESS_COLUMNS, ...GLOSSARY_COLUMNS },
  brief: (options) => [...briefKeyness(options), ...Object.keys(GLOSSARY_COLUMNS)],
  chart: ({ rows, method: { options } }) =>
    barChart(rows, {
      title: t('Key terms', 'Termos-chave'),
      label: 'item',
      value: options.measure,
      axis: valueName(options.measure),
    }),
});
