import { expect, test } from 'vitest';
import { openAnnotator } from '../../../src/annotate/open.ts';
import type { Sentence } from '../../../src/text/model.ts';
import { readDocuments, readTreebank } from '../../../training/data.ts';
import { scoreWithWordsGiven } from '../../../training/evaluation.ts';
import { awkwardSentences } from '../../annotate/contract.ts';
import { expectValidConllu } from './validator.ts';

const annotator = await openAnnotator({ annotator: 'builtin' });

test('the accuracy on Bosque dev holds', async () => {
  const scores = await scoreWithWordsGiven(annotator, readTreebank('bosque', 'dev'));
  expect(scores.UPOS).toBeGreaterThan(0.972);
  expect(scores.UFeats).toBeGreaterThan(0.958);
  expect(scores.Lemmas).toBeGreaterThan(0.982);
  expect(scores.LAS).toBeGreaterThan(0.855);
});

test('the accuracy on English holds', async () => {
  const gold = readTreebank('english-ewt', 'dev').map((sentence): Sentence => ({ ...sentence, language: 'en' }));
  const scores = await scoreWithWordsGiven(annotator, gold);
  expect(scores.UPOS).toBeGreaterThan(0.88);
  expect(scores.Lemmas).toBeGreaterThan(0.94);
});

test('real documents in both languages pass the UD validator', async () => {
  const documents = [
    readDocuments('fatos-relevantes', 8),
    readDocuments('copom', 90),
    readDocuments('earnings-calls', 90),
  ];
  const sentences = [...documents.flat(2), ...awkwardSentences()];
  await annotator.annotate(sentences);
  expectValidConllu(sentences);
});
