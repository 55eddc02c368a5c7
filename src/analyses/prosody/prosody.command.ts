import { z } from 'zod';
import { defineCommand } from '../../commands/command.ts';
import { periodOptions, queriesOption, queryOptions, text } from '../../commands/options.ts';
import { UserError } from '../../messages/errors.ts';
import { messages } from '../../messages/messages.ts';
import { t } from '../../messages/wording.ts';
import { Balance, type Balanced, scoreOf } from '../../stats/balance.ts';
import { groupColumns, groupNamed, groupsOf, periodsOf, splitScope } from '../groups.ts';
import { HitList } from '../hit-list.ts';
import { baselineOf } from './baseline.ts';
import { scoreChart } from './chart.ts';
import { clusteringOf } from './clustering.ts';
import { EVIDENCE_FORMULA, eachSignedHit, type Walk } from './evidence.ts';
import { evidenceLines } from './evidence-lines.ts';
import { BALANCE_COLUMNS, scoreTrend } from './series.ts';
import { signsWith } from './signs.ts';
import { openWordTable, polarityOptions } from './word-table.ts';

const MAX_ROWS = 1_000_000;

interface Row extends Balanced {
  series: string;
  query: string;
  compared?: string;
  group: string;
  hits: number;
  documents: number;
  baseline: number | null;
}

/** The hits of a group, and their evidence. */
class Weighing {
  hits = 0;
  documents = 0;
  readonly balance = new Balance();
  private last = 0;

  add(document: number, evidence: { sign: number }[]): void {
    this.hits++;
    if (document !== this.last) this.documents++;
    this.last = document;
    for (const { sign } of evidence) this.balance.add(sign, document);
  }

  summary(clustering: number): Balanced & { hits: number; documents: number } {
    return { hits: this.hits, documents: this.documents, ...this.balance.summary(clustering) };
  }
}

export default defineCommand({
  title: t('Prosody', 'Prosódia'),
  about: t(
    'Follow the semantic prosody of words over time or across companies',
    'Acompanhar a prosódia semântica de palavras no tempo ou entre empresas',
  ),
  example: 'cenário perspectivas',
  options: z.object({
    query: queriesOption,
    explain: queryOptions.explain,
    ...periodOptions,
    compare: text(
      t(
        'A separate series for each value of this field, such as company',
        'Uma série para cada valor deste campo, como company',
      ),
      'field',
    ).optional(),
    ...polarityOptions,
  }),
  needs: ['lemma', 'upos'],
  handlesRepeats: true,
  formula: () =>
    t(
      `(positive - negative) / (positive + negative) over ${EVIDENCE_FORMULA.en}; Wilson interval and Cochran-Armitage trend on effective sizes`,
      `(positivas − negativas) / (positivas + negativas), sobre os ${EVIDENCE_FORMULA.pt}; intervalo de Wilson e tendência de Cochran-Armitage sobre tamanhos efetivos`,
    ),

  async run(context, options) {
    const { scope, per, companies } = periodsOf(context.scope, options);
    const table = await openWordTable(context, options);
    const sides = options.compare ? splitScope(scope, options.compare) : [{ name: undefined, scope }];
    const whole = new Weighing();
    // A document that several queries hit is one document.
    const hitDocuments = new Set<number>();
    const wholeBaseline = { positive: 0, negative: 0 };
    const ofQuery = options.query.map(() => new Balance());
    let [repeatedSentences, rowCount] = [0, 0];
    const weighed = sides.flatMap((side) => {
      const { per: field, division, groups } = groupsOf(side.scope, per);
      rowCount += groups.length * options.query.length;
      if (rowCount > MAX_ROWS) throw new UserError(messages.tooManyGroupRows({ most: MAX_ROWS }));
      const walk: Walk = {
        division,
        table,
        distinctSentences: options.distinctSentences,
      };
      const { groups: baselines, whole: signs } = baselineOf({ ...walk, signsIn: signsWith(scope.store, table) });
      wholeBaseline.positive += signs.positive;
      wholeBaseline.negative += signs.negative;
      return options.query.map((query, i) => {
        const [own, cells] = [new Weighing(), division.names.map(() => new Weighing())];
        repeatedSentences += eachSignedHit(walk, query, ({ document, group, evidence, inWhole }) => {
          cells[group].add(document, evidence);
          if (!inWhole) return;
          for (const total of [own, whole]) total.add(document, evidence);
          for (const { sign } of evidence) ofQuery[i].add(sign, document);
          hitDocuments.add(document);
        });
        const name = side.name === undefined ? query : options.query.length > 1 ? `${query} · ${side.name}` : side.name;
        const labels = { series: name, query, ...(side.name !== undefined && { compared: side.name }) };
        return { labels, field, groups, baselines, own, cells };
      });
    });
    const clusterings = new Map(options.query.map((query, i) => [query, clusteringOf(scope.store, ofQuery[i])]));
    const rows: Row[] = [];
    const series = weighed.map(({ labels, field, groups, baselines, own, cells }) => {
      const clustering = clusterings.get(labels.query) as number;
      for (const { code, ...group } of groups)
        rows.push({
          ...labels,
          ...groupColumns(group),
          ...cells[code].summary(clustering),
          baseline: scoreOf(baselines[code]),
        });
      const periods = groups.map((group) => ({ group, balance: cells[group.code].balance }));
      return {
        series: labels.series,
        ...own.summary(clustering),
        clustering,
        trend: scoreTrend(field, periods, clustering),
      };
    });
    const about = { per: groupsOf(scope, per).per, repeatedSentences, ...(companies && { companies }) };
    return {
      rows,
      summary: {
        ...whole.summary(clusteringOf(scope.store, whole.balance)),
        documents: hitDocuments.size,
        baseline: scoreOf(wholeBaseline),
        ...about,
        series,
      },
    };
  },

  lines: {
    key: ['query', 'compared', 'group'],
    figures: ['score', 'positive', 'negative', 'hits'],
    async find(context, options, { query = options.query[0], compared, group: wanted }, figure) {
      const { scope, per } = periodsOf(context.scope, options);
      const { division, groups } = groupsOf(groupNamed(scope, options.compare, compared).scope, per);
      const walk = { ...options, division, table: await openWordTable(context, options) };
      const group = groups.find(({ name }) => name === wanted)?.code;
      if (figure !== 'hits')
        return evidenceLines(walk, query, { group, sign: figure === 'score' ? undefined : figure });
      const list = new HitList();
      eachSignedHit(walk, query, (hit) => hit.group === group && list.add(hit.part, hit.start, hit.end));
      return { hits: list.hits };
    },
  },

  columns: {
    series: t(
      'The query, and with `compare` the value that is compared',
      'A busca e, com `compare`, o valor comparado',
    ),
    query: t('The query', 'A busca'),
    compared: t('With `compare`, the value of that field', 'Com `compare`, o valor desse campo'),
    group: t(
      'The period, or the value of the field. It is empty for documents with none',
      'O período, ou o valor do campo. Fica vazio para os documentos sem valor',
    ),
    hits: t('The hits that were counted', 'As ocorrências que foram contadas'),
    documents: t('The documents that they lie in', 'Os documentos em que estão'),
    ...BALANCE_COLUMNS,
    baseline: t(
      "The same balance over all of the group's polar words",
      'O mesmo saldo sobre todas as palavras polares do grupo',
    ),
  },
  brief: () => ['series', 'group', 'hits', 'documents', ...Object.keys(BALANCE_COLUMNS), 'baseline'],
  series: { names: ['series', 'query', 'compared'], counts: ['hits', 'documents', 'positive', 'negative'] },
  chart: ({ rows, summary, method: { options } }) =>
    scoreChart(
      t(`Semantic prosody: ${options.query.join(', ')}`, `Prosódia semântica: ${options.query.join(', ')}`),
      rows,
      summary.per,
      !options.compare,
    ),
});
