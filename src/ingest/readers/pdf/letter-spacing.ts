/** Words whose letters are set apart (`F A T O`), for emphasis or in a title. All distances are in heights of a line. */
import type { Glyph } from './pdfium.ts';
import { heightOf, lettersIn, SPAN_GAP } from './span.ts';

/** The letters of ordinary text touch, give or take their kerning. */
const MIN_GAP = 0.04;
/** The narrowest space between words, and the usual one. */
const MIN_SPACE = 0.09;
const SPACE = 0.16;
/** Past these, single characters are the cells of a table. */
const MAX_LETTER_GAP = 1.1;
const MAX_TYPED_GAP = 0.65;
const MAX_WORD_GAP = 2.8;

/** Sets the `joint` of each character in such a stretch. */
export function joinSpacedLetters(glyphs: Glyph[]): void {
  const gaps = new Float64Array(glyphs.length + 1).fill(Infinity);
  for (let i = 1; i < glyphs.length; i++) gaps[i] = gapBetween(glyphs[i - 1], glyphs[i]);
  const isLoose = (i: number): boolean => gaps[i] > MIN_GAP && gaps[i] < MAX_WORD_GAP;
  const touches = (i: number): boolean => gaps[i] <= MIN_GAP && gaps[i] > -1;
  for (let next = 0; next < glyphs.length; ) {
    let start = next++;
    while (isLoose(next)) next++;
    let end = next;
    if (end - start < 3) continue;
    // The stretch may begin with the last letter of an ordinary word, and end with the first of another.
    if (touches(start) && gaps[start + 1] > MIN_SPACE) start++;
    if (touches(end) && gaps[end - 1] > MIN_SPACE) end--;
    if (end - start >= 3) join(glyphs.slice(start, end), [...gaps.subarray(start + 1, end)]);
  }
}

function gapBetween(before: Glyph, glyph: Glyph): number {
  const height = heightOf(glyph);
  const isLevel = before.direction === glyph.direction && Math.abs(before.bottom - glyph.bottom) < 0.15 * height;
  return isLevel && !glyph.isUnseen ? (glyph.left - before.right) / height : Infinity;
}

function join([first, ...rest]: Glyph[], gaps: number[]): void {
  const undrawn = gaps.filter((_, i) => rest[i].space !== 'drawn');
  // The writer typed a space after each letter, and more between words.
  const isTyped = undrawn.length < gaps.length / 3;
  const sorted = (isTyped ? [...gaps] : undrawn).sort((a, b) => a - b);
  const usual = sorted[(sorted.length - 1) >> 1];
  if (usual > (isTyped ? MAX_TYPED_GAP : MAX_LETTER_GAP)) return;
  const text = [first, ...rest].map(({ code }) => String.fromCharCode(code)).join('');
  const isNumber = !isTyped && usual < SPACE && /^\d[\d.,/-]{3,}$/.test(text);
  if (!isNumber && !mayBeWords(text, isTyped)) return;
  const widest = isTyped ? 1.6 * usual : usual + Math.min(SPACE, Math.max(MIN_SPACE, usual));
  rest.forEach((glyph, i) => {
    const isWordGap = gaps[i] > widest || (!isTyped && glyph.space === 'drawn');
    if (!isWordGap) glyph.joint = '';
    else if (gaps[i] < 3 * usual + SPAN_GAP) glyph.joint = ' ';
  });
}

/** Tells `A T A` from `e é a`, from the `A B C D` of a chart, and from a formula. */
function mayBeWords(text: string, isTyped: boolean): boolean {
  const letters = text.replace(/\P{L}/gu, '');
  if (lettersIn(text) <= text.length / (isTyped ? 1.5 : 3) || /[=+<>×]|,.,/.test(text)) return false;
  if (letters.length < (/\p{Ll}/u.test(letters) ? 4 : 3) + Number(isTyped && letters !== 'ATA')) return false;
  if (/^[aeoéà]+$|^(.)\1+$|abc|xyz/i.test(letters)) return false;
  return !isTyped || /[aeiouáéíóúãõ]/i.test(letters);
}
