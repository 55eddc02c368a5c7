/** How evenly something is spread. A part is a document: `counts[i]` occurrences in `sizes[i]` tokens. */

const sum = (values: ArrayLike<number>, term: (i: number) => number): number => {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += term(i);
  return total;
};

/** Gries's deviation of proportions: 0 when it follows the parts' sizes, and near 1 when it lies in one small part. */
export function deviationOfProportions(counts: ArrayLike<number>, sizes: ArrayLike<number>): number | null {
  const [frequency, size] = [sum(counts, (i) => counts[i]), sum(sizes, (i) => sizes[i])];
  return frequency > 0 ? sum(counts, (i) => Math.abs(counts[i] / frequency - sizes[i] / size)) / 2 : null;
}

/** Juilland's D over the parts' relative frequencies: 1 when they are equal, and 0 when it lies in one part. */
export function juillandD(counts: ArrayLike<number>, sizes: ArrayLike<number>): number | null {
  const parts = counts.length;
  const mean = sum(counts, (i) => counts[i] / sizes[i]) / parts;
  if (parts < 2 || mean === 0) return null;
  const deviation = Math.sqrt(sum(counts, (i) => (counts[i] / sizes[i] - mean) ** 2) / parts);
  return Math.max(0, 1 - deviation / mean / Math.sqrt(parts - 1));
}

/** Savický and Hlaváčová's average reduced frequency, from rising token positions in a text that is taken as a ring. */
export function averageReducedFrequency(positions: ArrayLike<number>, size: number): number {
  const even = size / positions.length;
  const gap = (i: number): number => positions[i] - (i > 0 ? positions[i - 1] : positions[positions.length - 1] - size);
  return positions.length > 0 ? sum(positions, (i) => Math.min(gap(i), even)) / even : 0;
}
