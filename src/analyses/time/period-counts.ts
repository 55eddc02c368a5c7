/** The counts from which `changes` tells what rises and falls. */
import type { Context } from '../../commands/command.ts';
import { UserError } from '../../messages/errors.ts';
import { messages } from '../../messages/messages.ts';
import { tallyWith } from '../../search/counts.ts';
import { precountOf } from '../../search/precounts.ts';
import { withoutRepeats } from '../../search/subcorpus/select.ts';
import type { Subcorpus } from '../../search/subcorpus/subcorpus.ts';
import type { Attribute } from '../../store/segments/tally.ts';
import { functionWords, type Hidden, ItemFilter, type ListOptions, noneHidden } from '../frequency/item-filter.ts';
import { divisionBy, periodsOf, splitScope, yearsOf } from '../groups.ts';
import { type ItemTrends, type Period, trendsOf } from './item-trends.ts';

const MAX_CELLS = 100_000_000;

interface Options extends ListOptions {
  per?: string;
  throughout: boolean;
  distinctSentences: boolean;
  minFreq: number;
}

interface PeriodCounts extends ItemTrends {
  by: Attribute;
  tags?: string[];
  companies?: string[];
  periods: { name: string; tokens: number }[];
  repeatedSentences: number;
  /** Those that are not hidden. The other arrays follow them. */
  items: Int32Array;
  frequencies: Int32Array;
  documents: Int32Array;
  hidden: Hidden;
}

export function openPeriods(
  whole: Subcorpus,
  options: Options,
): { periods: Period[]; by: Attribute; companies?: string[] } {
  const { scope, per, companies } = periodsOf(whole, options);
  const periods = (per ? splitScope(scope, per) : [])
    .filter(({ name, size }) => !Number.isNaN(yearsOf(name)) && size.tokens > 0)
    .map(({ name, scope }) => ({
      name,
      time: yearsOf(name),
      scope: options.distinctSentences ? withoutRepeats(scope) : scope,
    }));
  if (periods.length < 2) throw new UserError(messages.tooFewPeriods());
  return { periods, companies, by: options.by === 'lemma' && scope.lacking('lemma') > 0 ? 'lower' : options.by };
}

async function count(context: Context, options: Options): Promise<PeriodCounts> {
  const { periods, by, companies } = openPeriods(context.scope, options);
  const scope = context.scope.with(periods.flatMap((period) => period.scope.parts));
  const filter = await ItemFilter.open(
    { ...context, scope },
    { ...options, by, stoplist: options.stoplist ?? functionWords(scope) },
  );
  // The periods share segments, so stored counts would not do.
  const total = tallyWith(scope, filter.grouping);
  const hidden = { ...noneHidden(), upos: filter.hiddenByTag(total) };
  const items = filter.keep(total.items(), total, options.minFreq, hidden);
  if (items.length * periods.length > MAX_CELLS) throw new UserError(messages.tooManyWordsAndPeriods());
  return {
    by,
    tags: filter.tags && Array.from(filter.tags, (tag) => scope.store.lexicon.strings.text(tag)),
    companies,
    periods: periods.map(({ name, scope }) => ({ name, tokens: scope.size.tokens })),
    repeatedSentences: periods.reduce((sum, period) => sum + period.scope.repeatedSentences, 0),
    items,
    frequencies: items.map((item) => total.frequency(item)),
    documents: items.map((item) => total.documents(item)),
    hidden,
    ...trendsOf(periods, filter.grouping, items),
  };
}

export async function countOverTime(context: Context, options: Options): Promise<PeriodCounts> {
  const { scope, per = '' } = periodsOf(context.scope, options);
  const { by, upos, stoplist, numbers, minFreq, minDocs, distinctSentences } = options;
  const settings = { name: 'changes', by, upos, stoplist, numbers, minFreq, minDocs, distinctSentences };
  const { stored, keep } = precountOf<PeriodCounts>(divisionBy(scope, per).counted, settings);
  const counts = stored ?? (await count(context, options));
  keep?.(counts);
  return counts;
}
