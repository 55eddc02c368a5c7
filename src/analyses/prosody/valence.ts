/** The polarity of words in their sentence: what moves and which way, and what is denied. */
import { POLARITY_CLASSES } from './lexicon.ts';
import { NONE, Relation, type SentenceView } from './sentence-view.ts';
import { Role, Tag } from './word-table.ts';

/** A polar word, or a phrase such as `queda da inadimplência` that counts once. */
export interface Evidence {
  at: number;
  /** The words that it is said of and takes in, nearest first. */
  about: number[];
  /** The word that turned its sign, or `NONE`. */
  negator: number;
  sign: number;
}

const byClass = (values: Partial<Record<(typeof POLARITY_CLASSES)[number], number>>): number[] =>
  POLARITY_CLASSES.map((name) => values[name] ?? 0);
/** The sign of a word alone; whether more of it is good; and which way it moves what it is said of. */
const ALONE = byClass({ positive: 1, negative: -1, 'up-positive': 1, 'down-negative': -1 });
const WORTH = byClass({ positive: 1, negative: -1, good: 1, bad: -1 });
const DIRECTION = byClass({ up: 1, 'up-positive': 1, down: -1, 'down-negative': -1 });

const MAX_REACH = 10;
const MAX_DEPTH = 3;

/** The evidence of a sentence, in order. */
export function evidenceIn(view: SentenceView): Evidence[] {
  const found: Evidence[] = [];
  for (let at = view.from; at < view.to; at++) {
    const polarity = view.polarity(at);
    if (ALONE[polarity] === 0 && DIRECTION[polarity] === 0) continue;
    if (isSetPhrase(view, at)) continue;
    const about: number[] = [];
    const sign = signOf(view, at, about);
    if (sign === 0) continue;
    const negator = negatorOf(view, at);
    found.push({ at, about, negator, sign: negator === NONE ? sign : -sign });
  }
  return found.length > 1 ? found.filter(({ at }) => !found.some(({ about }) => about.includes(at))) : found;
}

/** The sign that a class has with no context, or 0. */
export const signAlone = (polarity: number): number => ALONE[polarity];

/** Courtesies and terms of law, and a sentence that opens with `Bom,` or `Ótimo.` */
function isSetPhrase(view: SentenceView, at: number): boolean {
  if (view.tag(at) === Tag.NOUN)
    return view.is(at + 1, Role.AFTER_NOUN) || (view.is(at, Role.AFTER_WITHOUT) && view.is(at - 1, Role.WITHOUT));
  if (view.tag(at) === Tag.VERB) return false;
  return view.is(at + 1, Role.AFTER_ADJECTIVE) || (at === view.from && view.tag(at + 1) === Tag.PUNCT);
}

/** The sign of a word before any negation. Adds to `about` the words whose polarity it took in. */
function signOf(view: SentenceView, at: number, about: number[]): number {
  const polarity = view.polarity(at);
  const subject = about.length < MAX_DEPTH ? subjectOf(view, at) : NONE;
  if (subject === NONE || about.includes(subject)) return ALONE[polarity];
  const depth = about.push(subject) - 1;
  const moves = DIRECTION[view.polarity(subject)] !== 0;
  const worth = moves ? signOf(view, subject, about) : WORTH[view.polarity(subject)];
  const direction = view.is(at, Role.STRONG) && (moves || worth < 0) ? 1 : DIRECTION[polarity];
  if (direction !== 0 && (worth !== 0 || moves)) return direction * worth;
  // `melhora da inadimplência` is one good thing, while `boas oportunidades` is two.
  if (worth * ALONE[polarity] >= 0 || ALONE[view.polarity(subject)] === 0) about.length = depth;
  return ALONE[polarity];
}

/** The polar noun that a word is said of. */
function subjectOf(view: SentenceView, at: number): number {
  const tag = view.tag(at);
  let noun = NONE;
  if (tag === Tag.NOUN) {
    noun = complementOf(view, at);
    // `despesas em queda`, and `as despesas tiveram queda`.
    if (
      noun === NONE &&
      view.is(at - 1, Role.LINK) &&
      view.tag(at - 2) === Tag.NOUN &&
      DIRECTION[view.polarity(at)] !== 0
    )
      noun = view.polarity(at - 2) ? at - 2 : NONE;
    const verb = view.head(at, Relation.obj);
    if (noun === NONE && DIRECTION[view.polarity(at)] !== 0 && view.is(verb, Role.RAISER)) noun = actorOf(view, verb);
  } else if (tag === Tag.VERB) {
    noun = view.dependent(at, Relation.obj);
    if (noun === NONE && view.tag(at + 1) === Tag.DET) noun = nounAfter(view, at);
    if (!isQuantity(view, noun)) noun = noun === NONE || view.tag(noun) === Tag.NUM ? actorOf(view, at) : NONE;
  } else if (tag === Tag.ADJ) {
    noun = view.head(at, Relation.amod);
    if (noun === NONE) noun = actorOf(view, at);
    if (noun === NONE && view.tag(at + 1) === Tag.NOUN) noun = at + 1;
  }
  for (let steps = 0; steps < MAX_DEPTH && view.polarity(noun) === 0 && view.is(noun, Role.MEASURE); steps++)
    noun = complementOf(view, noun);
  return noun !== at && view.polarity(noun) !== 0 && view.tag(noun) === Tag.NOUN ? noun : NONE;
}

const isQuantity = (view: SentenceView, at: number): boolean => view.polarity(at) !== 0 || view.is(at, Role.MEASURE);

/** The noun after `de` or `em`, past any amount: `queda de 5% nas despesas`. */
function complementOf(view: SentenceView, at: number): number {
  let next = at + 1;
  while (view.tag(next) === Tag.ADJ || view.tag(next) === Tag.ADV) next++;
  return view.is(next, Role.LINK) ? nounAfter(view, next) : NONE;
}

function nounAfter(view: SentenceView, at: number): number {
  for (let next = at + 1; next <= at + MAX_REACH; next++) {
    const tag = view.tag(next);
    if (tag === Tag.NOUN) return next;
    if (tag !== Tag.DET && tag !== Tag.NUM && tag !== Tag.ADJ && tag !== Tag.ADV && !view.is(next, Role.LINK)) break;
  }
  return NONE;
}

/** The subject of a predicate: by the tree or, where that has none, the noun just before its auxiliaries and adverbs. */
function actorOf(view: SentenceView, at: number): number {
  for (
    let predicate = at, steps = 0;
    predicate !== NONE && steps < MAX_DEPTH;
    predicate = view.head(predicate, Relation.xcomp), steps++
  ) {
    const modified = view.head(predicate, Relation.acl);
    const subject = view.dependent(predicate, Relation.nsubj);
    if (modified !== NONE && view.tag(subject) !== Tag.NOUN) return modified;
    if (subject !== NONE) return subject;
  }
  let before = at - 1;
  while (view.tag(before) === Tag.AUX || view.tag(before) === Tag.ADV) before--;
  return view.tag(before) === Tag.NOUN ? before : NONE;
}

/** The word that turns the sign. Two negators make one negation, as Portuguese has it; a negated `menos` makes none. */
function negatorOf(view: SentenceView, at: number): number {
  const lessened = view.is(at - 1, Role.LESS) && !view.is(at - 2, Role.BEFORE_IDIOM);
  let nouns = 0;
  for (let before = at - 1; before >= at - MAX_REACH; before--) {
    if (view.is(before, Role.NEGATOR)) return view.is(before + 1, Role.ONLY) || lessened ? NONE : before;
    const tag = view.tag(before);
    // One noun may stand between, if the word belongs to it: `sem perspectivas de melhora`, `não é um cenário bom`.
    if (tag === Tag.NOUN && ++nouns > 1) break;
    const passes =
      tag === Tag.NOUN || tag === Tag.ADV || tag === Tag.AUX || tag === Tag.DET || tag === Tag.ADJ || tag === Tag.PRON;
    if (!passes && !view.is(before, Role.LINK) && !(tag === Tag.VERB && view.is(before, Role.RAISER))) break;
    if (nouns > 0 && (tag === Tag.NOUN ? view.tag(at) === Tag.VERB : view.is(before, Role.LINK))) break;
  }
  return lessened ? at - 1 : NONE;
}

/** The words that the tree ties to a hit's word: what modifies it, what is said of it, and what it completes. */
export function tiedTo(view: SentenceView, at: number): number[] {
  const isLinked = (noun: number): boolean => view.is(view.dependent(noun, Relation.case), Role.LINK);
  const tied = view.dependents(at, Relation.amod | Relation.advmod | Relation.obj);
  // A verb with an object, or with a subject of its own, says something of that and not of the hit.
  const isAboutHit = (word: number): boolean => view.dependent(word, Relation.obj) === NONE;
  tied.push(
    ...view
      .dependents(at, Relation.acl)
      .filter((word) => isAboutHit(word) && view.tag(view.dependent(word, Relation.nsubj)) !== Tag.NOUN),
  );
  tied.push(...view.dependents(at, Relation.nmod).filter(isLinked));
  const predicate = view.head(at, Relation.nsubj);
  if (predicate !== NONE && isAboutHit(predicate)) tied.push(predicate, ...view.dependents(predicate, Relation.xcomp));
  tied.push(
    ...tied.flatMap((word) =>
      view
        .dependents(word, Relation.conj)
        .filter(
          (other) =>
            view.tag(other) === view.tag(word) &&
            view.tag(word) !== Tag.VERB &&
            view.dependent(other, Relation.nsubj) === NONE,
        ),
    ),
  );
  tied.push(view.head(at, Relation.obj | Relation.amod | Relation.advmod | (isLinked(at) ? Relation.nmod : 0)));
  return tied;
}
