/**
 * Scores the language guess on a treebank's sentences.
 * Usage: npx tsx scripts/score-language.ts GOLD.conllu pt|en
 */

import type { Sentence } from '../src/text/model.ts';
import { segment } from '../src/text/segment.ts';
import { treebankDocuments } from './treebank-documents.ts';

const [path, language] = process.argv.slice(2);
const documents = treebankDocuments(path);
const share = (sentences: Sentence[]): string =>
  `${((100 * sentences.filter((s) => s.language === language).length) / sentences.length).toFixed(2)}% of ${sentences.length}`;
console.log('each sentence alone:', share(documents.flat().flatMap((text) => segment(text).slice(0, 1))));
console.log('in its document:', share(documents.flatMap((sentences) => segment(sentences.join('\n\n')))));
