import type { CountedHits, RowKey } from '../../commands/lines.ts';
import { text } from '../../commands/options.ts';
import { t } from '../../messages/wording.ts';
import { frequenciesOf } from '../../search/counts.ts';
import { SpanSet } from '../../search/hits.ts';
import { MATCH, MATCH_END } from '../../search/match/constraint.ts';
import { TreeMatcher } from '../../search/match/tree.ts';
import type { Subcorpus } from '../../search/subcorpus/subcorpus.ts';
import { logDice } from '../../stats/association.ts';
import { entryOf, tokenEnd, tokenStart } from '../../store/format/cell.ts';
import { IntList } from '../../store/int-list.ts';
import type { Lexicon } from '../../store/lexicon/lexicon.ts';
import { mapInTeam } from '../../store/poolings.ts';
import { writtenText } from '../concordance/line.ts';
import type { ItemFilter } from '../frequency/item-filter.ts';
import { equals } from '../frequency/item-lines.ts';
import { SequenceCounts } from '../frequency/sequences.ts';
import { narrowed, type Rule } from './grammar.ts';
import type { Headword } from './headword.ts';

export const grammarOption = text(
  t('The grammar: pt, or a file of your own', 'A gramática: pt, ou um arquivo seu'),
  'grammar',
).default('pt');

export interface Collocation {
  /** A string id. */
  item: number;
  frequency: number;
  documents: number;
  logDice(): number;
  isStopword: boolean;
  /** The shortest stretch of text that holds both words. */
  example(): string;
  /** CQL for its lines. */
  query(): string;
}

export interface Relation {
  name: string;
  frequency: number;
  collocations: Collocation[];
}

/** One match of a rule. `rule` is an index, `via` and `item` are string ids, and `end` is its last word. */
interface Arc {
  rule: number;
  via: number;
  item: number;
  /** Among the headword's `hits`. */
  part: number;
  start: number;
  end: number;
}

/** The integers of an arc, less its part. */
const ARC = 5;

/** Visits them in the order of their documents. */
function eachArc(
  scope: Subcorpus,
  headword: Headword,
  grammar: Rule[],
  filter: ItemFilter,
  visit: (arc: Arc) => void,
): void {
  const matchers = grammar.map(({ tree, constraint }) => new TreeMatcher(scope, tree, constraint));
  const [lemmas, collocates] = [scope.store.lexicon.column('lemma'), filter.grouping];
  const arcsIn = (index: number): Int32Array => {
    const [hits, phrases] = [headword.hits[index], headword.phrases?.[index]];
    const arcs = new IntList(ARC * hits.count);
    TreeMatcher.eachAt(matchers, 'node', hits, (rule) => {
      const [node, collocate, via] = ['node', 'collocate', 'via'].map((label) => matchers[rule].slots.indexOf(label));
      return ({ cells, positions }) => {
        const first = phrases?.get(positions[node]) ?? positions[node];
        const last = first + headword.lemmas.length - 1;
        const item = collocates[entryOf(cells[positions[collocate]])];
        if (item === 0 || (positions[collocate] >= first && positions[collocate] <= last)) return;
        const data = arcs.reserve(ARC);
        data[arcs.length++] = rule;
        data[arcs.length++] = via < 0 ? 0 : lemmas[entryOf(cells[positions[via]])];
        data[arcs.length++] = item;
        data[arcs.length++] = Math.min(first, positions[MATCH]);
        data[arcs.length++] = Math.max(last, positions[MATCH_END]);
      };
    });
    return arcs.view();
  };
  const name = `arcs of ${headword.lemma} ${headword.upos}`;
  for (const [part, arcs] of mapInTeam(scope.store.team, name, [...headword.hits.keys()], arcsIn).entries())
    for (let at = 0; at < arcs.length; )
      visit({ part, rule: arcs[at++], via: arcs[at++], item: arcs[at++], start: arcs[at++], end: arcs[at++] });
}

const relationName = (relation: string, via: number, { strings }: Lexicon): string =>
  relation.replace('{via}', () => strings.text(via));

/** CQL for the matches of some rules. There is none for a phrase. */
function queryOf(
  { test }: Headword,
  rules: Rule[],
  { via, item }: Pick<Arc, 'via' | 'item'>,
  { strings }: Lexicon,
): string {
  if (test === undefined) return '';
  const tests = {
    node: test,
    collocate: equals('lemma', strings.text(item)),
    ...(via > 0 && { via: equals('lemma', strings.text(via)) }),
  };
  const queries = rules.map((rule) => narrowed(rule, tests));
  return queries.length === 1 ? queries[0] : queries.map((query) => `(${query})`).join(' | ');
}

/** The lines of one collocate, in one relation or in all. */
export function collocationHits(
  scope: Subcorpus,
  headword: Headword,
  grammar: Rule[],
  filter: ItemFilter,
  row: RowKey,
): CountedHits {
  const { lexicon } = scope.store;
  const item = lexicon.strings.find(row.item);
  const spans = headword.hits.map(() => new SpanSet());
  const rules = new Set<Rule>();
  let [count, via] = [0, 0];
  eachArc(scope, headword, grammar, filter, (arc) => {
    if (
      arc.item !== item ||
      (row.relation && row.relation !== relationName(grammar[arc.rule].relation, arc.via, lexicon))
    )
      return;
    spans[arc.part].add(arc.start, arc.end + 1);
    rules.add(grammar[arc.rule]);
    count++;
    via = arc.via;
  });
  const query = count > 0 && row.relation && !filter.tags && queryOf(headword, [...rules], { via, item }, lexicon);
  return { hits: spans.map((own, i) => own.hits(headword.hits[i].part)), count, ...(query && { search: { query } }) };
}

/** A headword's collocates under each relation of a grammar, the most frequent relation first. */
export function sketchOf(scope: Subcorpus, headword: Headword, grammar: Rule[], filter: ItemFilter): Relation[] {
  const { lexicon } = scope.store;
  // This may load the words, which the arcs then need not read.
  const tally = frequenciesOf(scope, 'lemma');
  const names = grammar.map(({ relation }) => relation);
  const firstOfName = names.map((name) => names.indexOf(name));
  const counts = new SequenceCounts(3);
  const key = new Int32Array(3);
  /** For each triple: its shortest example, and the rules that found it. */
  const found: (Arc & { rules: number[] })[] = [];
  eachArc(scope, headword, grammar, filter, ({ rule, via, item, part, start, end }) => {
    const { documents } = headword.hits[part].part.segment;
    key[0] = firstOfName[rule];
    key[1] = via;
    key[2] = item;
    const id = counts.add(key, 0, documents.ids[documents.slotAt(start)]);
    found[id] ??= { rule, via, item, part, start, end, rules: [rule] };
    const known = found[id];
    if (known.rule !== rule && !known.rules.includes(rule)) known.rules.push(rule);
    if (end - start < known.end - known.start) Object.assign(known, { part, start, end });
  });

  const relations = new Map<string, Relation>();
  for (const [id, { rule, rules, via, item, part, start, end }] of found.entries()) {
    const name = relationName(names[rule], via, lexicon);
    const relation = relations.get(name) ?? { name, frequency: 0, collocations: [] };
    relations.set(name, relation);
    relation.frequency += counts.frequency(id);
    relation.collocations.push({
      item,
      frequency: counts.frequency(id),
      documents: counts.documents(id),
      logDice: () => logDice(counts.frequency(id), relation.frequency, tally.frequency(item)),
      isStopword: filter.isStopword(item),
      example: () => {
        const cells = headword.hits[part].part.segment.cells(start, end + 1);
        return writtenText(lexicon, cells, tokenStart(cells, start), tokenEnd(cells, end));
      },
      query: () =>
        queryOf(
          headword,
          grammar.filter((_, index) => rules.includes(index)),
          { via, item },
          lexicon,
        ),
    });
  }
  return [...relations.values()].sort((a, b) => b.frequency - a.frequency || (a.name < b.name ? -1 : 1));
}
