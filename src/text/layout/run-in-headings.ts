/**
 * Finds where a heading ends when a converter has run it into the text below it, with neither stop nor line break:
 * `Lucro cresce no trimestre O banco informou…`. A logistic model judges each capital near a sentence's start.
 */

import type { Token } from '../model.ts';
import { perWord } from '../per-word.ts';
import { isStopword } from '../stopwords.ts';
import { weightsIn } from '../weights.ts';

const MAX_HEADING_TOKENS = 24;
/** How far past a heading its words are looked for again. */
const ECHO_TOKENS = 40;

/** The kind of a token: its case, and whether it is a function word, a common word or neither. */
const shapeOf = perWord((text): string => {
  if (!/^\p{L}/u.test(text)) return /\d/.test(text) ? '0' : text;
  const lower = text.toLowerCase();
  const letters = lower === text ? 'a' : text.length > 1 && text === text.toUpperCase() ? 'AA' : 'Aa';
  if (isStopword(lower)) return `${letters}f`;
  return weightsIn('words.tsv').has(lower) ? `${letters}c` : letters;
});

/** Whether a sentence might start at `at`: a capital, or a quotation that opens with one, after a content word. */
export function mayFollowHeading(tokens: Token[], start: number, at: number): boolean {
  const { text, spaceBefore } = tokens[at];
  if (!spaceBefore || at - start > MAX_HEADING_TOKENS || at + 2 >= tokens.length) return false;
  if (text[0] >= 'a' && text[0] <= 'z') return false;
  if (!/^\p{Lu}/u.test(text === '"' ? tokens[at + 1].text : text)) return false;
  const before = tokens[at - 1].text;
  if (before === '"' || before === ')') return at - start > 2;
  return (
    /[\p{L}\d%]$/u.test(before) &&
    !/^(?:[aoàe]|[aoà]s|aos?|[dn][aeo]s?|em|com|por|pel[ao]s?|para|que|the|of)$/i.test(before)
  );
}

const stemOf = (word: string): string => word.slice(0, 5).toLowerCase();
const band = (n: number): number => Math.floor(2 * Math.log2(n + 1));

interface HeadingCounts {
  articles: number;
  commas: boolean;
  /** 1 if a bracket or a quotation is left open. */
  unclosed: number;
  /** Its content words that come again below it. */
  echoes: number;
}

/** Of a heading from `start` to `at`, whose text goes on up to `below`. */
function headingCounts(tokens: Token[], start: number, at: number, below: number): HeadingCounts {
  const counts = { articles: 0, commas: false, unclosed: 0, echoes: 0 };
  const stems: string[] = [];
  for (let i = at; i < below; i++) if (tokens[i].text.length > 3) stems.push(stemOf(tokens[i].text));
  for (let i = start; i < at; i++) {
    const { text } = tokens[i];
    if (text === ',') counts.commas = true;
    if (text === '"' || text === '(' || text === ')') counts.unclosed ^= 1;
    if (text.length < 4 && /^(?:[oa]s?|uma?)$/i.test(text)) counts.articles++;
    if (text.length > 3 && stems.includes(stemOf(text)) && !isStopword(text)) counts.echoes++;
  }
  return counts;
}

/** What the model sees of a break at `at`, in a stretch from `start` to `end` that has no stop. */
export function breakFeatures(tokens: Token[], start: number, at: number, end: number): string[] {
  const text = (i: number): string => (i < start || i >= end ? '' : tokens[i].text);
  const [s0, s1, s2] = [shapeOf(text(at - 2)), shapeOf(text(at - 1)), shapeOf(text(at))];
  const [s3, s4] = [shapeOf(text(at + 1)), shapeOf(text(at + 2))];
  const below = Math.min(end, at + ECHO_TOKENS);
  const { articles, commas, unclosed, echoes } = headingCounts(tokens, start, at, below);
  const opens = shapeOf(text(start));
  let afterName = at;
  while (afterName < below && /^\p{Lu}|^d[aeo]s?$|^"$/u.test(tokens[afterName].text)) afterName++;
  const goesOn = afterName < below ? tokens[afterName].text : '';
  const place = band(at - start);
  return [
    `shapes ${s1} ${s2}`,
    `shapes before ${s0} ${s1} ${s2}`,
    `shapes after ${s1} ${s2} ${s3}`,
    `shapes ahead ${s2} ${s3} ${s4}`,
    `word ${text(at)}`,
    `word and shape ${text(at)} ${s3}`,
    `shape and word ${s1} ${text(at)}`,
    `word ending ${s2} ${text(at).slice(-3)}`,
    `before ${text(at - 1).toLowerCase()}`,
    `before ending ${s1} ${text(at - 1).slice(-2)}`,
    `two before ${s1} ${s0.endsWith('f') ? text(at - 2) : s0}`,
    `after ${s2} ${s3.endsWith('f') ? text(at + 1) : s3}`,
    `after name ${s2.endsWith('f')} ${goesOn.slice(-2)}`,
    `place ${place} ${opens.endsWith('f')} ${start === 0}`,
    `place and shape ${place} ${s1[0]} ${s2}`,
    `opens ${opens} ${start === 0} ${s1[0]}`,
    `marks ${commas} ${unclosed} ${Math.min(articles, 2)}`,
    `echoes ${Math.min(echoes, 3)} ${s2.endsWith('f')}`,
    `rest ${band(below - at)} ${/[.?!"]$/.test(text(end - 1))}`,
  ];
}

/** The places between `start` and `end` where a heading gives way to a sentence. */
export function headingEnds(tokens: Token[], start: number, end: number): number[] {
  const weights = weightsIn('headings.tsv');
  const ends: number[] = [];
  let from = start;
  for (let at = start + 1; at < end - 2; at++) {
    if (!mayFollowHeading(tokens, from, at)) continue;
    if (breakFeatures(tokens, from, at, end).reduce((sum, feature) => sum + (weights.get(feature) ?? 0), 0) > 0) {
      ends.push(at);
      from = at;
    }
  }
  return ends;
}
