import { UserError } from '../../messages/errors.ts';
import { messages } from '../../messages/messages.ts';
import { ENTRY_SHIFT, sentenceEnd, sentenceStart, UNPARSED } from '../../store/format/cell.ts';
import type { Syntax } from '../../store/format/word-columns.ts';
import { IntList } from '../../store/int-list.ts';
import { prefetchAhead } from '../../store/prefetch.ts';
import type { Test, TreeSyntax } from '../cql/syntax.ts';
import { type Hits, SpanSet } from '../hits.ts';
import type { Ranges } from '../subcorpus/ranges.ts';
import type { Subcorpus } from '../subcorpus/subcorpus.ts';
import { type Anchors, relationBits } from './anchors.ts';
import { Bracket, rarest } from './bracket.ts';
import { type Binding, type Constraint, compileConstraint, labelSlots, MATCH, MATCH_END, THIS } from './constraint.ts';
import { labelledTests } from './labelled.ts';
import { compileTextPattern } from './text-pattern.ts';

const MAX_STEPS_PER_WORD = 1_000_000;

/** A word of the pattern. `parent` is an index into the same list, and -1 for the first. */
interface TreeNode {
  bracket: Bracket;
  parent: number;
  /** By relation id, whether the word may hang from its parent by it. */
  relations: boolean[];
  slot: number;
  test?: Constraint;
  /** Patterns of dependents that it must not have. Their first node stands for this word. */
  forbidden: TreeNode[][];
}

/** Matches a dependency pattern. It climbs from the rarest word to where the pattern's top must be, then checks downwards. */
export class TreeMatcher {
  readonly slots: string[];
  private readonly scope: Subcorpus;
  private readonly nodes: TreeNode[];
  private readonly constraint?: Constraint;
  private binding!: Binding;
  private syntax!: Syntax;
  private sentence = { from: 0, to: 0 };
  private steps = 0;

  constructor(scope: Subcorpus, tree: TreeSyntax, constraint?: Test) {
    scope.require('syntax');
    this.scope = scope;
    const labels = ({ word, arcs }: TreeSyntax): (string | undefined)[] => [
      word.label,
      ...arcs.flatMap(({ target }) => labels(target)),
    ];
    this.slots = labelSlots(labels(tree));
    this.nodes = this.flatten(tree, -1, [], []);
    this.constraint = constraint && compileConstraint(scope, constraint, this.slots);
  }

  get brackets(): Bracket[] {
    return this.nodes.map(({ bracket }) => bracket);
  }

  /** One hit for each distinct stretch from the first to the last word of a match. */
  match(part: Ranges): Hits {
    const spans = new SpanSet();
    this.each(part, ({ positions }) => spans.add(positions[MATCH], positions[MATCH_END] + 1));
    return spans.hits(part);
  }

  /** Calls `visit` for each way to match. `anchored` gives the only positions that the word with a label may have. */
  each(part: Ranges, visit: (binding: Binding) => void, anchored?: { label: string; anchors: Anchors }): void {
    const { nodes } = this;
    const bracket = anchored ? undefined : rarest(this.brackets, part);
    const anchor = nodes.findIndex((node) =>
      anchored ? node.bracket.syntax.label === anchored.label : node.bracket === bracket,
    );
    const found = anchored ? this.possible(anchor, anchored.anchors, part) : nodes[anchor].bracket.positions(part);
    const cells = part.segment.cellsAt(found);
    this.syntax = part.segment.syntaxAt(found);
    this.binding = { segment: part.segment, cells, positions: new Int32Array(this.slots.length).fill(-1) };
    this.sentence = { from: 0, to: 0 };
    const columns = [cells, this.syntax.heads, this.syntax.relations];
    const fixed = new Int32Array(nodes.length);
    const chosen = new Int32Array(nodes.length);
    const complete = (): boolean => {
      const { positions } = this.binding;
      positions[MATCH] = positions[MATCH_END] = chosen[0];
      for (let i = 1; i < chosen.length; i++) {
        positions[MATCH] = Math.min(positions[MATCH], chosen[i]);
        positions[MATCH_END] = Math.max(positions[MATCH_END], chosen[i]);
      }
      if (this.constraint?.(this.binding) ?? true) visit(this.binding);
      return false;
    };
    for (let i = 0; i < found.length; i++) {
      if (i % 65536 === 0) this.scope.store.checkpoint();
      prefetchAhead(columns, found, i);
      this.steps = 0;
      if (this.climb(anchor, found[i], fixed)) this.assign(nodes, 0, chosen, fixed, complete);
    }
  }

  /** The anchors that have what a node asks of its word, its relation and the relations of its dependents. */
  private possible(
    index: number,
    { positions, entries, relations, dependents }: Anchors,
    { segment }: Ranges,
  ): Int32Array {
    const { bracket, parent, relations: hanging } = this.nodes[index];
    const needed = this.nodes.filter((node) => node.parent === index).map((node) => relationBits(node.relations));
    const kept = new IntList();
    for (let i = 0; i < positions.length; i++) {
      let passes = parent < 0 || hanging[relations[i]];
      for (let k = 0; passes && k < needed.length; k++) passes = (dependents[i] & needed[k]) !== 0;
      if (passes && bracket.accepts(entries[i], relations[i], segment, positions[i])) kept.push(positions[i]);
    }
    return kept.view();
  }

  private flatten({ word, arcs }: TreeSyntax, parent: number, relations: boolean[], nodes: TreeNode[]): TreeNode[] {
    const bracket = new Bracket(this.scope, word);
    bracket.expectMany();
    const labelled = labelledTests(bracket);
    const test = labelled && compileConstraint(this.scope, labelled, this.slots);
    const node: TreeNode = {
      bracket,
      parent,
      relations,
      slot: this.slots.indexOf(word.label ?? ''),
      test,
      forbidden: [],
    };
    const index = nodes.push(node) - 1;
    for (const { relation, negated, target } of arcs) {
      const passing = this.scope.store.lexicon.relations.map(compileTextPattern(relation).test);
      if (negated) node.forbidden.push(this.flatten(target, 0, passing, [node]));
      else this.flatten(target, index, passing, nodes);
    }
    return nodes;
  }

  /** Fixes the words from the anchor up to the top, and leaves -1 for the others. False if the tree does not allow it. */
  private climb(anchor: number, position: number, fixed: Int32Array): boolean {
    const { heads, relations } = this.syntax;
    for (let i = 0; i < fixed.length; i++) fixed[i] = -1;
    for (let index = anchor, at = position; ; at += heads[at], index = this.nodes[index].parent) {
      fixed[index] = at;
      if (index === 0) return true;
      if (heads[at] === 0 || heads[at] === UNPARSED || !this.nodes[index].relations[relations[at]]) return false;
    }
  }

  /** Tries every word for `nodes[index]` and then for those after it. Stops, and returns true, when `complete` does. */
  private assign(
    nodes: TreeNode[],
    index: number,
    chosen: Int32Array,
    fixed: Int32Array | undefined,
    complete: () => boolean,
  ): boolean {
    if (index === nodes.length) return complete();
    if (fixed && fixed[index] >= 0) return this.place(nodes, index, fixed[index], chosen, fixed, complete);
    const { heads, relations } = this.syntax;
    const { sentence } = this;
    const node = nodes[index];
    const head = chosen[node.parent];
    if (head < sentence.from || head >= sentence.to) {
      sentence.from = sentenceStart(this.binding.cells, head);
      sentence.to = sentenceEnd(this.binding.cells, head);
    }
    for (let at = sentence.from; at < sentence.to; at++) {
      if (
        at + heads[at] === head &&
        at !== head &&
        node.relations[relations[at]] &&
        this.place(nodes, index, at, chosen, fixed, complete)
      )
        return true;
    }
    return false;
  }

  private place(
    nodes: TreeNode[],
    index: number,
    at: number,
    chosen: Int32Array,
    fixed: Int32Array | undefined,
    complete: () => boolean,
  ): boolean {
    if (++this.steps > MAX_STEPS_PER_WORD) throw new UserError(messages.treeTooAmbiguous());
    const { bracket, slot, test, forbidden } = nodes[index];
    const { binding } = this;
    for (let other = 0; other < index; other++) if (chosen[other] === at) return false;
    if (!bracket.accepts(binding.cells[at] >> ENTRY_SHIFT, this.syntax.relations[at], binding.segment, at))
      return false;
    binding.positions[slot] = binding.positions[THIS] = chosen[index] = at;
    if (test && !test(binding)) return false;
    for (const pattern of forbidden) {
      if (this.assign(pattern, 1, new Int32Array(pattern.length).fill(at), undefined, found)) return false;
    }
    return this.assign(nodes, index + 1, chosen, fixed, complete);
  }
}

const found = (): boolean => true;
