import { z } from 'zod';
import { barChart } from '../../commands/charts.ts';
import type { Context } from '../../commands/command.ts';
import { defineCommand } from '../../commands/command.ts';
import {
  byOption,
  flag,
  functionWordsOption,
  limitOption,
  listOptions,
  minFreqOption,
  proseOptions,
} from '../../commands/options.ts';
import { t } from '../../messages/wording.ts';
import { frequenciesWith } from '../../search/counts.ts';
import { precounted } from '../../search/precounts.ts';
import { npmi } from '../../stats/association.ts';
import { entryOf, tokenStart } from '../../store/format/cell.ts';
import { COUNT, FIRST, PairCounts, RECORD, SECOND } from '../../store/pair-counts.ts';
import type { Pooling } from '../../store/team.ts';
import { writtenText } from '../concordance/line.ts';
import { functionWords, ItemFilter, NUMBER } from './item-filter.ts';
import { eachMatch, type Match, type Pattern, patternHits } from './ngrams/patterns.ts';
import type { Runs } from './runs.ts';
import { runsOf, wordBeside } from './runs.ts';
import { countSequences, SequenceCounts } from './sequences.ts';

/** A pair is a piece of a longer phrase if one word stands beside it in this share of its occurrences. */
const PIECE = 0.75;

const schema = z.object({
  by: byOption(),
  minFreq: minFreqOption(10),
  minNpmi: z
    .number()
    .min(-1)
    .max(1)
    .default(0.6)
    .meta({ about: t('Hide rows with a lower NPMI', 'Ocultar as linhas de NPMI menor') }),
  pieces: flag(
    t(
      'List pieces of longer phrases, and pairs with a sign or an address, too',
      'Listar também os pedaços de expressões mais longas, e os pares com símbolo ou endereço',
    ),
  ),
  ...listOptions,
  stoplist: functionWordsOption,
  ...proseOptions,
  limit: limitOption(),
});

async function openRuns(context: Context, options: z.output<typeof schema>): Promise<Runs & { filter: ItemFilter }> {
  const { scope } = context;
  const { classes } = scope.store.lexicon;
  const stoplist = options.stoplist ?? functionWords(scope);
  const filter = await ItemFilter.open(context, { ...options, stoplist, numbers: options.pieces });
  const grouping = filter.grouping.map((item) =>
    filter.isPunctuation(item) || filter.isStopword(item) || classes[item] === NUMBER ? 0 : item,
  );
  return { scope, grouping, filter };
}

/** Of listed pairs that overlap, the commonest stands for the phrase: `valores mobiliários` for `comissão valores`. */
function piecesAmong(runs: Runs, counts: SequenceCounts): Set<number> {
  const neighbours = new PairCounts(2 * counts.pool.size, runs.scope.store.lexicon.strings.size);
  const pairs = Array.from(counts.ids(), (id) => counts.items(id));
  const count = ({ index, cells, start, last }: Match): void => {
    for (let side = 0; side < 2; side++) {
      const at = wordBeside(cells, side === 0 ? start : last, side, runs.grouping);
      if (at >= 0) neighbours.add(2 * index + side, runs.grouping[entryOf(cells[at])]);
    }
  };
  eachMatch(runs, pairs, count, { pooling: neighbours.pooling('neighbours') });
  const pieces = new Set<number>();
  for (let records = neighbours.finish(), at = 0; at < records.length; at += RECORD) {
    const [pair, side, item] = [records[at + FIRST] >> 1, records[at + FIRST] & 1, records[at + SECOND]];
    if (records[at + COUNT] < Math.max(2, PIECE * counts.frequency(pair))) continue;
    const other = counts.pool.find(
      side === 0 ? Int32Array.of(item, pairs[pair][0]) : Int32Array.of(pairs[pair][1], item),
    );
    // Of two that are as common, the first stays.
    if (other < 0 || (other !== pair && counts.frequency(other) >= counts.frequency(pair) + side)) pieces.add(pair);
  }
  return pieces;
}

/** The commonest wording of each pair. */
function wordingsOf(runs: Runs, pairs: Pattern[]): string[] {
  const { lexicon } = runs.scope.store;
  const counts = pairs.map(() => new Map<string, number>());
  const add = (index: number, wording: string, count: number): void =>
    void counts[index].set(wording, (counts[index].get(wording) ?? 0) + count);
  const pooling: Pooling<typeof counts> = {
    name: 'wordings',
    isLast: true,
    own: () => counts,
    add(others) {
      for (const [index, own] of others.entries()) for (const [wording, count] of own) add(index, wording, count);
    },
  };
  const count = ({ index, cells, start, last }: Match): void =>
    add(index, writtenText(lexicon, cells, tokenStart(cells, start), last + 1), 1);
  eachMatch(runs, pairs, count, { pooling });
  return counts.map((own) => [...own].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1))[0][0]);
}

interface Phrases {
  /** For `SequenceCounts.of`. */
  counted: Int32Array;
  scores: Float64Array;
  /** The items of the subcorpus. */
  total: number;
  hidden: Record<'minFreq' | 'minNpmi' | 'minDocs' | 'numbers' | 'pieces', number>;
}

function findPhrases(runs: Runs & { filter: ItemFilter }, options: z.output<typeof schema>): Phrases {
  const { frequency, total } = frequenciesWith(runs.scope, runs.grouping);
  const scoreOf = (counts: SequenceCounts, id: number): number => {
    const [first, second] = counts.items(id);
    return npmi({ both: counts.frequency(id), rows: frequency(first), columns: frequency(second), total });
  };
  const hidden = { minFreq: 0, minNpmi: 0, minDocs: 0, numbers: 0, pieces: 0 };
  const counted = countSequences(runsOf(runs, 2, total), runs.scope.store, hidden, (all, id, left) => {
    if (all.frequency(id) < options.minFreq) left.minFreq++;
    else if (scoreOf(all, id) < options.minNpmi) left.minNpmi++;
    else if (all.documents(id) < options.minDocs) left.minDocs++;
    else if (all.items(id).some((item) => runs.filter.isNonWord(item))) left.numbers++;
    else return true;
    return false;
  });
  const counts = SequenceCounts.of(2, counted);
  const pieces = options.pieces ? new Set() : piecesAmong(runs, counts);
  hidden.pieces = pieces.size;
  const ids = counts.ids().filter((id) => !pieces.has(id));
  return { counted: counts.counted(ids), scores: Float64Array.from(ids, (id) => scoreOf(counts, id)), total, hidden };
}

export default defineCommand({
  title: t('Phrases', 'Expressões'),
  about: t('Find pairs of words that go together, by NPMI', 'Achar pares de palavras que andam juntas, pela NPMI'),
  example: '--min-freq 20',
  options: schema,
  teamwork: 'corpus',
  formula: () =>
    t(
      'NPMI of neighbours within a sentence, after stop words, numbers and punctuation are removed, as in Shu (2021), section 4.2.2',
      'NPMI de vizinhos numa frase, retiradas as palavras gramaticais, os números e a pontuação, como em Shu (2021), seção 4.2.2',
    ),

  async run(context, options) {
    const { scope } = context;
    const { strings } = scope.store.lexicon;
    const runs = await openRuns(context, options);
    const { by, upos, stoplist, minFreq, minNpmi, minDocs, pieces } = options;
    const settings = { by, upos, stoplist, minFreq, minNpmi, minDocs, pieces };
    const found = precounted(scope, { name: 'phrases', ...settings }, () => findPhrases(runs, options));
    const counts = SequenceCounts.of(2, found.counted);
    const shown = counts.commonest(options.limit, strings);
    const pairs = shown.map((id) => [...counts.items(id)]);
    const wordings = precounted(scope, { name: 'wordings', ...settings, limit: options.limit }, () =>
      wordingsOf(runs, pairs),
    );
    const rows = shown.map((id, i) => ({
      item: counts.text(id, strings),
      frequency: counts.frequency(id),
      documents: counts.documents(id),
      npmi: found.scores[id],
      wording: wordings[i],
    }));
    return { rows, summary: { rows: counts.pool.size, items: found.total, hidden: found.hidden } };
  },

  lines: {
    key: ['item'],
    figures: ['frequency'],
    find: async (context, options, { item }) => patternHits(await openRuns(context, options), item),
  },

  columns: {
    item: t(
      'The two words, without any stop word between them',
      'As duas palavras, sem as palavras gramaticais entre elas',
    ),
    frequency: t('How often they are neighbours', 'Quantas vezes são vizinhas'),
    documents: t('The documents in which they are', 'Os documentos em que estão'),
    npmi: t('Normalised pointwise mutual information', 'Informação mútua pontual normalizada'),
    wording: { ...t('How it is most often written', 'Como é mais escrita'), heading: t('As written', 'Como escrita') },
  },
  chart: ({ rows }) =>
    barChart(rows, {
      title: t('Phrases', 'Expressões'),
      label: 'item',
      value: 'frequency',
      axis: t('Frequency', 'Frequência'),
    }),
});
