import { z } from 'zod';
import { barChart } from '../../commands/charts.ts';
import { defineCommand } from '../../commands/command.ts';
import {
  byOption,
  count,
  flag,
  functionWordsOption,
  listOptions,
  minFreqOption,
  numbersOption,
  periodOptions,
  proseOptions,
} from '../../commands/options.ts';
import { messages } from '../../messages/messages.ts';
import { same, t } from '../../messages/wording.ts';
import { benjaminiHochberg } from '../../stats/false-discovery.ts';
import { topBy } from '../../stats/top.ts';
import { courseOf, rankTrend, SIGNIFICANT, twoSidedP } from '../../stats/trend.ts';
import { hide } from '../frequency/item-filter.ts';
import { equals, itemHits } from '../frequency/item-lines.ts';
import { perMillion } from '../groups.ts';
import { countOverTime, openPeriods } from './period-counts.ts';

/** A name is written in lower case in under this share of its occurrences. */
const UNCAPITALISED = 0.25;

const schema = z.object({
  by: byOption('lemma'),
  ...periodOptions,
  minFreq: minFreqOption(20),
  ...listOptions,
  stoplist: functionWordsOption,
  names: flag(t('List names too', 'Listar também os nomes próprios')),
  numbers: numbersOption,
  ...proseOptions,
  distinctSentences: flag(
    t('Count a repeated sentence once in each period', 'Contar uma frase repetida uma só vez em cada período'),
    true,
  ),
  limit: count(
    t(
      'The most rows to return in each direction; 0 returns every row',
      'O máximo de linhas em cada direção; 0 devolve todas',
    ),
    25,
  ),
});

export default defineCommand({
  title: t('Rising and falling', 'Em alta e em baixa'),
  about: t(
    'Find the words that rise and fall most over time',
    'Achar as palavras que mais sobem e caem ao longo do tempo',
  ),
  example: '--upos NOUN',
  options: schema,
  handlesRepeats: true,
  teamwork: 'corpus',
  formula: () =>
    t(
      'ranked by the Cochran-Armitage z of the frequency over time, with its variance taken over documents; Benjamini-Hochberg correction',
      'ordenado pelo z de Cochran-Armitage da frequência ao longo do tempo, com a variância tomada sobre os documentos; correção de Benjamini-Hochberg',
    ),

  async run(context, options) {
    const { strings } = context.scope.store.lexicon;
    const {
      by,
      companies,
      periods,
      repeatedSentences,
      tags,
      items,
      frequencies,
      documents,
      counts,
      uncapitalised,
      slopes,
      scores,
      ...rest
    } = await countOverTime(context, options);
    const hidden = { ...rest.hidden, names: 0, uneven: 0 };
    const listsNames = options.names || by === 'upos' || tags?.includes('PROPN');
    const tested = [...items.keys()].filter(
      (i) => listsNames || uncapitalised[i] >= UNCAPITALISED * frequencies[i] || hide(hidden, 'names'),
    );
    const corrected = benjaminiHochberg(tested.map((i) => twoSidedP(scores[i])));
    const seriesOf = (i: number): { successes: number; trials: number }[] =>
      periods.map((period, p) => ({ successes: counts[p][i], trials: period.tokens }));
    const directions = tested.map((i) => courseOf(seriesOf(i), Math.sign(scores[i])).direction);
    const leaning = ['rising', 'falling'].map((direction) =>
      [...tested.keys()].filter((k) => directions[k] === direction),
    );
    hidden.uneven = tested.length - leaning.flat().length;
    const rows = leaning.flatMap((places) =>
      topBy(
        places,
        (k) => Math.abs(scores[tested[k]]),
        options.limit,
        (a, b) => strings.compare(items[tested[a]], items[tested[b]]),
      ).map((k) => {
        const i = tested[k];
        const item = strings.text(items[i]);
        const rates = seriesOf(i).map(({ successes, trials }) => perMillion(successes, trials));
        return {
          direction: directions[k],
          item,
          frequency: frequencies[i],
          documents: documents[i],
          first: rates[0],
          last: rates[rates.length - 1],
          slope: 1e6 * slopes[i],
          z: scores[i],
          tau: rankTrend(rates)?.tau ?? null,
          p: twoSidedP(scores[i]),
          pCorrected: corrected[k],
          query: `[${equals(by, item)}${tags ? ` & upos="${tags.join('|')}"` : ''}]`,
        };
      }),
    );
    const notices = [
      ...(by === options.by ? [] : [messages.countedByForms()]),
      ...(rows.length > 0 && rows.every(({ pCorrected }) => pCorrected >= SIGNIFICANT)
        ? [messages.noChangeSignificant()]
        : []),
    ];
    return {
      rows,
      summary: {
        rows: leaning.flat().length,
        from: periods[0].name,
        to: periods[periods.length - 1].name,
        periods: periods.length,
        ...(companies && { companies }),
        notices,
        repeatedSentences,
        hidden,
      },
    };
  },

  lines: {
    key: ['item'],
    figures: ['frequency'],
    find(context, options, { item }) {
      const { periods, by } = openPeriods(context.scope, options);
      return { hits: periods.flatMap(({ scope }) => itemHits(scope, item, by, options.upos).hits) };
    },
  },

  columns: {
    direction: t('`rising` or `falling`', '`rising` (em alta) ou `falling` (em baixa)'),
    item: t('The token, lemma or part of speech', 'O token, o lema ou a classe gramatical'),
    frequency: t('How often it occurs in all', 'Quantas vezes ocorre ao todo'),
    documents: t('The documents that it occurs in', 'Os documentos em que ocorre'),
    first: t('Its frequency per million in the first period', 'Sua frequência por milhão no primeiro período'),
    last: t('Its frequency per million in the last period', 'Sua frequência por milhão no último período'),
    slope: t('The change in its frequency per million for each year', 'A variação anual de sua frequência por milhão'),
    z: t(
      'The Cochran-Armitage statistic, with documents as the units',
      'A estatística de Cochran-Armitage, com os documentos como unidades',
    ),
    tau: t("Kendall's tau of its frequency against time", 'O tau de Kendall de sua frequência contra o tempo'),
    p: t(
      'The p-value of z, had this word been chosen beforehand',
      'O valor-p de z, se a palavra tivesse sido escolhida de antemão',
    ),
    pCorrected: t(
      'That corrected for the number of words compared (Benjamini-Hochberg), for a word that was found in this list',
      'Esse valor corrigido pelo número de palavras comparadas (Benjamini-Hochberg), para uma palavra achada nesta lista',
    ),
    query: t('CQL that finds it, for `trend`', 'A busca CQL que a acha, para `trend`'),
  },
  brief: () => ['direction', 'item', 'frequency', 'documents', 'first', 'last', 'slope', 'z', 'tau', 'pCorrected'],
  chart: ({ rows }) => {
    const top = (direction: string): typeof rows => rows.filter((row) => row.direction === direction).slice(0, 12);
    return barChart([...top('rising'), ...top('falling').reverse()], {
      title: t('Rising and falling', 'Em alta e em baixa'),
      label: 'item',
      value: 'z',
      axis: same('z'),
      colour: 'direction',
    });
  },
});
