import { expect, test } from 'vitest';
import { planMemory } from '../../src/server/memory.ts';

const decoded = (megabytes, corpora, entries, threads = 3) => {
  const { columns, segments } = planMemory(megabytes, corpora, entries, threads);
  return Math.round(columns + (threads - 1) * segments);
};

test('the decoded corpus gets seven tenths of what the threads and their lexicons leave', () => {
  expect(decoded(2000, 1, 0)).toBe(1204);
  expect(decoded(2000, 1, 2 ** 20)).toBe(931);
  expect(decoded(4000, 1, 2 ** 20, 4)).toBe(2191);
  expect(decoded(2000, 2, 0)).toBe(602);
});

test('a budget that the lexicons fill still leaves the queries room', () => {
  expect(decoded(2000, 1, 9_000_000)).toBe(700);
  expect(decoded(120, 3, 0)).toBe(14);
});
