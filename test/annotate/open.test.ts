import { expect, test } from 'vitest';
import { openAnnotator } from '../../src/annotate/open.ts';
import { describeAnnotator, sentenceOf } from './contract.ts';

describeAnnotator('builtin', () => openAnnotator({ annotator: 'builtin' }));

test('none leaves words bare', async () => {
  const sentences = [sentenceOf(['ações']), sentenceOf(['shares'], 'en')];
  await (await openAnnotator({ annotator: 'none' })).annotate(sentences);
  expect(sentences).toEqual([sentenceOf(['ações']), sentenceOf(['shares'], 'en')]);
});

test('an unknown annotator is refused with the choices', async () => {
  await expect(openAnnotator({ annotator: 'spacy' as never })).rejects.toThrow('builtin, stanza, none');
});
