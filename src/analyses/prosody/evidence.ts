import { t } from '../../messages/wording.ts';
import { streamHits } from '../../search/find.ts';
import { eachDocument, type Hits } from '../../search/hits.ts';
import { hasBit } from '../../search/match/bitmap.ts';
import { sentenceStartsOf, strataBitmap } from '../../search/match/word-classes.ts';
import { formulasOf, SeenFormulas } from '../../search/repeats/formulas.ts';
import type { Division } from '../../search/subcorpus/division.ts';
import type { Ranges } from '../../search/subcorpus/ranges.ts';
import { sentenceEnd, sentenceStart } from '../../store/format/cell.ts';
import { floorFrom, floorIndex } from '../../store/int-list.ts';
import { storedIndex } from '../../store/segments/segment-index.ts';
import type { Span } from '../concordance/hit-table.ts';
import { evidenceFor, type Signed, signsAt, WORD_SIGNS } from './reach.ts';
import { NONE, SentenceView } from './rules/sentence-view.ts';
import { type Evidence, evidenceIn } from './rules/valence.ts';
import { SIGNS, type SignsIn, signsWith } from './signs.ts';
import type { WordTable } from './word-table.ts';

export const EVIDENCE_FORMULA = t(
  'polar lemmas within 2 tokens of the hit or tied to it in the tree, after negation and direction',
  'lemas polares a até 2 tokens da ocorrência ou ligados a ela na árvore, depois de aplicadas a negação e a direção',
);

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

export interface CountedHit<Piece> extends Span, Counts {
  part: Ranges;
  document: number;
  evidence: Piece[];
}

/** Gives the evidence for a hit, by its index, in the sentence from `from` up to `to`. The hits come in order. */
type Weigher<Piece> = (hit: number, from: number, to: number) => Piece[];

/** Visits each hit that counts. Returns how many sentences were set aside as repeats in their group. */
function eachCountedHit<Piece>(
  walk: Walk,
  query: string,
  weigherOf: (hits: Hits) => Weigher<Piece>,
  visit: (hit: CountedHit<Piece>) => void,
): number {
  const countsIn = counter(walk);
  let repeated = 0;
  for (const hits of streamHits(walk.division.scope, query)) {
    if (hits.count === 0) continue;
    const { part, starts, ends, extra } = hits;
    const { segment } = part;
    const [edges, groups, countsOf, weigh] = [
      sentenceStartsOf(segment),
      groupsIn(walk, part),
      countsIn(part),
      weigherOf(hits),
    ];
    let sentence = 0;
    eachDocument(hits, (document, first, last, run) => {
      for (let i = first; i < last; ) {
        sentence = floorFrom(edges, starts[i], sentence);
        const [from, to] = [edges[sentence], edges[sentence + 1]];
        const { group, inGroup, inWhole } = countsOf(sentence, groups[run]);
        if (!inGroup) repeated++;
        for (; i < last && starts[i] < to; i++) {
          if (!inGroup) continue;
          const [start, end] = [starts[i], ends[i] + extra];
          const evidence = weigh(i, from, to);
          visit({ part, segment, start, end, document, evidence, group, inGroup, inWhole });
        }
      }
    });
  }
  return repeated;
}

function readingWeigher(
  { division, table }: Walk,
  view: SentenceView,
  { part: { segment }, starts, ends, extra }: Hits,
): Weigher<Evidence> {
  const cells = segment.cellsAt(starts);
  const signs = table.isBuiltIn ? storedIndex(SIGNS, division.scope.store, segment) : undefined;
  let [all, read, sign] = [[] as Evidence[], -1, 0];
  return (hit, from, to) => {
    if (from !== read) {
      read = from;
      if (signs) sign = floorFrom(signs, 2 * to - 1, sign);
      // Most sentences have no sign, and so need not be read.
      const hasSigns = !signs || (signs[sign] >= 2 * from && signs[sign] < 2 * to);
      if (hasSigns) view.moveTo(segment, cells, from, to);
      all = hasSigns ? evidenceIn(view) : [];
    }
    return evidenceFor(view, all, starts[hit], Math.min(ends[hit] + extra, to));
  };
}

/** `view` is of its sentence, if it has evidence. */
export type WeighedHit = CountedHit<Evidence> & { view: SentenceView };

/** As `eachCountedHit`, with all that is known of each piece of evidence. */
export function eachWeighedHit(walk: Walk, query: string, visit: (hit: WeighedHit) => void): number {
  const view = new SentenceView(walk.table, walk.division.scope.store.lexicon);
  return eachCountedHit(
    walk,
    query,
    (hits) => readingWeigher(walk, view, hits),
    (hit) => visit(Object.assign(hit, { view })),
  );
}

/** As `eachCountedHit`, with only the signs. For hits of one word, a large corpus has them stored. */
export function eachSignedHit(walk: Walk, query: string, visit: (hit: CountedHit<Signed>) => void): number {
  const { store } = walk.division.scope;
  const view = new SentenceView(walk.table, store.lexicon);
  const weigherOf = (hits: Hits): Weigher<Signed> => {
    const { part, starts, ends, extra } = hits;
    const areWords = starts.every((start, i) => ends[i] + extra === start + 1);
    const stored = walk.table.isBuiltIn && areWords && storedIndex(WORD_SIGNS, store, part.segment);
    if (!stored) return readingWeigher(walk, view, hits);
    const signs = signsAt(stored, starts);
    return (hit) => signs[hit];
  };
  return eachCountedHit(walk, query, weigherOf, visit);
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
