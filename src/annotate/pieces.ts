import type { Word } from '../text/model.ts';

const BREAKS = [/^[.;]$/, /^[:|]$/, /^,$/];

/** Cuts a sentence into pieces of at most `most` words, after the strongest punctuation in each one's second half. */
export function piecesOf(words: Word[], most: number): Word[][] {
  const pieces: Word[][] = [];
  for (let start = 0; start < words.length; ) {
    let piece = words.slice(start, start + most);
    if (start + most < words.length) {
      const places = BREAKS.map((mark) => piece.findLastIndex((word) => mark.test(word.form)));
      const cut = places.find((place) => place >= most / 2);
      if (cut !== undefined) piece = piece.slice(0, cut + 1);
    }
    pieces.push(piece);
    start += piece.length;
  }
  return pieces;
}

/** Makes one tree of pieces that were each parsed as a sentence: the later roots hang from the first. */
export function joinPieces(pieces: Word[][]): void {
  if (pieces.length < 2) return;
  const root = pieces[0].findIndex((word) => word.head === 0) + 1;
  let offset = pieces[0].length;
  for (const piece of pieces.slice(1)) {
    for (const word of piece) {
      if (word.head === 0) word.relation = word.upos === 'PUNCT' ? 'punct' : 'parataxis';
      word.head = word.head === 0 ? root : word.head + offset;
    }
    offset += piece.length;
  }
}
