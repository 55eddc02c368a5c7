import type { Examples } from '../../src/learn/learner.ts';
import { fromDense } from '../../src/learn/matrix.ts';
import { seeded } from '../../src/stats/random.ts';

/** Sparse rows of uneven classes, the largest first. Each class has its own columns more often than the others do. */
export function randomExamples(sizes: number[], seed: number, { columns = 30, counts = false } = {}): Examples {
  const random = seeded(seed);
  const y = Int32Array.from(sizes.flatMap((size, k) => new Array(size).fill(k)));
  const rows = Array.from(y, (label) =>
    Array.from({ length: columns }, (_, column) => {
      if (random() > (column % 6 === label ? 0.75 : 0.25)) return 0;
      return counts ? Math.ceil(3 * random()) : 0.2 + random();
    }),
  );
  return { x: fromDense(rows), y, classes: sizes.length };
}
