/** Picks the matcher for a pattern. */
import { elementsOf, type Pattern, type Test, type Unit } from '../cql/syntax.ts';
import { type Hits, ListedHits } from '../hits.ts';
import type { Ranges } from '../subcorpus/ranges.ts';
import type { Subcorpus } from '../subcorpus/subcorpus.ts';
import type { Bracket } from './bracket.ts';
import { MAX_SPAN_BRACKETS } from './dfa.ts';
import { LabelledMatcher, labelledTests } from './labelled.ts';
import { Nfa } from './nfa.ts';
import { anchorOf, PatternMatcher } from './pattern.ts';
import type { Regions } from './regions.ts';
import { type GappedRow, gappedRowOf, isWorthBitmaps, tailStarts } from './rows/gapped-row.ts';
import { MarkedHits } from './rows/marked-hits.ts';
import { anchorOfRow, MAX_SEQUENCE, matchSequence } from './rows/sequence.ts';
import { SpanMatcher } from './span-matcher.ts';
import { bindTags, withEmptyTags } from './tags.ts';

/** How a query runs on each part of a subcorpus, and that in words. */
export interface Plan {
  run(part: Ranges): Hits;
  explain(part: Ranges): string[];
  /** Makes hits of the bitmap that they were packed as, where its bits are not simply their starts. */
  unpack?(part: Ranges, bitmap: Int32Array): Hits;
}

const ACCESS_NAMES = { index: 'the index', tags: 'the part-of-speech bitmaps', spans: 'the spans', scan: 'a scan' };

export const source = (bracket: Bracket): string => `${bracket} by ${ACCESS_NAMES[bracket.access]}`;

export function planPattern(scope: Subcorpus, written: Pattern, constraint?: Test, within?: Regions): Plan {
  const pattern = withEmptyTags(scope, written);
  const nfa = new Nfa(scope, pattern);
  const tags = bindTags(scope, pattern, within);
  const labelled = constraint !== undefined || nfa.brackets.some(labelledTests);
  const unit = within ? (within.unit ?? 'text') : 's';
  const items = pattern.kind === 'sequence' ? pattern.items : [pattern];
  if (
    !labelled &&
    items.length <= (unit === 's' ? MAX_SEQUENCE : 1) &&
    items.every(({ kind }) => kind === 'bracket') &&
    nfa.required.every(({ isOneWord }) => isOneWord)
  ) {
    return inSpans(planRow(nfa.required), within);
  }
  if (
    within?.layer?.wholeSentences === false ||
    [...tags.values()].some(({ isEdge }) => !isEdge) ||
    elementsOf(pattern).some(({ kind }) => kind === 'ahead') ||
    (!labelled && nfa.brackets.filter(({ usesSpans }) => usesSpans).length > MAX_SPAN_BRACKETS)
  ) {
    const matcher = new SpanMatcher(scope, nfa, tags, constraint, within);
    return {
      run: (part) => matcher.match(part),
      explain: (part) => [
        matcher.firstTag
          ? `start at each ${matcher.firstTag.regions}`
          : startOf(nfa, part, matcher.staysInSentence ? 's' : 'text'),
        `follow the words and spans to the shortest match${within ? ` in the ${within}` : ''}`,
      ],
    };
  }
  const matcher = labelled ? new LabelledMatcher(scope, nfa, constraint, unit) : new PatternMatcher(scope, nfa, unit);
  const plan: Plan = {
    run: (part) => matcher.match(part),
    explain: (part) => [
      startOf(nfa, part, unit),
      `${labelled ? 'backtrack over the labelled words' : 'run the automaton'} to the shortest match in the ${within ?? 'sentence'}`,
    ],
  };
  const row = matcher instanceof PatternMatcher && unit === 's' && !within?.layer && gappedRowOf(nfa);
  return row ? planGappedRow(row, matcher, plan) : inSpans(plan, within);
}

function planGappedRow(row: GappedRow, matcher: PatternMatcher, otherwise: Plan): Plan {
  const unpack: Plan['unpack'] = (part, marks) => new MarkedHits(part, marks, matcher);
  const brackets = [...new Set([...row.head, row.repeated ?? [], ...row.tail].flat())];
  return {
    unpack,
    run: (part) => (isWorthBitmaps(row, part) ? unpack(part, tailStarts(row, part)) : otherwise.run(part)),
    explain: (part) =>
      isWorthBitmaps(row, part)
        ? [
            ...brackets.flatMap((bracket) => (bracket.syntax.test ? `find ${source(bracket)}` : [])),
            'move all starts along the bitmaps to the shortest match in the sentence',
          ]
        : otherwise.explain(part),
  };
}

function startOf(nfa: Nfa, part: Ranges, unit: Unit): string {
  const anchor = anchorOf(nfa, part, unit);
  return anchor ? `take the sentences that hold ${source(anchor)}` : `start at ${nfa.first.map(source).join(' or ')}`;
}

function planRow(row: Bracket[]): Plan {
  return {
    run: (part) => matchSequence(row, part),
    explain: (part) => {
      const anchor = anchorOfRow(row, part);
      if (row.length === 1) return [`find ${source(anchor)}`];
      if (anchor.isSparse(part)) return [`find ${source(anchor)}`, 'check its neighbours in the column'];
      return [...row.map((bracket) => `find ${source(bracket)}`), 'intersect the shifted bitmaps'];
    },
  };
}

/** No match leaves a run, so a run for each span keeps matches inside spans. */
function inSpans(plan: Plan, within?: Regions): Plan {
  if (!within?.layer) return plan;
  return {
    explain: (part) => [`take each ${within}`, ...plan.explain(within.cut(part))],
    run: (part) => {
      const { starts, ends, extra } = plan.run(within.cut(part));
      return new ListedHits(part, starts, ends, extra);
    },
  };
}
