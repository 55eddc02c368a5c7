import { closeSync, openSync, writeSync } from 'node:fs';
import { BatchEncoder } from '../../src/store/batch.ts';
import { CorpusWriter } from '../../src/store/writer.ts';
import { type Sentence, wordsOf } from '../../src/text/model.ts';
import type { GeneratedDocument } from './generate.ts';

const BATCH_WORDS = 1 << 20;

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
    sentences.map(({ source, rare }) => {
      const own = lines[source].slice();
      for (const [place, { form, lemma, upos }] of rare) own[place] = `${form}\t${lemma}\t${upos}`;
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

/** The same words for DuckDB, a row each with its document, year and sentence, so that it has no tags to parse. */
export function writeRows(path: string, sources: Sentence[], documents: Iterable<GeneratedDocument>): void {
  const sentencesOf = linesOf(sources);
  let [sentence, position] = [0, 0];
  writeText(path, documents, (document, number) =>
    sentencesOf(document)
      .map((lines) => {
        const place = `${number}\t${document.metadata.year}\t${sentence++}`;
        return lines.map((line) => `${position++}\t${place}\t${line}\n`).join('');
      })
      .join(''),
  );
}

/** A corpus with whole contractions, features and trees, which vertical text cannot carry. */
export function writeParsedCorpus(path: string, sources: Sentence[], documents: Iterable<GeneratedDocument>): void {
  const writer = CorpusWriter.open(path);
  try {
    let encoder = new BatchEncoder();
    for (const { name, metadata, sentences } of documents) {
      encoder.addDocument(
        { name, hash: name, annotator: 'input', metadata },
        sentences.map(({ source, rare }) => {
          let place = 0;
          const tokens = sources[source].tokens.map((token) => {
            const word = rare.get(place);
            place += token.words.length;
            return word ? { ...token, text: word.form, words: [{ ...token.words[0], ...word, features: '' }] } : token;
          });
          return { ...sources[source], tokens };
        }),
      );
      if (encoder.length < BATCH_WORDS) continue;
      writer.add(encoder.finish());
      encoder = new BatchEncoder();
    }
    writer.add(encoder.finish());
    writer.finish();
  } finally {
    writer.close();
  }
}
