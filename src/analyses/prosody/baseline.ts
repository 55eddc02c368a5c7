import { precounted } from '../../search/precounts.ts';
import type { Division } from '../../search/subcorpus/division.ts';
import { eachSign, type SignWalk } from './evidence.ts';
import { type SignsIn, signsWith } from './signs.ts';
import { digestIn } from './word-table.ts';

export interface Signs {
  positive: number;
  negative: number;
}

/** All the evidence of a subcorpus, whatever the query: in each group by its code, and as a whole. */
export interface Baseline {
  groups: Signs[];
  whole: Signs;
}

/** Without and with `distinctSentences`. */
const known = new WeakMap<Division, WeakMap<SignsIn, Baseline[]>>();

/** It is kept for as long as the division and the lexicons, so the whole corpus is weighed by year only once. */
export function baselineOf(walk: Omit<SignWalk, 'merged'>): Baseline {
  const { division, signsIn, distinctSentences } = walk;
  const sources = known.get(division) ?? new WeakMap<SignsIn, Baseline[]>();
  const both = sources.get(signsIn) ?? [];
  known.set(division, sources.set(signsIn, both));
  const { store } = division.scope;
  const counted = signsIn === signsWith(store) ? division.counted : { store };
  const settings = { name: 'baseline', distinctSentences, lexicon: digestIn(store) };
  both[Number(distinctSentences)] ??= precounted(counted, settings, () => weigh(walk));
  return both[Number(distinctSentences)];
}

function weigh(walk: SignWalk): Baseline {
  const none = (): Signs => ({ positive: 0, negative: 0 });
  const baseline = { groups: walk.division.names.map(none), whole: none() };
  eachSign(walk, (sign, _, { group, inWhole }) => {
    const side = sign > 0 ? 'positive' : 'negative';
    baseline.groups[group][side]++;
    if (inWhole) baseline.whole[side]++;
  });
  return baseline;
}
