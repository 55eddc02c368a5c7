import { LANGUAGES, type Language } from '../../text/model.ts';
import { STOPWORDS } from '../../text/stopwords.ts';
import { type Region, regionsOf } from './columns.ts';
import { type Line, type Stack, stacksOf } from './lines.ts';
import { around, type Box, heightOf, type Page, widthOf } from './span.ts';

interface Paragraph {
  text: string;
  last: Line;
  /** Whether its last line reaches the margin. */
  full: boolean;
  page: number;
  /** Of its column. */
  language?: Language;
}

const STOPS = /[.!?:;]["”’)]*$/;
const MARKER = /^(?:[•●▪■◦►➢✓·§\p{Co}]|[-–—] |\(?(?:\d{1,2}(?:\.\d+)*|[a-z]|[ivxl]+)[.)] )/iu;
const IN_MID_SENTENCE = /^\p{Ll}(?![.)] )/u;
/** Footnotes, or the other language's column, that may stand between the two halves of a paragraph. */
const MAX_BETWEEN = 60;

/** The pages' text with a paragraph on each line. A word that a hyphen cut keeps its line break, for `segment` to judge. */
export function textOf(pages: Page[]): string {
  const paragraphs: Paragraph[] = [];
  const asides: string[] = [];
  pages.forEach((page, number) => {
    const regions = regionsOf(page.spans).map((region) => ({ region, stacks: stacksOf(region) }));
    const pitch = usualPitch(regions.flatMap(({ stacks }) => stacks));
    for (const { region, stacks } of regions) {
      const language = region.isColumn ? languageOf(region) : undefined;
      const box = around(region.isColumn ? region.spans : page.spans);
      for (const stack of stacks) {
        const margin = marginOf(stack, box);
        stack.forEach((line, i) => {
          const full = isFull(line, stack[i + 1], margin);
          const previous = paragraphs.at(-1);
          const open =
            i > 0
              ? previous &&
                wraps(stack[i - 1], line, isFull(stack[i - 1], line, margin), pitch) &&
                lastOf(paragraphs, stack[i - 1])
              : stack === stacks[0] && brokenOff(paragraphs, line, number, language);
          if (!open) paragraphs.push({ text: line.text, last: line, full, page: number, language });
          else {
            const joint = /[\p{L}\d][-/]$/u.test(open.last.text.slice(-2)) ? '\n' : ' ';
            Object.assign(open, { text: open.text + joint + line.text, last: line, full, page: number, language });
          }
        });
      }
    }
    for (const aside of page.asides) asides.push(aside);
  });
  return [...paragraphs.map(({ text }) => text), ...asides].join('\n\n');
}

const lastOf = (paragraphs: Paragraph[], line: Line): Paragraph | undefined =>
  paragraphs.findLast(({ last }) => last === line);

const pitchOf = (above: Line, line: Line): number => (line.bottom - above.bottom) / heightOf(above);

/** The distance between lines that surely belong together, in their heights. */
function usualPitch(stacks: Stack[]): number {
  const pitches = stacks
    .flatMap((stack) =>
      stack.slice(1).flatMap((line, i) => (IN_MID_SENTENCE.test(line.text) ? pitchOf(stack[i], line) : [])),
    )
    .sort((a, b) => a - b);
  return pitches[Math.floor(0.6 * pitches.length)] ?? 1.2;
}

/** Where the stack's lines wrap: at its own edge if several reach that, as in a box or cell, or else at the region's. */
function marginOf(stack: Stack, region: Box): Box {
  const own = around(stack);
  const reaching = stack.filter((line) => own.right - line.right < heightOf(line) && line.text.split(' ').length > 4);
  const isFlushRight = reaching.length > 1 && own.right > region.right - 20 && widthOf(own) < 0.4 * widthOf(region);
  return (reaching.length > 1 && !isFlushRight) || widthOf(own) > 0.75 * widthOf(region) ? own : region;
}

/** Whether the next line's first word would not have fitted on this one. */
function isFull(line: Line, next: Line | undefined, margin: Box): boolean {
  const letter = widthOf(line) / line.text.length;
  const word = letter * (3 + (next ? next.text.split(' ', 1)[0].length : 10));
  const [before, after] = [line.left - margin.left, margin.right - line.right];
  const isCentred = Math.abs(before - after) < 2 * letter;
  return !line.isRow && (isCentred ? before + after : after) < word && widthOf(line) > 0.5 * widthOf(margin);
}

const isSameSize = (a: Line, b: Line): boolean => Math.abs(Math.log(heightOf(a) / heightOf(b))) < 0.2;

function wraps(above: Line, line: Line, full: boolean, pitch: number): boolean {
  const stops = STOPS.test(above.text.slice(-4));
  const close = pitchOf(above, line) < 1.22 * pitch;
  if (!stops && IN_MID_SENTENCE.test(line.text) && (full || close)) return true;
  if (!full || !close || line.isRow || !isSameSize(above, line)) return false;
  if (MARKER.test(line.text))
    return !stops && !/^[^(\p{L}\d§–—-]|[;,] (e|ou|and|or)$/u.test(`${line.text[0]}${above.text.slice(-6)}`);
  return !stops || line.left < above.left + heightOf(line) || MARKER.test(above.text);
}

/** The paragraph that the end of a page or column cut short, if `line` goes on with it. */
function brokenOff(paragraphs: Paragraph[], line: Line, page: number, language?: Language): Paragraph | undefined {
  const paragraph = paragraphs
    .slice(-MAX_BETWEEN)
    .findLast(
      (other) =>
        (!language || !other.language || other.language === language) && heightOf(other.last) > 0.87 * heightOf(line),
    );
  if (!paragraph || paragraph.page < page - 1 || STOPS.test(paragraph.last.text.slice(-4))) return undefined;
  if (IN_MID_SENTENCE.test(line.text)) return paragraph;
  return paragraph.full && isSameSize(paragraph.last, line) && !line.isRow && !MARKER.test(line.text)
    ? paragraph
    : undefined;
}

/** A column beside its translation goes on in the next page's column of the same language, and not in its neighbour. */
function languageOf({ spans }: Region): Language | undefined {
  const words = spans.flatMap(({ text }) => text.toLowerCase().split(' '));
  const [pt, en] = LANGUAGES.map((language) => words.filter((word) => STOPWORDS[language].has(word)).length);
  return pt === en ? undefined : pt > en ? 'pt' : 'en';
}
