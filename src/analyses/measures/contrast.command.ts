import { z } from 'zod';
import { defineCommand } from '../../commands/command.ts';
import { many, perOption, text } from '../../commands/options.ts';
import { messages } from '../../messages/messages.ts';
import { t } from '../../messages/wording.ts';
import { fieldNames, fieldOf, resolveField } from '../../search/subcorpus/catalogue.ts';
import { combine, hedgesG, holm, intervalOf, pOf } from '../../stats/comparison.ts';
import type { Store } from '../../store/store.ts';
import { groupsOf, perOrYear } from '../groups.ts';
import { contrastChart } from './charts.ts';
import { chooseMeasures, measureOptions } from './choice.ts';
import { ALPHA, type Cell, companiesBehind, differenceOf, noPair } from './difference.ts';
import { measureLines } from './measure-lines.ts';
import { orNull } from './measure-table.ts';
import { filtered, pairsOf, REST, type Side, savedNames, sidesOf } from './sides.ts';

type OfDocument = (document: string) => string;

/** Gives a field's value by a document's name. */
function readerOf(store: Store, field?: string): OfDocument {
  if (field === undefined) return () => '';
  const [names, { values, codes }] = [fieldOf(store, 'document'), fieldOf(store, field)];
  const known = new Map(Array.from(names.codes, (code, id) => [names.values[code], values[codes[id]]]));
  return (document) => known.get(document) ?? '';
}

/** Groups that are parts of the same documents, as questions and answers are, are compared in pairs. */
function arePaired([a, b]: [Side, Side]): boolean {
  const [first, second] = [a, b].map(({ units }) => new Set(units.map(({ document }) => document)));
  return 2 * [...first].filter((document) => second.has(document)).length > Math.min(first.size, second.size);
}

/** Gives the cells of any measure, by its index. A document with no value of the stratifying field is in none. */
function cellsOf(sides: [Side, Side], companyOf: OfDocument, stratumOf?: OfDocument): (measure: number) => Cell[] {
  const places = new Map<string, { company: string; stratum: string; members: [number, Float64Array][] }>();
  for (const [side, { units }] of sides.entries()) {
    for (const { document, figures } of units) {
      const [company, stratum] = [companyOf(document), stratumOf?.(document) ?? ''];
      const place = places.get(`${company}\n${stratum}`) ?? { company, stratum, members: [] };
      if (stratum || !stratumOf) places.set(`${company}\n${stratum}`, place);
      place.members.push([side, figures]);
    }
  }
  return (measure) =>
    Array.from(places.values(), ({ company, stratum, members }) => {
      const pair = noPair();
      for (const [side, { [measure]: mean }] of members)
        if (!Number.isNaN(mean)) pair[side] = combine(pair[side], { n: 1, mean, squares: 0 });
      return { company, stratum, pair };
    });
}

export default defineCommand({
  title: t('Contrast', 'Contraste'),
  about: t(
    'Test the differences between groups on every measure, with documents as the units',
    'Testar as diferenças entre grupos em cada medida, com os documentos como unidades',
  ),
  example: '--per category --measure tone,flesch,passives',
  options: z.object({
    per: perOption(
      t(
        'The field whose groups are compared; by default the year',
        'O campo cujos grupos são comparados; por padrão o ano',
      ),
    ),
    subcorpus: many(
      t(
        'Compare these saved subcorpora instead, or one with the rest',
        'Comparar, em vez disso, estes subcorpora salvos, ou um só com o resto',
      ),
      'name',
    ),
    against: text(
      t(
        `Compare each group with this one, or with the ${REST}. By default every pair of up to 8 groups`,
        `Comparar cada grupo com este, ou com o resto (${REST}). Por padrão, todos os pares de até 8 grupos`,
      ),
      'group',
    ).optional(),
    within: text(
      t(
        'Compare only documents that agree in this field, such as company',
        'Comparar só documentos que coincidem neste campo, como company',
      ),
      'field',
    )
      .optional()
      .meta({ preset: 'company' }),
    ...measureOptions,
  }),
  formula: ({ within }) =>
    within
      ? t(
          `least squares over documents with a mean for each ${within}; 95% interval; Hedges' g; Holm's correction over all rows`,
          `mínimos quadrados sobre os documentos, com uma média para cada ${within}; intervalo de 95%; g de Hedges; correção de Holm sobre todas as linhas`,
        )
      : t(
          "Welch's t-test over documents (Student's where one group is under half the other and its p is larger), or the paired one for parts of the same documents; 95% interval; Hedges' g; Holm's correction over all rows",
          'teste t de Welch sobre os documentos (o de Student, se um grupo tem menos da metade do outro e seu p é maior), ou o pareado para partes dos mesmos documentos; intervalo de 95%; g de Hedges; correção de Holm sobre todas as linhas',
        ),

  async run(context, options) {
    const { store } = context.scope;
    const within = options.within ? resolveField(store, options.within) : undefined;
    const choice = await chooseMeasures(context, options);
    const sides = await sidesOf(context, options, choice);
    const companyOf = readerOf(store, fieldNames(store).includes('company') ? 'company' : undefined);
    const stratumOf = readerOf(store, within);
    const tests = pairsOf(sides, options.against).flatMap((pair) => {
      const strata = arePaired(pair) ? 'document' : within;
      const cellsAt = cellsOf(pair, companyOf, strata === 'document' ? String : strata ? stratumOf : undefined);
      return choice.measures.map(({ name }, i) => {
        const cells = cellsAt(i);
        const whole = differenceOf(cells, Boolean(strata));
        return { name, pair, strata, whole, behind: companiesBehind(cells, Boolean(strata), whole) };
      });
    });
    const corrected = holm(tests.map(({ whole }) => pOf(whole)));
    const rows = tests.map(({ name, pair: [group, other], strata = '', whole, behind }, i) => {
      const [[a, b], [low, high]] = [whole.pair, intervalOf(whole)];
      return {
        ...{ measure: name, group: group.name, other: other.name, documents: a.n, otherDocuments: b.n },
        ...{ mean: a.n > 0 ? a.mean : null, otherMean: b.n > 0 ? b.mean : null },
        ...{ difference: orNull(whole.difference), low: orNull(low), high: orNull(high) },
        ...{ effectSize: orNull(hedgesG(whole.difference, whole.pair)), p: orNull(pOf(whole)) },
        ...{ pCorrected: orNull(corrected[i]), within: strata, ...behind },
      };
    });

    const documents = new Set(sides.flatMap(({ units }) => units.map(({ document }) => document)));
    const companies = new Set([...documents].map(companyOf).filter(Boolean)).size;
    const isByCompany = sides.every(
      ({ units }) => new Set(units.map(({ document }) => companyOf(document))).size === 1,
    );
    const notices = [...choice.notices];
    if (within && rows.every((row) => row.documents === 0)) notices.push(messages.noSharedStrata({ field: within }));
    if (companies > 1 && companies < documents.size && !isByCompany && rows.some((row) => row.within === ''))
      notices.push(messages.companiesRepeat({ documents: documents.size, companies }));
    return {
      rows,
      summary: {
        groups: sides.length,
        documents: documents.size,
        tests: corrected.filter((p) => !Number.isNaN(p)).length,
        significant: corrected.filter((p) => p < ALPHA).length,
        ...choice.listed,
        ...(notices.length > 0 && { notices }),
      },
    };
  },

  lines: {
    key: ['group', 'other', 'measure'],
    figures: ['mean', 'otherMean'],
    async find(context, options, { group, other, measure }, figure) {
      const choice = await chooseMeasures(context, options);
      const [name, saved] = [figure === 'mean' ? group : other, savedNames(context, options)];
      const { per, groups } = groupsOf(context.scope, saved.length > 0 ? '' : perOrYear(context.scope, options.per));
      const isRest = name === REST && !saved.includes(name) && !groups.some((one) => one.name === name);
      if (saved.length === 0 && !isRest) return measureLines(context, options, choice, { per, group: name, measure });
      const filters =
        saved.length > 0 ? [isRest ? `subcorpus!=${group}` : `subcorpus=${name}`] : [`${per}!=${group}`, `${per}!=`];
      return measureLines(...filtered(context, options, ...filters), choice, { per: '', group: 'all', measure });
    },
  },

  columns: {
    measure: t('The measure, as `measures` names it', 'A medida, com o nome que tem em `measures`'),
    group: t('One group', 'Um grupo'),
    other: t('The group that it is compared with', 'O grupo com que é comparado'),
    documents: t("The group's documents that have the measure", 'Os documentos do grupo que têm a medida'),
    otherDocuments: { ...t("The other's", 'Os do outro'), heading: t("Other's documents", 'Documentos do outro') },
    mean: { ...t("The mean of the group's documents", 'A média dos documentos do grupo'), heading: t('Mean', 'Média') },
    otherMean: { ...t("The other's", 'A do outro'), heading: t("Other's mean", 'Média do outro') },
    difference: {
      ...t('The group less the other', 'O grupo menos o outro'),
      heading: t('Difference', 'Diferença'),
    },
    low: t('The lower end of its 95% interval', 'O limite inferior do seu intervalo de 95%'),
    high: t('The upper end', 'O limite superior'),
    effectSize: {
      ...t("Hedges' g: the difference in standard deviations", 'O g de Hedges: a diferença em desvios-padrão'),
      heading: t('Effect size', 'Tamanho do efeito'),
    },
    p: t(
      'The chance of so large a difference if there were none',
      'A chance de uma diferença tão grande se não houvesse nenhuma',
    ),
    pCorrected: {
      ...t('`p`, corrected for the number of rows', '`p`, corrigido pelo número de linhas'),
      heading: t('Corrected p', 'p corrigido'),
    },
    within: {
      ...t('The field within whose values they were compared', 'O campo dentro de cujos valores foram comparados'),
      heading: t('Within', 'Dentro de'),
    },
    drivenBy: {
      ...t('A company without which the difference goes', 'Uma empresa sem a qual a diferença some'),
      heading: t('Driven by', 'Devida a'),
    },
    runsAgainst: {
      ...t('Companies whose own documents differ the other way', 'Empresas cujos documentos diferem no sentido oposto'),
      heading: t('Against it', 'Em sentido oposto'),
    },
  },
  brief: () => [
    'measure',
    'group',
    'other',
    'difference',
    'low',
    'high',
    'effectSize',
    'p',
    'pCorrected',
    'drivenBy',
    'runsAgainst',
  ],
  chart: ({ rows, summary, method }) => contrastChart(rows, summary.measures, method.options.per),
});
