import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import type { BuildOptions } from '../../ingest/build/build.ts';
import { inLocale, locale, say } from '../locale.ts';
import {
  annotatorOption,
  languageOption,
  queueOption,
  stanzaModelsOption,
  threadsOption,
  timeoutOption,
  verboseOption,
} from '../options.ts';
import { withProgress } from '../progress.ts';

export function registerBuild(program: Command): void {
  program
    .command('build')
    .description(
      inLocale(
        'make a corpus from files, folders and zip archives, or add them to one',
        'criar um corpus com arquivos, pastas e zips, ou acrescentá-los a um',
      ),
    )
    .argument(
      '<paths...>',
      inLocale(
        'text, Markdown, PDF, Word, XLSX, PPTX, HTML, CSV, JSONL, CoNLL-U or vertical files, or other corpora',
        'arquivos de texto, Markdown, PDF, Word, XLSX, PPTX, HTML, CSV, JSONL, CoNLL-U ou texto vertical, ou outros corpora',
      ),
    )
    .requiredOption('--db <file>', inLocale('the corpus', 'o corpus'))
    .option(
      '--metadata <table>',
      inLocale(
        "a CSV, TSV or XLSX table with a row for each file, or CVM's index",
        'uma tabela CSV, TSV ou XLSX com uma linha por arquivo, ou o índice da CVM',
      ),
    )
    .addOption(annotatorOption())
    .addOption(stanzaModelsOption())
    .option(
      '--text-column <name>',
      inLocale(
        'the column that holds the text of each row of a CSV, JSONL or XLSX file',
        'a coluna com o texto de cada linha de um arquivo CSV, JSONL ou XLSX',
      ),
    )
    .option(
      '--speaker-column <name>',
      inLocale(
        'in a table with a row for each turn, the column that says who speaks',
        'numa tabela com uma linha por fala, a coluna que diz quem fala',
      ),
    )
    .option(
      '--document-column <name>',
      inLocale(
        'in such a table, the column that says which document a row belongs to',
        'numa tabela assim, a coluna que diz a que documento a linha pertence',
      ),
    )
    .option(
      '--prune',
      inLocale(
        'remove the documents that these paths no longer hold',
        'remover os documentos que não estão mais nestes caminhos',
      ),
    )
    .addOption(languageOption())
    .addOption(threadsOption())
    .addOption(timeoutOption())
    .addOption(queueOption())
    .addOption(verboseOption())
    .action(async (paths: string[], { verbose, ...options }: Omit<BuildOptions, 'paths'> & { verbose?: boolean }) => {
      // Each thread compiles the rules for text anew. With V8's default of 920, that is a third of a small build's time.
      setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
      const { build, formatBuildReport } = await import('../../ingest/build/build.ts');
      const report = await withProgress((show, signal) =>
        build({
          ...options,
          paths,
          signal,
          onNotice: (_, notice) => console.error(say(notice)),
          onProgress: ({ bytesDone, bytes, documents }) => show(bytesDone, bytes, documents),
        }),
      );
      console.error(formatBuildReport(report, { verbose, locale }));
      if (report.faults.length > 0) process.exitCode = 1;
    });
}
