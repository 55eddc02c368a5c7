/**
 * The first `limit` items (all, if it is 0) by falling score and then by `breakTie`. Time is linear when the limit is
 * small. Ties must be broken by content, never by id, so that a result does not depend on how its corpus was built.
 */
export function topBy(
  items: ArrayLike<number>,
  score: (item: number) => number,
  limit: number,
  breakTie: (a: number, b: number) => number,
): number[] {
  type Scored = { item: number; score: number };
  const compare = (a: Scored, b: Scored): number => b.score - a.score || breakTie(a.item, b.item);
  let kept: Scored[] = [];
  let last: Scored | undefined;
  for (let i = 0; i < items.length; i++) {
    const value = score(items[i]);
    if (last && (value < last.score || (value === last.score && breakTie(items[i], last.item) > 0))) continue;
    kept.push({ item: items[i], score: value });
    if (limit > 0 && kept.length >= 2 * limit) {
      kept = kept.sort(compare).slice(0, limit);
      last = kept[limit - 1];
    }
  }
  return kept
    .sort(compare)
    .slice(0, limit || undefined)
    .map(({ item }) => item);
}
