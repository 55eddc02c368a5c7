import type { z } from 'zod';
import { UserError } from '../errors.ts';
import type { Analysis, Result } from './frame/analysis.ts';

/** Every analysis. Its file is loaded only when it is used. */
export const ANALYSES = {
  info: {
    about: 'Profile the corpus: its size, token classes, parts of speech and top words',
    load: () => import('./info.ts'),
  },
  freq: { about: 'List words by frequency', load: () => import('./freq.ts') },
  zipf: { about: "Fit Zipf's law", load: () => import('./zipf.ts') },
  keywords: { about: 'Find the words that set a corpus apart from a reference', load: () => import('./keywords.ts') },
  collocates: { about: 'Find the words that keep company with a query', load: () => import('./collocates.ts') },
  search: { about: 'Show the hits of a query in context', load: () => import('./search.ts') },
};

export type AnalysisName = keyof typeof ANALYSES;
export const ANALYSIS_NAMES = Object.keys(ANALYSES) as AnalysisName[];

type Declared<Name extends AnalysisName> = Awaited<ReturnType<(typeof ANALYSES)[Name]['load']>>['default'];

export type OptionsOf<Name extends AnalysisName> = z.input<Declared<Name>['options']>;
export type ResultOf<Name extends AnalysisName> =
  Declared<Name> extends Analysis<infer Schema, infer Row, infer Summary>
    ? Result<Row, Summary, z.output<Schema>>
    : never;

export function isAnalysis(name: string): name is AnalysisName {
  return Object.hasOwn(ANALYSES, name);
}

export async function loadAnalysis(name: string): Promise<Analysis> {
  if (!isAnalysis(name))
    throw new UserError(`There is no analysis "${name}". Choose from: ${ANALYSIS_NAMES.join(', ')}.`);
  return (await ANALYSES[name].load()).default as unknown as Analysis;
}
