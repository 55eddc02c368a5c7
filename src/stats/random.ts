import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** Gives numbers from 0 up to, but not including, 1. */
export type Random = () => number;

export function seeded(seed: number): Random {
  const generator = xoroshiro128plus(seed);
  // The first numbers of small seeds are alike.
  generator.jump();
  return () => uniformFloat64(generator);
}

/** Shuffles in place. simple-statistics does too, but is slow to load and typed for plain arrays only. */
export function shuffle<Items extends Int32Array | unknown[]>(items: Items, random: Random): Items {
  for (let i = items.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    const item = items[i];
    items[i] = items[j];
    items[j] = item;
  }
  return items;
}
