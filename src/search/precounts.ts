/**
 * A precount is a long count over the whole corpus, which a large one stores (library/precount.ts). It is found under
 * a digest of all that it depends on, so none goes stale. Without it a query does the count itself.
 */
import { hash } from 'node:crypto';
import { PRECOUNT } from '../store/format/precounts.ts';
import { rulesOf } from '../store/segments/segment-index.ts';
import type { Store } from '../store/store.ts';
import { fieldNames, fieldOf } from './subcorpus/catalogue.ts';

/** What is counted: a subcorpus, or a division of one. Only one with a key can have precounts. */
export interface Counted {
  store: Store;
  key?: string;
  /** The fields of the metadata that the count depends on. */
  metadata?: string[];
}

/** Its name, and the options that it depends on. */
export type Settings = { name: string } & Record<string, unknown>;

export interface Precount<T> {
  /** It must not be changed. */
  stored?: T;
  /** While the corpus is being precounted, takes the one that it lacks. */
  keep?(value: T): void;
}

function digestOf(store: Store, name: string): string {
  if (!fieldNames(store).includes(name)) return '';
  return store.derived(`digest of ${name}`, () => {
    const { codes, values } = fieldOf(store, name);
    return hash('sha256', codes) + hash('sha256', JSON.stringify(values));
  });
}

export function precountOf<T extends object>(counted: Counted, settings: Settings, staysRead = false): Precount<T> {
  const { store, key, metadata = [] } = counted;
  const { precounter } = store;
  if (key === undefined || !(precounter || store.hasPrecounts)) return {};
  const fields = ['replaced_by', ...metadata].map((name) => digestOf(store, name));
  const inputs = [rulesOf('precounts'), store.segments.map(({ id }) => id), key, fields, settings];
  const part = `${PRECOUNT}${settings.name}: ${hash('sha256', JSON.stringify(inputs), 'base64url').slice(0, 16)}`;
  const read = (): T | undefined => store.precount<T>(part);
  const stored = staysRead && !precounter ? store.derived(part, read) : read();
  if (!stored) return { keep: precounter && ((value) => precounter(part, value)) };
  precounter?.(part);
  return { stored };
}

/** What `count` gives, which must be as `encodePrecount` takes it. */
export function precounted<T extends object>(counted: Counted, settings: Settings, count: () => T): T {
  const { stored, keep } = precountOf<T>(counted, settings);
  const value = stored ?? count();
  keep?.(value);
  return value;
}

/** The same, for a table that is of use only if it is stored. That of the whole corpus is inflated once for all queries. */
export function ifPrecounted<T extends object>(counted: Counted, settings: Settings, count: () => T): T | undefined {
  const { stored, keep } = precountOf<T>(counted, settings, !counted.metadata?.length);
  const value = keep && count();
  if (value) keep(value);
  return stored ?? value;
}
