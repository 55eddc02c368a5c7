import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { openAnnotator } from '../../../src/annotate/open.ts';

const home = mkdtempSync(join(tmpdir(), 'stanza-'));
afterAll(() => rmSync(home, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

test('without models, the error says what to run', async () => {
  vi.stubEnv('CVMCORPUS_HOME', home);
  vi.stubEnv('CVMCORPUS_STANZA_MODELS', '');
  await expect(openAnnotator({ annotator: 'stanza' })).rejects.toMatchObject({
    name: 'UserError',
    message: expect.stringContaining(`not in ${join(home, 'stanza')}. Run "cvmcorpus setup stanza".`),
  });
});

test('without Python, the error says what to run', async () => {
  const stanzaModels = join(home, 'models');
  mkdirSync(join(stanzaModels, 'pt'), { recursive: true });
  writeFileSync(join(stanzaModels, 'resources.json'), '{}');
  vi.stubEnv('CVMCORPUS_PYTHON', join(home, 'no-python'));
  await expect(openAnnotator({ annotator: 'stanza', stanzaModels })).rejects.toThrow(
    /no-python.*cvmcorpus setup stanza/,
  );
});
