import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { CASES, UNCOUNTED } from './analyses.ts';
import { writeParsedCorpus } from './corpus/write.ts';
import { commandArguments, peakOf, printTable } from './measure.ts';
import type { Workspace } from './workspace.ts';

const CLIENTS = 50;
const HEAVY_CLIENTS = 3;
/** How long a light client reads its answer before it asks again. */
const PAUSE_MS = 1000;
const FLOOD = 600;
const LIGHT = ['search?query=navio', 'collocates?query=navio', 'trend?query=navio', 'read?documentId=1'];
/** Those that between them decode every column, and take the most memory of their own. */
const HEAVY = ['ngrams', 'freq', 'sketch', 'terms', 'tone', 'keywords', 'changes', 'repeats'] as const;

const quantile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];

/** Serves the largest corpus to 50 clients, of which three run the heaviest analyses, and then floods it. */
export async function measureLoad(space: Workspace, memories: (number | undefined)[]): Promise<void> {
  const db = space.generated('parsed.db', writeParsedCorpus);
  const columns: Record<string, number>[] = [];
  for (const memory of memories) columns.push(await load(db, memory));
  printTable(
    ['', ...memories.map((memory) => (memory ? `\`--memory ${memory}\`` : 'By default'))],
    Object.keys(columns[0]).map((name) => [name, ...columns.map((column) => column[name])]),
  );
}

async function load(db: string, memory?: number): Promise<Record<string, number>> {
  const options = ['--port', '0', '--time-limit', '900', ...(memory ? ['--memory', String(memory)] : [])];
  const server = spawn(process.execPath, commandArguments('serve', '--db', db, ...options));
  const log = text(server.stderr);
  const [url] = /http\S+/.exec(String(await once(server.stdout, 'data'))) ?? [];
  // `fetch` would give up on a heavy analysis after five minutes.
  const ask = async (path: string): Promise<number> => {
    const [response] = await once(get(`${url}/api/${path}`, { agent: false }), 'response');
    const body = await text(response);
    if (![200, 503].includes(response.statusCode)) throw new Error(`${path}: ${body}`);
    return response.statusCode;
  };
  const timed = async (path: string): Promise<number> => {
    const start = performance.now();
    if ((await ask(path)) !== 200) throw new Error(`${path} was turned away.`);
    return performance.now() - start;
  };
  try {
    const [idle, busy]: number[][] = [[], []];
    for (const path of LIGHT) await Promise.all([path, path, path, path].map(ask));
    for (let i = 0; i < 40; i++) idle.push(await timed(LIGHT[i % LIGHT.length]));
    const heavy = HEAVY.flatMap((name) =>
      CASES[name].map((own) => `${name}?${new URLSearchParams({ ...UNCOUNTED, ...own })}`),
    );
    let working = HEAVY_CLIENTS;
    const start = performance.now();
    await Promise.all(
      Array.from({ length: CLIENTS }, async (_, client) => {
        if (client < HEAVY_CLIENTS) {
          for (let path = heavy.shift(); path; path = heavy.shift()) await timed(path);
          working--;
        }
        await new Promise((resolve) => setTimeout(resolve, (client * PAUSE_MS) / CLIENTS));
        for (let turn = client; working > 0 && client >= HEAVY_CLIENTS; turn++) {
          busy.push(await timed(LIGHT[turn % LIGHT.length]));
          await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
        }
      }),
    );
    const seconds = (performance.now() - start) / 1000;
    const statuses = await Promise.all(Array.from({ length: FLOOD }, () => ask('collocates?query=empresa')));
    await timed(LIGHT[0]);
    server.kill();
    return {
      'a light query alone, median ms': quantile(idle, 0.5),
      [`among ${CLIENTS} clients, median ms`]: quantile(busy, 0.5),
      'and the 99th percentile': quantile(busy, 0.99),
      'all the heavy analyses, s': seconds,
      [`of ${FLOOD} requests at once, answered`]: statuses.filter((status) => status === 200).length,
      'and given 503': statuses.filter((status) => status === 503).length,
      'peak memory, MB': peakOf(await log),
    };
  } finally {
    server.kill();
  }
}
