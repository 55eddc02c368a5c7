/**
 * Scores the segmenter on a treebank from raw text, and the language guess on single sentences.
 * Usage: npx tsx scripts/score-text.ts segment GOLD.conllu > system.conllu   then: udeval -v GOLD.conllu system.conllu
 *        npx tsx scripts/score-text.ts language GOLD.conllu pt|en
 */

import type { Sentence } from '../src/text/model.ts';
import { segment } from '../src/text/segment.ts';
import { treebankDocuments } from './treebank-documents.ts';

/** The scorer wants the gold's own characters, so each token is read back from the source, which has « for our ". */
function toConllu(sentences: Sentence[], source: string): string {
  const characters = source.replace(/\s/g, '');
  let at = 0;
  let out = '';
  for (const sentence of sentences) {
    let id = 0;
    for (const token of sentence.tokens) {
      const bare = token.text.replaceAll(' ', '');
      const length = bare === '"' && characters.startsWith("''", at) ? 2 : bare.length;
      const text = characters.slice(at, at + length);
      at += length;
      const forms = token.words.length > 1 ? token.words.map((word) => word.form) : [text];
      if (forms.length > 1) out += `${id + 1}-${id + forms.length}\t${text}${'\t_'.repeat(8)}\n`;
      for (const form of forms) out += `${++id}\t${form}\t_\t_\t_\t_\t${id === 1 ? 0 : 1}\tdep\t_\t_\n`;
    }
    out += '\n';
  }
  // Whatever was dropped as noise stands as a sentence of one wrong token.
  return at < characters.length ? `${out}1\t${characters.slice(at)}\t_\t_\t_\t_\t0\tdep\t_\t_\n\n` : out;
}

const [task, path, language] = process.argv.slice(2);
const documents = treebankDocuments(path);
if (task === 'segment') {
  const texts = documents.map((sentences) => sentences.join(' '));
  process.stdout.write(texts.map((text) => toConllu(segment(text), text)).join(''));
} else {
  const share = (sentences: Sentence[]): string =>
    `${((100 * sentences.filter((s) => s.language === language).length) / sentences.length).toFixed(2)}% of ${sentences.length}`;
  console.log('each sentence alone:', share(documents.flat().flatMap((text) => segment(text).slice(0, 1))));
  console.log('in its document:', share(documents.flatMap((sentences) => segment(sentences.join('\n\n')))));
}
