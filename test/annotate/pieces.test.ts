import fc from 'fast-check';
import { expect, test } from 'vitest';
import { joinPieces, piecesOf } from '../../src/annotate/pieces.ts';
import { bareWord } from '../../src/text/model.ts';
import { expectWellFormed } from './contract.ts';

test('a cut falls after the strongest mark in the second half of a piece', () => {
  const pieces = piecesOf('a ; b c d ; e , f g h i j k l m'.split(' ').map(bareWord), 8);
  expect(pieces.map((piece) => piece.map((word) => word.form).join(''))).toEqual(['a;bcd;', 'e,fghijk', 'lm']);
});

test('pieces hold every word once, and their trees join into one', () => {
  const forms = fc.array(fc.constantFrom('a', 'b', ',', ';'), { minLength: 1, maxLength: 60, size: 'max' });
  fc.assert(
    fc.property(forms, fc.integer({ min: 1, max: 12 }), (list, most) => {
      const words = list.map((form) => ({ ...bareWord(form), lemma: form, upos: 'X' }));
      const pieces = piecesOf(words, most);
      expect(pieces.flat()).toEqual(words);
      expect(Math.max(...pieces.map((piece) => piece.length))).toBeLessThanOrEqual(most);
      for (const piece of pieces) {
        for (const [i, word] of piece.entries()) Object.assign(word, { head: i, relation: i === 0 ? 'root' : 'dep' });
      }
      joinPieces(pieces);
      expectWellFormed(words);
      for (const [i, word] of words.entries()) expect(word.head).toBe(word.relation === 'parataxis' ? 1 : i);
    }),
    { seed: 1 },
  );
});
