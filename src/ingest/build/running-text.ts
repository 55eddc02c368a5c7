import type { Annotator } from '../../annotate/annotator.ts';
import { beat } from '../../jobs/heartbeat.ts';
import type { BatchEncoder } from '../../store/batch.ts';
import type { Sentence } from '../../text/model.ts';
import { type SegmentOptions, segment } from '../../text/segment.ts';
import { digestOf } from './piece.ts';

/** A longer text is cut at paragraphs into stretches, so that only one stretch's sentences are in memory at a time. */
const STRETCH_CHARACTERS = 500_000;

/**
 * Segments and annotates a text into the encoder. It returns a digest of the tokens, which is the same in any format,
 * encoding or wrapping, or nothing if the text has no letter or digit.
 */
export async function addText(
  encoder: BatchEncoder,
  text: string,
  options: SegmentOptions,
  annotator: Annotator,
): Promise<string | undefined> {
  const written: string[] = [];
  for (const sentences of segmentInStretches(text, options)) {
    await annotator.annotate(sentences);
    for (const sentence of sentences) encoder.addSentence(sentence);
    written.push(tokensOf(sentences));
  }
  return hashOf(written);
}

export function tokensOf(sentences: Sentence[]): string {
  const texts: string[] = [];
  for (const { tokens } of sentences) for (const { text } of tokens) texts.push(text);
  return texts.length > 0 ? `${texts.join('\n')}\n` : '';
}

export const hashOf = (written: string[]): string | undefined =>
  written.some((tokens) => /[\p{L}\p{N}]/u.test(tokens)) ? digestOf(...written) : undefined;

/** The sentences of a text of any length, a stretch at a time. */
export function* segmentInStretches(text: string, options: SegmentOptions): Generator<Sentence[]> {
  for (const stretch of stretchesOf(text)) {
    beat();
    yield segment(stretch, options);
  }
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
