const kept = new WeakMap<object, Map<string, unknown>>();

/** Keeps what follows from `source`, which must never change, for as long as that lives. A grid shares work this way. */
export function remember<T>(source: object, key: string, make: () => T): T {
  const known = kept.get(source) ?? new Map<string, unknown>();
  kept.set(source, known);
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as T;
}
