import { createHash } from 'node:crypto';

/** Gives numbers from 0 up to, but not including, 1. */
export type Random = () => number;

/** The same seed gives the same numbers on every machine. */
export function seeded(seed: string): Random {
  let draws = 0;
  return () => createHash('sha1').update(`${seed} ${draws++}`).digest().readUInt32LE() / 2 ** 32;
}

export function shuffled<Item>(items: Item[], random: Random): Item[] {
  return items
    .map((item) => ({ item, key: random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}
