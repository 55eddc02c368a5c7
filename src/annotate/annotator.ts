import type { Sentence } from '../text/model.ts';

export const ANNOTATORS = ['builtin', 'stanza', 'none'] as const;
export type AnnotatorName = (typeof ANNOTATORS)[number];

/** Gives words their lemma, UPOS, features, head and relation. It never changes sentences, tokens or forms. */
export interface Annotator {
  /** What each document records: the name and the model's version, such as `builtin 1`. */
  readonly label: string;
  /** Fills in the words in place, each sentence by its own language. */
  annotate(sentences: Sentence[]): Promise<void>;
  close(): Promise<void>;
}
