import { isDeepStrictEqual } from 'node:util';
import { UNCOUNTED } from './analyses.ts';
import { writeParsedCorpus } from './corpus/write.ts';
import { library } from './library.ts';
import { figure, printTable, type Timed, time } from './measure.ts';
import { bareScanMs } from './scans.ts';
import type { Workspace } from './workspace.ts';

const HEAVY: [analysis: string, options?: object][] = [
  ['search', { query: '[upos="DET"] []* [upos="VERB"]' }],
  ['collocates', { query: 'de' }],
  ['sketch', { query: 'preço' }],
  ['thesaurus', { query: 'projeto' }],
  ['changes'],
  ['terms'],
  ['phrases'],
  ['ngrams'],
  ['triage', { language: 'pt' }],
];

/** The heavy analyses through the library with no precounts, on one thread and on two. The run fails unless their rows are the same. */
export async function compareThreads(space: Workspace, only: string[]): Promise<void> {
  const db = space.generated('parsed.db', writeParsedCorpus);
  const bare = await bareScanMs(db);
  const rows: (string | number)[][] = [];
  for (const [name, options = {}] of HEAVY.filter(([name]) => only.length === 0 || only.includes(name))) {
    const on = (threads: number): Promise<Timed<unknown>> =>
      time(async () => {
        const corpus = library.openCorpus(db, { threads });
        return (await corpus.run(name, { ...options, ...UNCOUNTED }).finally(corpus.close)).rows;
      });
    const [one, two] = [await on(1), await on(2)];
    if (!isDeepStrictEqual(one.value, two.value)) throw new Error(`${name} differs on two threads.`);
    const asked = [name, ...Object.values(options)].join(' ');
    rows.push([`\`${asked}\``, one.best / 1000, two.best / 1000, `${figure(one.best / two.best)}x`, two.best / bare]);
  }
  printTable(['s', 'one thread', 'two', 'gain', 'two, in bare scans'], rows);
}
