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
  group: {
    about: 'Count the hits of a query by their words, their neighbours or a field',
    load: () => import('./group.ts'),
  },
  ngrams: { about: 'List n-grams, or the clusters around a query', load: () => import('./ngrams.ts') },
  phrases: { about: 'Find pairs of words that go together, by NPMI', load: () => import('./phrases.ts') },
  terms: { about: 'Find multi-word key terms', load: () => import('./terms.ts') },
  sketch: { about: "Sum up a word's grammatical company", load: () => import('./sketch.ts') },
  diff: {
    about: 'Compare the sketches of two words, or of one word in two subcorpora',
    load: () => import('./diff.ts'),
  },
  thesaurus: { about: 'Find words that are used like a word', load: () => import('./thesaurus.ts') },
  dispersion: { about: 'Measure how evenly the hits of a query are spread', load: () => import('./dispersion.ts') },
  trend: { about: 'Follow the frequency of queries over time', load: () => import('./trend.ts') },
  changes: { about: 'Find the words that rise and fall most over time', load: () => import('./changes.ts') },
  prosody: {
    about: 'Follow the semantic prosody of words over time or across companies',
    load: () => import('./prosody.ts'),
  },
  polar: { about: "List a word's positive and negative collocates", load: () => import('./polar.ts') },
  drivers: {
    about: "Find the collocates that moved a word's prosody between two periods",
    load: () => import('./drivers.ts'),
  },
  evidence: { about: 'Show the lines behind a prosody score', load: () => import('./evidence.ts') },
  tone: { about: 'Measure the overall tone of documents', load: () => import('./tone.ts') },
  extract: { about: 'List mergers and capital increases', load: () => import('./extract.ts') },
  triage: {
    about: 'Rank filings by how likely they tell of a reorganisation or a capital increase',
    load: () => import('./triage.ts'),
  },
  mentions: { about: 'List and count named entities', load: () => import('./mentions.ts') },
  triples: { about: 'List (argument, relation, argument) triples', load: () => import('./triples.ts') },
  repeats: { about: 'List the sentences that repeat most', load: () => import('./repeats.ts') },
  fields: { about: 'List the metadata fields and their values', load: () => import('./fields.ts') },
  documents: { about: 'List documents with their metadata', load: () => import('./documents.ts') },
  read: { about: 'Read a document, a sentence a row', load: () => import('./read.ts') },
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

/** What a result came from: an analysis, or a command of `classify` or `questions`. Those write files or run long, so `loadAnalysis` gives none of them. */
export async function declarationOf({ method }: Result<object, object, object>): Promise<Analysis> {
  const [group, command] = method.analysis.split(' ');
  if (group === 'questions') return (await import('./extraction/ask.ts')).ask.analysis as unknown as Analysis;
  if (group !== 'classify') return loadAnalysis(method.analysis);
  const { CLASSIFY } = await import('./classify/commands.ts');
  return CLASSIFY[command as keyof typeof CLASSIFY].analysis as unknown as Analysis;
}
