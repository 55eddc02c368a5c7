import type { Annotator, AnnotatorName } from './annotator.ts';

export interface AnnotatorOptions {
  annotator: AnnotatorName;
}

/** Loads an annotator. Its models are read here and nowhere else, so a query never pays for them. */
export async function openAnnotator({ annotator }: AnnotatorOptions): Promise<Annotator> {
  if (annotator === 'none') return { label: 'none', annotate: async () => {}, close: async () => {} };
  throw new Error(`unknown annotator ${annotator}`);
}
