// The models in test/fixtures/models-1 learnt invented texts. They are never made again: a new format gets a new folder.
import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { openCorpus } from '../../src/index.ts';
import { packagePath } from '../../src/package.ts';
import { workspace } from '../ingest/workspace.ts';

export const frozen = (name: string) => packagePath(`test/fixtures/models-1/${name}`);
export const expected = () => JSON.parse(readFileSync(frozen('predictions.json'), 'utf8'));

/** Checks a classifier's verdicts on three documents. */
export async function expectVerdicts(name: string, digits: number) {
  const { db, build } = workspace();
  await build({ paths: [frozen('filings.csv')] });
  const corpus = openCorpus(db);
  const { rows } = await corpus.triage({ model: frozen(`${name}.model`) }).finally(corpus.close);
  expect(rows).toMatchObject(
    expected()[name].map((row) => ({ ...row, probability: expect.closeTo(row.probability, digits) })),
  );
}
