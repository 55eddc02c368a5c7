import { isSpace, type PdfPage } from './pdfium.ts';
import { type Box, heightOf, joinNeighbours, middleOf, onOneLine, type Page, SPAN_GAP, type Span } from './span.ts';

/** The share of a page's width at each side where only signature stamps are written, sideways. */
const SIDE_MARGIN = 0.1;

/** The text that a page has as characters, in the direction that most of it runs. */
export function readTextLayer(page: PdfPage): Page {
  const directions = spansByDirection(page);
  const lengths = directions.map((spans) => spans.reduce((sum, { text }) => sum + text.length, 0));
  const main = lengths.indexOf(Math.max(...lengths));
  const box = page.box(main);
  const asides = directions.flatMap((spans, direction) => {
    if (direction === main || spans.length === 0) return [];
    const frame = page.box(direction);
    const margin = SIDE_MARGIN * heightOf(frame);
    const inner = { ...frame, top: frame.top + margin, bottom: frame.bottom - margin };
    return spans.filter((span) => isWithin(span, inner)).map(({ text }) => text);
  });
  return { box, spans: joinNeighbours(directions[main].filter((span) => isWithin(span, box))), asides };
}

const isWithin = (span: Box, box: Box): boolean =>
  middleOf(span) > box.top && middleOf(span) < box.bottom && span.right > box.left && span.left < box.right;

function spansByDirection(page: PdfPage): Span[][] {
  const directions: Span[][] = [[], [], [], []];
  let span: Span | undefined;
  let direction = 0;
  let spaced = false;
  let order = 0;
  page.eachGlyph((glyph) => {
    const { code, left, right, top, bottom } = glyph;
    if (isSpace(code)) {
      spaced ||= code !== 13 && code !== 10;
      return;
    }
    // PDFium marks a hyphen at the end of a line with one of these.
    const letter =
      code === 2 || code === 0xfffe || code === 0xad ? '-' : code > 0x10ffff ? '\ufffd' : String.fromCodePoint(code);
    const height = span ? Math.max(heightOf(span), bottom - top) : 0;
    const gap = span ? (left - span.right) / height : Infinity;
    // The letters of a ligature share one box, and an accent may be drawn back over its letter.
    if (
      span &&
      glyph.direction === direction &&
      gap > -1 &&
      gap < SPAN_GAP &&
      (bottom - top < 1 || onOneLine(span, glyph))
    ) {
      const isFootnoteMark =
        bottom < span.bottom - 0.25 * height && /\d/.test(letter) && /\p{L}{3}$|[%)]$/u.test(span.text.slice(-3));
      span.text += spaced || gap > 0.25 || isFootnoteMark ? ` ${letter}` : letter;
      span.right = Math.max(span.right, right);
      // A line's size is that of its first word, not of a bullet or a footnote's mark before it.
      if (span.text.length < 6 && /\p{L}/u.test(letter) && !/[ºª]/.test(letter)) Object.assign(span, { top, bottom });
    } else {
      span = { text: letter, left, right, top, bottom: Math.max(bottom, top + 1), order: order++ };
      direction = glyph.direction;
      directions[direction].push(span);
    }
    spaced = false;
  });
  return directions;
}
