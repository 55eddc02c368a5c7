import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import * as library from '../../../src/index.ts';
import { packagePath } from '../../../src/package.ts';
import { seeded } from '../../../src/stats/random.ts';
import { workspace } from '../../ingest/workspace.ts';
import { commandIn } from '../../support/cli.ts';
import { scratch } from '../../support/random-corpus.ts';
import { tinyEncoder } from './tiny.ts';

const folder = scratch()('entities');
const cvmcorpus = commandIn(folder);
const path = (name: string) => join(folder, name);

const FILLER = 'o conselho aprovou hoje a proposta de'.split(' ');
const ENTITIES = ['Zanfir B-ORG\nEnergia I-ORG', 'Brolha B-ORG\nLtda I-ORG', 'Paulo B-PER', 'Ana B-PER'];

/** Every tenth sentence is longer than the encoder reads at once. */
function tagged(count: number, seed: number): string {
  const random = seeded(seed);
  const pick = (items: string[]) => items[Math.floor(random() * items.length)];
  const sentence = (length: number) =>
    Array.from({ length }, () => (random() < 0.25 ? pick(ENTITIES) : `${pick(FILLER)} O`));
  return Array.from({ length: count }, (_, i) => `${sentence(i % 10 ? 8 : 90).join('\n')}\n. O\n`).join('\n');
}

const TRAIN = 'entities train train.conll --learner transformer --templates own.templates --ratio 0.2 --epochs 6'
  .split(' ')
  .concat('--param', 'encoder=bert', '--param', 'rate=0.003', '--param', 'patience=6', '--format', 'json');
let trained: { summary: Record<string, unknown> };

beforeAll(() => {
  tinyEncoder('bert', path('bert'), `${FILLER} Energia Ltda Paulo Ana`);
  writeFileSync(path('train.conll'), tagged(100, 1));
  writeFileSync(path('test.conll'), tagged(30, 2));
  writeFileSync(path('own.templates'), 'NAME: PER = [Ana/Paulo]\nhoje NAME aprovou a proposta .\n');
  const { stdout, stderr } = cvmcorpus(...TRAIN, '--model', 'whole.model', '--chart', 'loss.svg');
  expect(stderr).toMatch(/Pass 6 of 6: loss [\d.]+; held out, loss [\d.]+ and micro-F1/);
  trained = JSON.parse(stdout);
});

test('learns, draws its loss, and keeps only safetensors', async () => {
  expect(trained.summary).toMatchObject({ sentences: 90, synthetic: 18, scoredOn: 'the development sentences' });
  expect(readFileSync(path('loss.svg'), 'utf8')).toMatch(/held out/);
  const [digest] = readdirSync(path('whole.model.weights'));
  expect(readdirSync(path(`whole.model.weights/${digest}`)).filter((name) => !name.endsWith('.json'))).toEqual([
    'model.safetensors',
  ]);
  const { summary } = await library.evaluateEntities({ file: path('test.conll'), model: path('whole.model') });
  expect(summary.microF1).toBeGreaterThan(0.95);
});

test('killed and run again, it gives the very same model', async () => {
  const args = [...TRAIN, '--model', 'broken.model'];
  const child = spawn(process.execPath, [packagePath('dist/cli/main.js'), ...args], { cwd: folder });
  child.stderr.on('data', (text) => /Pass 2 of 6:/.test(text) && child.kill('SIGKILL'));
  await once(child, 'exit');
  expect(existsSync(path('broken.model'))).toBe(false);
  expect(cvmcorpus(...args).stderr).toMatch(/Going on from pass [3-6]/);
  expect(readFileSync(path('broken.model'))).toEqual(readFileSync(path('whole.model')));
  expect(existsSync(path('broken.model.training'))).toBe(false);
});

test('tags a corpus', async () => {
  const { db, build } = workspace({ 'in/a.txt': 'Hoje 😀 Ana aprovou a proposta de Zanfir Energia [SEP] de Paulo.' });
  await build({ language: 'pt' });
  expect(await library.tagEntities({ db, model: path('whole.model') })).toMatchObject({ tagged: 1 });
  const corpus = library.openCorpus(db);
  const { rows } = await corpus.search({ query: '[entity="PER"] | [entity="ORG" & iob="B"] [iob="I"]' });
  corpus.close();
  expect(rows.map(({ match }) => match)).toEqual(expect.arrayContaining(['Ana', 'Zanfir Energia', 'Paulo']));
});

test('refuses pickled weights, and a model without its weights', async () => {
  cpSync(path('bert'), path('pickled'), { recursive: true });
  renameSync(path('pickled/model.safetensors'), path('pickled/pytorch_model.bin'));
  const options = { file: path('train.conll'), model: path('none.model'), learner: 'transformer' } as const;
  await expect(library.trainEntities({ ...options, param: `encoder=${path('pickled')}` })).rejects.toThrow(
    /pickled weights/,
  );
  const config = JSON.parse(readFileSync(path('bert/config.json'), 'utf8'));
  renameSync(path('pickled/pytorch_model.bin'), path('pickled/adapter_model.bin'));
  writeFileSync(path('pickled/config.json'), JSON.stringify({ ...config, transformers_weights: 'adapter_model.bin' }));
  await expect(library.trainEntities({ ...options, param: `encoder=${path('pickled')}` })).rejects.toThrow(
    /are a pickle/,
  );
  await expect(library.trainEntities({ ...options, param: 'encoder=./no/such' })).rejects.toThrow(/There is no folder/);
  expect(readdirSync(folder).filter((name) => name.startsWith('none'))).toEqual([]);
  cpSync(path('whole.model'), path('alone.model'));
  expect(cvmcorpus('entities', 'tag', 'test.conll', '--model', 'alone.model').stderr).toMatch(/needs its weights/);
});
