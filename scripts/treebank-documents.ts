import { readFileSync } from 'node:fs';

/** The texts of a treebank's sentences, by document. Bosque marks documents only in its sentence ids: `CF876-1`. */
export function treebankDocuments(path: string): string[][] {
  const documents = new Map<string, string[]>();
  for (const block of readFileSync(path, 'utf8').split('\n\n')) {
    const id = /^# sent_id = (.*)-/m.exec(block)?.[1] ?? '';
    const text = /^# text = (.*)$/m.exec(block)?.[1];
    const sentences = documents.get(id) ?? [];
    if (text) documents.set(id, sentences).get(id)?.push(text);
  }
  return [...documents.values()];
}
