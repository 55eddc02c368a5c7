import { z } from 'zod';
import { barChart } from '../../commands/charts.ts';
import { defineCommand } from '../../commands/command.ts';
import { limitOption, listOptions, minFreqOption, proseOptions, text } from '../../commands/options.ts';
import { UserError } from '../../messages/errors.ts';
import { messages } from '../../messages/messages.ts';
import { t } from '../../messages/wording.ts';
import { frequenciesOf, tallyOf } from '../../search/counts.ts';
import { topBy } from '../../stats/top.ts';
import { ItemFilter, noneHidden } from '../frequency/item-filter.ts';
import { itemHits } from '../frequency/item-lines.ts';
import { findHeadword, headwordOptions, isOneWord } from './headword.ts';
import { Likeness } from './likeness.ts';

/** One or two shared contexts are too often chance. */
const MIN_SHARED = 3;
const EXAMPLES = 5;

export default defineCommand({
  title: t('Similar words', 'Semelhantes'),
  about: t('Find words that are used like a word', 'Achar palavras usadas do mesmo modo que uma palavra'),
  example: 'cenário',
  options: z.object({
    ...headwordOptions,
    query: text(t('A word, best given as its lemma', 'Uma palavra, de preferência o lema'), 'word'),
    minFreq: minFreqOption(10),
    minDocs: listOptions.minDocs,
    stoplist: listOptions.stoplist,
    ...proseOptions,
    limit: limitOption(25),
  }),
  needs: ['lemma', 'upos', 'syntax'],
  teamwork: 'hits',
  formula: () =>
    t(
      "overlap of the square roots of two words' shares of dependency contexts, weighted by the headword's positive PMI with each",
      'sobreposição das raízes quadradas das proporções de contextos de dependência das duas palavras, ponderada pela PMI positiva da palavra com cada contexto',
    ),

  async run(context, options) {
    const { scope } = context;
    const { strings } = scope.store.lexicon;
    if (!isOneWord(options.query)) throw new UserError(messages.notOneWord({ typed: options.query }));
    const headword = findHeadword(scope, options.query, options.as);
    const { frequency } = frequenciesOf(scope, 'lemma', options.minFreq);
    const likeness = new Likeness(scope, headword);
    const { telling } = likeness;
    const hidden = noneHidden();
    const filter = await ItemFilter.open(context, { ...options, by: 'lemma', upos: [] });
    const candidates = likeness.sharing(MIN_SHARED).filter((word) => frequency(word) > 0);
    const documents = (word: number): number => tallyOf(scope, 'lemma').documents(word);
    const words = filter.keep(candidates, { frequency, documents }, options.minFreq, hidden);
    const similarity = (word: number): number => likeness.similarity(word);
    const shown = topBy(words, similarity, options.limit, (a, b) => strings.compare(a, b));
    const shared = likeness.shared(shown, EXAMPLES);
    const rows = shown.map((word, i) => {
      const examples = [...new Set(shared[i].map((lemma) => strings.text(lemma)))].join(', ');
      return {
        item: strings.text(word),
        similarity: similarity(word),
        frequency: frequency(word),
        contexts: telling[word],
        examples,
      };
    });
    return {
      rows,
      summary: { lemma: headword.lemma, upos: headword.upos, hits: headword.frequency, rows: words.length, hidden },
    };
  },

  lines: { key: ['item'], figures: ['frequency'], find: ({ scope }, _, { item }) => itemHits(scope, item, 'lemma') },

  columns: {
    item: t('A lemma of the same part of speech', 'Um lema da mesma classe gramatical'),
    similarity: t('From 0 to 1', 'De 0 a 1'),
    frequency: t('Its frequency in the subcorpus', 'Sua frequência no subcorpus'),
    contexts: t('How many telling contexts the two share', 'Quantos contextos reveladores as duas têm em comum'),
    examples: t('The lemmas of the contexts that weigh most', 'Os lemas dos contextos que mais pesam'),
  },
  chart: ({ rows, summary }) =>
    barChart(rows, {
      title: t(`Similar words: ${summary.lemma}`, `Palavras semelhantes: ${summary.lemma}`),
      label: 'item',
      value: 'similarity',
      axis: t('Similarity', 'Semelhança'),
    }),
});
