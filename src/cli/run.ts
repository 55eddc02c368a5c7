import { extname } from 'node:path';
import { type Command, Option } from 'commander';
import type { Report } from '../analyses/saved/run-saved.ts';
import { whereOption } from './options.ts';

const FORMATS = ['table', 'json', 'html'];

interface Typed {
  db: string;
  where?: string[];
  format?: string;
  out?: string;
}

async function terminalReport({ sections }: Report): Promise<string> {
  const { formatValue, terminalSummary, terminalResult } = await import('./terminal.ts');
  const texts = sections.map((section) => {
    const title = `== ${formatValue(section.title)}\n\n`;
    if ('error' in section) return `${title}${section.error}\n`;
    const { result, display, columns } = section;
    const summary = display.includes('summary') ? terminalSummary(result.summary, columns) : '';
    const rows = display.includes('table')
      ? terminalResult({ ...result, summary: {} }, columns && ['group', ...columns])
      : '';
    return title + [summary, rows].filter(Boolean).join('\n');
  });
  return texts.join('\n');
}

export function registerRun(program: Command): void {
  program
    .command('run')
    .description('run a file of saved queries, such as those that rebuild the tables of Shu (2021)')
    .argument('<file>', 'a file, or the name of one that ships: paper or prosody')
    .requiredOption('--db <file>', 'the corpus')
    .addOption(whereOption())
    .addOption(new Option('--format <format>', 'the default follows the ending of --out, or is table').choices(FORMATS))
    .option('--out <file>', 'write the report here instead of to the standard output')
    .action(
      async (
        file: string,
        {
          db,
          where,
          out,
          format = extname(out ?? '')
            .slice(1)
            .toLowerCase(),
        }: Typed,
      ) => {
        const [{ runSaved }, { emit }] = await Promise.all([
          import('../analyses/saved/run-saved.ts'),
          import('./output.ts'),
        ]);
        const report = await runSaved({ db, file, where });
        if (format.startsWith('htm'))
          emit(await (await import('../analyses/saved/report-page.ts')).reportPage(report), out);
        else emit(format === 'json' ? `${JSON.stringify(report)}\n` : await terminalReport(report), out);
        for (const section of report.sections) {
          if (!('error' in section)) continue;
          console.error(`[${section.title}] could not be run: ${section.error}`);
          process.exitCode = 1;
        }
      },
    );
}
