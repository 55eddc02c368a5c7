import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { openAnnotator } from '../../../src/annotate/open.ts';
import { setUpStanza } from '../../../src/annotate/stanza/installation.ts';
import { diagnose } from '../../../src/cli/doctor.ts';
import { readDocuments } from '../../../training/data.ts';
import { awkwardSentences, describeAnnotator } from '../../annotate/contract.ts';
import { tinyStanzaModels } from './tiny-stanza.ts';
import { expectValidConllu } from './validator.ts';

const home = mkdtempSync(join(tmpdir(), 'stanza-'));
let stanzaModels: string;
beforeAll(async () => {
  stanzaModels = await tinyStanzaModels();
});
afterAll(() => rmSync(home, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

describeAnnotator('stanza', () => openAnnotator({ annotator: 'stanza', stanzaModels }));

test('filings annotated by Stanza pass the UD validator', async () => {
  const sentences = [...readDocuments('fatos-relevantes', 25).flat(), ...awkwardSentences()];
  const annotator = await openAnnotator({ annotator: 'stanza', stanzaModels });
  await annotator.annotate(sentences).finally(() => annotator.close());
  expectValidConllu(sentences);
});

test('a folder of models is set up with no connection, and doctor then finds it', async () => {
  vi.stubEnv('CVMCORPUS_HOME', home);
  vi.stubEnv('CVMCORPUS_STANZA_MODELS', '');
  await setUpStanza({ models: stanzaModels });
  expect(Object.fromEntries(await diagnose())).toMatchObject({
    'Stanza models': join(home, 'stanza'),
    'Stanza annotator': expect.stringMatching(/^ready \(stanza [\d.]+ tiny\)$/),
  });
});

test('a damaged model is told as such', async () => {
  const damaged = join(home, 'damaged');
  cpSync(stanzaModels, damaged, { recursive: true });
  writeFileSync(join(damaged, 'pt/pos/tiny.pt'), 'half a download');
  await expect(openAnnotator({ annotator: 'stanza', stanzaModels: damaged })).rejects.toThrow(
    /could not load its models from .*damaged.*cvmcorpus setup stanza/s,
  );
});
