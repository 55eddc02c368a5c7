/**
 * What a thread does while no request needs it: it loads the columns, makes the indexes that last until the corpus
 * changes, and asks questions of its own so that its code is compiled. Their answers are thrown away.
 */

import { boilerplateFor } from '../analyses/frequency/boilerplate-share.ts';
import { entryCountsOf, tallyOf } from '../search/counts.ts';
import { quote } from '../search/cql/syntax.ts';
import { escapeRegex } from '../search/match/text-pattern.ts';
import { loosenedStrings } from '../search/match/values.ts';
import { tagsBitmap } from '../search/match/word-classes.ts';
import { fieldNames, fieldOf } from '../search/subcorpus/catalogue.ts';
import { divisionOf } from '../search/subcorpus/division.ts';
import { selectSubcorpus } from '../search/subcorpus/select.ts';
import type { Subcorpus } from '../search/subcorpus/subcorpus.ts';
import { ENTRY_COLUMNS } from '../store/format/cell.ts';
import { CELLS, SYNTAX } from '../store/format/word-columns.ts';
import { eachStored } from '../store/segments/stored-counts.ts';
import type { Attribute } from '../store/segments/tally.ts';
import type { Store } from '../store/store.ts';
import { BYTES_PER_ENTRY } from './memory.ts';
import { STAGES, type Stage } from './warm-up-turns.ts';

export interface Question {
  analysis: string;
  options: object;
}

/** Each step is short, or stops at the store's checkpoints. One that was stopped is run again. A stage starts there. */
export type Step = ((store: Store) => unknown) | Question | Stage;

/** A smaller corpus answers at once without any of this. */
const LEAST_WORDS = 500_000;
const WORDS_AT_A_TIME = 1 << 18;
/** The hits of the words that it asks about: enough to get the loops compiled. */
const HITS = [3000, 15000];

const everything = (store: Store): Subcorpus => selectSubcorpus(store);
const has = (scope: Subcorpus, by: Attribute): boolean => by !== 'lemma' || scope.lacking('lemma') === 0;

/** The steps, with the most useful first. `room` is the bytes of shared memory. */
export function* warmUpSteps(store: Store, room: number, thread: number, leastWords = LEAST_WORDS): Generator<Step> {
  if (store.words < leastWords) return;
  // The first thread gets ready for questions, while the others load what all share. Every other one starts from the end.
  if (thread > 0) yield* columnSteps(store, room, thread % 2 === 0);
  if (thread === 1) yield () => boilerplateFor(everything(store), { boilerplate: 'auto' });
  yield STAGES.common;
  for (const name of ENTRY_COLUMNS) yield ({ lexicon }) => lexicon.column(name);
  const nodes: string[] = [];
  yield () => nodes.splice(0, Infinity, ...nodesOf(store));
  // With precounts these cost only as much as their hits. Otherwise they are the slowest.
  if (store.hasPrecounts) for (const query of nodes.slice(0, 1)) yield* wordQuestions(query);
  yield* columnSteps(store, room, true);
  yield* indexSteps(store);
  yield* COMMON_PATTERNS.map((query) => ({ analysis: 'search', options: { query } }));
  for (const node of nodes) yield* commonQuestions(node, 'never');
  for (const node of nodes.slice(0, 1)) yield* commonQuestions(node, 'auto');
  yield ({ lexicon }) => lexicon.strings.index();
  yield () => tallyOf(everything(store), 'word');
  yield () => entryCountsOf(everything(store));
  yield () => loosenedStrings(store.lexicon, { ignoreCase: true });
  yield () => loosenedStrings(store.lexicon, { ignoreCase: true, ignoreAccents: true });
  for (const name of fieldNames(store)) yield () => divisionOf(everything(store), [fieldOf(store, name)]).present;
  yield STAGES.slow;
  for (const query of nodes.slice(0, 1)) yield* wordQuestions(query);
}

function* columnSteps({ segments, words, lexicon }: Store, room: number, isReversed: boolean): Generator<Step> {
  // The bitmaps take a little over a byte a word.
  let left = room - 1.25 * words - BYTES_PER_ENTRY.shared * lexicon.size;
  for (const column of [CELLS, SYNTAX]) {
    const steps: Step[] = [];
    for (const segment of segments) {
      left -= column.bytesPerWord * segment.words;
      for (let from = 0; left > 0 && from < segment.words; from += WORDS_AT_A_TIME)
        steps.push(() => segment[column === CELLS ? 'cells' : 'syntax'](from, from + WORDS_AT_A_TIME));
    }
    yield* isReversed ? steps.reverse() : steps;
  }
}

function* indexSteps(store: Store): Generator<Step> {
  for (const name of ['lower', 'lemma', 'word', 'upos'] as const) yield ({ lexicon }) => lexicon.values(name);
  for (const by of ['lower', 'lemma'] as const)
    yield () => has(everything(store), by) && tallyOf(everything(store), by);
  // A regular expression reads most of the inverted index, which takes about two bytes a word.
  for (const segment of 8 * store.words < store.budget ? store.segments : []) yield () => segment.loadPostings();
  // Those of the tags, an eighth of a byte a word each, only where they leave most of the thread's memory free.
  const bytes = store.segments.reduce((sum, { tags, words }) => sum + (tags.length * words) / 16, 0);
  for (const segment of 2 * bytes < store.budget ? store.segments : [])
    for (let tag = 0; 2 * tag < segment.tags.length; tag++)
      yield () => tagsBitmap(segment, [tag], everything(store).strata);
}

/** For each number of hits, the word that comes nearest, to judge by the first segment. */
function nodesOf({ segments: [segment], lexicon: { strings }, words }: Store): string[] {
  const best = HITS.map(() => ({ text: '', distance: Infinity }));
  eachStored(segment.counts('lower', 'pt'), (item, frequency) => {
    for (const [i, hits] of frequency > 1 ? HITS.entries() : []) {
      const distance = Math.abs((frequency * words) / segment.words - hits);
      if (distance < best[i].distance && /^\p{L}{4,}$/u.test(strings.text(item)))
        best[i] = { text: strings.text(item), distance };
    }
  });
  return best.map(({ text }) => text).filter(Boolean);
}

/** Between them they run each matcher that needs no rare word. */
const COMMON_PATTERNS = [
  '[upos="NOUN"] [lemma="de"] [upos="NOUN"]',
  '[upos="NOUN"] []{0,2} [upos="ADV"]',
  '[upos="ADP"] [upos="DET"]+ [upos="ADJ"]',
  '[upos="ADV"] [upos="ADJ"]',
  '[word=".*dos"]',
  '[word=".*nte"]',
  '[word=".*as"]',
  '[upos="ADP"] [upos="DET"]* [upos="ADJ"]',
];

/** They run the other matchers and each kind of count, at the cost of the node's hits or of a bitmap. */
function* commonQuestions(word: string, boilerplate: string): Generator<Question> {
  const node = `[lower=${quote(escapeRegex(word))}]`;
  for (const query of [
    word,
    `[upos="DET"] ${node} [lemma="de"]`,
    `[word="${word.slice(0, 3)}[a-z]+"]`,
    `${node} []{0,3} [upos="NOUN"]`,
    `[upos="ADJ|NOUN"]+ ${node} []? [upos="ADP"]`,
  ])
    yield { analysis: 'search', options: { query } };
  for (const by of ['lower', 'lemma'])
    yield { analysis: 'collocates', options: { query: word, by, left: 5, right: 5, minFreq: 2, boilerplate } };
  yield { analysis: 'trend', options: { query: [word] } };
  // Only some of the years, so that the counts of each are read.
  yield { analysis: 'freq', options: { by: 'lemma', where: ['year=2016..2019'], boilerplate } };
}

function* wordQuestions(query: string): Generator<Question> {
  yield { analysis: 'search', options: { query } };
  yield { analysis: 'collocates', options: { query, minFreq: 3 } };
  yield { analysis: 'collocates', options: { query, minFreq: 3, per: 'year' } };
  for (const analysis of ['prosody', 'sketch', 'thesaurus']) yield { analysis, options: { query } };
}
