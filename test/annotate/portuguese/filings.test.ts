import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openPortuguese } from '../../../src/annotate/portuguese/annotator.ts';
import { type Word, wordsOf } from '../../../src/text/model.ts';
import { segment } from '../../../src/text/segment.ts';
import { expectWellFormed } from '../contract.ts';

const annotator = await openPortuguese();
const cases = readFileSync(new URL('filings.txt', import.meta.url), 'utf8')
  .trim()
  .split('\n\n')
  .slice(1)
  .map((block) => block.split('\n'));

async function annotated(text: string): Promise<Word[]> {
  const sentences = segment(text, { language: 'pt' });
  expect(sentences).toHaveLength(1);
  await annotator.annotate(sentences);
  return wordsOf(sentences[0]);
}

test.each(cases)('%s', async (text, labels) => {
  const words = await annotated(text);
  let place = -1;
  const found = labels.split(' ').map((label) => {
    const parts = label.split('/');
    place = words.findIndex((word, i) => i > place && word.form === parts[0]);
    const { form, lemma, upos, relation, head } = words[place];
    return [form, lemma, upos, relation, words[head - 1]?.form].slice(0, parts.length).join('/');
  });
  expect(found).toEqual(labels.split(' '));
});

test.each([25, 120])('an enumeration of %i items is read as well at its end as at its start', async (count) => {
  const nouns = ['venda', 'compra', 'locação', 'gestão', 'importação'];
  const items = Array.from({ length: count }, (_, i) => `a ${nouns[i % 5]} de equipamentos industriais no exterior`);
  const words = await annotated(`O objeto social compreende ${items.join('; ')}.`);
  expectWellFormed(words);
  const readings = words.flatMap((word, i) => {
    if (word.form !== 'equipamentos') return [];
    return `${word.lemma} ${word.relation} ${word.head - i} ${words[i + 1].lemma} ${words[i + 1].relation}`;
  });
  expect(readings).toEqual(new Array(count).fill('equipamento nmod -1 industrial amod'));
});
