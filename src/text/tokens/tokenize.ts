import { normalize } from '../clean.ts';
import type { Token } from '../model.ts';
import { isStopword } from '../stopwords.ts';
import { isAbbreviation, isAlsoWord } from './abbreviations.ts';
import {
  CNPJ,
  CURRENCY_SIGN,
  EMAIL,
  INITIALS,
  ITEM,
  PHONE,
  SUPERSCRIPT,
  TAKES_POWER,
  WEB_ADDRESS,
} from './token-shapes.ts';

/** A longer run of characters is cut into tokens of at most this many UTF-16 units. */
export const MAX_TOKEN_LENGTH = 256;

export interface TokenizeOptions {
  /** Keep `*` and `?` inside words, for queries. */
  wildcards?: boolean;
}

const sticky = (source: string): RegExp => new RegExp(source, 'uy');

/** The patterns of a token, in order of precedence. They see at most `MAX_TOKEN_LENGTH` characters at a time. */
function tokenPattern(wildcards: string): RegExp {
  const letter = String.raw`[\p{L}\p{M}${wildcards}]`;
  const part = String.raw`[\p{L}\p{M}\d${wildcards}]+(?:[²³](?<=${TAKES_POWER}.)(?!${SUPERSCRIPT}))?`;
  const joiner = String.raw`[-/&_]|(?<=${letter})['+](?=${letter})|(?<=\d)(?:[.,:](?=\d)|\.(?=[ºª])|\$(?=\d{3}))`;
  return sticky(
    [
      EMAIL,
      WEB_ADDRESS,
      PHONE,
      CNPJ,
      String.raw`\(-?\d+(?:[.,/-]\d+)*%?\)|\((?:\.\.\.|…)\)|\[(?:\.\.\.|…)\]|\(${ITEM}\)`,
      String.raw`[nN](?:\.?[º°]s?)|V\.(?:Sas?|Exas?)\b|Ph\.D\b|${INITIALS}(?!${part})`,
      String.raw`${CURRENCY_SIGN}(?:/\p{L}+\$?(?:[²³](?<=${TAKES_POWER}.))?)?(?!\d)`,
      String.raw`(?:${CURRENCY_SIGN}|§§?(?=\d)|(?<![\p{L}\d%)])-(?=\d))?${part}(?:(?:${joiner})(?:${CURRENCY_SIGN}(?=\d))?${part})*(?:(?<=\d)[%°]|(?<=\p{L}{2})\((?:[aeo]s|[as])\)|(?<=/[A-Z]{1,2})\$)?`,
      String.raw`(?:[!?…]|\.{2,})+|--|§§|${SUPERSCRIPT}+|⁽${SUPERSCRIPT}+⁾|[^]`,
    ].join('|'),
  );
}

const TOKEN = tokenPattern('');
const QUERY_TOKEN = tokenPattern('*?');
const OPENING_MARKER = sticky(String.raw`${ITEM}(?:[.-](?= |$)|\))`);
const INNER_MARKER = sticky(String.raw`${ITEM}(?:\)|-(?= ))`);
const IS_INITIALS = new RegExp(`^${INITIALS}$`, 'u');

const SPACE = 0x20;
const COMMA = 0x2c;

function isLatinLetter(code: number): boolean {
  const lower = code | 0x20;
  return (lower >= 0x61 && lower <= 0x7a) || (lower >= 0xe0 && lower <= 0xff && lower !== 0xf7);
}

/** Whether a dot stands at `at` with a space or nothing after it, so that it is no part of an address or of initials. */
function isLoneDot(text: string, at: number): boolean {
  return at < text.length && text[at] === '.' && (at + 1 === text.length || text.charCodeAt(at + 1) === SPACE);
}

/** Where the token at `start` ends if it is a plain word, as nine in ten are. Otherwise `start`. */
function plainWordEnd(text: string, start: number): number {
  const limit = Math.min(text.length, start + MAX_TOKEN_LENGTH);
  let end = start;
  while (end < limit && isLatinLetter(text.charCodeAt(end))) end++;
  if (end === text.length) return end;
  const next = text.charCodeAt(end);
  return next === SPACE || next === COMMA || isLoneDot(text, end) ? end : start;
}

function matchLength(pattern: RegExp, window: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(window) ? pattern.lastIndex - at : 0;
}

/** Tells an initial (`J. Silva`) from a letter that ends a sentence (`da série A. Os papéis`). */
function isName(after: string): boolean {
  const word = /^ ?(\p{Lu}\p{L}*\.?)/u.exec(after)?.[1];
  return word !== undefined && !isStopword(word.toLowerCase());
}

/** Whether the dot between `stem` and `after` belongs to the stem. */
function keepsDot(stem: string, after: string): boolean {
  if (after.startsWith('.')) return IS_INITIALS.test(stem) && !after.startsWith('..');
  if (IS_INITIALS.test(stem)) return true;
  const lower = stem.toLowerCase();
  const goesOn = /^(?:[,;:/]|-Lei| ?[\p{Ll}\d])/u.test(after);
  if (stem.length === 1) return stem === lower ? goesOn && /[a-z]/.test(stem) : goesOn || isName(after);
  if (lower === 'no') return /^ ?\d/.test(after);
  if (goesOn) return isAbbreviation(stem, 'lower case or number');
  if (!isAlsoWord(lower) || !isName(after)) return isAbbreviation(stem, 'other');
  return isAbbreviation(stem, /^ ?\p{Lu}\p{Ll}/u.test(after) ? 'name' : 'name in capitals');
}

/**
 * The tokens of one paragraph, with no words yet. The text is normalised, and its only white space is the space.
 * Time is linear: each pattern sees a window of bounded size.
 */
export function scanParagraph(text: string, options: TokenizeOptions = {}): Token[] {
  const pattern = options.wildcards ? QUERY_TOKEN : TOKEN;
  const tokens: Token[] = [];
  let spaceBefore = true;
  let openBrackets = 0;
  let start = 0;
  while (start < text.length) {
    if (text.charCodeAt(start) === SPACE) {
      spaceBefore = true;
      start++;
      continue;
    }
    let end = plainWordEnd(text, start);
    // Commas and full stops are most of the rest.
    if (end === start && (text.charCodeAt(start) === COMMA || isLoneDot(text, start))) end++;
    else if (isLoneDot(text, end) && end > start) {
      if (tokens.length === 0) end = start;
      else if (keepsDot(text.slice(start, end), text.slice(end + 1, end + 16))) end++;
    }
    if (end === start) {
      // The window starts a little early, for the patterns that look behind.
      const at = Math.min(start, 2);
      const window = text.slice(start - at, windowEnd(text, start));
      let length = 0;
      if (tokens.length === 0) length = matchLength(OPENING_MARKER, window, at);
      else if (spaceBefore && openBrackets === 0) length = matchLength(INNER_MARKER, window, at);
      end = start + (length || matchLength(pattern, window, at));
      if (text[end] === '.' && length === 0 && keepsDot(text.slice(start, end), text.slice(end + 1, end + 16))) end++;
    }
    const token = text.slice(start, end);
    if (token === '(') openBrackets++;
    else if (token === ')' && openBrackets > 0) openBrackets--;
    tokens.push({ text: token, spaceBefore, words: [] });
    spaceBefore = false;
    start = end;
  }
  return tokens;
}

/** Never between the halves of a surrogate pair. */
function windowEnd(text: string, start: number): number {
  const end = start + MAX_TOKEN_LENGTH;
  return end < text.length && (text.charCodeAt(end) & 0xfc00) === 0xdc00 ? end - 1 : end;
}

/**
 * The tokens of a short text, such as a query, cut as the corpus's are.
 *
 * @example tokenize('ações da Alfa S.A.') // ['ações', 'da', 'Alfa', 'S.A.']
 */
export function tokenize(text: string, options: TokenizeOptions = {}): string[] {
  return scanParagraph(normalize(text).replace(/\s+/g, ' '), options).map((token) => token.text);
}
