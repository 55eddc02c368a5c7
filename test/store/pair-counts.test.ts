import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PairCounts } from '../../src/store/pair-counts.ts';

const pairs = fc.array(fc.tuple(fc.nat(5), fc.nat(3)), { maxLength: 60 });

test('pairs that two threads met are counted as a map counts them, in order', () => {
  fc.assert(
    fc.property(pairs, pairs, (mine, theirs) => {
      const [counts, other] = [mine, theirs].map((all) => {
        const own = new PairCounts(6, 4);
        for (const pair of all) own.add(...pair);
        return own;
      });
      counts.pooling('pairs').add(other.pooling('pairs').own());
      const plain = new Map();
      for (const key of [...mine, ...theirs].map(String).sort()) plain.set(key, (plain.get(key) ?? 0) + 1);
      expect([...counts.finish()]).toEqual(
        [...plain].flatMap(([key, count]) => [...key.split(',').map(Number), count]),
      );
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('no count is lost where the waiting pairs are added up', () => {
  const counts = new PairCounts(2, 3);
  for (let i = 0; i < 2_400_000; i++) counts.add(i % 2, i % 3);
  expect([...counts.finish()]).toEqual([0, 1].flatMap((a) => [0, 1, 2].flatMap((b) => [a, b, 400_000])));
});
