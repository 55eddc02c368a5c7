import { expect, test } from 'vitest';
import { type Analysis, fillIn } from '../../../src/annotate/stanza/annotator.ts';
import { bareWord } from '../../../src/text/model.ts';

test.each<[Analysis, object]>([
  [
    ['segundo', 'ADJ', 'Gender=Fem|NumType=Ord|Number=Sing', 2, 'amod'],
    { features: 'Gender=Fem|Number=Sing|NumType=Ord' },
  ],
  [[null, '<UNK>', null, 2, '<PAD>'], { lemma: 'segunda', upos: 'X', features: '', relation: 'dep' }],
  [['segundo', 'ADJ', null, 2, 'root'], { head: 2, relation: 'dep' }],
  [['segundo', 'ADJ', null, 0, 'amod'], { head: 0, relation: 'root' }],
])("Stanza's %j is made valid UD", (analysis, expected) => {
  const word = bareWord('segunda');
  fillIn(word, analysis);
  expect(word).toMatchObject(expected);
});
