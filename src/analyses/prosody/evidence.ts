import { t } from '../../messages/wording.ts';
import { streamHits } from '../../search/find.ts';
import { eachDocument } from '../../search/hits.ts';
import { hasBit } from '../../search/match/bitmap.ts';
import { sentenceStartsOf, strataBitmap } from '../../search/match/word-classes.ts';
import { formulasOf, SeenFormulas } from '../../search/repeats/formulas.ts';
import type { Division } from '../../search/subcorpus/division.ts';
import type { Ranges } from '../../search/subcorpus/ranges.ts';
import { sentenceEnd, sentenceStart } from '../../store/format/cell.ts';
import { floorFrom, floorIndex } from '../../store/int-list.ts';
import { storedIndex } from '../../store/segments/segment-index.ts';
import type { Span } from '../concordance/hit-table.ts';
import { windowOf } from '../concordance/near.ts';
import { Tag } from './rules/roles.ts';
import { NONE, SentenceView } from './rules/sentence-view.ts';
import { tiedTo } from './rules/subjects.ts';
import { type Evidence, evidenceIn } from './rules/valence.ts';
import { SIGNS, type SignsIn, signsWith } from './signs.ts';
import type { WordTable } from './word-table.ts';

export const EVIDENCE_FORMULA = t(
  'polar lemmas within 2 tokens of the hit or tied to it in the tree, after negation and direction',
  'lemas polares a até 2 tokens da ocorrência ou ligados a ela na árvore, depois de aplicadas a negação e a direção',
);
const WINDOW = 2;

/** Whether a sentence counts in its group, and in the subcorpus as a whole. A repeat counts the first time in each. */
export interface Counts {
  group: number;
  inGroup: boolean;
  inWhole: boolean;
}

export interface Walk {
  division: Division;
  table: WordTable;
  distinctSentences: boolean;
  /** Joins the division's groups into larger ones. */
  merged?: number[];
}

/** A walk over all of the evidence needs only its signs. */
export type SignWalk = Omit<Walk, 'table'> & { signsIn: SignsIn };

const groupsIn = ({ division, merged }: Omit<Walk, 'table'>, part: Ranges): Int32Array =>
  merged ? division.codesOf(part).map((code) => merged[code]) : division.codesOf(part);

/** For each part in turn, gives what tells how a sentence counts, by its number in the segment. */
function counter({
  division: { scope },
  distinctSentences,
}: Omit<Walk, 'table'>): (part: Ranges) => (sentence: number, group: number) => Counts {
  if (!distinctSentences) return () => (_, group) => ({ group, inGroup: true, inWhole: true });
  const seen = new SeenFormulas(scope.store);
  return ({ segment }) => {
    const formulas = formulasOf(scope.store, segment);
    let [last, inGroup, inWhole] = [-1, true, true];
    return (sentence, group) => {
      // A sentence that is cut into several runs comes once for each.
      if (sentence !== last) {
        inWhole = !seen.has(formulas[sentence]);
        inGroup = seen.add(formulas[sentence], group);
        last = sentence;
      }
      return { group, inGroup, inWhole };
    };
  };
}

export interface WeighedHit extends Span, Counts {
  part: Ranges;
  document: number;
  evidence: Evidence[];
  /** Of its sentence, if it has evidence. */
  view: SentenceView;
}

/** Visits each hit that counts, with its evidence. Returns how many sentences were set aside as repeats in their group. */
export function eachWeighedHit(walk: Walk, query: string, visit: (hit: WeighedHit) => void): number {
  const { scope } = walk.division;
  const view = new SentenceView(walk.table, scope.store.lexicon);
  const countsIn = counter(walk);
  let repeated = 0;
  for (const hits of streamHits(scope, query)) {
    if (hits.count === 0) continue;
    const { segment } = hits.part;
    const [cells, edges] = [segment.cellsAt(hits.starts), sentenceStartsOf(segment)];
    const [groups, countsOf] = [groupsIn(walk, hits.part), countsIn(hits.part)];
    const signs = walk.table.isBuiltIn ? storedIndex(SIGNS, scope.store, segment) : undefined;
    let [sentence, sign] = [0, 0];
    eachDocument(hits, (document, first, last, run) => {
      for (let i = first; i < last; ) {
        sentence = floorFrom(edges, hits.starts[i], sentence);
        const [from, to] = [edges[sentence], edges[sentence + 1]];
        if (signs) sign = floorFrom(signs, 2 * to - 1, sign);
        const counts = countsOf(sentence, groups[run]);
        // Most sentences have no sign, and so need not be read.
        const isRead = counts.inGroup && (!signs || (signs[sign] >= 2 * from && signs[sign] < 2 * to));
        if (isRead) view.moveTo(segment, cells, from, to);
        const all = isRead ? evidenceIn(view) : [];
        if (!counts.inGroup) repeated++;
        for (; i < last && hits.starts[i] < to; i++) {
          const [start, end] = [hits.starts[i], hits.ends[i] + hits.extra];
          if (counts.inGroup)
            visit({
              part: hits.part,
              segment,
              start,
              end,
              document,
              view,
              evidence: evidenceFor(view, all, start, Math.min(end, to)),
              group: counts.group,
              inGroup: true,
              inWhole: counts.inWhole,
            });
        }
      }
    });
  }
  return repeated;
}

/**
 * A word is no evidence for itself, but a phrase that it is part of is: `queda` for `inadimplência`. The window stops at
 * punctuation and at `e` or `mas`, past which a word is said of something else unless the tree says otherwise.
 */
function evidenceFor(view: SentenceView, all: Evidence[], start: number, end: number): Evidence[] {
  if (all.length === 0) return all;
  const [left, right] = windowOf(view.cells, start, end, WINDOW, WINDOW);
  const isBreak = (at: number): boolean => view.tag(at) === Tag.PUNCT || view.tag(at) === Tag.CCONJ;
  const near = new Set<number>();
  for (let at = start - 1; at >= left && !isBreak(at); at--) near.add(view.term(at));
  for (let at = end; at < right && !isBreak(at); at++) near.add(view.term(at));
  const own: number[] = [];
  for (let at = start; at < end; at++) own.push(view.term(at));
  for (const at of own) for (const word of tiedTo(view, at)) near.add(word);
  return all.filter(({ at, about }) => {
    const words = [at, ...about];
    const outside = words.filter((word) => word < start || word >= end);
    if (outside.length === 0) return false;
    return words.some((word) => own.includes(word) || near.has(word));
  });
}

/** Visits the sign of every piece of evidence in the subcorpus. Returns how many sentences with any were set aside. */
export function eachSign(
  walk: SignWalk,
  visit: (sign: number, document: number, counts: Counts, part: Ranges, at: number) => void,
): number {
  const { scope } = walk.division;
  const countsIn = counter(walk);
  let repeated = 0;
  for (const part of scope.walk()) {
    const { segment, starts, ends, slots } = part;
    const [signs, edges, counted] = [
      walk.signsIn(part),
      sentenceStartsOf(segment),
      strataBitmap(segment, scope.strata),
    ];
    const [groups, countsOf, { ids }] = [groupsIn(walk, part), countsIn(part), segment.documents];
    for (let run = 0; run < starts.length; run++) {
      let sentence = floorIndex(edges, starts[run]);
      let counts: Counts | undefined;
      for (let i = floorIndex(signs, 2 * starts[run] - 1) + 1; i < signs.length && signs[i] < 2 * ends[run]; i++) {
        const at = signs[i] >> 1;
        if (!hasBit(counted, at)) continue;
        if (!counts || edges[sentence + 1] <= at) {
          while (edges[sentence + 1] <= at) sentence++;
          counts = countsOf(sentence, groups[run]);
          if (!counts.inGroup) repeated++;
        }
        if (counts.inGroup) visit(2 * (signs[i] & 1) - 1, ids[slots[run]], counts, part, at);
      }
    }
  }
  return repeated;
}

/** The same, a sentence at a time and with all that is known of each piece. */
export function eachPolarSentence(
  walk: Walk,
  visit: (view: SentenceView, evidence: Evidence[], part: Ranges) => void,
): number {
  const { store } = walk.division.scope;
  const view = new SentenceView(walk.table, store.lexicon);
  let open: { counts: Counts; part: Ranges; words: number[] } | undefined;
  const close = (): void => {
    if (!open) return;
    const { part, words } = open;
    const cells = part.segment.cells(words[0], words[0] + 1);
    view.moveTo(part.segment, cells, sentenceStart(cells, words[0]), sentenceEnd(cells, words[0]));
    store.pace(view.to - view.from);
    visit(
      view,
      evidenceIn(view).filter(({ at }) => words.includes(at)),
      part,
    );
  };
  const repeated = eachSign(
    { ...walk, signsIn: signsWith(store, walk.table) },
    (_sign, _document, counts, part, at) => {
      if (open?.counts === counts) return void open.words.push(at);
      close();
      open = { counts, part, words: [at] };
    },
  );
  close();
  return repeated;
}

/** `favorável`, `não favorável`, `queda (inadimplência)` or, where figures give the direction, `↑ (inadimplência)`. */
export function labelOf(view: SentenceView, { at, about, negator, rises }: Evidence): { item: string; lemma: string } {
  const lemma = view.lemma(rises === undefined ? at : about[0]);
  const word = rises === undefined ? lemma : rises ? '↑' : '↓';
  const subjects = [...new Set(about.map((one) => view.lemma(one)))];
  return {
    item: `${negator === NONE ? '' : `${view.lemma(negator)} `}${word}${about.length > 0 ? ` (${subjects.join(', ')})` : ''}`,
    lemma,
  };
}

export const signName = (sign: number): 'positive' | 'negative' => (sign > 0 ? 'positive' : 'negative');
