import { bareWord, type Language, type Token } from './model.ts';
import { CURRENCY_CODE, CURRENCY_SIGN } from './token-shapes.ts';

const inflect = (stem: string): string[] => ['o', 'a', 'os', 'as'].map((ending) => stem + ending);
const ARTICLES = inflect('');
const DISTANT = ['aquele', 'aquela', 'aqueles', 'aquelas', 'aquilo'];
const AFTER_DE_OR_EM = [
  ...ARTICLES,
  ...DISTANT,
  ...inflect('outr'),
  ...'um uma uns umas ele ela eles elas este esta estes estas isto esse essa esses essas isso'.split(' '),
  ...'algum alguma alguns algumas'.split(' '),
];

const CONTRACTIONS = new Map<string, [string, string]>([
  ['ao', ['a', 'o']],
  ['aos', ['a', 'os']],
  ['à', ['a', 'a']],
  ['às', ['a', 'as']],
  ['comigo', ['com', 'mim']],
  ['contigo', ['com', 'ti']],
  ['consigo', ['com', 'si']],
  ['conosco', ['com', 'nós']],
  ['connosco', ['com', 'nós']],
  ['convosco', ['com', 'vós']],
]);
for (const word of [...AFTER_DE_OR_EM, 'aí', 'ali', 'aqui']) CONTRACTIONS.set(`d${word}`, ['de', word]);
for (const word of AFTER_DE_OR_EM) CONTRACTIONS.set(`n${word}`, ['em', word]);
for (const word of ARTICLES) CONTRACTIONS.set(`pel${word}`, ['por', word]);
for (const word of DISTANT) CONTRACTIONS.set(`à${word.slice(1)}`, ['a', word]);

const PRONOUN = '(?:se|me|te|lhes?|[nv]os|[ln]?[oa]s?)';
const MESOCLISIS = new RegExp(`^(\\p{L}+)-(${PRONOUN})-(ei|ás?|emos|eis|ão|ias?|íamos|iam)$`, 'iu');
const ENCLISIS = new RegExp(`^(\\p{L}[\\p{L}-]*?\\p{L})-(${PRONOUN})(?:-(lhes?|me|nos))?$`, 'iu');
const AMOUNT = new RegExp(`^(\\()?(${CURRENCY_SIGN}|${CURRENCY_CODE}|§§?)?(-?\\d.*?)(%)?(\\))?$`, 'u');

function clitics(text: string): string[] | undefined {
  const inner = MESOCLISIS.exec(text);
  if (inner) return [inner[1] + inner[3], inner[2]];
  return ENCLISIS.exec(text)?.slice(1).filter(Boolean);
}

function formsOf(text: string, language: Language): string[] | undefined {
  if (language === 'pt') {
    const pair = CONTRACTIONS.get(text.toLowerCase());
    if (pair) return pair;
    if (text.includes('-')) return clitics(text);
  }
  return AMOUNT.exec(text)?.slice(1).filter(Boolean);
}

/** Fills in the words of a sentence's tokens. */
export function splitWords(tokens: Token[], language: Language): void {
  for (const token of tokens) token.words = (formsOf(token.text, language) ?? [token.text]).map(bareWord);
}
