import { UserError } from '../messages/errors.ts';
import { messages } from '../messages/messages.ts';
import { floorIndex } from '../store/int-list.ts';
import type { Pooling } from '../store/team.ts';
import { parseQuery } from './cql/parse.ts';
import { allOf, conjunctsOf, documentField, operandsOf, printTest, type Query, type Test } from './cql/syntax.ts';
import { filterHits, type Hits, ListedHits, type PackedHits, SpanSet, unpackHits } from './hits.ts';
import { rarest } from './match/bracket.ts';
import { compileConstraint, labelSlots, MATCH } from './match/constraint.ts';
import { type Plan, planPattern, source } from './match/plan.ts';
import { Regions } from './match/regions.ts';
import { asksForLabels } from './match/speaker-labels.ts';
import { TreeMatcher } from './match/tree.ts';
import { type Ranges, sentencesAround } from './subcorpus/ranges.ts';
import { Subcorpus } from './subcorpus/subcorpus.ts';

/** The hits of a query, a part at a time, so that a caller that only counts holds few of them. */
export function* streamHits<T>(scope: Subcorpus, query: string, pooling?: Pooling<T>): Generator<Hits> {
  const plan = planOf(scope, query);
  for (const part of scope.walk(pooling)) yield hitsIn(plan, part);
}

/** The matchers read whole sentences. */
function hitsIn(plan: Plan, part: Ranges): Hits {
  if (part.wholeSentences) return plan.run(part);
  const isInside = (start: number, end: number): boolean => end <= part.ends[floorIndex(part.starts, start)];
  const { starts, ends } = filterHits(plan.run(sentencesAround(part)), isInside);
  return new ListedHits(part, starts, ends);
}

export function findHits(scope: Subcorpus, query: string): Hits[] {
  const [{ store, parts }, plan] = [scope, planOf(scope, query)];
  const all: Hits[] = [];
  const pooling: Pooling<PackedHits[]> = {
    name: `hits of ${query}`,
    isLast: !store.team.isLong,
    own: () => all.map((hits) => hits.packed()),
    add: (others) =>
      void Object.assign(
        all,
        others.map((packed, index) =>
          plan.unpack && 'bitmap' in packed
            ? plan.unpack(parts[index], packed.bitmap)
            : unpackHits(parts[index], packed),
        ),
      ),
  };
  for (const index of store.team.tasks(parts.length, pooling)) all[index] = hitsIn(plan, parts[index]);
  return all;
}

/** The plan, a step a line, as it runs on the largest part. */
export function explainQuery(scope: Subcorpus, query: string): string[] {
  const plan = planOf(scope, query);
  const [largest] = scope.parts.toSorted((a, b) => b.words - a.words);
  return largest ? plan.explain(largest) : ['nothing to search: the subcorpus is empty'];
}

function planOf(scope: Subcorpus, query: string): Plan {
  const searched = asksForLabels(query) ? new Subcorpus(scope.store, scope.language, scope.parts, true) : scope;
  return planQuery(searched, parseQuery(query));
}

function planQuery(scope: Subcorpus, query: Query): Plan {
  if (query.kind === 'region') return planRegions(new Regions(scope, query.region));
  if (query.kind === 'union') return planUnion(query.queries.map((one) => planQuery(scope, one)));
  if ('other' in query) return planNesting(query, planQuery(scope, query.query), planQuery(scope, query.other));
  if (operandsOf(query.constraint).some(({ label }) => !label)) {
    throw new UserError(messages.labelMissing());
  }
  const onDocument = (test: Test): boolean =>
    operandsOf(test).every(({ label, attribute }) => label === 'match' && documentField(attribute));
  const onWords = allOf(conjunctsOf(query.constraint).filter((test) => !onDocument(test)));
  const plan =
    query.kind === 'tree'
      ? planTree(new TreeMatcher(scope, query.tree, onWords))
      : planPattern(scope, query.pattern, onWords, query.within && new Regions(scope, query.within));
  const onDocuments = allOf(conjunctsOf(query.constraint).filter(onDocument));
  return onDocuments ? inDocuments(scope, plan, onDocuments) : plan;
}

function planUnion(plans: Plan[]): Plan {
  return {
    explain: (part) => ['join the hits of:', ...plans.flatMap((plan) => plan.explain(part).map((step) => `  ${step}`))],
    run: (part) => {
      const spans = new SpanSet();
      for (const { starts, ends, extra } of plans.map((plan) => plan.run(part))) {
        for (let i = 0; i < starts.length; i++) spans.add(starts[i], ends[i] + extra);
      }
      return spans.hits(part);
    },
  };
}

function planTree(matcher: TreeMatcher): Plan {
  return {
    run: (part) => matcher.match(part),
    explain: (part) => [
      `find ${source(rarest(matcher.brackets, part) ?? matcher.brackets[0])}`,
      'follow the dependency arcs from there',
    ],
  };
}

function planRegions(regions: Regions): Plan {
  return { explain: () => [`take every ${regions}`], run: (part) => regions.counted(part) };
}

function inDocuments(scope: Subcorpus, plan: Plan, test: Test): Plan {
  const slots = labelSlots([]);
  const holds = compileConstraint(scope, test, slots);
  return {
    explain: (part) => [...plan.explain(part), `keep those where ${printTest(test)}`],
    run: (part) => {
      const binding = { segment: part.segment, cells: new Int32Array(), positions: new Int32Array(slots.length) };
      return filterHits(plan.run(part), (start) => {
        binding.positions[MATCH] = start;
        return holds(binding);
      });
    },
  };
}

function planNesting({ kind, negated }: Extract<Query, { other: Query }>, plan: Plan, other: Plan): Plan {
  return {
    explain: (part) => [
      ...plan.explain(part),
      `keep those ${negated ? 'not ' : ''}${kind}:`,
      ...other.explain(part).map((step) => `  ${step}`),
    ],
    run: (part) => {
      const hits = plan.run(part);
      if (hits.count === 0) return hits;
      const { starts, ends, extra } = other.run(part);
      // `within` needs the furthest end among those that start no later; `containing`, the nearest among those that start no sooner.
      const reach = ends.map((end) => end + extra);
      if (kind === 'within') for (let i = 1; i < reach.length; i++) reach[i] = Math.max(reach[i], reach[i - 1]);
      else for (let i = reach.length - 2; i >= 0; i--) reach[i] = Math.min(reach[i], reach[i + 1]);
      let next = 0;
      return filterHits(hits, (start, end) => {
        while (next < starts.length && (kind === 'within' ? starts[next] <= start : starts[next] < start)) next++;
        return (
          (kind === 'within' ? next > 0 && reach[next - 1] >= end : next < reach.length && reach[next] <= end) !==
          negated
        );
      });
    },
  };
}
