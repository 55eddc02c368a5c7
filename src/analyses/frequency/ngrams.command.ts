import { z } from 'zod';
import { barChart } from '../../commands/charts.ts';
import type { Context } from '../../commands/command.ts';
import { defineCommand } from '../../commands/command.ts';
import {
  byOption,
  count,
  flag,
  limitOption,
  listOptions,
  minFreqOption,
  QUERY_HELP,
  scopeOptions,
  text,
} from '../../commands/options.ts';
import { UserError } from '../../messages/errors.ts';
import { messages } from '../../messages/messages.ts';
import { t } from '../../messages/wording.ts';
import { findHits } from '../../search/find.ts';
import { countHits } from '../../search/hits.ts';
import { precounted } from '../../search/precounts.ts';
import { sumsOf } from '../../store/poolings.ts';
import { perMillion } from '../groups.ts';
import { BOILERPLATE_COLUMN, boilerplateFor, boilerplateOption } from './boilerplate-share.ts';
import { type Hidden, hide, ItemFilter, noneHidden } from './item-filter.ts';
import { withSearch } from './item-lines.ts';
import { bundlesOf, type Counted } from './ngrams/bundles.ts';
import { clustersOf } from './ngrams/clusters.ts';
import { comparePatterns, eachMatch, type Match, patternHits, patternText, SLOT } from './ngrams/patterns.ts';
import { type Fillers, fillersOf, withSlots } from './ngrams/slots.ts';
import type { Runs } from './runs.ts';
import { runsOf } from './runs.ts';
import { countSequences, SequenceCounts } from './sequences.ts';

const [MAX_SIZE, MAX_SLOTS, MIN_FREQ] = [10, 3, 5];

const schema = z.object({
  query: text(
    t(
      `List only the clusters that hold this. ${QUERY_HELP.en}`,
      `Listar só os agrupamentos que contêm isto. ${QUERY_HELP.pt}`,
    ),
    'query',
  ).optional(),
  size: count(t('Items in each n-gram', 'Itens em cada n-grama'), 3, 2, MAX_SIZE),
  maxSize: z
    .number()
    .int()
    .min(2)
    .max(MAX_SIZE)
    .optional()
    .meta({
      about: t('List every size from `size` up to this', 'Listar todos os tamanhos de `size` até este'),
    }),
  slots: count(
    t(
      'Leave this many inner places open, as in a * de (p-frames)',
      'Deixar em aberto este número de posições internas, como em a * de (p-frames)',
    ),
    0,
    0,
    MAX_SLOTS,
  ),
  merge: flag(
    t(
      'Merge n-grams that overlap into the bundle that they are pieces of',
      'Fundir os n-gramas que se sobrepõem no pacote lexical de que são pedaços',
    ),
  ),
  by: byOption(),
  punctuation: flag(t('List n-grams that hold punctuation too', 'Listar também os n-gramas com pontuação')),
  minFreq: minFreqOption(MIN_FREQ),
  ...listOptions,
  boilerplate: boilerplateOption,
  ...scopeOptions,
  limit: limitOption(),
});
type Options = z.output<typeof schema>;

type Ngram = Counted & Partial<Fillers>;

interface Source {
  runs: Runs;
  filter: ItemFilter;
  hits?: number;
  /** With slots, whether an item may stand in one. */
  fills?: (item: number) => boolean;
}

async function openSource(context: Context, options: Options): Promise<Source> {
  const { scope } = context;
  const { size, maxSize = size, slots, query } = options;
  if (maxSize < size) throw new UserError(messages.sizesBackwards({ size, maxSize }));
  if (size < slots + 2) throw new UserError(messages.slotsTooMany({ slots }));
  if (slots > 0 && options.merge) throw new UserError(messages.slotsMerged());
  const filter = await ItemFilter.open(context, options);
  // A word of another part of speech keeps its place in the run, under the opposite of its id.
  const grouping = filter.tags
    ? filter.everything.map((item, entry) => filter.grouping[entry] || -item)
    : filter.everything;
  const all = query === undefined ? undefined : findHits(scope, query);
  return {
    runs: all ? clustersOf(scope, grouping, all) : { scope, grouping },
    filter,
    ...(all && { hits: countHits(all) }),
    ...(slots > 0 && { fills: (item) => item > 0 && (options.punctuation || !filter.isPunctuation(item)) }),
  };
}

function countSize({ runs, filter, fills }: Source, size: number, options: Options, all: Hidden): SequenceCounts {
  // Beside slots, an asterisk of the text would pass for one.
  const asterisk = fills ? runs.scope.store.lexicon.strings.find('*') : 0;
  // One count serves every higher threshold too.
  const least = Math.min(options.minFreq, MIN_FREQ);
  const keep = (counts: SequenceCounts, id: number, hidden: Hidden): boolean => {
    const items = counts.pool.values.data;
    const from = id * size;
    const to = from + size;
    let otherTag = false;
    let punctuation = false;
    for (let at = from; at < to; at++) {
      otherTag ||= items[at] < 0;
      punctuation ||=
        items[at] === asterisk ||
        (!options.punctuation && items[at] > 0 && items[at] !== SLOT && filter.isPunctuation(items[at]));
    }
    if (otherTag) hidden.upos++;
    else if (punctuation) hidden.punctuation++;
    else if (filter.isStopword(items[from]) || filter.isStopword(items[to - 1])) hidden.stoplist++;
    else return counts.frequency(id) >= least || hide(hidden, 'minFreq');
    return false;
  };
  const { query, slots, by, upos, punctuation, stoplist } = options;
  const settings = { name: 'ngrams', size, least, query, slots, by, upos, punctuation, stoplist };
  const { counted, hidden } = precounted(runs.scope, settings, () => {
    const [ngrams, hidden] = [runsOf(runs, size), noneHidden()];
    return {
      counted: countSequences(fills ? withSlots(ngrams, slots, fills) : ngrams, runs.scope.store, hidden, keep),
      hidden,
    };
  });
  for (const reason of ['upos', 'punctuation', 'stoplist', 'minFreq'] as const) all[reason] += hidden[reason];
  return SequenceCounts.of(size, counted, (frequency, documents) =>
    frequency < options.minFreq ? hide(all, 'minFreq') : documents >= options.minDocs || hide(all, 'minDocs'),
  );
}

/** The n-grams by falling frequency: all, or at least as many as the limit. */
function ngramsOf(source: Source, options: Options): { ngrams: Ngram[]; total: number; hidden: Hidden } {
  const { runs, filter, fills } = source;
  const { size, maxSize = size, merge, minFreq, minDocs } = options;
  const { strings } = runs.scope.store.lexicon;
  const ranked = (all: Ngram[]): Ngram[] =>
    all.sort(
      ({ frequency, pattern }, other) =>
        other.frequency - frequency || comparePatterns(pattern, other.pattern, strings),
    );
  const hidden = noneHidden();
  let total = 0;
  const counted = Array.from({ length: maxSize - size + 1 }, (_, i) => {
    const counts = countSize(source, size + i, options, hidden);
    total += counts.pool.size;
    const ids = merge || fills ? counts.ids() : counts.commonest(options.limit, strings);
    return Array.from(ids, (id) => ({
      pattern: counts.items(id),
      frequency: counts.frequency(id),
      documents: counts.documents(id),
    }));
  });
  const all = ranked(counted.flat());
  if (fills) {
    const fillers = fillersOf(
      runs,
      all.map(({ pattern }) => pattern),
      fills,
    );
    const ngrams = all.map((ngram, i) => ({ ...ngram, ...fillers[i] })).filter(({ variants }) => variants > 1);
    return { ngrams, total: ngrams.length, hidden: Object.assign(hidden, { fixed: total - ngrams.length }) };
  }
  if (!merge) return { ngrams: all, total, hidden };
  const mayEnd = (item: number): boolean => !filter.isPunctuation(item) && !filter.isStopword(item);
  const ngrams = bundlesOf(runs, all, minFreq, mayEnd).filter(
    (one) => one.frequency >= Math.max(1, minFreq) && one.documents >= minDocs,
  );
  return {
    ngrams: ranked(ngrams),
    total: ngrams.length,
    hidden: Object.assign(hidden, { pieces: total - ngrams.length }),
  };
}

export default defineCommand({
  title: t('N-grams', 'N-gramas'),
  about: t('List n-grams, or the clusters around a query', 'Listar n-gramas, ou os agrupamentos em torno de uma busca'),
  example: 'cenário',
  options: schema,
  teamwork: 'corpus',
  formula: () =>
    t(
      'runs of items within a sentence; a stop list hides those that start or end with a stop word',
      'sequências de itens dentro de uma frase; a lista de exclusão oculta as que começam ou terminam com uma palavra dela',
    ),

  async run(context, options) {
    const { scope } = context;
    const source = await openSource(context, options);
    const { ngrams, total, hidden } = ngramsOf(source, options);
    const shown = ngrams.slice(0, options.limit || undefined);
    const boilerplate = boilerplateFor(scope, options);
    const repeated = new Int32Array(shown.length);
    if (boilerplate) {
      const count = ({ index, part, start }: Match): void => {
        if (boilerplate.has(part.segment, start)) repeated[index]++;
      };
      eachMatch(
        source.runs,
        shown.map(({ pattern }) => pattern),
        count,
        { fills: source.fills, pooling: sumsOf('boilerplate', repeated) },
      );
    }
    const rows = shown.map(({ pattern, frequency, documents, variants, fillers }, i) => ({
      item: patternText(pattern, scope.store.lexicon.strings),
      frequency,
      perMillion: perMillion(frequency, scope.size.tokens),
      documents,
      ...(boilerplate && { boilerplate: repeated[i] / frequency }),
      ...(source.fills && { variants, fillers }),
    }));
    const { hits } = source;
    return { rows, summary: { ...(hits !== undefined && { hits }), rows: total, tokens: scope.size.tokens, hidden } };
  },

  lines: {
    key: ['item'],
    figures: ['frequency'],
    async find(context, options, { item }) {
      const { runs, fills } = await openSource(context, options);
      const isPlain = options.query === undefined && options.upos.length === 0 && !fills;
      const found = patternHits(runs, item, fills);
      return isPlain ? withSearch(found, context.scope, item, options.by) : found;
    },
  },

  columns: {
    item: t('The n-gram, with a space between its items', 'O n-grama, com um espaço entre seus itens'),
    frequency: t('How often it occurs', 'Quantas vezes ocorre'),
    perMillion: t('Its frequency per million tokens', 'Sua frequência por milhão de tokens'),
    documents: t('The documents that it occurs in', 'Os documentos em que ocorre'),
    boilerplate: BOILERPLATE_COLUMN,
    variants: {
      ...t(
        'With `slots`, in how many ways they are filled',
        'Com `slots`, de quantos modos as lacunas são preenchidas',
      ),
      heading: t('Variants', 'Variantes'),
    },
    fillers: { ...t('The commonest of those', 'Os mais comuns deles'), heading: t('Fillers', 'Preenchimentos') },
  },
  chart: ({ rows }) =>
    barChart(rows, {
      title: t('N-grams', 'N-gramas'),
      label: 'item',
      value: 'frequency',
      axis: t('Frequency', 'Frequência'),
    }),
});
