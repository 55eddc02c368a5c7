import { z } from 'zod';
import { barChart } from '../../commands/charts.ts';
import { defineCommand } from '../../commands/command.ts';
import {
  byOption,
  choice,
  count,
  flag,
  limitOption,
  listOptions,
  minFreqOption,
  numbersOption,
  perOption,
  queryOptions,
  scopeOptions,
  text,
} from '../../commands/options.ts';
import { UserError } from '../../messages/errors.ts';
import { messages } from '../../messages/messages.ts';
import { valueName } from '../../messages/names.ts';
import { same, t } from '../../messages/wording.ts';
import { Cooccurrences, DISTINCT, DOCUMENTS, LEFT, RIGHT } from '../../search/cooccurrences.ts';
import { streamHits } from '../../search/find.ts';
import { filterHits, type Hits } from '../../search/hits.ts';
import { compileTextPattern } from '../../search/match/text-pattern.ts';
import type { Subcorpus } from '../../search/subcorpus/subcorpus.ts';
import { ASSOCIATION, type AssociationMeasure, type Cooccurrence } from '../../stats/association.ts';
import { topBy } from '../../stats/top.ts';
import { together } from '../../store/poolings.ts';
import { countsTokens } from '../../store/segments/tally.ts';
import { BOILERPLATE_COLUMN, boilerplateFor, boilerplateOption } from '../frequency/boilerplate-share.ts';
import { type Hidden, ItemFilter, noneHidden } from '../frequency/item-filter.ts';
import { equals } from '../frequency/item-lines.ts';
import { groupColumns, groupNamed, splitScope } from '../groups.ts';
import { signName } from '../prosody/evidence.ts';
import { itemSigns } from '../prosody/item-signs.ts';
import { polarityOptions } from '../prosody/word-table.ts';
import { byRelation, inWindow, pairsWith } from './pairs.ts';

const MAX_WINDOW = 100;

const schema = z.object({
  ...queryOptions,
  by: byOption(),
  left: count(t('Tokens to the left of the hit', 'Tokens à esquerda da ocorrência'), 2, 0, MAX_WINDOW),
  right: count(t('Tokens to the right of the hit', 'Tokens à direita da ocorrência'), 2, 0, MAX_WINDOW),
  relation: text(
    t(
      'Instead of a window, take the words tied to the hit by a dependency relation, such as amod, obj|nsubj or .*',
      'Em vez de uma janela, tomar as palavras ligadas à ocorrência por uma relação de dependência, como amod, obj|nsubj ou .*',
    ),
    'regex',
  ).optional(),
  minFreq: minFreqOption(10),
  measure: choice(
    t('What ranks the rows', 'O que ordena as linhas'),
    [...(Object.keys(ASSOCIATION) as AssociationMeasure[]), 'frequency'],
    'mi',
  ),
  expected: choice(
    t(
      "The expected count: plain, as in Sketch Engine, or times the window's size, as in CQPweb",
      'A frequência esperada: simples, como no Sketch Engine, ou vezes o tamanho da janela, como no CQPweb',
    ),
    ['plain', 'window'],
    'plain',
  ),
  per: perOption(
    t('A separate list for each value of a field, such as year', 'Uma lista para cada valor de um campo, como year'),
  ),
  polar: flag(
    t(
      'Keep only the collocates that are positive or negative in themselves, with their ranks in the whole list',
      'Manter só os colocados que são positivos ou negativos por si, com suas posições na lista inteira',
    ),
  ),
  lexicon: polarityOptions.lexicon,
  ...listOptions,
  numbers: numbersOption,
  boilerplate: boilerplateOption,
  ...scopeOptions,
  limit: limitOption(),
});
type Options = z.output<typeof schema>;

interface Row extends Record<AssociationMeasure, number> {
  group?: string;
  rank?: number;
  sign?: 'positive' | 'negative';
  item: string;
  frequency: number;
  leftFrequency: number;
  rightFrequency: number;
  documents: number;
  corpusFrequency: number;
  boilerplate?: number;
}

interface Collocates {
  rows: Row[];
  total: number;
  hits: number;
}

/** By relation id, whether the pattern names it or its main type, so that `nsubj` covers `nsubj:pass`. */
function relationsNamed(scope: Subcorpus, pattern: string): boolean[] {
  scope.require('syntax');
  const { test } = compileTextPattern(pattern);
  const { relations } = scope.store.lexicon;
  const wanted = relations.map((name) => name !== '' && (test(name) || test(name.split(':')[0])));
  if (wanted.includes(true)) return wanted;
  throw new UserError(messages.relationUnknown({ pattern, relations: relations.filter(Boolean).sort() }));
}

function collocatesIn(
  scope: Subcorpus,
  filter: ItemFilter,
  options: Options,
  hidden: Hidden & { polar?: number },
  signs?: Map<number, number>,
): Collocates {
  const { strings } = scope.store.lexicon;
  const { left, right, relation, measure } = options;
  const wanted = relation === undefined ? undefined : relationsNamed(scope, relation);
  const around = new Cooccurrences(filter.grouping, scope.store);
  const untagged = filter.tags && new Cooccurrences(filter.everything, scope.store);
  const boilerplate = boilerplateFor(scope, options);
  const repeated = boilerplate && new Cooccurrences(filter.grouping, scope.store);
  const add = (counter: Cooccurrences, hits: Hits): void =>
    wanted ? counter.addRelations(hits, wanted, countsTokens(options.by)) : counter.addWindows(hits, left, right);
  for (const hits of streamHits(scope, options.query, together('collocates', around, untagged, repeated))) {
    add(around, hits);
    if (untagged) add(untagged, hits);
    if (repeated)
      add(
        repeated,
        filterHits(hits, (start) => boilerplate.has(hits.part.segment, start)),
      );
  }
  const found = around.items();
  if (untagged) hidden.upos += untagged.items().length - found.length;
  const counts = {
    frequency: (item: number) => around.frequency(item),
    documents: (item: number) => around.get(item, DOCUMENTS),
  };
  const items = filter.keep(found, counts, options.minFreq, hidden);
  const finish = (rows: Row[], total: number): Collocates => {
    for (const counter of [around, untagged, repeated]) counter?.release();
    return { rows, total, hits: around.hits };
  };
  if (items.length === 0) return finish([], 0);
  const tally = filter.frequencies(scope);
  const unit = countsTokens(options.by) ? 'tokens' : 'words';
  const pairOf = (item: number): Cooccurrence => ({
    observed: around.frequency(item),
    hits: around.hits,
    collocate: tally.frequency(item),
    size: scope.size.tokens,
    span: options.expected === 'window' && !wanted ? left + right : 1,
    table: {
      both: around.get(item, DISTINCT),
      rows: around.covered[unit],
      columns: tally.frequency(item),
      total: scope.size[unit],
    },
  });
  const score = (item: number): number =>
    measure === 'frequency' ? around.frequency(item) : ASSOCIATION[measure](pairOf(item));
  const ranked = topBy(
    items,
    score,
    signs ? 0 : options.limit,
    (a, b) => around.frequency(b) - around.frequency(a) || strings.compare(a, b),
  );
  const places = [...ranked.keys()].filter((place) => signs?.has(ranked[place]) ?? true);
  if (signs) hidden.polar = (hidden.polar ?? 0) + items.length - places.length;
  const rows = places.slice(0, options.limit || undefined).map((place) => {
    const item = ranked[place];
    const pair = pairOf(item);
    return {
      ...(signs && { rank: place + 1, sign: signName(signs.get(item) ?? 0) }),
      item: strings.text(item),
      frequency: pair.observed,
      leftFrequency: around.get(item, LEFT),
      rightFrequency: around.get(item, RIGHT),
      documents: around.get(item, DOCUMENTS),
      corpusFrequency: pair.collocate,
      ...(Object.fromEntries(Object.entries(ASSOCIATION).map(([name, formula]) => [name, formula(pair)])) as Record<
        AssociationMeasure,
        number
      >),
      ...(repeated && { boilerplate: repeated.frequency(item) / pair.observed }),
    };
  });
  return finish(rows, signs ? places.length : items.length);
}

export default defineCommand({
  title: t('Collocates', 'Colocados'),
  about: t('Find the words that keep company with a query', 'Achar as palavras que costumam acompanhar uma busca'),
  example: 'cenário --left 3 --right 3',
  options: schema,
  formula: ({ measure, expected, relation }) =>
    t(
      `ranked by ${measure}; expected count ${expected === 'window' && relation === undefined ? 'window·fn·fc/N, as in CQPweb' : 'fn·fc/N, as in Sketch Engine'}`,
      `ordenado por ${measure}; frequência esperada ${expected === 'window' && relation === undefined ? 'janela·fn·fc/N, como no CQPweb' : 'fn·fc/N, como no Sketch Engine'}`,
    ),

  async run(context, options) {
    const filter = await ItemFilter.open(context, options);
    const hidden = noneHidden();
    const signs = options.polar ? await itemSigns(context, filter.grouping, options) : undefined;
    const groups = options.per ? splitScope(context.scope, options.per) : [{ name: undefined, scope: context.scope }];
    const lists = groups.map(({ name, scope, ...group }, i) => {
      const list = collocatesIn(scope, filter, options, hidden, signs);
      if (name !== undefined) scope.dropCounts(groups[i + 1]?.scope);
      return {
        ...list,
        rows:
          name === undefined
            ? list.rows
            : list.rows.map((row): Row => ({ ...groupColumns({ ...group, name }), ...row })),
      };
    });
    const sum = (key: 'hits' | 'total'): number => lists.reduce((total, list) => total + list[key], 0);
    return {
      rows: lists.flatMap(({ rows }) => rows),
      summary: { hits: sum('hits'), rows: sum('total'), tokens: context.scope.size.tokens, hidden },
    };
  },

  lines: {
    key: ['group', 'item'],
    figures: ['frequency', 'leftFrequency', 'rightFrequency'],
    async find(context, options, { group, item }, figure) {
      const { query, by, upos, left, right, relation } = options;
      const { scope, where } = groupNamed(context.scope, options.per, group);
      const { grouping } = await ItemFilter.open(context, options);
      const reach =
        relation === undefined ? inWindow(left, right) : byRelation(relationsNamed(context.scope, relation), by);
      const found = pairsWith(scope, query, reach, grouping, item, figure);
      const isNear = figure === 'frequency' && relation === undefined && upos.length === 0;
      const search = { query, near: `[${equals(by, item)}]`, left, right, ...(where && { where }) };
      return { ...found, ...(isNear && { search }) };
    },
  },

  columns: {
    group: t('With `per`, the value of the field', 'Com `per`, o valor do campo'),
    rank: t('With `polar`, its place in the whole list', 'Com `polar`, sua posição na lista inteira'),
    sign: t('With `polar`, `positive` or `negative`', 'Com `polar`, `positive` ou `negative`'),
    item: t('The collocate', 'O colocado'),
    frequency: t('Its co-occurrences with the hits', 'Suas coocorrências com a busca'),
    leftFrequency: t('Those to the left', 'As que ficam à esquerda'),
    rightFrequency: t('Those to the right', 'As que ficam à direita'),
    documents: t('The documents in which they co-occur', 'Os documentos em que coocorrem'),
    corpusFrequency: t('Its frequency in the subcorpus', 'Sua frequência no subcorpus'),
    mi: t('Mutual information', 'Informação mútua'),
    mi3: same('MI3'),
    t: t('t-score', 'Escore t'),
    z: t('z-score', 'Escore z'),
    ll: t('Four-term log-likelihood', 'Log-verossimilhança de quatro termos'),
    dice: t("Dice's coefficient", 'Coeficiente de Dice'),
    logDice: same('logDice'),
    deltaP: t('ΔP of the collocate, given the node', 'ΔP do colocado, dado o nódulo'),
    deltaPReverse: t('ΔP of the node, given the collocate', 'ΔP do nódulo, dado o colocado'),
    npmi: t('Normalised pointwise mutual information', 'Informação mútua pontual normalizada'),
    boilerplate: BOILERPLATE_COLUMN,
  },
  brief: ({ measure }) => [
    'group',
    'rank',
    'sign',
    'item',
    'frequency',
    'leftFrequency',
    'rightFrequency',
    'documents',
    'mi',
    't',
    'logDice',
    measure,
    'boilerplate',
  ],
  chart: ({ rows, method: { options } }) =>
    barChart(rows, {
      title: t(`Collocates: ${options.query}`, `Colocados: ${options.query}`),
      label: 'item',
      value: options.measure,
      axis: valueName(options.measure),
      panel: options.per ? 'group' : undefined,
    }),
});
