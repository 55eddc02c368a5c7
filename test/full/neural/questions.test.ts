import { writeFileSync } from 'node:fs';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import * as library from '../../../src/index.ts';
import { seeded, shuffle } from '../../../src/stats/random.ts';
import { workspace } from '../../ingest/workspace.ts';
import { commandIn } from '../../support/cli.ts';
import { scratch } from '../../support/random-corpus.ts';
import { tinyEncoder } from './tiny.ts';

const path = scratch();
const [train, held, model] = [path('train.json'), path('held.json'), path('answers.model')];

const QUESTION = 'Quem foi incorporada?';
const NAMES = ['Zanfir', 'Brolha', 'Cedrona', 'Dulvar'];
const FILLER = 'o conselho aprovou hoje a proposta de compra'.split(' ');

/** Passages with no name, one and two. Every tenth is longer than the encoder reads at once. */
function squad(count: number, seed: number): string {
  const random = seeded(seed);
  const paragraphs = Array.from({ length: count }, (_, i) => {
    const names = shuffle([...NAMES], random).slice(0, i % 3);
    const filler = Array.from({ length: i % 10 ? 8 : 70 }, () => FILLER[Math.floor(random() * FILLER.length)]);
    const context = `${shuffle([...filler, ...names], random).join(' ')}.`;
    const answers = names.map((text) => ({ text, answer_start: context.indexOf(text) }));
    return { context, qas: [{ question: QUESTION, answers, is_impossible: names.length === 0 }] };
  });
  return JSON.stringify({ data: [{ paragraphs }] });
}

beforeAll(async () => {
  const words = `${QUESTION} ${NAMES} ${FILLER}`;
  const encoder = tinyEncoder('xlm-roberta', path('encoder'), `${words} ${words.toLowerCase()}`);
  writeFileSync(train, squad(360, 1));
  writeFileSync(held, squad(45, 2));
  await library.trainQuestions({
    file: train,
    model,
    param: [`encoder=${encoder}`, 'rate=0.003', 'batch=16', 'epochs=14', 'patience=14', 'holdout=0.2'],
  });
});

test('finds no answer, one and several', async () => {
  const { rows } = await library.evaluateQuestions({ file: held, model });
  expect(rows.map(({ answers, questions }) => `${questions} ${answers}`)).toEqual(['15 none', '15 one', '15 several']);
  for (const { answers, exactMatch } of rows) expect(exactMatch, answers).toBeGreaterThan(0.85);
});

test('answers a question in each sentence of a subcorpus', async () => {
  const table = [
    'year,text',
    '2020,o conselho aprovou hoje a compra de Zanfir a Brolha.',
    '2020,o conselho aprovou hoje a proposta de compra.',
    '2020,o conselho aprovou hoje a proposta de Dulvar hoje.',
    '2021,o conselho aprovou hoje a compra de Cedrona hoje.',
  ];
  const { db, build } = workspace({ 'in/a.csv': table.join('\n') });
  await build({ language: 'pt' });
  const args = ['--db', db, '--model', model, '--question', QUESTION, '--where', 'year=2020'];
  const { stdout } = commandIn(path('cli'))('questions', 'ask', 'compra', ...args, '--format', 'csv');
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => line.split(',')[3])
      .sort(),
  ).toEqual(['Brolha', 'Zanfir', 'answer']);
});

test('says what to do when an encoder cannot be downloaded, or Python is not there', async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('HF_HUB_OFFLINE', '1');
  const options = { file: train, model: path('none.model'), param: 'encoder=nobody/nothing' };
  await expect(library.trainQuestions(options)).rejects.toThrow(
    /nobody\/nothing could not be loaded.*name its folder/s,
  );
  vi.stubEnv('CVMCORPUS_PYTHON', path('no-python'));
  await expect(library.evaluateQuestions({ file: held, model })).rejects.toThrow(/cvmcorpus setup neural/);
});
