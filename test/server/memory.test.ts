import { expect, test } from 'vitest';
import { planMemory, threadsWithin } from '../../src/server/memory.ts';

const decoded = (megabytes, corpora, entries, threads = 3) => {
  const { columns, segments } = planMemory(megabytes, corpora, entries, threads);
  return Math.round(columns + (threads - 1) * segments);
};

test("the decoded corpus gets the lexicon's shared tables, and seven tenths of what the threads and the lexicon leave", () => {
  expect(decoded(2000, 1, 0)).toBe(1204);
  expect(decoded(2000, 1, 2 ** 20)).toBe(60 + 1015);
  expect(decoded(4000, 1, 2 ** 20, 4)).toBe(60 + 2317);
  expect(decoded(2000, 2, 0)).toBe(602);
});

test('a budget that the lexicon fills keeps no words in shared memory, and still leaves the queries room', () => {
  expect(decoded(3000, 1, 10 * 2 ** 20)).toBe(600 + 140);
  expect(decoded(120, 3, 0)).toBe(9);
});

test('a small budget gives a pass of a count more than its share, and a large one does not', () => {
  const pass = (megabytes) => Math.round(planMemory(megabytes, 1, 4 * 2 ** 20, 3).pass);
  expect([2000, 4000, 8000].map(pass)).toEqual([200, 250, 465]);
});

test.each([
  [2000, 4.4e6, 1100, 1],
  [2000, 4.4e6, 2500, 1],
  [8000, 4.4e6, 5500, 2],
  [2000, 2e5, 600, 5],
])(
  'of %i MB, with %i entries and %i MB held, an analysis has room for %i threads',
  (megabytes, entries, held, threads) => {
    expect(threadsWithin(megabytes, planMemory(megabytes, 1, entries, 3), held * 2 ** 20)).toBe(threads);
  },
);
