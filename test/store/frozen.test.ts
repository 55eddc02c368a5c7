// The files in test/fixtures/format-* are never written again: they stand for what users have stored.
import { copyFileSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkCorpus, openCorpus } from '../../src/index.ts';
import { packagePath } from '../../src/package.ts';
import { batchOf, edit, randomDocuments, scratch } from '../support/random-corpus.ts';

const path = scratch();

test('a corpus of format 1 opens whole, and can be added to', async () => {
  const db = path();
  copyFileSync(packagePath('test/fixtures/format-1/corpus.sqlite'), db);
  const expected = JSON.parse(readFileSync(packagePath('test/fixtures/format-1/contents.json'), 'utf8'));
  const corpus = openCorpus(db);
  for (const [document, rows] of Object.entries(expected.documents)) {
    expect((await corpus.read({ document, tokens: true })).rows).toMatchObject(rows);
  }
  const { rows, method } = await corpus.info({ where: 'subcorpus=recent' });
  expect([rows.filter(({ table }) => table === 'class'), method.fingerprint]).toMatchObject([
    expected.classes,
    expected.fingerprint,
  ]);
  expect((await corpus.search({ query: '[lemma="aumento"] -nmod-> _' })).rows).toMatchObject([
    { match: 'aumento do capital', company: 'Alfa' },
  ]);
  corpus.close();
  edit(db, (writer) => writer.add(batchOf(randomDocuments(1, 2))));
  expect(await checkCorpus({ db })).toMatchObject({ faults: [], documents: 4 });
});
