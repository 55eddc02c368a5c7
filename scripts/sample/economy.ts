/** The years of the sample: how each felt, and how each company's figures moved in it. */

import type { Company } from './companies.ts';
import type { Random } from './grammar.ts';

export interface Year {
  /** The chance that a remark on the economy is a hopeful one. */
  mood: number;
  /** What everyone was talking about, as the object of a verb. */
  events: string[];
}

export const YEARS: Record<number, Year> = {
  2015: {
    mood: 0.08,
    events: ['a recessão', 'o ajuste fiscal', 'a disparada do dólar', 'a perda do grau de investimento'],
  },
  2016: { mood: 0.12, events: ['a crise política', 'a recessão', 'o aumento do desemprego', 'a escassez de crédito'] },
  2017: { mood: 0.55, events: ['a queda dos juros', 'a reforma trabalhista', 'o recuo da inflação'] },
  2018: { mood: 0.5, events: ['a greve dos caminhoneiros', 'as eleições', 'a tabela de fretes'] },
  2019: { mood: 0.8, events: ['a reforma da Previdência', 'os juros baixos', 'a guerra comercial'] },
  2020: {
    mood: 0.1,
    events: ['a pandemia de covid-19', 'o isolamento social', 'a crise sanitária', 'o trabalho remoto'],
  },
  2021: { mood: 0.62, events: ['a vacinação', 'a reabertura da economia', 'a falta de insumos', 'a crise hídrica'] },
  2022: { mood: 0.42, events: ['a guerra na Ucrânia', 'a alta dos juros', 'a inflação global'] },
  2023: { mood: 0.62, events: ['a reforma tributária', 'o novo arcabouço fiscal', 'o início do corte de juros'] },
  2024: { mood: 0.7, events: ['a transição energética', 'a inteligência artificial', 'os eventos climáticos'] },
};

/** A company's year, in millions of reais. */
export interface Figures {
  revenue: number;
  profit: number;
  /** Changes on the year before, as fractions. Both have the same sign. */
  revenueChange: number;
  profitChange: number;
}

export function figuresOf(company: Company, random: Random): Record<number, Figures> {
  const figures: Record<number, Figures> = {};
  let { revenue } = company;
  let profit = revenue * 0.1;
  for (const [year, { mood }] of Object.entries(YEARS)) {
    const fortune = mood - 0.4 + company.luck * 0.7 + (random() - 0.5) * 0.3;
    const revenueChange = Math.sign(fortune) * (0.015 + Math.abs(fortune) * 0.25);
    const profitChange = revenueChange * (1.3 + random() * 1.2);
    revenue *= 1 + revenueChange;
    profit *= 1 + profitChange;
    figures[Number(year)] = { revenue, profit, revenueChange, profitChange };
  }
  return figures;
}
