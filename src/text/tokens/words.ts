/** Splits tokens into the syntactic words of Universal Dependencies. */

import { bareWord, type Language, type Token } from '../model.ts';
import { splitContraction } from './contractions.ts';
import { CURRENCY_CODE, CURRENCY_SIGN } from './token-shapes.ts';

const PRONOUN = '(?:se|me|te|lhes?|[nv]os|(?:lh|[ln])?[oa]s?)';
/** One pronoun or two: `se-lhe`, `no-lo`. */
const PRONOUNS = `(?:(se|me|te|lhes?|[nv]os?(?=-l))-)?(${PRONOUN})`;
const MESOCLISIS = new RegExp(`^(\\p{L}+[ráêíôi])-${PRONOUNS}-(ei|ás?|emos|eis|ão|ias?|íamos|iam)$`, 'iu');
const ENCLISIS = new RegExp(`^((?:\\p{L}+-)??\\p{L}*[aeiouáéêíômrsz])-${PRONOUNS}$`, 'iu');
const AMOUNT = new RegExp(`^(${CURRENCY_SIGN}|${CURRENCY_CODE}|§§?)?(-?\\d.*?)(%)?$`, 'u');
const UNSTRESSED: Record<string, string> = { á: 'a', ê: 'e', í: 'i', ô: 'o' };

/** `nos` and `vos` lose their `s` before `-lo`. */
function pronounsOf(first: string | undefined, last: string): string[] {
  return first ? [first.replace(/^[nv]o$/, '$&s').replace(/^[NV]O$/, '$&S'), last] : [last];
}

/** `far-se-á` is `fará` + `se`, and `torná-la-ia` is `tornaria` + `la`. */
function splitMesoclisis(text: string): string[] | undefined {
  const match = MESOCLISIS.exec(text);
  if (!match) return undefined;
  const [, stem, first, pronoun, ending] = match;
  const last = stem.slice(-1).toLowerCase();
  const restored = last === 'r' ? last : `${UNSTRESSED[last] ?? last}r`;
  return [
    stem.slice(0, -1) + (text === text.toUpperCase() ? restored.toUpperCase() : restored) + ending,
    ...pronounsOf(first, pronoun),
  ];
}

function splitEnclisis(text: string): string[] | undefined {
  const match = ENCLISIS.exec(text);
  if (!match || match[1].length < 2) return undefined;
  const [, verb, first, pronoun] = match;
  // A state, a ministry or a class is no pronoun: `Aracaju-SE`, `LTDA-ME`, `CLASSE-A`.
  const isLabel = /\p{Lu}/u.test(pronoun) && (/\p{Ll}/u.test(verb) || !/^(?:SE|NOS|L.+)$/.test(first ?? pronoun));
  return isLabel ? undefined : [verb, ...pronounsOf(first, pronoun)];
}

/** `R$900,00`, `12,5%` and `(1.234)` part with their signs. */
function splitAmount(text: string): string[] | undefined {
  const bracketed = text.startsWith('(') && text.endsWith(')');
  const words = AMOUNT.exec(bracketed ? text.slice(1, -1) : text)
    ?.slice(1)
    .filter(Boolean);
  return words && bracketed ? ['(', ...words, ')'] : words;
}

function formsOf(tokens: Token[], at: number, language: Language): string[] | undefined {
  const { text } = tokens[at];
  const isPlain = !/[\d-]/.test(text);
  if (!isPlain && /\d/.test(text)) return text.includes(' ') ? undefined : splitAmount(text);
  if (language !== 'pt') return undefined;
  if (!isPlain) return splitMesoclisis(text) ?? splitEnclisis(text);
  return splitContraction(text, at > 0 ? tokens[at - 1].text : '', at + 1 < tokens.length ? tokens[at + 1].text : '');
}

/** Fills in the words of a sentence's tokens. */
export function splitWords(tokens: Token[], language: Language): void {
  for (let at = 0; at < tokens.length; at++) {
    tokens[at].words = formsOf(tokens, at, language)?.map(bareWord) ?? [bareWord(tokens[at].text)];
  }
}
