import type { AnnotatorOptions } from '../annotate/open.ts';
import { storeIndexes } from '../indexes/store-indexes.ts';
import { storePrecounts } from '../indexes/store-precounts.ts';
import { type AnnotatingOptions, withAnnotatingWorkers } from '../ingest/build/annotating-workers.ts';
import { inBatches } from '../jobs/batches.ts';
import { Pipeline } from '../jobs/pipeline.ts';
import { JobAbandoned, type Workers } from '../jobs/workers.ts';
import { UserError } from '../messages/errors.ts';
import { messages } from '../messages/messages.ts';
import { selectDocuments } from '../search/subcorpus/select.ts';
import type { StoredDocument } from '../store/documents/document-tables.ts';
import { sentencesOf } from '../store/segments/sentences.ts';
import { Store } from '../store/store.ts';
import { CorpusWriter } from '../store/writer.ts';
import type { Sentence } from '../text/model.ts';
import { LABEL_TASK, REANNOTATION_TASK } from './reannotation-tasks.ts';

export interface ReannotateOptions extends AnnotatingOptions {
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
export function reannotate(options: ReannotateOptions): Promise<ReannotateReport> {
  return withAnnotatingWorkers(options, (workers, annotation) => reannotateWith(workers, annotation, options));
}

async function reannotateWith(
  workers: Workers,
  annotation: AnnotatorOptions,
  options: ReannotateOptions,
): Promise<ReannotateReport> {
  const started = performance.now();
  const { db, where = [], overwriteInput, onProgress } = options;
  const writer = CorpusWriter.open(db, { create: false });
  const pipeline = new Pipeline(writer, workers, options);
  let store: Store | undefined;
  try {
    const reader = new Store(db, { memory: READER_MEGABYTES });
    store = reader;
    const ids = reader.read(() => selectDocuments(reader, where, { replaced: true }));
    let label = '';
    await pipeline.push(workers.run(LABEL_TASK, { annotation }).catch(naming([])), 0, (found) => {
      label = found;
    });
    await pipeline.drain();
    const others = ids.flatMap((id) => writer.documents.get(id) ?? []).filter(({ annotator }) => annotator !== label);
    const due = others.filter(({ annotator }) => overwriteInput || annotator !== 'input');
    const progress = { tokensDone: 0, tokens: tokensOf(due), documents: 0 };
    onProgress?.({ ...progress });
    for (const group of inBatches(due, JOB_TOKENS, ({ tokens }) => tokens)) {
      const documents = reader.read(() =>
        group.map(({ id, name, hash }) => ({ name, hash, sentences: packed(reader, id) })),
      );
      const batch = workers.run(REANNOTATION_TASK, { annotation, documents }).catch(naming(group));
      await pipeline.push(batch, TOKEN_BYTES * tokensOf(group), (annotated) => {
        writer.replace(annotated);
        progress.tokensDone += tokensOf(group);
        progress.documents += group.length;
        onProgress?.({ ...progress });
      });
    }
    await pipeline.drain();
    writer.finish({ index: storeIndexes });
    writer.close();
    storePrecounts(writer.path);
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
  }
}

const tokensOf = (documents: StoredDocument[]): number => documents.reduce((sum, { tokens }) => sum + tokens, 0);

const naming =
  (group: StoredDocument[]) =>
  (error: unknown): never => {
    if (!(error instanceof JobAbandoned)) throw error;
    throw new UserError(messages.jobAbandoned({ file: group[error.slot]?.name, reason: error.reason }));
  };

function packed(store: Store, id: number): string[] {
  const runs = inBatches(sentencesOf(store, id), JOB_TOKENS, ({ tokens }: Sentence) => tokens.length);
  return Array.from(runs, (run) => JSON.stringify(run));
}
