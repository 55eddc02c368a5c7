/** Writes one filing of one company, with figures and a mood that fit its year. */

import { BUSINESS_PHRASES } from './business-phrases.ts';
import type { Company } from './companies.ts';
import { type Figures, YEARS } from './economy.ts';
import { expander, type Random, type Rules } from './grammar.ts';
import { type Filing, LEGAL_PHRASES } from './legal-filings.ts';
import { RESULT_PHRASES } from './result-filings.ts';

export interface Occasion {
  company: Company;
  date: Date;
  figures: Figures;
  /** The quarter that is reported on, from 1. Without it, the figures are the whole year's. */
  quarter?: number;
}

/** Companies are more hopeful of the future than of the present. */
const OPTIMISM = 0.3;

const decimal = (value: number): string =>
  value.toLocaleString('pt-BR', { minimumFractionDigits: 1, maximumFractionDigits: 1 });
const percent = (fraction: number): string => `${decimal(Math.abs(fraction) * 100)}%`;

function money(millions: number): string {
  const [value, unit] = millions >= 1000 ? [millions / 1000, 'bilh'] : [millions, 'milh'];
  return `R$ ${decimal(value)} ${unit}${value < 1.95 ? 'ão' : 'ões'}`;
}

function numberRules({ figures, quarter }: Occasion, random: Random): Rules {
  const between = (low: number, high: number): number => low + random() * (high - low);
  const whole = (low: number, high: number): string => Math.round(between(low, high)).toLocaleString('pt-BR');
  const part = quarter ? 0.23 + quarter * 0.008 : 1;
  const [revenue, profit] = [figures.revenue * part, figures.profit * part];
  const row = (label: string, value: number, change: number): string =>
    `| ${label} | ${decimal(value)} | ${decimal(value / (1 + change))} | ${change < 0 ? `(${percent(change)})` : percent(change)} |`;
  return {
    revenue: money(revenue),
    profit: money(profit),
    revenueChange: percent(figures.revenueChange),
    profitChange: percent(figures.profitChange),
    table: [
      '| R$ milhões | <quarter> | <quarterBefore> | Variação |\n| --- | ---: | ---: | ---: |',
      row('Receita líquida', revenue, figures.revenueChange),
      row('Lucro líquido', profit, figures.profitChange),
    ].join('\n'),
    tiny: () => money(figures.revenue * between(0.002, 0.008)),
    small: () => money(figures.revenue * between(0.01, 0.03)),
    large: () => money(figures.revenue * between(0.08, 0.25)),
    issue: whole(200, 900),
    pct: () => percent(between(0.03, 0.18)),
    low: () => percent(between(0.025, 0.06)),
    share: () => percent(between(0.18, 0.38)),
    high: () => percent(between(0.96, 0.995)),
    points: () => `${decimal(between(0.4, 3.5))} p.p.`,
    few: () => whole(3, 9),
    count: () => whole(120, 950),
    shares: () => whole(4e6, 6e7),
  };
}

function occasionRules({ company, date, figures, quarter = 4 }: Occasion, random: Random): Rules {
  const year = date.getUTCFullYear();
  const { mood, events } = YEARS[year];
  // Drawn once, so that a filing does not contradict itself.
  const luck = random();
  const byChance = (name: string, chance: number): string => `<${name}.${luck < chance ? 'good' : 'bad'}>`;
  const fared = figures.revenueChange > 0 ? 1 : 0;
  return {
    name: company.name,
    NAME: company.name.toUpperCase(),
    short: company.short,
    cnpj: company.cnpj,
    city: company.city,
    domain: `${slug(company.short)}.example`,
    date: date.toLocaleDateString('pt-BR', { dateStyle: 'long', timeZone: 'UTC' }),
    year: `${year}`,
    last: `${year - 1}`,
    next: `${year + 1}`,
    quarter: `${quarter}T${year % 100}`,
    quarterBefore: `${quarter}T${(year - 1) % 100}`,
    ordinal: ['primeiro', 'segundo', 'terceiro', 'quarto'][quarter - 1],
    rule: date < new Date('2021-09-01') ? 'Instrução CVM nº 358/02' : 'Resolução CVM nº 44/21',
    events,
    economy: byChance('economy', mood),
    outlook: byChance('outlook', mood + OPTIMISM),
    question: byChance('question', fared),
    answer: byChance('answer', fared),
    revenueLine: byChance('revenue', fared),
    earnings: byChance('earnings', fared),
    result: byChance('result', fared),
    trade: byChance('trade', fared),
  };
}

export function slug(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase().replace(/\W+/g, '-');
}

export function writeFiling(filing: Filing, occasion: Occasion, random: Random): { subject: string; text: string } {
  const expand = expander(
    {
      ...BUSINESS_PHRASES,
      ...LEGAL_PHRASES,
      ...RESULT_PHRASES,
      ...occasion.company.rules,
      ...numberRules(occasion, random),
      ...occasionRules(occasion, random),
      period: occasion.quarter ? '{trimestre|período}' : '{ano|exercício}',
      versus: occasion.quarter
        ? '{em relação ao|na comparação com o} {<quarterBefore>|mesmo período de <last>}'
        : '{em relação a <last>|na comparação com o ano anterior}',
    },
    random,
  );
  // An abbreviation at a sentence's end lends it its dot.
  const text = filing.paragraphs.map(expand).join('\n\n').replaceAll('..', '.');
  return { subject: expand(filing.subject), text: `${text}\n` };
}
