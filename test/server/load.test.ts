import { join } from 'node:path';
import type { Worker } from 'node:worker_threads';
import { beforeAll, expect, test, vi } from 'vitest';
import { buildSample, type Client, folder, start } from './site.ts';

const db = join(folder(), 'filings.db');
/** Twenty searches, each of which tries every pair of near words: far longer than any test here lasts. */
const HEAVY = {
  query: Array.from(
    { length: 20 },
    (_, i) => `a:[] []{0,${200 + i}} b:[] :: a.word = b.word & a.lower != b.lower within text`,
  ),
};
let server: Client;

beforeAll(async () => {
  server = await start({ corpora: { filings: await buildSample(db, 1, 'none') } });
});

function flood(count: number) {
  const stopper = new AbortController();
  const answers: number[] = [];
  const requests = Array.from({ length: count }, () =>
    server.get('/trend', HEAVY, stopper.signal).then(
      ({ status }) => answers.push(status),
      () => {},
    ),
  );
  return { answers, requests, stop: () => stopper.abort() };
}

test('a light query is answered while heavy ones hold every thread', async () => {
  const { answers, stop } = flood(4);
  await server.get('');
  expect((await server.get('/freq', { limit: 1 })).body.rows).toMatchObject([{ item: 'de' }]);
  expect(answers).toEqual([]);
  stop();
});

test('past the length of its queue the server says that it is busy, and cancelling frees it', async () => {
  const { answers, requests, stop } = flood(215);
  await Promise.race(requests);
  expect(answers[0]).toBe(503);
  stop();
  await expect.poll(async () => (await server.get('/freq', { limit: 1 })).status, { timeout: 30_000 }).toBe(200);
});

test('an analysis stops at the time limit, and its thread goes on working', async () => {
  const strict = await start({ corpora: { filings: db }, timeLimit: 0.2 });
  expect(await strict.get('/trend', HEAVY)).toMatchObject({
    status: 504,
    body: { error: expect.stringContaining('time limit') },
  });
  await expect.poll(async () => (await strict.get('/freq')).status, { timeout: 30_000 }).toBe(200);
});

test('short of memory, a heavy analysis has its thread replaced, and the answers stay', async () => {
  // Threads also start when they are first needed, so only an end shows that one was replaced.
  const ended = vi.fn();
  const watch = (thread: Worker) => thread.once('exit', ended);
  process.on('worker', watch);
  const tight = await start({ corpora: { filings: db }, timeLimit: 3.2, memory: 1 });
  const before = await tight.get('/freq');
  expect(ended).not.toHaveBeenCalled();
  expect((await tight.get('/trend', HEAVY)).status).toBe(504);
  await expect.poll(() => ended, { timeout: 30_000 }).toHaveBeenCalledOnce();
  process.off('worker', watch);
  expect(await tight.get('/freq')).toEqual(before);
  expect(before).toEqual(await server.get('/freq'));
});

test('closing under running and waiting analyses reports no fault', async () => {
  const busy = await start({ corpora: { filings: db } });
  const logged = vi.spyOn(console, 'error');
  const requests = Array.from({ length: 6 }, () => busy.get('/trend', HEAVY).catch(() => 'cut off'));
  await busy.get('/freq');
  await busy.close();
  expect(await Promise.all(requests)).toEqual(Array(6).fill('cut off'));
  expect(logged).not.toHaveBeenCalled();
  logged.mockRestore();
});

test.each([
  [{ limit: 0 }, 'json'],
  [{ limit: 5000 }, 'csv'],
  [{ limit: 0 }, 'xlsx'],
])('more lines than an answer may have are refused: %j as %s', async (limit, format) => {
  const { status, body } = await server.get('/search', { query: '[]', context: 1000, format, ...limit });
  expect([status, body.code]).toEqual([400, 'answerTooLong']);
  const fitting = await server.get('/search', { query: 'cenário', context: 1000, ...limit });
  expect(fitting.body.rows).toHaveLength(fitting.body.summary.hits);
  expect(fitting.body.method.options).toMatchObject(limit);
});
