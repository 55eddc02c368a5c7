/** The work that is spread over cores. A job and its result are plain data, so they can also travel between machines. */
import { createHash } from 'node:crypto';
import type { Annotator } from '../annotate/annotator.ts';
import type { AnnotatorOptions } from '../annotate/open.ts';
import { UserError } from '../errors.ts';
import { type Batch, BatchEncoder, type DocumentHeader } from '../store/batch.ts';
import { ENTRY_COLUMNS, ENTRY_SHIFT, ENTRY_WIDTH, MAX_SENTENCE_WORDS } from '../store/cell.ts';
import { type Language, type Sentence, wordsOf } from '../text/model.ts';
import { annotatorFor } from './annotator-cache.ts';
import { parseConllu } from './conllu.ts';
import { faultOf } from './fault.ts';
import type { DocumentFormat } from './formats.ts';
import type { Content } from './piece.ts';
import { readDocument } from './readers/document.ts';
import { VerticalReader } from './vertical.ts';

export interface BuildJob {
  contents: Content[];
  annotation: AnnotatorOptions;
  language?: Language;
}

export interface BuildResult {
  /** A document for each content, in order, with no name or metadata. It has no words if the content had a fault. */
  batch: Batch;
  outcomes: Outcome[];
}

export interface Outcome {
  fault?: string;
  notes: string[];
}

type Made = Pick<DocumentHeader, 'hash' | 'annotator' | 'source'>;

/** A longer text is cut at paragraphs into stretches, so that only one stretch's sentences are in memory at a time. */
const STRETCH_CHARACTERS = 1_000_000;

/** Makes documents of files' contents. It throws only when the annotator fails, which is no file's fault. */
export async function runBuildJob({ contents, annotation, language }: BuildJob): Promise<BuildResult> {
  const encoder = new BatchEncoder();
  const verticals = new Map<string, VerticalReader>();
  const outcomes: Outcome[] = [];
  for (const content of contents) {
    const { label, format } = content;
    const bytes = Buffer.from(content.bytes.buffer, content.bytes.byteOffset, content.bytes.length);
    const outcome: Outcome = { notes: [] };
    let made: Made = { hash: '', annotator: 'input' };
    let text: Awaited<ReturnType<typeof readDocument>> | undefined;
    try {
      if (format === 'conllu') {
        made.source = { format, text: bytes.toString() };
        for (const sentence of parseConllu(made.source.text, { file: label, firstLine: content.firstLine, language })) {
          if (wordsOf(sentence).length > MAX_SENTENCE_WORDS) {
            throw new UserError(
              `${label}, line ${sentence.line}: the sentence is past the limit of ${MAX_SENTENCE_WORDS} words. Split it.`,
            );
          }
          encoder.addSentence(sentence);
        }
      } else if (format === 'vertical') {
        const layout = content.columns.join();
        const reader = verticals.get(layout) ?? new VerticalReader(encoder, content.columns, language ?? 'pt');
        verticals.set(layout, reader);
        made.source = reader.read(bytes, label);
      } else text = await readDocument(format as DocumentFormat, bytes, label, (note) => outcome.notes.push(note));
    } catch (error) {
      outcome.fault = faultOf(error, label);
      encoder.dropDocument();
    }
    if (text) {
      const annotator = await annotatorFor(annotation);
      const hash = await addText(encoder, text.text, { markdown: text.format === 'markdown', language }, annotator);
      made = { hash: hash ?? '', annotator: annotator.label, source: text };
      if (!hash) outcome.fault = `${label} has no text. Check it, or remove it.`;
    }
    encoder.endDocument({ name: '', metadata: {}, ...made });
    outcomes.push(outcome);
  }
  const batch = encoder.finish();
  for (const document of batch.documents) {
    if (document.annotator === 'input' && !isAnnotated(batch, document)) document.annotator = 'none';
  }
  return { batch, outcomes };
}

/** Returns a digest of the tokens, which is the same in any encoding or wrapping, unless there is no letter or digit. */
async function addText(
  encoder: BatchEncoder,
  text: string,
  options: { markdown: boolean; language?: Language },
  annotator: Annotator,
): Promise<string | undefined> {
  const { segment } = await import('../text/segment.ts');
  const hash = createHash('sha256');
  let hasWords = false;
  for (const stretch of stretchesOf(text)) {
    const sentences: Sentence[] = segment(stretch, options);
    await annotator.annotate(sentences);
    for (const sentence of sentences) {
      const tokens = sentence.tokens.map((token) => `${token.text}\n`).join('');
      hash.update(tokens);
      hasWords ||= /[\p{L}\p{N}]/u.test(tokens);
      encoder.addSentence(sentence);
    }
  }
  if (hasWords) return hash.digest('base64url').slice(0, 27);
  encoder.dropDocument();
  return undefined;
}

function* stretchesOf(text: string): Generator<string> {
  let from = 0;
  while (text.length - from > 2 * STRETCH_CHARACTERS) {
    const least = from + STRETCH_CHARACTERS;
    const ahead = text.slice(least, least + STRETCH_CHARACTERS);
    const pause = /[.!?]\n\n/.exec(ahead) ?? /\n\n|[.!?]\s(?=\p{Lu}\p{Ll})/u.exec(ahead) ?? /\s/.exec(ahead);
    const to = least + (pause ? pause.index + pause[0].length : 0);
    yield text.slice(from, to);
    from = to;
  }
  yield text.slice(from);
}

function isAnnotated({ columns, entries }: Batch, { from, to }: { from: number; to: number }): boolean {
  const [lemma, upos] = [ENTRY_COLUMNS.indexOf('lemma'), ENTRY_COLUMNS.indexOf('upos')];
  return columns.cells.subarray(from, to).some((cell, i) => {
    const entry = (cell >> ENTRY_SHIFT) * ENTRY_WIDTH;
    return entries[entry + lemma] > 0 || entries[entry + upos] > 0 || columns.relations[from + i] > 0;
  });
}
