import { z } from 'zod';
import { barChart } from '../../commands/charts.ts';
import { defineCommand } from '../../commands/command.ts';
import { choice, count, listOptions, minFreqOption, proseOptions } from '../../commands/options.ts';
import { valueName } from '../../messages/names.ts';
import { same, t } from '../../messages/wording.ts';
import { topBy } from '../../stats/top.ts';
import { ItemFilter } from '../frequency/item-filter.ts';
import { readGrammar } from './grammar.ts';
import { findHeadword, headwordOptions } from './headword.ts';
import { collocationHits, grammarOption, sketchOf } from './relations.ts';

export default defineCommand({
  title: t('Word sketch', 'Perfil da palavra'),
  about: t("Sum up a word's grammatical company", 'Resumir a companhia gramatical de uma palavra'),
  example: 'cenário',
  options: z.object({
    ...headwordOptions,
    grammar: grammarOption,
    measure: choice(
      t('What ranks the collocates of a relation', 'O que ordena os colocados de uma relação'),
      ['logDice', 'frequency'],
      'logDice',
    ),
    minFreq: minFreqOption(3),
    ...listOptions,
    ...proseOptions,
    limit: count(
      t(
        'The most rows to return of each relation; 0 returns every row',
        'O máximo de linhas de cada relação; 0 devolve todas',
      ),
      10,
    ),
  }),
  needs: ['lemma', 'upos', 'syntax'],
  teamwork: 'hits',
  formula: () =>
    t(
      "logDice of the pair, over the headword's frequency in the relation and the collocate's in the subcorpus",
      'logDice do par, sobre a frequência da palavra na relação e a do colocado no subcorpus',
    ),

  async run(context, options) {
    const { scope, resources } = context;
    const { measure } = options;
    const { strings } = scope.store.lexicon;
    const headword = findHeadword(scope, options.query, options.as);
    const filter = await ItemFilter.open(context, { ...options, by: 'lemma' });
    const hidden = { stoplist: 0, minFreq: 0, minDocs: 0 };
    let total = 0;
    const rows = sketchOf(scope, headword, await readGrammar(options.grammar, resources), filter).flatMap(
      (relation) => {
        const unstopped = relation.collocations.filter(({ isStopword }) => !isStopword);
        const frequent = unstopped.filter(({ frequency }) => frequency >= options.minFreq);
        const kept = frequent.filter(({ documents }) => documents >= options.minDocs);
        hidden.stoplist += relation.collocations.length - unstopped.length;
        hidden.minFreq += unstopped.length - frequent.length;
        hidden.minDocs += frequent.length - kept.length;
        total += kept.length;
        const score = (i: number): number => (measure === 'logDice' ? kept[i].logDice() : kept[i].frequency);
        return topBy(Int32Array.from(kept.keys()), score, options.limit, (a, b) =>
          strings.compare(kept[a].item, kept[b].item),
        )
          .map((i) => kept[i])
          .map(({ item, frequency, documents, logDice, example, query }) => ({
            relation: relation.name,
            relationFrequency: relation.frequency,
            item: strings.text(item),
            frequency,
            documents,
            logDice: logDice(),
            example: example(),
            query: query(),
          }));
      },
    );
    return {
      rows,
      summary: { lemma: headword.lemma, upos: headword.upos, hits: headword.frequency, rows: total, hidden },
    };
  },

  lines: {
    key: ['relation', 'item'],
    figures: ['frequency'],
    async find(context, options, row) {
      const { scope, resources } = context;
      const filter = await ItemFilter.open(context, { ...options, by: 'lemma' });
      const grammar = await readGrammar(options.grammar, resources);
      return collocationHits(scope, findHeadword(scope, options.query, options.as), grammar, filter, row);
    },
  },

  columns: {
    relation: t(
      'The grammatical relation, where _ stands for the headword',
      'A relação gramatical, em que _ representa a palavra buscada',
    ),
    relationFrequency: t('How often the headword is in it', 'Quantas vezes a palavra buscada está nela'),
    item: t("The collocate's lemma", 'O lema do colocado'),
    frequency: t('How often the two are in this relation', 'Quantas vezes as duas estão nessa relação'),
    documents: t('The documents in which they are', 'Os documentos em que estão'),
    logDice: same('logDice'),
    example: t('The shortest stretch of text that holds both', 'O menor trecho de texto que traz as duas'),
    query: t(
      'For a headword of one word, CQL that finds its lines',
      'Para uma só palavra, a busca CQL que acha suas linhas',
    ),
  },
  brief: () => ['relation', 'item', 'frequency', 'documents', 'logDice', 'example'],
  chart: ({ rows, summary, method: { options } }) => {
    const relations = [...new Set(rows.map(({ relation }) => relation))].slice(0, 9);
    const shown = rows.filter(({ relation }) => relations.includes(relation));
    return barChart(shown, {
      title: t(`Word sketch: ${summary.lemma}`, `Perfil da palavra: ${summary.lemma}`),
      label: 'item',
      value: options.measure,
      axis: valueName(options.measure),
      panel: 'relation',
    });
  },
});
