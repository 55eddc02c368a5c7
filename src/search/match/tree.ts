import { UserError } from '../../messages/errors.ts';
import { messages } from '../../messages/messages.ts';
import { ENTRY_SHIFT, hasHead } from '../../store/format/cell.ts';
import type { Segment } from '../../store/segments/segment.ts';
import type { Test, TreeSyntax } from '../cql/syntax.ts';
import { type Hits, SpanSet } from '../hits.ts';
import type { Ranges } from '../subcorpus/ranges.ts';
import type { Subcorpus } from '../subcorpus/subcorpus.ts';
import { Bracket, rarest } from './bracket.ts';
import { type Binding, type Constraint, compileConstraint, labelSlots, MATCH, MATCH_END, THIS } from './constraint.ts';
import { Dependents, NONE, relationBits } from './dependents.ts';
import { labelledTests } from './labelled.ts';
import { compileTextPattern } from './text-pattern.ts';

const MAX_STEPS_PER_WORD = 1_000_000;

/** A word of the pattern. `parent` is an index into the same list, and -1 for the first. */
interface TreeNode {
  bracket: Bracket;
  parent: number;
  /** By relation id, whether the word may hang from its parent by it. */
  relations: Uint8Array;
  /** As bits, the relations of which it must have one under it, or 0. */
  needs: number;
  slot: number;
  test?: Constraint;
  /** Patterns of dependents that it must not have. Their first node stands for this word. */
  forbidden: TreePattern[];
}

interface TreePattern {
  nodes: TreeNode[];
  /** The word that each node has in the present attempt, and the only one that it may have, or `NONE`. */
  chosen: Int32Array;
  fixed: Int32Array;
}

const patternOf = (nodes: TreeNode[]): TreePattern => ({
  nodes,
  chosen: new Int32Array(nodes.length),
  fixed: new Int32Array(nodes.length).fill(NONE),
});

/** No two patterns are matched at once, so they can all use one. */
const dependents = new Dependents();

/** Matches a dependency pattern. It climbs from the rarest word to where the pattern's top must be, then checks downwards. */
export class TreeMatcher {
  readonly slots: string[];
  private readonly scope: Subcorpus;
  private readonly pattern: TreePattern;
  private readonly constraint?: Constraint;
  private binding!: Binding;
  private visit!: (binding: Binding) => void;
  /** The index of the node that a match starts from. */
  private anchor = 0;
  private steps = 0;

  constructor(scope: Subcorpus, tree: TreeSyntax, constraint?: Test) {
    scope.require('syntax');
    this.scope = scope;
    const labels = ({ word, arcs }: TreeSyntax): (string | undefined)[] => [
      word.label,
      ...arcs.flatMap(({ target }) => labels(target)),
    ];
    this.slots = labelSlots(labels(tree));
    this.pattern = patternOf(this.flatten(tree, -1, [], []));
    this.constraint = constraint && compileConstraint(scope, constraint, this.slots);
  }

  get brackets(): Bracket[] {
    return this.pattern.nodes.map(({ bracket }) => bracket);
  }

  /** One hit for each distinct stretch from the first to the last word of a match. */
  match(part: Ranges): Hits {
    const spans = new SpanSet();
    this.each(part, ({ positions }) => spans.add(positions[MATCH], positions[MATCH_END] + 1));
    return spans.hits(part);
  }

  /** Calls `visit` for each way to match. */
  each(part: Ranges, visit: (binding: Binding) => void): void {
    const { brackets } = this;
    const bracket = rarest(brackets, part) ?? brackets[0];
    const found = bracket.positions(part);
    dependents.open({ cells: part.segment.cellsAt(found), ...part.segment.syntaxAt(found) });
    this.open(part.segment, brackets.indexOf(bracket), visit);
    for (let i = 0; i < found.length; i++) {
      if (i % 65536 === 0) this.scope.store.checkpoint();
      dependents.prefetch(found, i);
      this.matchAt(found[i]);
    }
  }

  /**
   * Tries several patterns at each of some sorted positions, as their word with a label, and visits the matches in that
   * order. `visitor` makes the visit for a matcher's index.
   */
  static eachAt(
    matchers: TreeMatcher[],
    label: string,
    { part: { segment }, starts }: Hits,
    visitor: (index: number) => (binding: Binding) => void,
  ): void {
    dependents.open(segment.glanceAt(starts));
    const anchors = matchers.map((matcher, index) => {
      const anchor = matcher.brackets.findIndex(({ syntax }) => syntax.label === label);
      matcher.open(segment, anchor, visitor(index));
      return matcher.pattern.nodes[anchor];
    });
    // Most patterns are ruled out by the word's own relation, or by one that it must have under it.
    const needs = Int32Array.from(anchors, ({ needs }) => needs);
    const byRelation: number[][] = [];
    const { relations } = dependents.trees;
    for (let i = 0; i < starts.length; i++) {
      dependents.prefetch(starts, i);
      const [relation, under] = [relations[starts[i]], dependents.relationsUnder(starts[i])];
      byRelation[relation] ??= [...anchors.keys()].filter(
        (k) => anchors[k].parent < 0 || anchors[k].relations[relation],
      );
      for (const k of byRelation[relation])
        if (needs[k] === 0 || (needs[k] & under) !== 0) matchers[k].matchAt(starts[i]);
    }
  }

  private open(segment: Segment, anchor: number, visit: (binding: Binding) => void): void {
    this.binding = { segment, cells: dependents.trees.cells, positions: new Int32Array(this.slots.length).fill(-1) };
    this.pattern.fixed.fill(NONE);
    this.anchor = anchor;
    this.visit = visit;
  }

  private flatten({ word, arcs }: TreeSyntax, parent: number, relations: boolean[], nodes: TreeNode[]): TreeNode[] {
    const bracket = new Bracket(this.scope, word);
    bracket.expectMany();
    const labelled = labelledTests(bracket);
    const test = labelled && compileConstraint(this.scope, labelled, this.slots);
    const node: TreeNode = {
      bracket,
      parent,
      relations: Uint8Array.from(relations, Number),
      needs: 0,
      slot: this.slots.indexOf(word.label ?? ''),
      test,
      forbidden: [],
    };
    const index = nodes.push(node) - 1;
    for (const { relation, negated, target } of arcs) {
      const passing = this.scope.store.lexicon.relations.map(compileTextPattern(relation).test);
      if (negated) node.forbidden.push(patternOf(this.flatten(target, 0, passing, [node])));
      else {
        node.needs ||= relationBits(passing);
        this.flatten(target, index, passing, nodes);
      }
    }
    return nodes;
  }

  /** Fixes the words from the anchor up to the top, if the tree allows it, and then tries the others. */
  private matchAt(position: number): void {
    const { nodes, fixed } = this.pattern;
    const { heads, relations } = dependents.trees;
    let at = position;
    for (let index = this.anchor; index > 0; index = nodes[index].parent) {
      if (!hasHead(heads[at]) || !nodes[index].relations[relations[at]]) return;
      fixed[index] = at;
      at += heads[at];
    }
    this.steps = 0;
    this.place(this.pattern, 0, at);
  }

  /** Tries every word for a node and then for those after it. A forbidden pattern stops, with true, at its first match. */
  private assign(pattern: TreePattern, index: number): boolean {
    const { nodes, chosen, fixed } = pattern;
    if (index === nodes.length) return pattern !== this.pattern || this.complete();
    if (fixed[index] !== NONE) return this.place(pattern, index, fixed[index]);
    const { parent, relations: wanted } = nodes[index];
    const { relations } = dependents.trees;
    for (let at = dependents.first(chosen[parent]); at !== NONE; at = dependents.next(at))
      if (wanted[relations[at]] && this.place(pattern, index, at)) return true;
    return false;
  }

  private place(pattern: TreePattern, index: number, at: number): boolean {
    if (++this.steps > MAX_STEPS_PER_WORD) throw new UserError(messages.treeTooAmbiguous());
    const { nodes, chosen } = pattern;
    const { bracket, slot, test, forbidden } = nodes[index];
    const { binding } = this;
    for (let other = 0; other < index; other++) if (chosen[other] === at) return false;
    if (!bracket.accepts(binding.cells[at] >> ENTRY_SHIFT, dependents.trees.relations[at], binding.segment, at))
      return false;
    binding.positions[slot] = binding.positions[THIS] = chosen[index] = at;
    if (test && !test(binding)) return false;
    for (let i = 0; i < forbidden.length; i++) {
      forbidden[i].chosen[0] = at;
      if (this.assign(forbidden[i], 1)) return false;
    }
    return this.assign(pattern, index + 1);
  }

  private complete(): false {
    const { binding } = this;
    const { chosen } = this.pattern;
    let [first, last] = [chosen[0], chosen[0]];
    for (let i = 1; i < chosen.length; i++) {
      first = Math.min(first, chosen[i]);
      last = Math.max(last, chosen[i]);
    }
    binding.positions[MATCH] = first;
    binding.positions[MATCH_END] = last;
    if (this.constraint?.(binding) ?? true) this.visit(binding);
    return false;
  }
}
