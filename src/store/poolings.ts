/** The usual ways for the threads of a team to pool a loop's counts. */
import type { Pooling, Team } from './team.ts';

/** Whole numbers, added up place by place. */
export function sumsOf(name: string, ...counts: Int32Array[]): Pooling<Int32Array[]> {
  return {
    name,
    own: () => counts,
    add(others) {
      for (const [k, other] of others.entries()) for (let i = 0; i < other.length; i++) counts[k][i] += other[i];
    },
  };
}

/** A result for each task, at the task's place. */
export function byTask<T>(name: string, results: T[]): Pooling<T[]> {
  return { name, own: () => results, add: (others) => void Object.assign(results, others) };
}

/** Like `items.map`, with the items dealt out. The results must be plain data. */
export function mapInTeam<Item, T>(team: Team, name: string, items: Item[], make: (item: Item) => T): T[] {
  const results: T[] = [];
  for (const i of team.tasks(items.length, byTask(name, results))) results[i] = make(items[i]);
  return results;
}

/** Several things that one loop counts. Those that are undefined are passed over. */
export function together(name: string, ...parts: (Omit<Pooling<unknown>, 'name'> | undefined)[]): Pooling<unknown[]> {
  return {
    name,
    own: () => parts.map((part) => part?.own()),
    add(others) {
      for (const [i, part] of parts.entries()) part?.add(others[i]);
    },
  };
}
