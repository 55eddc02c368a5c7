import type { AnnotatorOptions } from '../annotate/open.ts';
import { selectDocuments } from '../search/subcorpus.ts';
import type { StoredDocument } from '../store/document-tables.ts';
import { sentencesOf } from '../store/sentences.ts';
import { Store } from '../store/store.ts';
import { CorpusWriter } from '../store/writer.ts';
import type { Sentence } from '../text/model.ts';
import { Pipeline, type PipelineOptions } from './pipeline.ts';

export interface ReannotateOptions extends PipelineOptions, Partial<AnnotatorOptions> {
  db: string;
  /** Filters that choose the documents. By default all. */
  where?: string[];
  /** Also replace annotation that came with the input, such as a treebank's. */
  overwriteInput?: boolean;
  onProgress?(progress: ReannotateProgress): void;
}

export interface ReannotateProgress {
  tokensDone: number;
  tokens: number;
  documents: number;
}

export interface ReannotateReport {
  /** The annotator's label. */
  annotator: string;
  annotated: number;
  /** Documents that already had this annotator. */
  unchanged: number;
  /** Documents that kept the annotation they came with. */
  keptInput: number;
  seconds: number;
}

/** Of a job, and of the run of sentences that an annotator gets at once. */
const JOB_TOKENS = 20_000;
/** About what a token takes as JSON. */
const TOKEN_BYTES = 300;
const READER_MEGABYTES = 256;

/**
 * Annotates documents again, in place. Their sentences, tokens and words stay, and so do all positions. If it is
 * stopped in any way, running it again finishes the job.
 *
 * @example await reannotate({ db: 'filings.db', annotator: 'stanza', where: ['year=2019'] });
 */
export async function reannotate(options: ReannotateOptions): Promise<ReannotateReport> {
  const started = performance.now();
  const { db, where = [], overwriteInput, onProgress, threads, signal, commitSeconds, ...rest } = options;
  const annotation = { ...rest, annotator: rest.annotator ?? 'builtin' };
  const writer = CorpusWriter.open(db, { create: false });
  const pipeline = new Pipeline(writer, { ...annotation, threads, signal, commitSeconds });
  let store: Store | undefined;
  try {
    const reader = new Store(db, { memory: READER_MEGABYTES });
    store = reader;
    const ids = reader.read(() => selectDocuments(reader, where, { replaced: true }));
    const label = await pipeline.run('label', annotation);
    const others = ids.flatMap((id) => writer.documents.get(id) ?? []).filter(({ annotator }) => annotator !== label);
    const due = others.filter(({ annotator }) => overwriteInput || annotator !== 'input');
    const progress = { tokensDone: 0, tokens: tokensOf(due), documents: 0 };
    onProgress?.({ ...progress });
    for (const group of inGroups(due, ({ tokens }) => tokens)) {
      const documents = reader.read(() =>
        group.map((document) => ({ ...document, sentences: packed(reader, document) })),
      );
      const batch = pipeline.run('reannotate', { annotation, documents });
      await pipeline.push(batch, TOKEN_BYTES * tokensOf(group), (annotated) => {
        writer.replace(annotated);
        progress.tokensDone += tokensOf(group);
        progress.documents += group.length;
        onProgress?.({ ...progress });
      });
    }
    await pipeline.drain();
    writer.finish();
    return {
      annotator: label,
      annotated: due.length,
      unchanged: ids.length - others.length,
      keptInput: others.length - due.length,
      seconds: (performance.now() - started) / 1000,
    };
  } finally {
    store?.close();
    writer.close();
    await pipeline.close();
  }
}

const tokensOf = (documents: StoredDocument[]): number => documents.reduce((sum, { tokens }) => sum + tokens, 0);

function packed(store: Store, { id }: StoredDocument): string[] {
  const runs = inGroups(sentencesOf(store, id), ({ tokens }: Sentence) => tokens.length);
  return Array.from(runs, (run) => JSON.stringify(run));
}

function* inGroups<T>(items: Iterable<T>, tokensIn: (item: T) => number): Generator<T[]> {
  let group: T[] = [];
  let tokens = 0;
  for (const item of items) {
    group.push(item);
    tokens += tokensIn(item);
    if (tokens < JOB_TOKENS) continue;
    yield group;
    [group, tokens] = [[], 0];
  }
  if (group.length > 0) yield group;
}
