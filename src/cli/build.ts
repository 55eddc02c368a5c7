import { type Command, InvalidArgumentError, Option } from 'commander';
import { ANNOTATORS } from '../annotate/annotator.ts';
import { UserError } from '../errors.ts';
import type { BuildOptions } from '../ingest/build.ts';
import { STEP_SECONDS } from '../ingest/limits.ts';
import { LANGUAGES } from '../text/model.ts';

export function registerBuild(program: Command): void {
  program
    .command('build')
    .description('make a corpus from files, folders and zip archives, or add them to one')
    .argument('<paths...>', 'text, Markdown, PDF, Word, XLSX, PPTX, HTML, CSV, JSONL, CoNLL-U or vertical files')
    .requiredOption('--db <file>', 'the corpus')
    .option('--metadata <table>', "a CSV, TSV or XLSX table with a row for each file, or CVM's index")
    .addOption(annotatorOption())
    .addOption(stanzaModelsOption())
    .option('--text-column <name>', 'the column that holds the text of each row of a CSV, JSONL or XLSX file')
    .addOption(new Option('--language <code>', 'take every sentence as this language').choices(LANGUAGES))
    .addOption(threadsOption())
    .addOption(timeoutOption())
    .addOption(queueOption())
    .option('--verbose', 'list everything in the report')
    .action(async (paths: string[], { verbose, ...options }: Omit<BuildOptions, 'paths'> & { verbose?: boolean }) => {
      const { build, formatBuildReport } = await import('../ingest/build.ts');
      const report = await withProgress((show, signal) =>
        build({
          ...options,
          paths,
          signal,
          onNotice: console.error,
          onProgress: ({ bytesDone, bytes, documents }) => show(bytesDone, bytes, documents),
        }),
      );
      console.error(formatBuildReport(report, { verbose }));
      if (report.faults.length > 0) process.exitCode = 1;
    });
}

export const annotatorOption = (): Option =>
  new Option('--annotator <name>', 'what gives lemmas, tags and syntax').choices(ANNOTATORS).default('builtin');

export const stanzaModelsOption = (): Option => new Option('--stanza-models <folder>', "a folder of Stanza's models");

const upTo =
  (most: number) =>
  (text: string): number => {
    if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${most}.`);
  };

export const threadsOption = (about = 'worker threads (default: one for each core, or one for Stanza)'): Option =>
  new Option('--threads <n>', about).argParser(upTo(999));

export const timeoutOption = (): Option =>
  new Option(
    '--timeout <seconds>',
    `give up a file that makes no progress for this long (default: ${STEP_SECONDS})`,
  ).argParser(upTo(999_999));

/** It has no parser, since commander would print a value that it refuses, with its password. */
export const queueOption = (about = 'have other machines do the work, through Redis: redis://host:6379'): Option =>
  new Option('--queue <url>', about);

type Show = (done: number, total: number, documents: number) => void;

/** A log gets a line this often, and none for work that ends sooner. */
const LOG_INTERVAL_MS = 10_000;

/** Runs long work with a progress bar on stderr. Ctrl-C stops it with what was finished saved. */
export async function withProgress<T>(work: (show: Show, signal: AbortSignal) => Promise<T>): Promise<T> {
  const { SingleBar, Presets } = await import('cli-progress');
  const format = '{bar} {percentage}% | {documents} documents | {eta_formatted} left';
  const bar = new SingleBar(
    { format, noTTYOutput: true, notTTYSchedule: LOG_INTERVAL_MS, clearOnComplete: true, etaBuffer: 500, barsize: 30 },
    Presets.legacy,
  );
  const showFrom = performance.now() + (process.stderr.isTTY ? 0 : LOG_INTERVAL_MS);
  const stopper = new AbortController();
  const stop = (): void =>
    stopper.abort(new UserError('Stopped. What was finished is saved. Run the same command again to do the rest.'));
  // Not `once`: under npm one Ctrl-C arrives twice.
  process.on('SIGINT', stop);
  try {
    return await work((done, total, documents) => {
      if (bar.isActive) bar.update(done, { documents });
      else if (done < total && performance.now() >= showFrom) bar.start(total, done, { documents });
    }, stopper.signal);
  } finally {
    process.off('SIGINT', stop);
    bar.stop();
  }
}
