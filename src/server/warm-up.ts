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
import type { Attribute } from '../store/segments/tally.ts';
import type { Store } from '../store/store.ts';

export interface Question {
  analysis: string;
  options: object;
}

/** Each step is short, or stops at the store's checkpoints. One that was stopped is run again. */
export type Step = ((store: Store) => unknown) | Question | typeof OWN_WORK;

/** The steps before this one serve every thread, and those after it only the thread that takes them. */
export const OWN_WORK = 'own work';

/** A smaller corpus answers at once without any of this. */
const LEAST_WORDS = 500_000;
const WORDS_AT_A_TIME = 1 << 18;
/** The hits of the words that it asks about: enough to get the loops compiled. */
const HITS = [300, 6000, 1500];
const COUNTED: Attribute[] = ['lower', 'lemma', 'word'];

const everything = (store: Store): Subcorpus => selectSubcorpus(store);
const has = (scope: Subcorpus, by: Attribute): boolean => by !== 'lemma' || scope.lacking('lemma') === 0;

/**
 * The steps, with the most useful first. `room` is the bytes of shared memory. Threads share the columns, so every
 * other one loads them from the end.
 */
export function* warmUpSteps(store: Store, room: number, thread: number, leastWords = LEAST_WORDS): Generator<Step> {
  const words = store.segments.reduce((sum, segment) => sum + segment.words, 0);
  if (words < leastWords) return;
  yield* columnSteps(store, room, thread % 2 === 1);
  // The second thread finds the boilerplate for all, while the first gets ready for searches.
  if (thread === 1) yield () => boilerplateFor(everything(store), { boilerplate: 'auto' });
  yield OWN_WORK;
  yield* lexiconSteps(store);
  const nodes: string[] = [];
  yield () => nodes.splice(0, Infinity, ...nodesOf(everything(store)));
  for (const node of nodes) yield* commonQuestions(node, 'never');
  for (const node of nodes.slice(0, 2)) yield* commonQuestions(node, 'auto');
  yield () => entryCountsOf(everything(store));
  yield () => loosenedStrings(store.lexicon, { ignoreCase: true });
  yield () => loosenedStrings(store.lexicon, { ignoreCase: true, ignoreAccents: true });
  for (const name of fieldNames(store)) yield () => divisionOf(everything(store), [fieldOf(store, name)]).present;
  for (const analysis of ['sketch', 'dispersion', 'documents', 'polar', 'prosody'])
    for (const query of nodes.slice(-1)) yield { analysis, options: { query } };
}

function* columnSteps({ segments }: Store, room: number, isReversed: boolean): Generator<Step> {
  // The bitmaps take a little over a byte a word.
  let left = room - 1.25 * segments.reduce((sum, { words }) => sum + words, 0);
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

function* lexiconSteps(store: Store): Generator<Step> {
  for (const name of ENTRY_COLUMNS) yield ({ lexicon }) => lexicon.column(name);
  for (const name of ['lower', 'lemma', 'word', 'upos'] as const) yield ({ lexicon }) => lexicon.values(name);
  yield ({ lexicon }) => lexicon.strings.index();
  for (const by of COUNTED) yield () => has(everything(store), by) && tallyOf(everything(store), by);
  // Those of the tags, an eighth of a byte a word each, only where they leave most of the thread's memory free.
  const bytes = store.segments.reduce((sum, { tags, words }) => sum + (tags.length * words) / 16, 0);
  for (const segment of 2 * bytes < store.budget ? store.segments : [])
    for (let tag = 0; 2 * tag < segment.tags.length; tag++)
      yield () => tagsBitmap(segment, [tag], everything(store).strata);
}

/** For each number of hits, the word that comes nearest. */
function nodesOf(scope: Subcorpus): string[] {
  const [tally, { strings }] = [tallyOf(scope, 'lower'), scope.store.lexicon];
  const items = tally
    .items()
    .filter((item) => tally.frequency(item) >= HITS[0] / 3 && /^\p{L}{4,}$/u.test(strings.text(item)));
  const nearest = (hits: number): number =>
    items.reduce((best, item) =>
      Math.abs(tally.frequency(item) - hits) < Math.abs(tally.frequency(best) - hits) ? item : best,
    );
  return items.length > 0 ? HITS.map((hits) => strings.text(nearest(hits))) : [];
}

/** Between them they run each matcher and each kind of count, at the cost of the node's hits or of a bitmap. */
function* commonQuestions(word: string, boilerplate: string): Generator<Question> {
  const node = `[lower=${quote(escapeRegex(word))}]`;
  for (const query of [
    word,
    `[lemma="${word}"]`,
    '[upos="NOUN"] [lemma="de"] [upos="NOUN"]',
    `${node} [upos="ADP"]`,
    `[word=".*${word.slice(-2)}"]`,
    `[word="${word.slice(0, 2)}[a-z]+"]`,
    `${node} []{0,3} [upos="NOUN"]`,
    `[upos="ADJ|NOUN"]+ ${node}`,
    '[upos="NOUN"] []{0,2} [upos="ADV"]',
    '[upos="ADP"] [upos="DET"]+ [upos="ADJ"]',
    '[upos="CCONJ"] []{0,2} [upos="ADV"]+ [upos="ADJ"]',
  ])
    yield { analysis: 'search', options: { query } };
  for (const by of ['lower', 'lemma'])
    yield { analysis: 'collocates', options: { query: word, by, left: 5, right: 5, minFreq: 2, boilerplate } };
  yield { analysis: 'trend', options: { query: [word] } };
  yield { analysis: 'freq', options: { boilerplate } };
  yield { analysis: 'freq', options: { by: 'lemma', where: ['year=1900..2100'], boilerplate } };
}
