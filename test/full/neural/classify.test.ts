import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as library from '../../../src/index.ts';
import { workspace } from '../../ingest/workspace.ts';
import { filingsTable } from '../../learn/filings.ts';
import { expectVerdicts } from '../../learn/frozen.ts';
import { tinyEncoder } from './tiny.ts';

const TABLE = filingsTable(200, 1);

async function filings(table = TABLE) {
  const space = workspace({ 'in/filings.csv': table });
  await space.build({ threads: 1 });
  const common = { db: space.db, label: 'label', model: space.path('own.model') };
  const accuracy = async () => (await library.evaluateClassifier({ ...common, where: 'part=test' })).summary.accuracy;
  return { ...space, options: { ...common, where: 'part=train' }, accuracy };
}

test('mT5 reads documents in chunks, and its predictions are saved', async () => {
  // Only the second chunk tells the class.
  const table = TABLE.replace(/,A /g, `,A ${'ordem '.repeat(20)}`).replace(/ item\d+/g, '');
  const { db, path, options } = await filings(table);
  const param = [`encoder=${tinyEncoder('mt5', path('mt5'), table)}`, 'length=20', 'chunks=3', 'rate=0.003'];
  const result = await library.trainClassifier({ ...options, learner: 'transformer', param });
  expect(result.summary.estimate).toBe('30 documents held out from a model of 120');
  expect(result.summary.accuracy).toBeGreaterThan(0.85);
  expect(Buffer.from(await library.formatResult(result, 'svg')).toString()).toMatch(/Confusion matrix.*Cross-entropy/s);
  const { summary } = await library.savePredictions({ db, model: options.model, where: 'part=test' });
  expect(summary.predicted.outro).toBeCloseTo(25, -1);
});

test('every small network learns, and they join an ensemble with a linear model', async () => {
  const { options, accuracy } = await filings();
  const networks = [
    'mlp:rate=0.03',
    'mlp:attention=true',
    'cnn:rate=0.005',
    'lstm:layers=2:attention=true',
    'gru:bidirectional=true:rate=0.02',
  ];
  const members = networks.map((network) => `${network}:units=16:epochs=12:patience=12:holdout=0.2`);
  const notes: string[] = [];
  const recipe = {
    learner: 'soft-vote',
    param: `members=svm+${members.join('+')}`,
    dimensions: 20,
    estimate: 'none',
  } as const;
  await library.trainClassifier({ ...options, ...recipe }, (note) => notes.push(note));
  const scores = notes
    .filter((note) => note.startsWith('Pass 12 of 12:'))
    .map((note) => Number(note.split(' ').at(-1)));
  expect(scores.map((score) => score > 0.8)).toEqual(networks.map(() => true));
  expect(await accuracy()).toBeGreaterThan(0.9);
  expect(readdirSync(`${options.model}.weights`)).toHaveLength(networks.length);
  await library.trainClassifier(options);
  expect(readdirSync(`${options.model}.weights`)).toEqual([]);
});

test('a search by TPE, stopped within a pass, goes on to the same model', async () => {
  const { options, path } = await filings();
  const recipe = {
    ...options,
    learner: 'mlp',
    search: true,
    trials: 5,
    param: 'epochs=2',
    dimensions: 20,
    estimate: 'none',
  } as const;
  const notes: string[] = [];
  const { summary } = await library.trainClassifier({ ...recipe, model: path('whole.model') }, (note) =>
    notes.push(note),
  );
  const trials = notes.filter((note) => note.startsWith('Trial'));
  expect(new Set(trials.map((note) => note.split(' with ')[1])).size).toBe(5);
  const [best] = trials.toSorted((a, b) => Number(b.split(' ')[5]) - Number(a.split(' ')[5]));
  expect(best).toContain(`units=${summary.parameters.units} `);

  // With such a clock, every step is stored and told.
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 1e6));
  onTestFinished(() => clock.mockRestore());
  let tried = 0;
  const stop = (note: string) => {
    if (note.startsWith('Trial')) tried++;
    if (tried === 5 && note.startsWith('Pass 2 of 2, step 2')) throw new Error('Stopped');
  };
  await expect(library.trainClassifier(recipe, stop)).rejects.toThrow('Stopped');
  clock.mockRestore();
  notes.length = 0;
  await library.trainClassifier(recipe, (note) => notes.push(note));
  expect(notes.filter((note) => /^(Training|Going)/.test(note))).toEqual([
    expect.any(String),
    'Going on from pass 2, step 3.',
  ]);
  expect(readFileSync(options.model)).toEqual(readFileSync(path('whole.model')));
  expect(existsSync(`${options.model}.training`)).toBe(false);
});

// To one digit, since some processors work in bfloat16.
test('an ensemble of every kind of network, of format 1, predicts as it did', () => expectVerdicts('neural', 1));
