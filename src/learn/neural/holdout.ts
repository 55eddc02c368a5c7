import { seeded, shuffle } from '../../stats/random.ts';
import { classSizes, type Examples } from '../learner.ts';
import { range } from '../matrix.ts';

/** Sets about `share` of the items aside. Those with the same key stay together, and the training keeps some. */
export function holdOut<Item>(
  items: Item[],
  keyOf: (item: Item) => string,
  share: number,
  seed: number,
): { train: Item[]; dev: Item[] } {
  const keys = shuffle([...new Set(items.map(keyOf))], seeded(seed));
  const held = new Set(keys.slice(0, Math.min(keys.length - 1, Math.round(share * keys.length))));
  return { train: items.filter((item) => !held.has(keyOf(item))), dev: items.filter((item) => held.has(keyOf(item))) };
}

/** The same within each class, of which the training keeps an example at least. */
export function holdOutClasses(
  { y, classes }: Omit<Examples, 'x'>,
  share: number,
  seed: number,
): Record<'train' | 'dev', Int32Array> {
  const quotas = classSizes({ y, classes }).map((size) => Math.min(size - 1, Math.round(share * size)));
  const held = new Set(shuffle(range(y.length), seeded(seed)).filter((row) => quotas[y[row]]-- > 0));
  return { train: range(y.length).filter((row) => !held.has(row)), dev: Int32Array.from(held).sort() };
}
