import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Annotator } from '../../src/annotate/annotator.ts';
import { bareWord, type Language, type Sentence, type Word, wordsOf } from '../../src/text/model.ts';
import { segment } from '../../src/text/segment.ts';

const UPOS = 'ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X'.split(' ');

export function sentenceOf(forms: string[], language: Language = 'pt'): Sentence {
  const tokens = forms.map((text) => ({ text, spaceBefore: true, words: [bareWord(text)] }));
  return { tokens, language, opensParagraph: false };
}

/** What level 2 of the UD validator asks of a sentence's words. */
export function expectWellFormed(words: Word[]): void {
  const faults = words.filter(
    ({ lemma, upos, features, head, relation }) =>
      !lemma ||
      !UPOS.includes(upos) ||
      !/^(\w+=[\w,]+(\||$))*$/.test(features) ||
      !/^[a-z]+(:[a-z]+)?$/.test(relation) ||
      (head === 0) !== (relation === 'root'),
  );
  expect(faults).toEqual([]);
  expect(words.filter((word) => word.head === 0)).toHaveLength(1);
  const reachesRoot = (word: Word | undefined, steps = words.length): boolean =>
    word !== undefined && steps > 0 && (word.head === 0 || reachesRoot(words[word.head - 1], steps - 1));
  expect(words.filter((word) => !reachesRoot(word))).toEqual([]);
}

const skeleton = (sentences: Sentence[]) =>
  sentences.map(({ tokens, ...rest }) => ({
    ...rest,
    tokens: tokens.map((token) => ({ ...token, words: token.words.map((word) => word.form) })),
  }));

/** Input that is no prose at all, in both languages. */
export function awkwardSentences(): Sentence[] {
  const lists = [
    ['.'],
    ['_'],
    ['|', '|', '-', '|'],
    ['constructor', '__proto__', 'toString'],
    ['📈', '中文', 'İSTANBUL', 'ß', '<PAD>', '#'],
    ['(11) 3000-0000', 'x'.repeat(256), "don't", "company's", "'s", '4km', '2-3', "wouldn't've"],
    Array.from({ length: 1400 }, (_, i) => (i % 9 === 8 ? ';' : ['ações', 'de', 'classe', `${i}`][i % 4])),
    Array.from({ length: 700 }, () => ','),
  ];
  return lists.flatMap((forms) => [sentenceOf(forms), sentenceOf(forms, 'en')]);
}

const TEXT = `O governo disse que as empresas pagaram R$900,00 ao banco e vão tratá-lo bem.

The company has approved the new shares and will pay dividends to its shareholders.`;

/** What every annotator promises. */
export function describeAnnotator(name: string, open: () => Promise<Annotator>): void {
  describe(`the ${name} annotator`, () => {
    let annotator: Annotator;
    const annotated = async (sentences: Sentence[]) => {
      await annotator.annotate(sentences);
      return sentences;
    };
    beforeAll(async () => {
      annotator = await open();
    });
    afterAll(() => annotator.close());

    test('names itself and its version', () => {
      expect(annotator.label).toMatch(new RegExp(`^${name} \\d`));
    });

    test('takes an empty batch', async () => {
      expect(await annotated([])).toEqual([]);
    });

    test('leaves sentences, tokens and forms as they were, and gives each sentence a tree', async () => {
      const make = () => [...segment(TEXT), ...awkwardSentences()];
      const sentences = await annotated(make());
      expect(skeleton(sentences)).toEqual(skeleton(make()));
      for (const sentence of sentences) expectWellFormed(wordsOf(sentence));
    });

    test('annotates each sentence in its own language', async () => {
      const [portuguese, english] = (await annotated(segment(TEXT))).map(wordsOf);
      expect(portuguese.slice(0, 3)).toMatchObject([
        { lemma: 'o', upos: 'DET', head: 2, relation: 'det' },
        { lemma: 'governo', upos: 'NOUN', features: 'Gender=Masc|Number=Sing', head: 3, relation: 'nsubj' },
        { lemma: 'dizer', upos: 'VERB', head: 0 },
      ]);
      expect(english.slice(2, 7).map(({ lemma, upos }) => `${lemma}/${upos}`)).toEqual(
        'have/AUX approve/VERB the/DET new/ADJ share/NOUN'.split(' '),
      );
    });

    test('replaces earlier annotation', async () => {
      const stale = segment(TEXT);
      const old = { lemma: 'old', upos: 'X', features: 'Old=Yes', head: 1, relation: 'old' };
      for (const word of stale.flatMap(wordsOf)) Object.assign(word, old);
      expect(await annotated(stale)).toEqual(await annotated(segment(TEXT)));
    });

    test('keeps calls that overlap apart', async () => {
      const texts = [TEXT, 'Os preços subiram.', 'Nada mudou no país.'];
      const together = await Promise.all(texts.map((text) => annotated(segment(text))));
      for (const [i, text] of texts.entries()) expect(together[i]).toEqual(await annotated(segment(text)));
    });
  });
}
