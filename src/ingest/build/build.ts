import { resolve } from 'node:path';
import type { AnnotatorOptions } from '../../annotate/open.ts';
import { indexOnTwoThreads, storeIndexes } from '../../indexes/store-indexes.ts';
import { storePrecounts } from '../../indexes/store-precounts.ts';
import { Pipeline } from '../../jobs/pipeline.ts';
import type { Workers } from '../../jobs/workers.ts';
import { UserError } from '../../messages/errors.ts';
import { messages } from '../../messages/messages.ts';
import { CorpusWriter } from '../../store/writer.ts';
import type { Language } from '../../text/model.ts';
import { linkTranslations } from '../alignment/align-corpus.ts';
import { emptyCells } from '../metadata/corrections.ts';
import { fieldNames, metadataOf } from '../metadata/fields.ts';
import { readMetadataTable } from '../metadata/metadata-table.ts';
import { markRefilings } from '../metadata/refilings.ts';
import { Intake } from '../reconcile/intake.ts';
import { reconcile } from '../reconcile/reconcile.ts';
import type { TurnColumns } from '../structures/turn-table.ts';
import { type AnnotatingOptions, withAnnotatingWorkers } from './annotating-workers.ts';
import { BuildPass, type BuildState } from './build-pass.ts';
import { FileRows } from './file-rows.ts';
import { Findings } from './findings.ts';
import { type GivenFile, type InputFile, listInputs } from './inputs.ts';
import type { BuildReport } from './report.ts';

export type { GivenFile } from './inputs.ts';
export { type BuildReport, formatBuildReport } from './report.ts';

/** The new words from which a second thread makes up for its start, in making the indexes. */
const WORTH_A_THREAD = 3_000_000;

export interface BuildOptions extends AnnotatingOptions, TurnColumns {
  /** Files, folders, zip archives and other corpora. A program that knows a file's metadata passes a `GivenFile`. */
  paths: (string | GivenFile)[];
  /** The corpus, which is made if it does not exist. */
  db: string;
  /** The path of a table with a row for each file. */
  metadata?: string;
  /** The language of every sentence. By default it is told for each, and annotated input is taken as Portuguese. */
  language?: Language;
  /** The column of CSV, JSONL and XLSX files that holds each row's text. By default `text` or `texto`. */
  textColumn?: string;
  /** Remove the documents that `paths` no longer hold. By default they stay, and are reported. */
  prune?: boolean;
  /** @internal The locations of archives' members that are no documents. */
  skipped?: string[];
  onProgress?(progress: BuildProgress): void;
}

export interface BuildProgress {
  /** Of the input files. */
  bytesDone: number;
  bytes: number;
  /** Added so far. */
  documents: number;
  words: number;
}

/**
 * Makes a corpus, or adds to one. A bad file is left out and listed in the report. A bad option or metadata table is a
 * `UserError`, thrown before the corpus is touched. If it is stopped in any way, running it again finishes the job.
 *
 * @example const report = await build({ paths: ['filings'], metadata: 'metadata.csv', db: 'filings.db' });
 */
export async function build(options: BuildOptions): Promise<BuildReport> {
  return withAnnotatingWorkers(options, (workers, annotation) => buildWith(workers, annotation, options));
}

async function buildWith(workers: Workers, annotation: AnnotatorOptions, options: BuildOptions): Promise<BuildReport> {
  const started = performance.now();
  const { db, paths, language, textColumn, speakerColumn, documentColumn, prune, onProgress } = options;
  const findings = new Findings();
  const { rows, files } = await prepare(options, findings).catch((error) => {
    throw error instanceof UserError
      ? new UserError(messages.nothingAdded({ reason: error.detail }), { cause: error })
      : error;
  });
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  const writer = CorpusWriter.open(db);
  try {
    const [pipeline, intake] = [new Pipeline(writer, workers, options), new Intake(writer.documents)];
    const { added } = intake;
    const state: BuildState = {
      ...{ writer, workers, pipeline, intake, rows, annotation, language, textColumn, findings },
      turns: (speakerColumn ?? documentColumn) === undefined ? undefined : { speakerColumn, documentColumn },
      skipped: options.skipped,
      progress: (done, words) => onProgress?.({ bytesDone: Math.round(done), bytes, documents: added.size, words }),
    };
    state.progress(0, 0);
    const pass = new BuildPass(state);
    await pass.run(files);
    // The threads' memory is freed before the last segments are written.
    await workers.close();
    const scopes = paths.flatMap((input) => (typeof input === 'string' ? resolve(input) : []));
    const { known, ...reconciled } = reconcile(writer, intake, { scopes, prune, note: (note) => findings.note(note) });
    const replaced = markRefilings(writer.documents);
    noteAnnotators(state, new Set(known));
    const details = { rowsWithoutFile: rows?.matcher.unmatched() ?? [], notes: findings.notes };
    const report = {
      added: added.size,
      words: [...added.values()].reduce((sum, words) => sum + words, 0),
      unchanged: known.length,
      ...reconciled,
      faults: findings.faults,
      rowsWithoutFile: details.rowsWithoutFile.map(({ en }) => en),
      filesWithoutRow: pass.filesWithoutRow,
      notes: details.notes.map(({ en }) => en),
      details,
      documents: writer.documents.column('annotator').length,
      replaced,
    };
    linkTranslations(writer);
    const isShared = report.words >= WORTH_A_THREAD && workers.threads > 1;
    writer.finish({ index: isShared ? await indexOnTwoThreads(writer) : storeIndexes });
    writer.close();
    storePrecounts(db);
    return { ...report, seconds: (performance.now() - started) / 1000 };
  } finally {
    writer.close();
  }
}

interface Prepared {
  rows?: FileRows;
  files: InputFile[];
}

/** Everything that can be checked before the corpus is opened. */
async function prepare({ paths, db, metadata }: BuildOptions, findings: Findings): Promise<Prepared> {
  const table = metadata === undefined ? undefined : await readMetadataTable(metadata);
  const listing = listInputs(paths, [db, `${db}-wal`, `${db}-shm`, ...(table ? [table.path] : [])]);
  if (listing.files.length === 0 && listing.faults.size === 0) {
    const names = paths.map((input) => (typeof input === 'string' ? input : input.path));
    throw new UserError(messages.noInputDocuments({ paths: names }));
  }
  for (const note of [...(table?.notes ?? []), ...listing.notes]) findings.note(note);
  for (const [path, fault] of listing.faults) findings.fault(path, fault);
  const files = listing.files.map(({ given, ...file }) => {
    if (!given) return file;
    const values = metadataOf(given, (note) => findings.note(messages.aboutInput({ note })));
    return { ...file, metadata: { ...emptyCells(fieldNames(Object.keys(given))), ...values } };
  });
  const rows = table && (await FileRows.of(table, files));
  return { rows, files: rows?.describe(files) ?? files };
}

/** Users expect the annotator that they named, so say which documents did not get it. */
function noteAnnotators({ writer, annotation: { annotator }, intake, findings }: BuildState, known: Set<number>): void {
  if (annotator === 'none') return;
  const labels = writer.documents.column('annotator');
  const bare = labels.filter(([id, label]) => label === 'none' && intake.added.has(id));
  const other = labels.filter(([id, label]) => known.has(id) && label !== 'input' && !label.startsWith(annotator));
  const db = writer.path;
  if (bare.length > 0) findings.note(messages.cameWithoutAnnotation({ count: bare.length, db, annotator }));
  if (other.length > 0) findings.note(messages.hadAnotherAnnotator({ count: other.length, db, annotator }));
}
