import { EDGE_MASK, ENTRY_SHIFT, NEW_SENTENCE, sentenceStart, tokenStart } from '../../store/format/cell.ts';
import { floorIndex, IntList } from '../../store/int-list.ts';
import { operandsOf, type Test, type Unit } from '../cql/syntax.ts';
import { type Hits, SpanSet } from '../hits.ts';
import { cellsOf, type Ranges } from '../subcorpus/ranges.ts';
import type { Subcorpus } from '../subcorpus/subcorpus.ts';
import { newBitmap, orInto, positionsIn } from './bitmap.ts';
import { type Bracket, rarest } from './bracket.ts';
import { DEAD, Dfa, MATCHED, UNBUILT } from './dfa.ts';
import type { Nfa } from './nfa.ts';
import { possibleStarts } from './possible-starts.ts';
import { hiddenCells } from './speaker-labels.ts';
import { compileWordTest } from './word-test.ts';

/** The words that a match may start at before an anchor: about half a sentence. */
export const WORDS_BEFORE_ANCHOR = 20;
/** With a start for every so many words, bitmaps weed them out faster than the automaton. */
const DENSE = 100;
const STEPS_BETWEEN_CHECKPOINTS = 1 << 22;

/** The bracket whose sentences are the only ones worth reading, if that beats starting from the first brackets. */
export function anchorOf(nfa: Nfa, part: Ranges, within: Unit): Bracket | undefined {
  const anchor = within === 's' ? rarest(nfa.required, part) : undefined;
  const fromFirst = nfa.first.reduce((sum, bracket) => sum + bracket.estimate(part), 0);
  return anchor && anchor.estimate(part) * WORDS_BEFORE_ANCHOR < fromFirst ? anchor : undefined;
}

/** Sorted positions among which are the starts of all matches, with the cells needed to match from them. */
export function candidateStarts(nfa: Nfa, part: Ranges, within: Unit): { starts: Int32Array; cells: Int32Array } {
  const anchor = anchorOf(nfa, part, within);
  const { first } = nfa;
  const isDense = first.reduce((sum, bracket) => sum + bracket.estimate(part), 0) * DENSE > part.segment.words;
  const possible =
    !anchor && isDense && within === 's' && !nfa.hasTags && possibleStarts(nfa.pattern, nfa.brackets, part);
  if (possible) {
    const starts = positionsIn(possible, part);
    return { starts, cells: part.segment.cellsAt(starts) };
  }
  let found: Int32Array;
  if (anchor || first.length === 1) found = (anchor ?? first[0]).positions(part);
  else {
    const bitmap = newBitmap(part.segment.words);
    for (const bracket of first) orInto(bitmap, bracket.bitmap(part));
    found = positionsIn(bitmap, part);
  }
  const cells = within === 's' ? part.segment.cellsAt(found) : cellsOf(part);
  if (!anchor && !first.some(({ takesToken }) => takesToken)) return { starts: found, cells };
  const starts = new IntList(found.length + 1);
  for (let i = 0, next = 0; i < found.length; next = found[i++] + 1) {
    for (
      let at = Math.max(next, anchor ? sentenceStart(cells, found[i]) : tokenStart(cells, found[i]));
      at <= found[i];
      at++
    )
      starts.push(at);
  }
  return { starts: starts.view(), cells };
}

/** Relations that no bracket tells apart share a class. */
function relationClasses(scope: Subcorpus, brackets: Bracket[]): Uint8Array {
  const leaves = (test?: Test): Test[] =>
    !test ? [] : test.kind === 'not' ? leaves(test.test) : 'tests' in test ? test.tests.flatMap(leaves) : [test];
  const tests = brackets
    .flatMap(({ syntax }) => leaves(syntax.test))
    .filter(
      (test) =>
        operandsOf(test).some(({ attribute }) => attribute === 'deprel') &&
        operandsOf(test).every(({ label }) => !label),
    );
  const compiled = tests.map((test) => (test.kind === 'pattern' ? compileWordTest(scope, test) : undefined));
  const keys = scope.store.lexicon.relations.map((name, relation) =>
    compiled.map((test) => test?.holds(0, relation) ?? name).join(),
  );
  const distinct = [...new Set(keys)];
  return Uint8Array.from(keys, (key) => distinct.indexOf(key));
}

/**
 * Finds the shortest match from each start and, of those that end together, keeps the earliest, as CQP does. All starts
 * run side by side. Two that reach the same state would end together, so only the earlier goes on, and time is linear.
 */
export class PatternMatcher {
  private readonly scope: Subcorpus;
  private readonly nfa: Nfa;
  private readonly dfa: Dfa;
  private readonly within: Unit;

  constructor(scope: Subcorpus, nfa: Nfa, within: Unit) {
    this.scope = scope;
    this.nfa = nfa;
    this.within = within;
    this.dfa = new Dfa(
      nfa,
      scope.store.lexicon,
      relationClasses(scope, nfa.brackets),
      within !== 's' && !scope.hasLabels,
    );
  }

  match(part: Ranges, { starts, cells } = candidateStarts(this.nfa, part, this.within)): Hits {
    const { dfa, within } = this;
    const relations = this.nfa.brackets.some(({ usesRelations }) => usesRelations)
      ? part.segment.syntax().relations
      : undefined;
    const { symbols, relationClasses: classes, relationClassCount } = dfa;
    const passing = dfa.spanBrackets.map((bracket) => bracket.bitmap(part));
    const isHidden = this.nfa.hasTags ? hiddenCells(this.scope) : undefined;
    const matches = new SpanSet();
    // Pairs of state and start, earliest start first. `reached[state]` is the last position at which a run was in it.
    let runs = new Int32Array(4 * dfa.states);
    let reached = new Int32Array(2 * dfa.states).fill(-1);
    let steps = 0;
    for (let next = 0; next < starts.length; ) {
      for (let at = starts[next], live = 0; ; at++) {
        if (next < starts.length && starts[next] === at) {
          runs[live++] = dfa.initial[(cells[at] & EDGE_MASK) === NEW_SENTENCE || isHidden?.(cells[at - 1]) ? 1 : 0];
          runs[live++] = at;
          next++;
        }
        const entry = cells[at] >> ENTRY_SHIFT;
        const relation = relations ? relations[at] : 0;
        const symbol =
          symbols[relations ? entry * relationClassCount + classes[relation] : entry] || dfa.symbolOf(entry, relation);
        const endsSentence = (cells[at + 1] & EDGE_MASK) === NEW_SENTENCE;
        let column = 2 * symbol + (endsSentence ? 1 : 0);
        for (let i = 0; i < passing.length; i++) column = 2 * column + ((passing[i][at >> 5] >>> at) & 1);
        let kept = 0;
        for (let i = 0; i < live; i += 2) {
          let state = dfa.table[runs[i] * dfa.width + column];
          if (state === UNBUILT) {
            state = dfa.step(runs[i], column);
            if (dfa.states >= reached.length) [runs, reached] = [grown(runs, 0), grown(reached, -1)];
          }
          if (state === DEAD || reached[state] === at) continue;
          reached[state] = at;
          if (state === MATCHED) matches.add(runs[i + 1], at + 1);
          else {
            runs[kept++] = state;
            runs[kept++] = runs[i + 1];
          }
        }
        steps += live;
        live = kept;
        if (live === 0 || (endsSentence && endsUnit(part, at + 1, within))) break;
      }
      if (steps > STEPS_BETWEEN_CHECKPOINTS) {
        this.scope.store.checkpoint();
        steps = 0;
      }
    }
    return matches.hits(part);
  }
}

function grown(values: Int32Array, filler: number): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(2 * values.length).fill(filler);
  larger.set(values);
  return larger;
}

/** Whether a match must stop at `position`, where a sentence starts. */
export function endsUnit(part: Ranges, position: number, unit: Unit): boolean {
  if (unit === 's' || part.ends[floorIndex(part.ends, position)] === position) return true;
  return unit === 'p' && (part.segment.marks(position, position + 1)[position] & 1) === 1;
}
