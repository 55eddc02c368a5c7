import { closeSync, openSync, writeSync } from 'node:fs';
import { storeIndexes } from '../../src/indexes/store-indexes.ts';
import { storePrecounts } from '../../src/indexes/store-precounts.ts';
import { BatchEncoder } from '../../src/store/batch.ts';
import { EDGE_MASK, ENTRY_SHIFT } from '../../src/store/format/cell.ts';
import { ColumnBuffer } from '../../src/store/format/columns.ts';
import { CorpusWriter } from '../../src/store/writer.ts';
import { type Sentence, wordsOf } from '../../src/text/model.ts';
import type { GeneratedDocument } from './generate.ts';

const BATCH_WORDS = 1 << 22;

function writeText(
  path: string,
  documents: Iterable<GeneratedDocument>,
  textOf: (document: GeneratedDocument, number: number) => string,
): void {
  const file = openSync(path, 'w');
  let number = 0;
  for (const document of documents) writeSync(file, textOf(document, number++));
  closeSync(file);
}

/** Gives each sentence of a document as its lines of word, lemma and UPOS. */
function linesOf(sources: Sentence[]): (document: GeneratedDocument) => string[][] {
  const lines = sources.map((sentence) =>
    wordsOf(sentence).map(({ form, lemma, upos }) => `${form}\t${lemma}\t${upos}`),
  );
  return ({ sentences }) =>
    sentences.map(({ source, replaced }) => {
      const own = lines[source].slice();
      for (const [place, { form, lemma, upos }] of replaced) own[place] = `${form}\t${lemma}\t${upos}`;
      return own;
    });
}

export function writeVertical(path: string, sources: Sentence[], documents: Iterable<GeneratedDocument>): void {
  const sentencesOf = linesOf(sources);
  writeText(path, documents, (document) => {
    const sentences = sentencesOf(document).map((lines) => `<s>\n${lines.join('\n')}\n</s>\n`);
    return `<text id="${document.name}" year="${document.metadata.year}" company="${document.metadata.company}">\n${sentences.join('')}</text>\n`;
  });
}

/**
 * A corpus with whole contractions, features and trees, which vertical text cannot carry. The source sentences are
 * encoded once, and their columns copied from then on.
 */
export function writeParsedCorpus(path: string, sources: Sentence[], documents: Iterable<GeneratedDocument>): void {
  const model = new BatchEncoder();
  const starts = sources.map((sentence) => {
    const start = model.length;
    model.addSentence(sentence);
    return start;
  });
  starts.push(model.length);
  const { columns: template, relationNames } = model.finish();
  const words = sources.flatMap(({ tokens }) =>
    tokens.flatMap((token) => token.words.map((word, place) => ({ token, word, place }))),
  );
  const writer = CorpusWriter.open(path);
  const entries = new Int32Array(words.length).fill(-1);
  const copied = new ColumnBuffer();
  let encoder = new BatchEncoder();
  const flush = (): void => {
    const batch = encoder.finish();
    writer.add({ ...batch, relationNames, columns: { ...copied.view(), cells: batch.columns.cells } });
    encoder = new BatchEncoder();
    entries.fill(-1);
    copied.truncate(0);
  };
  const entryAt = (at: number): number => {
    const known = template.cells[at] >> ENTRY_SHIFT;
    if (entries[known] < 0)
      entries[known] = encoder.entry(
        words[at].token.text,
        words[at].word,
        'pt',
        words[at].place,
        words[at].token.words.length,
      );
    return entries[known];
  };
  try {
    for (const { name, metadata, sentences } of documents) {
      for (const { source, replaced } of sentences) {
        copied.append(template, starts[source], starts[source + 1]);
        for (let at = starts[source]; at < starts[source + 1]; at++) {
          const word = replaced.get(at - starts[source]);
          encoder.push(word ? encoder.entry(word.form, word, 'pt') : entryAt(at), template.cells[at] & EDGE_MASK);
        }
      }
      encoder.endDocument({ name, hash: name, annotator: 'input', metadata });
      if (encoder.length >= BATCH_WORDS) flush();
    }
    flush();
    writer.finish({ index: storeIndexes });
  } finally {
    writer.close();
  }
  storePrecounts(path);
}
