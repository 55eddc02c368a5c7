import { normalize } from './clean.ts';
import type { Language, Sentence } from './model.ts';
import { scanParagraph } from './tokenize.ts';
import { splitWords } from './words.ts';

export interface SegmentOptions {
  /** Read the text as Markdown. */
  markdown?: boolean;
  /** The language of every sentence. By default each sentence's is told from its words. */
  language?: Language;
}

/** A document's sentences, with their tokens and bare words. */
export function segment(text: string, options: SegmentOptions = {}): Sentence[] {
  const sentences: Sentence[] = [];
  const language = options.language ?? 'pt';
  for (const paragraph of normalize(text).split(/\n\s*\n/)) {
    const all = scanParagraph(paragraph.replace(/\s+/g, ' '));
    let start = 0;
    all.forEach((token, i) => {
      if (!/^[.!?]+$/.test(token.text) && i + 1 < all.length && i + 1 - start < 1000) return;
      const tokens = all.slice(start, i + 1);
      tokens[0].spaceBefore = true;
      splitWords(tokens, language);
      sentences.push({ tokens, language, opensParagraph: start === 0 });
      start = i + 1;
    });
  }
  return sentences;
}
