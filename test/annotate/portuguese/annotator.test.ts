import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openPortuguese } from '../../../src/annotate/portuguese/annotator.ts';
import { SLOTS } from '../../../src/annotate/portuguese/encoder.ts';
import { wordsOf } from '../../../src/text/model.ts';
import { expectWellFormed, sentenceOf } from '../contract.ts';

const annotator = await openPortuguese();

test('a sentence gets the same result whatever came before it', async () => {
  const make = () => sentenceOf('A Companhia emitirá debêntures simples , não conversíveis .'.split(' '));
  const [first, afterOthers, afterEviction] = [make(), make(), make()];
  const rare = Array.from({ length: SLOTS / 16 }, (_, i) =>
    sentenceOf(Array.from({ length: 17 }, (_, j) => `w${i}x${j}`)),
  );
  await annotator.annotate([first, rare[0], afterOthers, ...rare, afterEviction]);
  expect(afterOthers).toEqual(first);
  expect(afterEviction).toEqual(first);
});

test('any forms at all give a well-formed tree', async () => {
  const forms = fc.array(fc.string({ unit: 'grapheme', minLength: 1 }), { minLength: 1, maxLength: 40 });
  await fc.assert(
    fc.asyncProperty(forms, async (list) => {
      const sentence = sentenceOf(list);
      await annotator.annotate([sentence]);
      expectWellFormed(wordsOf(sentence));
    }),
    { seed: 1 },
  );
});

test('every kind of quotation mark is read alike', async () => {
  const sentences = ['""', '«»', '“”'].map(([open, close]) =>
    sentenceOf([open, 'Vamos', 'crescer', close, ',', 'disse']),
  );
  await annotator.annotate(sentences);
  const [plain, ...others] = sentences.map((it) => wordsOf(it).map(({ upos, head }) => [upos, head]));
  expect(others).toEqual([plain, plain]);
});
