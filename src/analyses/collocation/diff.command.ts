import { z } from 'zod';
import { barChart } from '../../commands/charts.ts';
import { defineCommand } from '../../commands/command.ts';
import { count, listOptions, minFreqOption, proseOptions, queriesOption } from '../../commands/options.ts';
import { UserError } from '../../messages/errors.ts';
import { messages } from '../../messages/messages.ts';
import { same, t } from '../../messages/wording.ts';
import type { Subcorpus } from '../../search/subcorpus/subcorpus.ts';
import { ItemFilter } from '../frequency/item-filter.ts';
import { keynessOptions } from '../frequency/keyness-rows.ts';
import type { OtherSide } from '../frequency/reference-choice.ts';
import { otherPart } from '../frequency/reference-choice.ts';
import { readGrammar } from './grammar.ts';
import type { Headword } from './headword.ts';
import { findHeadword, headwordOf, headwordOptions } from './headword.ts';
import { type Collocation, collocationHits, grammarOption, sketchOf } from './relations.ts';

type Pair = [Collocation | undefined, Collocation | undefined];

/** A side that lacks the collocate counts as logDice 0, which is the usual floor of significance. */
const difference = ([first, second]: Pair): number =>
  Math.max(0, first?.logDice() ?? 0) - Math.max(0, second?.logDice() ?? 0);
const frequencyOf = (pair: Pair): number => (pair[0]?.frequency ?? 0) + (pair[1]?.frequency ?? 0);
const either = ([first, second]: Pair): Collocation => (first ?? second) as Collocation;

function sidesOf(
  scope: Subcorpus,
  options: Parameters<typeof otherPart>[1] & { query: string[]; as?: string },
): { first: Headword; second: Headword; other: Subcorpus; side?: OtherSide } {
  const [word, otherWord, ...more] = options.query;
  if (more.length > 0) throw new UserError(messages.tooManyHeadwords());
  const side = otherWord === undefined || options.referenceWhere.length > 0 ? otherPart(scope, options) : undefined;
  const other = side?.scope ?? scope;
  const first = findHeadword(scope, word, options.as);
  const second =
    otherWord === undefined && first.frequency > 0
      ? headwordOf(other, first)
      : findHeadword(other, otherWord ?? word, options.as);
  return { first, second, other, side };
}

export default defineCommand({
  title: t('Difference', 'Diferença'),
  about: t(
    'Compare the sketches of two words, or of one word in two subcorpora',
    'Comparar os perfis de duas palavras, ou de uma palavra em dois subcorpora',
  ),
  example: 'cenário resultado',
  options: z.object({
    query: queriesOption.meta({
      about: t(
        'Two words; or one, to compare the subcorpus with another part of the corpus',
        'Duas palavras; ou uma, para comparar o subcorpus com outra parte do corpus',
      ),
      title: 'word',
    }),
    as: headwordOptions.as,
    referenceWhere: keynessOptions.referenceWhere,
    grammar: grammarOption,
    minFreq: minFreqOption(3),
    ...listOptions,
    ...proseOptions,
    limit: count(
      t(
        'The most rows to return of each relation, the most frequent; 0 returns every row',
        'O máximo de linhas de cada relação, as mais frequentes; 0 devolve todas',
      ),
      12,
    ),
  }),
  needs: ['lemma', 'upos', 'syntax'],
  formula: () =>
    t(
      "each side's logDice as in the word sketch, and their difference",
      'o logDice de cada lado, como no perfil da palavra, e a diferença entre eles',
    ),

  async run(context, options) {
    const { scope, resources } = context;
    const { strings } = scope.store.lexicon;
    const { first, second, other, side } = sidesOf(scope, options);
    const absent = [first, second].flatMap(({ lemma: word, upos, frequency }, i) =>
      frequency > 0 ? [] : messages.headwordAbsent({ word, upos, inReference: i > 0 && side !== undefined }),
    );
    const grammar = await readGrammar(options.grammar, resources);
    const filter = await ItemFilter.open(context, { ...options, by: 'lemma' });
    const relations = new Map<string, Map<number, Pair>>();
    const sketches =
      absent.length > 0 ? [] : [sketchOf(scope, first, grammar, filter), sketchOf(other, second, grammar, filter)];
    sketches.forEach((sketch, i) => {
      for (const { name, collocations } of sketch) {
        const pairs = relations.get(name) ?? new Map<number, Pair>();
        relations.set(name, pairs);
        for (const collocation of collocations)
          pairs.set(
            collocation.item,
            (pairs.get(collocation.item) ?? [undefined, undefined]).with(i, collocation) as Pair,
          );
      }
    });
    const hidden = { stoplist: 0, minFreq: 0, minDocs: 0 };
    let total = 0;
    const rows = [...relations].flatMap(([relation, pairs]) => {
      const unstopped = [...pairs.values()].filter((pair) => !either(pair).isStopword);
      const frequent = unstopped.filter((pair) => frequencyOf(pair) >= options.minFreq);
      const kept = frequent.filter((pair) => pair.some((one) => one && one.documents >= options.minDocs));
      hidden.stoplist += pairs.size - unstopped.length;
      hidden.minFreq += unstopped.length - frequent.length;
      hidden.minDocs += frequent.length - kept.length;
      total += kept.length;
      return kept
        .sort((a, b) => frequencyOf(b) - frequencyOf(a) || strings.compare(either(a).item, either(b).item))
        .slice(0, options.limit || undefined)
        .sort((a, b) => difference(b) - difference(a))
        .map((pair) => ({
          relation,
          item: strings.text(either(pair).item),
          frequency: pair[0]?.frequency ?? 0,
          otherFrequency: pair[1]?.frequency ?? 0,
          logDice: pair[0]?.logDice() ?? null,
          otherLogDice: pair[1]?.logDice() ?? null,
          difference: difference(pair),
          query: pair[0]?.query() ?? '',
          otherQuery: pair[1]?.query() ?? '',
        }));
    });
    const sides = {
      lemma: first.lemma,
      otherLemma: second.lemma,
      upos: first.upos,
      otherUpos: second.upos,
      hits: first.frequency,
      otherHits: second.frequency,
    };
    return {
      rows,
      summary: {
        ...sides,
        ...side?.summary,
        notices: [...absent, ...(side?.summary.notices ?? [])],
        tokens: scope.size.tokens,
        otherTokens: other.size.tokens,
        rows: total,
        hidden,
      },
    };
  },

  lines: {
    key: ['relation', 'item'],
    figures: ['frequency', 'otherFrequency'],
    async find(context, options, row, figure) {
      const { first, second, other, side } = sidesOf(context.scope, options);
      const filter = await ItemFilter.open(context, { ...options, by: 'lemma' });
      const grammar = await readGrammar(options.grammar, context.resources);
      if (figure === 'frequency') return collocationHits(context.scope, first, grammar, filter, row);
      return { ...collocationHits(other, second, grammar, filter, row), ...(side && { search: undefined }) };
    },
  },

  columns: {
    relation: t(
      'The grammatical relation, where _ stands for the headword',
      'A relação gramatical, em que _ representa a palavra buscada',
    ),
    item: t("The collocate's lemma", 'O lema do colocado'),
    frequency: t(
      'Its frequency with the first word, or in the subcorpus',
      'Sua frequência com a primeira palavra, ou no subcorpus',
    ),
    otherFrequency: t(
      'Its frequency with the second word, or in the other part',
      'Sua frequência com a segunda palavra, ou na outra parte',
    ),
    logDice: t('Its logDice on the first side', 'Seu logDice no primeiro lado'),
    otherLogDice: t('Its logDice on the second side', 'Seu logDice no segundo lado'),
    difference: t(
      'The first less the second, with 0 for a side that lacks it',
      'O primeiro menos o segundo, com 0 para o lado em que falta',
    ),
    query: t('CQL that finds its lines on the first side', 'A busca CQL que acha suas linhas no primeiro lado'),
    otherQuery: t('CQL that finds its lines on the second side', 'A busca CQL que acha suas linhas no segundo lado'),
  },
  brief: () => ['relation', 'item', 'frequency', 'otherFrequency', 'logDice', 'otherLogDice', 'difference'],
  chart: ({ rows, summary }) => {
    const relations = [...new Set(rows.map(({ relation }) => relation))].slice(0, 6);
    const [own, other] =
      summary.lemma === summary.otherLemma
        ? [same('Subcorpus'), t('Reference', 'Referência')]
        : [summary.lemma, summary.otherLemma];
    const shown = relations.flatMap((name) => {
      const all = rows.filter(({ relation }) => relation === name);
      return all
        .filter((_, i) => i < 4 || i >= all.length - 4)
        .map((row) => ({ ...row, side: row.difference >= 0 ? own : other }));
    });
    const words = [...new Set([summary.lemma, summary.otherLemma])].join(' × ');
    return barChart(shown, {
      title: t(`Sketch difference: ${words}`, `Diferença entre perfis: ${words}`),
      label: 'item',
      value: 'difference',
      axis: t('logDice difference', 'Diferença de logDice'),
      colour: 'side',
      panel: 'relation',
    });
  },
});
