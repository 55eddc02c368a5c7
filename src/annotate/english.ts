import nlp from 'compromise/two';
import { type Sentence, type Word, wordsOf } from '../text/model.ts';
import { piecesOf } from './pieces.ts';

/** What we read of compromise's terms. It keeps punctuation in `post`, not as terms. */
interface Term {
  text: string;
  normal: string;
  pre: string;
  post: string;
  tags: Set<string>;
  root?: string;
}

/** compromise's pattern matching slows down on long sentences. */
const MOST_WORDS = 150;

const table = (groups: Record<string, string>) =>
  new Map(Object.entries(groups).flatMap(([value, words]) => words.split(/\s+/).map((word) => [word, value] as const)));

/** Function words that Universal Dependencies classes otherwise than compromise. */
const CLOSED_CLASSES = table({
  AUX: "be am is are was were been being 'm 're 've 'll 'd can cannot could would shall should might must",
  PART: "not n't 's",
  CCONJ: 'and or but nor & and/or',
  SCONJ: 'if because although though whether while unless whereas',
  PRON: `i me my you your he him his she her it its we our they them their who whom whose which what
    anyone anything everyone everything someone something nothing`,
  DET: 'the a an all any each every some another both either neither no',
  ADP: 'of',
  ADV: 'also however therefore thus hereby herein thereof only then so even yet here now when where how why',
  ADJ: 'other many such same own several few',
});

/** The first of compromise's tags that a word has decides its UPOS. */
const UPOS_OF_TAG = Object.entries({
  Url: 'SYM',
  Email: 'SYM',
  Modal: 'AUX',
  Pronoun: 'PRON',
  Determiner: 'DET',
  Particle: 'ADP',
  Preposition: 'ADP',
  Conjunction: 'SCONJ',
  Month: 'PROPN',
  WeekDay: 'PROPN',
  Ordinal: 'ADJ',
  Value: 'NUM',
  Adverb: 'ADV',
  Negative: 'ADV',
  Adjective: 'ADJ',
  Verb: 'VERB',
  Expression: 'INTJ',
  ProperNoun: 'PROPN',
  Acronym: 'PROPN',
});

const IRREGULAR_LEMMAS = table({
  be: "am is are was were been being 'm 're",
  have: "has had having 've",
  do: 'does did done doing',
  not: "n't",
  will: "'ll",
  a: 'an',
  I: 'i me',
  he: 'him',
  we: 'us',
  they: 'them',
  this: 'these',
  that: 'those',
});

function uposOf(form: string, { tags }: Term, next: Term | undefined): string {
  const lower = form.toLowerCase();
  const opensClause = next && ['Determiner', 'Pronoun', 'Preposition'].some((tag) => next.tags.has(tag));
  if (/^[\d.,/-]+$/.test(form)) return 'NUM';
  if (/^[A-Z]{0,3}\$$/.test(form)) return 'SYM';
  if (lower === 'to') return next?.tags.has('Infinitive') ? 'PART' : 'ADP';
  if (lower === 'that' && opensClause) return 'SCONJ';
  if (lower === 'that' && next?.tags.has('Verb')) return 'PRON';
  if (lower === 'there') return next?.tags.has('Verb') ? 'PRON' : 'ADV';
  if (/^(this|that|these|those)$/.test(lower) && tags.has('Determiner') && (!next || next.tags.has('Verb')))
    return 'PRON';
  if (/^(ha(s|d|ve|ving)|do|does|did)$/.test(lower) && tags.has('Auxiliary')) return 'AUX';
  const upos = CLOSED_CLASSES.get(lower) ?? UPOS_OF_TAG.find(([tag]) => tags.has(tag))?.[1] ?? 'NOUN';
  return upos === 'PROPN' && form === lower ? 'NOUN' : upos;
}

function lemmaOf(form: string, upos: string, { root, tags }: Term): string {
  if (upos === 'PROPN') return form.replace(/(?<=.)'s$/, '');
  if (upos === 'NUM' || upos === 'SYM') return form;
  const lower = form.toLowerCase();
  const isInflected = upos === 'NOUN' || upos === 'VERB' || tags.has('Comparative') || tags.has('Superlative');
  return IRREGULAR_LEMMAS.get(lower) ?? ((isInflected && root) || lower);
}

function tag(words: Word[]): void {
  const lexical: Word[] = [];
  const given: Term[] = [];
  for (const word of words) {
    if (/[\p{L}\p{N}&]/u.test(word.form)) {
      lexical.push(word);
      given.push({ text: word.form, normal: word.form.toLowerCase(), pre: '', post: ' ', tags: new Set() });
    } else {
      word.lemma = word.form;
      word.upos = /^[\p{S}%§#]+$/u.test(word.form) && word.form !== '|' ? 'SYM' : 'PUNCT';
      if (given.length > 0) given[given.length - 1].post = `${word.form} `;
    }
  }
  if (given.length === 0) return;
  // Its types admit only text, but it also takes sentences of terms. It adds a term with no text to a contraction.
  const document = nlp([{ terms: given }] as unknown as string).compute('root');
  const terms = (document.termList() as Term[]).filter((term) => term.text !== '');
  lexical.forEach((word, i) => {
    word.upos = uposOf(word.form, terms[i], terms[i + 1]);
    word.lemma = lemmaOf(word.form, word.upos, terms[i]);
  });
}

/** compromise does not parse. Every word hangs from the first verb as `dep`, UD's mark of an unknown relation. */
function attach(words: Word[]): void {
  const verb = words.findIndex((word) => word.upos === 'VERB');
  const root = Math.max(0, verb >= 0 ? verb : words.findIndex((word) => word.upos !== 'PUNCT'));
  words.forEach((word, i) => {
    word.features = '';
    word.head = i === root ? 0 : root + 1;
    word.relation = i === root ? 'root' : word.upos === 'PUNCT' ? 'punct' : 'dep';
  });
}

/** Gives an English sentence lemmas, UPOS and a flat tree. */
export function annotateEnglish(sentence: Sentence): void {
  const words = wordsOf(sentence);
  for (const piece of piecesOf(words, MOST_WORDS)) tag(piece);
  attach(words);
}
