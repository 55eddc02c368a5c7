/** The library. What is heavy, such as the builder and the server, is loaded when it is first called. */

export { Cancelled, type Corpus, type CorpusOptions, chart, openCorpus, type RunOptions } from './analyses/corpus.ts';
export type { Chart, Method, Result } from './analyses/frame/analysis.ts';
export { formatResult, type ResultFormat } from './analyses/output.ts';
export type { AnalysisName, OptionsOf, ResultOf } from './analyses/registry.ts';
export { UserError } from './errors.ts';
export type { ExportOptions, Manifest } from './export/export.ts';
export type { SavedSubcorpus, SubcorpusOptions } from './export/subcorpora.ts';
export type { BuildOptions, BuildReport } from './ingest/build.ts';
export { version } from './package.ts';
export { QueryError } from './search/cql/scanner.ts';
export type { ServeOptions, Server } from './server/serve.ts';

/** A function of a module that is imported on the first call. */
function lazy<Args extends unknown[], Value>(
  load: () => Promise<(...args: Args) => Value | Promise<Value>>,
): (...args: Args) => Promise<Value> {
  return async (...args) => (await load())(...args);
}

/**
 * Makes a corpus from files and folders, or adds them to one.
 *
 * @example await build({ paths: ['filings'], metadata: 'metadata.csv', db: 'filings.db' });
 */
export const build = lazy(async () => (await import('./ingest/build.ts')).build);

/**
 * Starts the API and the web page.
 *
 * @example const { url, close } = await serve({ corpora: { filings: 'filings.db' } });
 */
export const serve = lazy(async () => (await import('./server/serve.ts')).serve);

/**
 * Writes a corpus, or a part of it, in a format that other tools read.
 *
 * @example await exportCorpus({ db: 'filings.db', where: ['year=2019'], format: 'parquet', out: '2019.parquet' });
 */
export const exportCorpus = lazy(async () => (await import('./export/export.ts')).exportCorpus);

/**
 * Saves filters under a name, for `where: 'subcorpus=NAME'`.
 *
 * @example await saveSubcorpus({ db: 'filings.db', name: 'crisis', where: ['year=2015..2016'] });
 */
export const saveSubcorpus = lazy(async () => (await import('./export/subcorpora.ts')).saveSubcorpus);
export const listSubcorpora = lazy(async () => (await import('./export/subcorpora.ts')).listSubcorpora);
export const removeSubcorpus = lazy(async () => (await import('./export/subcorpora.ts')).removeSubcorpus);
