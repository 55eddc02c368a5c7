import { expect, test } from 'vitest';
import { parseConllu } from '../../src/ingest/conllu.ts';
import { textOf } from '../../src/text/model.ts';

const row = (id: string, form: string, head = '_', misc = '_') =>
  `${id}\t${form}\t_\t_\t_\t_\t${head}\t_\t_\t${misc}\n`;

test('reads tokens, words, spacing and comments, and passes over empty nodes', () => {
  const text = `# sent_id = a\n# lang = en\n${row('1-2', 'da', '_', 'SpaceAfter=No')}${row('1', 'de')}${row('2', 'a')}${row('2.1', 'x')}${row('3', '!')}`;
  const [sentence] = parseConllu(text.replaceAll('\n', '\r\n'));
  expect([sentence.id, sentence.language, textOf(sentence)]).toEqual(['a', 'en', 'da!']);
  expect(sentence.tokens.map(({ words }) => words.map(({ form }) => form))).toEqual([['de', 'a'], ['!']]);
});

test.each([
  ['1\tsó\n', 'line 3: CoNLL-U has 10 columns'],
  [row('1', 'a') + row('1', 'b'), 'line 4: the ID is "1" where 2 is due'],
  [row('1-3', 'a') + row('1', 'b'), 'line 3: the range goes past'],
  [row('1', 'a', '2'), 'line 3: the HEAD 2 is no word'],
  [row('1', 'a', '2') + row('2', 'b', '1'), 'line 3: the word depends on itself'],
])('refuses %j', (text, message) => {
  expect(() => [...parseConllu(`${row('1', 'a')}\n${text}`, { file: 'f.conllu' })]).toThrow(`f.conllu, ${message}`);
});
