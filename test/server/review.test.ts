import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { buildSample, folder, start } from './site.ts';

const root = folder();

test('labels are kept beside the corpus, and teach a new model', async () => {
  const db = await buildSample(join(root, 'filings.db'), 4, 'none');
  const server = await start({ corpora: { filings: db }, write: true, workspace: join(root, 'workspace') });
  const queue = async (model: string) =>
    (await server.get('/triage', { model, limit: 0 })).body.rows as { document: string; predicted: string }[];
  const before = await queue('triage');
  expect(before[0].predicted).not.toBe('other');
  expect((await server.get('/triage', { model: 'reviewed' })).status).toBe(400);
  expect((await server.send('POST', '/retraining')).body.error).toMatch(/No document has been labelled/);

  await server.send('PUT', '/labels', { document: before[0].document, label: 'other' });
  expect((await server.send('POST', '/retraining')).body).toMatchObject({ labelled: 1 });
  expect((await server.get('/retraining')).body).toEqual({ trained: true });
  expect(['filings.labels.csv', 'filings.reviewed.model'].map((name) => existsSync(join(root, name)))).toEqual([
    true,
    true,
  ]);
  const after = new Map((await queue('reviewed')).map(({ document, predicted }) => [document, predicted]));
  expect(after.get(before[0].document)).toBe('other');
  expect(before.filter(({ document, predicted }) => after.get(document) === predicted).length).toBeGreaterThan(
    0.9 * before.length,
  );

  for (const refused of [server.get('/triage', { model: db }), server.send('POST', '/retraining', { model: db })])
    expect((await refused).body.error).toMatch(/has no model/);
  expect(await server.status('POST', '/api/retraining')).toBe(403);
  const readOnly = await start({ corpora: { filings: db } });
  expect([(await readOnly.send('POST', '/retraining')).status, (await readOnly.send('PUT', '/labels')).status]).toEqual(
    [403, 403],
  );
});
