import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stratifiedFolds } from '../../src/learn/folds.ts';
import { classSizes, type Model, takeExamples } from '../../src/learn/learner.ts';
import { ENSEMBLES, NODE_LEARNERS } from '../../src/learn/learners/registry.ts';
import { fromDense, range, takeColumns, transpose } from '../../src/learn/matrix.ts';
import { decide, measure, rocAuc } from '../../src/learn/metrics.ts';
import { RowIndex } from '../../src/learn/neighbours.ts';
import { pack, unpack } from '../../src/learn/packing.ts';
import { preparing } from '../../src/learn/preparation.ts';
import { selectByRanks } from '../../src/learn/selectors.ts';
import { parametersFor, Trainer } from '../../src/learn/trainer.ts';
import { denseRow } from './dense.ts';
import { randomExamples } from './examples.ts';

const SEEDED = { seed: 1, numRuns: 100 };
const [examples, unseen] = [1, 2].map((seed) => randomExamples([60, 35, 25], seed));

describe.each(Object.keys({ ...NODE_LEARNERS, ...ENSEMBLES }))('%s', (learner) => {
  test('learns, repeats itself, and predicts the same after a trip through JSON', () =>
    Trainer.run(1, async (trainer) => {
      const model = await trainer.fit({ learner }, examples);
      const probabilities = await trainer.predict(model, unseen.x);
      expect(measure(unseen.y, probabilities).accuracy).toBeGreaterThan(0.7);
      for (const row of probabilities) expect(row.reduce((sum, p) => sum + p)).toBeCloseTo(1, 9);
      expect(await trainer.fit({ learner }, examples)).toEqual(model);
      expect(await trainer.predict(unpack(JSON.parse(JSON.stringify(pack(model)))) as Model, unseen.x)).toEqual(
        probabilities,
      );
    }));

  test.each([[[0, 1, 2, 100, 101]], [[0, 100]], [[100]]])('gives no probability to a class that rows %j lack', (rows) =>
    Trainer.run(1, async (trainer) => {
      const model = await trainer.fit({ learner }, takeExamples(examples, Int32Array.from(rows)));
      for (const [first, lacking, last] of await trainer.predict(model, fromDense([[], [1]], unseen.x.columns)))
        expect([lacking, first + last]).toEqual([0, expect.closeTo(1, 9)]);
    }),
  );
});

test('calibration makes the probabilities of an SVM better, on rows that it has not seen', () =>
  Trainer.run(1, async (trainer) => {
    const model = await trainer.fit({ learner: 'svm', parameters: { c: 0.001 } }, examples);
    const lossOf = async (tried: Model) => measure(unseen.y, await trainer.predict(tried, unseen.x)).logLoss;
    expect(await lossOf(model)).toBeLessThan(0.7 * (await lossOf({ ...model, sharpness: 1 })));
  }));

test('parameters are read from text, and checked', () => {
  expect(parametersFor({ learner: 'svm', parameters: { c: '0,5', balanced: 'FALSE' } })).toMatchObject({
    c: 0.5,
    balanced: false,
  });
  expect(() => parametersFor({ learner: 'svm', parameters: { c: '' } })).toThrow(/does not suit the parameter "c"/);
  expect(() => parametersFor({ learner: 'svm', parameters: { k: 1 } })).toThrow(/Its parameters are: c, balanced/);
});

test('folds test each row once, keep groups whole, and share single rows evenly', () => {
  const rows = fc.array(fc.tuple(fc.nat(2), fc.nat(9)), { minLength: 1, maxLength: 60 });
  fc.assert(
    fc.property(rows, fc.integer({ min: 2, max: 6 }), (pairs, count) => {
      const labels = { y: Int32Array.from(pairs, ([label]) => label), classes: 3 };
      const groups = pairs.map(([, group]) => group);
      const grouped = stratifiedFolds(labels, { count, seed: 1, groups });
      expect(Int32Array.from(grouped.flatMap(({ test }) => [...test])).sort()).toEqual(range(pairs.length));
      for (const { train, test } of grouped) {
        expect(train.length + test.length).toBe(pairs.length);
        expect(train.some((row) => test.some((other) => groups[row] === groups[other]))).toBe(false);
      }
      for (const { test } of stratifiedFolds(labels, { count, seed: 1 })) {
        const sizes = classSizes({ y: test.map((row) => labels.y[row]), classes: 3 });
        for (const [k, total] of classSizes(labels).entries())
          expect(Math.abs(sizes[k] - total / count)).toBeLessThan(1);
      }
    }),
    SEEDED,
  );
});

test('the sparse operations agree with dense ones', () => {
  const row = fc.array(fc.constantFrom(0, 0, 1, -2, 0.5), { minLength: 4, maxLength: 4 });
  fc.assert(
    fc.property(fc.array(row, { minLength: 1, maxLength: 8 }), (rows) => {
      const x = fromDense(rows);
      expect([...denseRow(transpose(x), 2)]).toEqual(rows.map((own) => own[2]));
      expect([...denseRow(takeColumns(x, Int32Array.of(3, -1, 0)), 0)]).toEqual([rows[0][3], 0, rows[0][0]]);
      const distances = rows.map((other) =>
        expect.closeTo(Math.hypot(...other.map((value, i) => value - rows[0][i])), 9),
      );
      expect([...new RowIndex(x).distances(x, 0)]).toEqual(distances);
    }),
    SEEDED,
  );
});

test('ROC AUC is the share of pairs in the right order', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(1), fc.nat(4))), (rows) => {
      const [negatives, positives] = [0, 1].map((k) => rows.filter(([label]) => label === k).map(([, score]) => score));
      const pairs = positives.flatMap((one) => negatives.map((other) => (Math.sign(one - other) + 1) / 2));
      const area = rocAuc(
        Int32Array.from(rows, ([label]) => label),
        rows.map(([, score]) => Float64Array.of(0, score)),
        1,
      );
      expect(area).toEqual(pairs.length > 0 ? expect.closeTo(pairs.reduce((a, b) => a + b) / pairs.length, 9) : null);
    }),
    SEEDED,
  );
});

test('a threshold is met by the classes in focus together', () => {
  const probabilities = Float64Array.of(0.15, 0.6, 0.25);
  expect([undefined, 0.3, 0.5].map((threshold) => decide(probabilities, { focus: [0, 2], threshold }))).toEqual([
    1, 2, 1,
  ]);
});

test('selection by ranks finds the columns that tell the classes apart, and spares the exempt', () => {
  const counts = randomExamples([150, 150], 1, { counts: true });
  const telling = [...range(30)].filter((column) => column % 6 < 2);
  expect([...selectByRanks(counts, 10)]).toEqual(telling);
  const prepare = preparing(
    { weighting: 'counts', select: 'mi-chi2', maxFeatures: 10, lassoC: 1, undersample: 'none', seed: 1 },
    { exempt: Int32Array.of(29) },
  );
  const { places } = prepare(counts).transform;
  expect([...range(30)].filter((column) => places[column] >= 0)).toEqual([...telling, 29]);
});
