import { readFileSync } from 'node:fs';
import { packagePath } from '../package.ts';

export type Weights = ReadonlyMap<string, number>;

const loaded = new Map<string, Weights>();

/** A table of corpus/language/, read at its first use: a header, then an item and its weight on each line. */
export function weightsIn(file: string): Weights {
  let weights = loaded.get(file);
  if (weights === undefined) {
    const rows = readFileSync(packagePath(`corpus/language/${file}`), 'utf8')
      .trimEnd()
      .split(/\r?\n/)
      .slice(1);
    weights = new Map(rows.map((row) => row.split('\t')).map(([item, weight]) => [item, Number(weight)]));
    loaded.set(file, weights);
  }
  return weights;
}
