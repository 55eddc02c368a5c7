/** A few megabytes. What is common is soon back, so a full table is emptied rather than pruned. */
const MOST_WORDS = 100_000;
const LONGEST_WORD = 12;

/**
 * `work`, done once for each distinct word. Long words are rare and are not kept, since V8 makes them slices that would
 * keep their whole document alive.
 */
export function perWord<T extends NonNullable<unknown>>(work: (word: string) => T): (word: string) => T {
  const known = new Map<string, T>();
  return (word) => {
    if (word.length > LONGEST_WORD) return work(word);
    let value = known.get(word);
    if (value === undefined) {
      if (known.size === MOST_WORDS) known.clear();
      value = work(word);
      known.set(word, value);
    }
    return value;
  };
}
