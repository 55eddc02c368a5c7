import { expect, onTestFinished, test, vi } from 'vitest';
import { evaluateClassifier, trainClassifier } from '../../../src/index.ts';
import { packagePath } from '../../../src/package.ts';
import { workspace } from '../../ingest/workspace.ts';
import { filingsTable } from '../../learn/filings.ts';

test('the default reaches its targets on the gazette', async () => {
  const { db, path, build } = workspace();
  await build({ paths: [packagePath('../shared/data/labelled/dodf.csv')] });
  const options = { db, label: 'label', model: path('dodf.model') };
  await trainClassifier({ ...options, where: 'is_valid=False', folds: 2 });
  const { summary } = await evaluateClassifier({ ...options, where: 'is_valid=True' });
  expect(summary.seenInTraining).toBe(0);
  expect(summary.weightedF1).toBeGreaterThan(0.92);
  expect(summary.macroF1).toBeGreaterThan(0.89);
});

test.each([
  {
    learner: 'soft-vote',
    maxFeatures: 30,
    param: 'members=rbf-svm+polynomial-svm+lda+qda+tree+random-forest:trees=10+boosted-trees:rounds=5',
  },
  { learner: 'lda', weighting: 'word2vec', dimensions: 20 },
] as const)('%j needs Python to train, and not to predict', async (recipe) => {
  const { db, path, build } = workspace({ 'in/filings.csv': filingsTable(400, 1) });
  await build({ threads: 1 });
  const options = { db, label: 'label', model: path('own.model') };
  await trainClassifier({ ...options, ...recipe, where: 'part=train', folds: 2 });
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('CVMCORPUS_PYTHON', path('no-python'));
  expect((await evaluateClassifier({ ...options, where: 'part=test' })).summary.accuracy).toBeGreaterThan(0.8);
  await expect(trainClassifier({ ...options, ...recipe })).rejects.toThrow(/cvmcorpus setup learn/);
});
