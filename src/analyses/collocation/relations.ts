import type { CountedHits, RowKey } from '../../commands/lines.ts';
import { text } from '../../commands/options.ts';
import { t } from '../../messages/wording.ts';
import { frequenciesOf } from '../../search/counts.ts';
import { SpanSet } from '../../search/hits.ts';
import { Anchors } from '../../search/match/anchors.ts';
import { MATCH, MATCH_END } from '../../search/match/constraint.ts';
import { TreeMatcher } from '../../search/match/tree.ts';
import type { Subcorpus } from '../../search/subcorpus/subcorpus.ts';
import { logDice } from '../../stats/association.ts';
import { entryOf, tokenEnd, tokenStart } from '../../store/format/cell.ts';
import { IntList } from '../../store/int-list.ts';
import type { Lexicon } from '../../store/lexicon/lexicon.ts';
import { TuplePool } from '../../store/lexicon/tuple-pool.ts';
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
  item: string;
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

/** One match of a rule. `via` and `item` are string ids, and `end` is its last word. */
interface Arc {
  rule: Rule;
  via: number;
  item: number;
  /** Among the headword's `hits`. */
  part: number;
  start: number;
  end: number;
}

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
    const { part, starts } = headword.hits[index];
    const [anchors, arcs] = [new Anchors(part.segment, starts), new IntList()];
    matchers.forEach((matcher, rule) => {
      const [node, collocate, via] = ['node', 'collocate', 'via'].map((label) => matcher.slots.indexOf(label));
      const found: Parameters<TreeMatcher['each']>[1] = ({ cells, positions }) => {
        const first = headword.phrases?.[index].get(positions[node]) ?? positions[node];
        const last = first + headword.lemmas.length - 1;
        const item = collocates[entryOf(cells[positions[collocate]])];
        if (item === 0 || (positions[collocate] >= first && positions[collocate] <= last)) return;
        arcs.push(rule);
        arcs.push(via < 0 ? 0 : lemmas[entryOf(cells[positions[via]])]);
        arcs.push(item);
        arcs.push(Math.min(first, positions[MATCH]));
        arcs.push(Math.max(last, positions[MATCH_END]));
      };
      matcher.each(part, found, { label: 'node', anchors });
    });
    return arcs.view();
  };
  const name = `arcs of ${headword.lemma} ${headword.upos}`;
  for (const [part, arcs] of mapInTeam(scope.store.team, name, [...headword.hits.keys()], arcsIn).entries())
    for (let at = 0; at < arcs.length; )
      visit({ part, rule: grammar[arcs[at++]], via: arcs[at++], item: arcs[at++], start: arcs[at++], end: arcs[at++] });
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
    if (arc.item !== item || (row.relation && row.relation !== relationName(arc.rule.relation, arc.via, lexicon)))
      return;
    spans[arc.part].add(arc.start, arc.end + 1);
    rules.add(arc.rule);
    count++;
    via = arc.via;
  });
  const query = count > 0 && row.relation && !filter.tags && queryOf(headword, [...rules], { via, item }, lexicon);
  return { hits: spans.map((own, i) => own.hits(headword.hits[i].part)), count, ...(query && { search: { query } }) };
}

/** A headword's collocates under each relation of a grammar, the most frequent relation first. */
export function sketchOf(scope: Subcorpus, headword: Headword, grammar: Rule[], filter: ItemFilter): Relation[] {
  const { lexicon } = scope.store;
  const names = [...new Set(grammar.map(({ relation }) => relation))];
  const counts = new SequenceCounts(3);
  const key = new Int32Array(3);
  /** For each triple: the rules that found it, and its shortest example. */
  const found: { rules: Set<Rule>; part: number; start: number; end: number }[] = [];
  const documents = new TuplePool(2);
  const documentCounts: number[] = [];
  eachArc(scope, headword, grammar, filter, ({ rule, via, item, part, start, end }) => {
    key[0] = names.indexOf(rule.relation);
    key[1] = via;
    key[2] = item;
    counts.add(key, 0, 0);
    const id = counts.pool.find(key);
    found[id] ??= { rules: new Set(), part, start, end };
    found[id].rules.add(rule);
    if (end - start < found[id].end - found[id].start) Object.assign(found[id], { part, start, end });
    const own = headword.hits[part].part.segment.documents;
    key[0] = id;
    key[1] = own.ids[own.slotAt(start)];
    const known = documents.size;
    if (documents.intern(key) === known) documentCounts[id] = (documentCounts[id] ?? 0) + 1;
  });

  const tally = frequenciesOf(scope, 'lemma');
  const triples = Array.from(counts.ids(), (id) => {
    const [name, via, item] = counts.pool.values.data.subarray(3 * id);
    return { id, via, item, name: relationName(names[name], via, lexicon) };
  });
  const relations = new Map<string, Relation>(
    triples.map(({ name }) => [name, { name, frequency: 0, collocations: [] }]),
  );
  for (const { id, name } of triples) (relations.get(name) as Relation).frequency += counts.frequency(id);
  for (const { id, via, item, name } of triples) {
    const relation = relations.get(name) as Relation;
    const { rules, part, start, end } = found[id];
    relation.collocations.push({
      item: lexicon.strings.text(item),
      frequency: counts.frequency(id),
      documents: documentCounts[id],
      logDice: () => logDice(counts.frequency(id), relation.frequency, tally.frequency(item)),
      isStopword: filter.isStopword(item),
      example: () => {
        const cells = headword.hits[part].part.segment.cells(start, end + 1);
        return writtenText(lexicon, cells, tokenStart(cells, start), tokenEnd(cells, end));
      },
      query: () =>
        queryOf(
          headword,
          grammar.filter((rule) => rules.has(rule)),
          { via, item },
          lexicon,
        ),
    });
  }
  return [...relations.values()].sort((a, b) => b.frequency - a.frequency || (a.name < b.name ? -1 : 1));
}
