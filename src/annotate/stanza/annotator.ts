import type { PythonWorker } from '../../python/bridge.ts';
import { type Word, wordsOf } from '../../text/model.ts';
import type { Annotator } from '../annotator.ts';
import { joinPieces, piecesOf } from '../pieces.ts';

export type Analysis = [lemma: string | null, upos: string, features: string | null, head: number, relation: string];

/** The parser's memory grows with the square of a sentence's length. */
const MOST_WORDS = 250;
/** Enough to keep a GPU busy, and little enough to redo after a crash. */
const BATCH_WORDS = 4000;

function batchesOf(pieces: Word[][]): Word[][][] {
  const batches: Word[][][] = [];
  let words = Infinity;
  for (const piece of pieces) {
    if (words >= BATCH_WORDS) {
      batches.push([]);
      words = 0;
    }
    batches[batches.length - 1].push(piece);
    words += piece.length;
  }
  return batches;
}

/**
 * Stanza picks labels apart from the tree, and from lists that hold marks such as `<PAD>`, and it sorts `NumType`
 * before `Number`. UD allows none of these.
 */
export function fillIn(word: Word, [lemma, upos, features, head, relation]: Analysis): void {
  word.lemma = lemma || word.form;
  word.upos = /^[A-Z]+$/.test(upos) ? upos : 'X';
  word.features = (features ?? '')
    .split('|')
    .filter((feature) => /^\w+=\w/.test(feature))
    .sort((a, b) => (a.toLowerCase() < b.toLowerCase() ? -1 : 1))
    .join('|');
  word.head = head;
  if (head === 0) word.relation = 'root';
  else word.relation = /^[a-z]/.test(relation) && relation !== 'root' ? relation : 'dep';
}

/** Stanza as an annotator of Portuguese, over a worker from `startStanza`, which it then owns. */
export async function stanzaAnnotator(worker: PythonWorker): Promise<Annotator> {
  const { version, model } = await worker.call<Record<string, string>>('describe');
  return {
    label: `stanza ${version} ${model}`,
    async annotate(sentences) {
      const pieces = sentences.map((sentence) => piecesOf(wordsOf(sentence), MOST_WORDS));
      for (const batch of batchesOf(pieces.flat())) {
        const forms = batch.map((piece) => piece.map((word) => word.form));
        const analyses = await worker.call<Analysis[][]>('annotate', { sentences: forms });
        for (const [i, piece] of batch.entries()) for (const [j, word] of piece.entries()) fillIn(word, analyses[i][j]);
      }
      pieces.forEach(joinPieces);
    },
    close: () => worker.close(),
  };
}
