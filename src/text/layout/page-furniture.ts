/** Running headers, footers and page numbers, in text whose pages are separated by form feeds. */

/** How many lines at each edge of a page may be furniture. */
const EDGE_LINES = 8;
const MAX_LINE_LENGTH = 160;
const MIN_WRAPPED_LENGTH = 40;
/** Alternating headers stand on half of the pages, and a title page has none. */
const MIN_SHARE_OF_PAGES = 1 / 3;

const NOTE_OPENING =
  /^(?:\(?(?:[⁰¹²³⁴-⁹]+|\*{1,3}|[†‡])\)? ?|(?:\((?:\d{1,2}|[a-z]|[ivx]+)\)|\[\d{1,2}\]|\d{1,2}[.)]?(?: [-–])?) (?=[\p{Lu}"“])|(?:Notas?|Notes?|Obs\.?|Fontes?|Sources?)(?: \d+)? ?:)./u;

/** Whether a line at the foot of a page starts as a footnote does. */
export const opensNote = (line: string): boolean => NOTE_OPENING.test(line);

/** Whether two lines that follow each other read as one sentence that filled the first. */
function wraps(line = '', next = ''): boolean {
  const [first, second] = [line.trim(), next.trim()];
  const isFull = first.length >= Math.max(MIN_WRAPPED_LENGTH, 0.8 * second.length);
  return isFull && /[\p{L}\d,%-]$/u.test(first) && /^\p{Ll}+[ ,.;](?!\p{Ll}+\.\p{Ll})/u.test(second);
}

/** What stays the same from page to page: the line itself, or the line with a number that goes up with the page. */
function signatures(line: string, page: number): string[] {
  const text = line.trim();
  // The name of a speaker may well open several pages.
  if (text.length > MAX_LINE_LENGTH || /[:\]]$/.test(text)) return [];
  if (!/\d/.test(text)) return /\p{L}/u.test(text) ? [text] : [];
  const counting = [...text.matchAll(/(?<![\d.,])\d{1,4}(?![\d.,])/g)].map(
    ({ 0: digits, index }) => `${text.slice(0, index)}\f${Number(digits) - page}\f${text.slice(index + digits.length)}`,
  );
  return /\p{L}/u.test(text) ? [text, ...counting] : counting;
}

/** The places of the filled lines nearest to the top, and to the bottom, from the edge inwards. */
function edges(lines: string[]): number[][] {
  const filled: number[] = [];
  for (let i = 0; i < lines.length; i++) if (/\S/.test(lines[i])) filled.push(i);
  return [filled.slice(0, EDGE_LINES), filled.slice(-EDGE_LINES).reverse()];
}

/** The text without what repeats at the edges of its pages. The first page keeps its top, which is the title. */
export function dropPageFurniture(text: string): string {
  const pages = text.split('\f').filter((page) => page.trim() !== '');
  if (pages.length < 2) return text.replaceAll('\f', '\n');
  const lines = pages.map((page) => page.split('\n'));
  const edgesOf = lines.map(edges);
  const counts = new Map<string, number>();
  /** A header stands before any text, but a line of the body that recurs is in mid-sentence every time. */
  const seenApart = new Set<string>();
  lines.forEach((page, number) => {
    const found = new Set<string>();
    edgesOf[number].forEach((places, edge) => {
      for (const i of places) {
        const isApart = edge === 0 ? !wraps(page[i], page[i + 1]) : !wraps(page[i - 1], page[i]);
        for (const signature of signatures(page[i], number)) {
          found.add(signature);
          if (isApart) seenApart.add(edge + signature);
        }
      }
    });
    for (const signature of found) counts.set(signature, (counts.get(signature) ?? 0) + 1);
  });
  const needed = Math.max(pages.length > 3 ? 3 : 2, pages.length * MIN_SHARE_OF_PAGES);
  const bodies = lines.map((page, number) => {
    const dropped = new Set<number>();
    edgesOf[number].forEach((places, edge) => {
      if (number === 0 && edge === 0) return;
      const recurring = (i: number): string[] =>
        signatures(page[i], number).filter((s) => (counts.get(s) ?? 0) >= needed);
      // A number that goes up with the page is no mark of a note.
      const isNote = (i: number): boolean =>
        edge === 1 && opensNote(page[i].trim()) && recurring(i)[0] === page[i].trim();
      // Lines that repeat right through an edge are the text of a form, not its furniture.
      let count = Math.max(
        0,
        places.findIndex((i) => recurring(i).length === 0 || isNote(i)),
      );
      while (count > 0 && !recurring(places[count - 1]).some((s) => seenApart.has(edge + s))) count--;
      for (const i of places.slice(0, count)) dropped.add(i);
    });
    return page.filter((_, i) => !dropped.has(i)).join('\n');
  });
  return bodies.map((body) => body.trim()).join('\n');
}
