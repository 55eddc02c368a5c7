/** Runs in each thread of the pool, and keeps its own corpora open between requests. */
import { Cancelled, type Corpus, chart, openCorpus } from '../analyses/corpus.ts';
import { type NamedFiles, namedFiles } from '../analyses/frame/resources.ts';
import { formatResult, type ResultFormat } from '../analyses/output.ts';
import { loadAnalysis } from '../analyses/registry.ts';
import { UserError } from '../errors.ts';
import { QueryError } from '../search/cql/scanner.ts';

export interface Job {
  path: string;
  files: NamedFiles;
  memory: number;
  analysis: string;
  options: unknown;
  format: ResultFormat;
  /** Adds the chart's specification to JSON. */
  withChart: boolean;
  timeLimit: number;
  /** Set to 1 when the client goes away. */
  cancelled: Int32Array;
}

export interface Failure {
  error: string;
  /** For a mistake in a query: where it is, and what to do. */
  offset?: number;
  hint?: string;
}

export type Answer = { status: 200; body: Uint8Array } | { status: 400 | 504; failure: Failure };

const corpora = new Map<string, Corpus>();
let offered: NamedFiles = {};

export default async function answer(job: Job): Promise<Answer> {
  try {
    offered = job.files;
    const corpus =
      corpora.get(job.path) ??
      openCorpus(job.path, { memory: job.memory, resources: (kind, name) => namedFiles(offered)(kind, name) });
    corpora.set(job.path, corpus);
    const signal = {
      get aborted(): boolean {
        return Atomics.load(job.cancelled, 0) === 1;
      },
    };
    const result = await corpus.run(job.analysis, job.options, { signal, timeLimit: job.timeLimit });
    const drawn =
      job.withChart && (await loadAnalysis(job.analysis)).chart ? { ...result, chart: await chart(result) } : result;
    return { status: 200, body: await formatResult(drawn, job.format) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const where = error instanceof QueryError && { offset: error.offset, hint: error.hint };
    return { status: error instanceof Cancelled ? 504 : 400, failure: { error: error.message, ...where } };
  }
}
