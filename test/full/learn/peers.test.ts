import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { stratifiedFolds } from '../../../src/learn/folds.ts';
import { argmax, type Choice, type Examples, type Scores } from '../../../src/learn/learner.ts';
import { linearScores } from '../../../src/learn/learners/linear.ts';
import { fitSvm } from '../../../src/learn/learners/svm.ts';
import type { Matrix } from '../../../src/learn/matrix.ts';
import { measure } from '../../../src/learn/metrics.ts';
import { preparing } from '../../../src/learn/preparation.ts';
import { type SamplerName, undersample } from '../../../src/learn/samplers.ts';
import { chiSquared, mutualInformation, selectByLasso } from '../../../src/learn/selectors.ts';
import { Trainer } from '../../../src/learn/trainer.ts';
import { PythonWorker } from '../../../src/python/bridge.ts';
import { pythonPath } from '../../../src/python/environment.ts';
import { denseRow } from '../../learn/dense.ts';
import { randomExamples } from '../../learn/examples.ts';

const SEED = 7;
let peer: PythonWorker;
let trainer: Trainer;
let finish: () => void;
let session: Promise<void>;

beforeAll(async () => {
  peer = await PythonWorker.start({
    environment: { OMP_NUM_THREADS: '1' },
    python: pythonPath(),
    script: fileURLToPath(new URL('peer.py', import.meta.url)),
  });
  session = Trainer.run(SEED, (own) => {
    trainer = own;
    return new Promise((resolve) => {
      finish = resolve;
    });
  });
});

afterAll(async () => {
  finish();
  await Promise.all([session, peer.close()]);
});

const dense = (x: Matrix) => Array.from({ length: x.rows }, (_, row) => [...denseRow(x, row)]);
const plain = ({ x, y }: Examples) => ({ x: dense(x), y: [...y] });

function expectClose(ours: Scores, theirs: number[][], within: number) {
  expect(ours.map((row) => row.length)).toEqual(theirs.map((row) => row.length));
  expect(
    Math.max(...ours.flatMap((row, i) => [...row].map((value, k) => Math.abs(value - theirs[i][k])))),
  ).toBeLessThan(within);
}

const exact = { tol: 1e-9, max_iter: 50000 };
const tight = { tolerance: 1e-13 };
const bayes = { class: 'MultinomialNB', alpha: 0.1 };
const nearest = { class: 'KNeighborsClassifier', weights: 'distance' };
const ridge = { class: 'LogisticRegression', C: 10, ...exact };
const committee = {
  members: 'logistic:tolerance=1e-13+multinomial-nb+knn',
  estimators: [
    ['a', ridge],
    ['b', bayes],
    ['c', nearest],
  ],
};
const against = (estimator: object) => ({ class: 'OneVsRestClassifier', estimator });

const SAME_PROBABILITIES: [string, Choice['parameters'], object][] = [
  ['logistic', tight, ridge],
  ['logistic', { ...tight, c: 0.5, balanced: true }, { ...ridge, C: 0.5, class_weight: 'balanced' }],
  ['elastic-net', { ...tight, c: 1 }, { ...ridge, C: 1, l1_ratio: 0.5, solver: 'saga' }],
  ['multinomial-nb', {}, bayes],
  ['complement-nb', { alpha: 1 }, { class: 'ComplementNB' }],
  ['knn', {}, nearest],
  ['knn', { k: 3, weights: 'uniform' }, { class: 'KNeighborsClassifier', n_neighbors: 3 }],
  [
    'soft-vote',
    { members: committee.members, weights: '2+1+1' },
    { class: 'VotingClassifier', estimators: committee.estimators, voting: 'soft', weights: [2, 1, 1] },
  ],
  ['lda', {}, { class: 'LinearDiscriminantAnalysis', solver: 'lsqr', shrinkage: 0.5 }],
  ['qda', {}, { class: 'QuadraticDiscriminantAnalysis', solver: 'eigen', shrinkage: 0.5 }],
  ['tree', { leaf: 3 }, { class: 'DecisionTreeClassifier', min_samples_leaf: 3, random_state: SEED }],
  ['random-forest', { trees: 20 }, { class: 'RandomForestClassifier', n_estimators: 20, random_state: SEED }],
];

/** Their probabilities are calibrated in our own way, or scikit-learn gives none. */
const SAME_LABELS: [string, Choice['parameters'], object][] = [
  ['svm', { c: 1, balanced: false, tolerance: 1e-7 }, { class: 'LinearSVC', ...exact }],
  ['centroids', { shrink: 0 }, { class: 'NearestCentroid' }],
  ['centroids', { shrink: 0.8 }, { class: 'NearestCentroid', shrink_threshold: 0.8 }],
  ['hard-vote', { members: committee.members }, { class: 'VotingClassifier', estimators: committee.estimators }],
  ['rbf-svm', {}, against({ class: 'SVC', C: 10 })],
  ['polynomial-svm', {}, against({ class: 'SVC', C: 10, kernel: 'poly', degree: 2, coef0: 1 })],
];

describe.each([[[70, 40]], [[80, 35, 20]]])('with classes of %j', (sizes) => {
  const examples = randomExamples(sizes, 1);
  const unseen = randomExamples(sizes, 2);
  const ours = async (learner: string, parameters = {}) =>
    trainer.predict(await trainer.fit({ learner, parameters }, examples), unseen.x);
  const theirs = <Value>(estimator: object, method: string, more = {}) =>
    peer.call<Value[]>('learn', { estimator, method, ...plain(examples), test: dense(unseen.x), ...more });

  test.each(SAME_PROBABILITIES)('%s %j gives the same probabilities', async (learner, parameters, estimator) => {
    const wantsDense = ['lda', 'qda', 'elastic-net'].includes(learner);
    expectClose(await ours(learner, parameters), await theirs(estimator, 'predict_proba', { dense: wantsDense }), 1e-3);
  });

  test.each(SAME_LABELS)('%s %j gives the same labels', async (learner, parameters, estimator) => {
    expect((await ours(learner, parameters)).map(argmax)).toEqual(await theirs(estimator, 'predict'));
  });

  test.each([false, true])('the SVM finds the same planes, with balanced %s', async (balanced) => {
    const scores = linearScores(fitSvm(examples, { c: 2, balanced, tolerance: 1e-7 }, 1), unseen.x);
    const estimator = { class: 'LinearSVC', C: 2, class_weight: balanced ? 'balanced' : null, dual: true, ...exact };
    const margins = await theirs<number | number[]>(estimator, 'decision_function');
    expectClose(
      scores,
      margins.map((row) => (Array.isArray(row) ? row : [-row, row])),
      1e-4,
    );
  });

  test('stacking gives the same probabilities on the same folds', async () => {
    const folds = stratifiedFolds(examples, { count: 5, seed: SEED }).map(({ train, test }) => ({
      train: [...train],
      test: [...test],
    }));
    // With two classes scikit-learn keeps one probability of each member, as StackingC does.
    const learner = sizes.length === 2 ? 'stacking-c' : 'stacking';
    const estimator = { class: 'StackingClassifier', estimators: committee.estimators, final_estimator: ridge };
    const meta = committee.members.split('+')[0];
    expectClose(
      await ours(learner, { members: committee.members, meta }),
      await theirs(estimator, 'predict_proba', { folds }),
      1e-3,
    );
  });

  test.each<[SamplerName, string, object]>([
    ['near-miss-1', 'NearMiss', { version: 1 }],
    ['near-miss-2', 'NearMiss', { version: 2 }],
    ['near-miss-3', 'NearMiss', { version: 3 }],
    ['tomek', 'TomekLinks', {}],
    ['condensed', 'CondensedNearestNeighbour', { n_seeds_S: 20 }],
    ['one-sided', 'OneSidedSelection', { n_seeds_S: 1 }],
  ])('%s keeps the same rows', async (sampler, name, settings) => {
    const { rows, draws } = await peer.call<{ rows: number[]; draws: number[] }>('sample', {
      name,
      settings,
      ...plain(examples),
    });
    expect(rows.length).toBeLessThan(examples.y.length);
    expect([...undersample(sampler, examples, () => draws.shift() ?? Number.NaN)]).toEqual(rows);
  });

  test('the selectors give the same scores and columns', async () => {
    const counts = randomExamples(sizes, 3, { counts: true });
    const { chi2, mi, lasso } = await peer.call<Record<string, number[]>>('select', { ...plain(counts), c: 0.1 });
    expectClose([chiSquared(counts), mutualInformation(counts)], [chi2, mi], 1e-9);
    expect(lasso.length).toBeLessThan(counts.x.columns);
    expect([...selectByLasso(counts, 0.1, 1e-13)]).toEqual(lasso);
  });
});

test('boosted trees give the same probabilities', async () => {
  const [examples, unseen] = [1, 2].map((seed) => randomExamples([80, 35, 20], seed));
  const estimator = { class: 'XGBClassifier', n_estimators: 10, base_score: 0.5, n_jobs: 1 };
  const theirs = await peer.call<number[][]>('learn', {
    estimator,
    method: 'predict_proba',
    ...plain(examples),
    test: dense(unseen.x),
  });
  expectClose(
    await trainer.predict(
      await trainer.fit({ learner: 'boosted-trees', parameters: { rounds: 10 } }, examples),
      unseen.x,
    ),
    theirs,
    1e-5,
  );
});

test('the metrics are the same, ties and certain mistakes included', async () => {
  const [examples, { x, y }] = [1, 2].map((seed) => randomExamples([80, 35, 20], seed));
  const probabilities = await trainer.predict(
    await trainer.fit({ learner: 'knn', parameters: { k: 4, weights: 'uniform' } }, examples),
    x,
  );
  const expected = await peer.call<Record<string, number>>('measure', {
    y: [...y],
    probabilities: probabilities.map((row) => [...row]),
    focus: [1, 2],
  });
  expect(measure(y, probabilities, [1, 2])).toEqual(
    Object.fromEntries(Object.entries(expected).map(([key, value]) => [key, expect.closeTo(value, 9)])),
  );
});

test.each(['tf-idf', 'log-tf-idf'] as const)('%s gives the same weights', async (weighting) => {
  const counts = randomExamples([30, 10], 1, { counts: true });
  const prepare = preparing(
    { weighting, select: 'none', lassoC: 1, undersample: 'none', seed: 1 },
    { exempt: new Int32Array() },
  );
  const ours = dense(prepare(counts).examples.x).map((row) => Float64Array.from(row));
  expectClose(ours, await peer.call('tfidf', { x: dense(counts.x), sublinear: weighting === 'log-tf-idf' }), 1e-6);
});
