import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { packagePath } from '../src/package.ts';
import { writeVertical } from './corpus/write.ts';
import { library } from './library.ts';
import { figure, printTable, runCommand, time } from './measure.ts';
import type { Workspace } from './workspace.ts';

/** Builds each size from vertical text, and times a one-off query on it from the command line beside a bare `node`. */
export async function measureSizes(spaces: Workspace[], reuse: boolean): Promise<void> {
  const columns: (string | number | undefined)[][] = [];
  for (const space of spaces) {
    const db = space.path('corpus.db');
    const built =
      reuse && existsSync(db)
        ? undefined
        : runCommand('build', space.generated('corpus.vrt', writeVertical), '--db', space.fresh('corpus.db'));
    const corpus = library.openCorpus(db);
    const { summary } = await corpus.info();
    const { rows } = await corpus.freq({ minFreq: 100, limit: 0 });
    corpus.close();
    const start = async (...args: string[]): Promise<number> =>
      (await time(() => spawnSync(process.execPath, args))).best;
    const main = packagePath('dist/cli/main.js');
    const bare = await start('-e', '');
    const [help, rare] = [
      await start(main, '--help'),
      await start(main, 'search', rows[rows.length - 1].item, '--db', db),
    ];
    columns.push([
      summary.tokens,
      summary.documents,
      summary.types,
      built?.seconds,
      built?.megabytes,
      statSync(db).size / summary.tokens,
      `${figure(help / bare)}x`,
      `${figure(rare / bare)}x`,
    ]);
  }
  const names = [
    'tokens',
    'documents',
    'types',
    'build, s',
    'peak memory of the build, MB',
    'bytes a token',
    '`--help`, over a bare `node`',
    '`search` for a rare word, over a bare `node`',
  ];
  printTable(
    ['', ...spaces.map(({ tokens }) => `${tokens / 1e6}M`)],
    names.map((name, i) => [name, ...columns.map((column) => column[i])]),
  );
}
