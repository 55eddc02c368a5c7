import { createReadStream } from 'node:fs';
import { finished } from 'node:stream/promises';
import { writeParsedCorpus } from './corpus/write.ts';
import { figure, printTable, runCommand } from './measure.ts';
import { startServer } from './peers/server.ts';
import { bareScanMs } from './scans.ts';
import type { Workspace } from './workspace.ts';

/** A server has this many bare scans' time to itself. */
const HEAD_START = 10;

/** An analysis, its query and its other options. */
const QUESTIONS: [string, string?, Record<string, string>?][] = [
  ['collocates', 'mercado'],
  ['collocates', 'empresa', { per: 'year' }],
  ['search', '[upos="VERB"] [upos="DET"] [upos="NOUN"]'],
  ['prosody', 'governo'],
  ['prosody', 'país'],
  ['sketch', 'preço'],
  ['sketch', 'dia'],
  ['thesaurus', 'projeto'],
  ['thesaurus', 'novo'],
  ...['tone', 'keywords', 'changes', 'measures', 'repeats', 'terms', 'phrases', 'ngrams', 'triage'].map(
    (name): [string] => [name],
  ),
];

/** Reads a file, so that the system has it in its cache. */
const cache = (path: string): Promise<void> => finished(createReadStream(path, { highWaterMark: 1 << 22 }).resume());

/** Asks each question once of one fresh server, and once as a command of its own. */
export async function timeFirstAnswers(space: Workspace, only: string[]): Promise<void> {
  const db = space.generated('parsed.db', writeParsedCorpus);
  const questions = QUESTIONS.filter(([name]) => only.length === 0 || only.includes(name));
  const bare = await bareScanMs(db);
  await cache(db);
  const server = await startServer(db, HEAD_START * bare, '--time-limit', '900');
  const served: number[] = [];
  for (const [name, query, options] of questions) {
    const start = performance.now();
    await server.get(name, { ...(query && { query }), ...options });
    served.push(performance.now() - start);
  }
  server.close();
  await cache(db);
  const rows = questions.map(([name, query, options = {}], i) => {
    const words = [
      name,
      ...(query ? [query] : []),
      ...Object.entries(options).flatMap(([key, value]) => [`--${key}`, value]),
    ];
    const cold = 1000 * runCommand(...words, '--db', db).seconds;
    return [`\`${words.join(' ')}\``, served[i] / 1000, served[i] / bare, cold / 1000, cold / bare];
  });
  console.log(`A bare scan of ${space.tokens / 1e6}M words takes ${figure(bare)} ms.`);
  printTable(['first ask', 'server, s', 'in bare scans', 'command, s', 'in bare scans'], rows);
}
