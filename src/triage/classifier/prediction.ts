/** Applies a classifier to the documents of any corpus. */

import { takeRows } from '../../learn/matrix.ts';
import { decide } from '../../learn/metrics.ts';
import { Trainer } from '../../learn/trainer.ts';
import type { Notify } from '../../messages/messages.ts';
import { precountOf } from '../../search/precounts.ts';
import { selectSubcorpus } from '../../search/subcorpus/select.ts';
import type { Subcorpus } from '../../search/subcorpus/subcorpus.ts';
import { byTask } from '../../store/poolings.ts';
import { type Corrected, correct, sharedTerms, vectorsOf } from './corrections.ts';
import { encode, termsOf } from './encoding.ts';
import { keepDocuments } from './labels.ts';
import type { Classifier } from './model-file.ts';
import { reasonsFor, strongestWords } from './reasons.ts';
import { TextReader } from './texts.ts';

/** One that was read from a file has a fingerprint. */
type Fingerprinted = Classifier & { fingerprint?: string };

export interface Prediction extends Corrected {
  id: number;
  /** The number of the class. */
  predicted: number;
  /** The probability of the classes in focus together. */
  relevance: number;
}

/** It reads a segment at a time, so memory does not grow with the corpus. */
function score(classifier: Classifier, scope: Subcorpus, notify?: Notify): Promise<Corrected[]> {
  const { reading, encoding, model, corrections } = classifier;
  const terms = new Set([...termsOf(encoding), ...(corrections?.encoding.vocabulary ?? [])]);
  const reader = new TextReader(scope, reading, terms);
  return Trainer.run(
    0,
    async (trainer) => {
      const parts: Corrected[][] = [];
      for (const i of scope.store.team.tasks(scope.parts.length, { ...byTask('predictions', parts), isLast: true })) {
        const texts = reader.read([scope.parts[i]]);
        const scores = await trainer.predict(model, encode(encoding, texts));
        parts[i] = corrections
          ? correct(corrections, vectorsOf(corrections.encoding, texts), scores)
          : scores.map((probabilities) => ({ probabilities }));
      }
      return parts.flat();
    },
    { notify },
  );
}

/** A document's probabilities depend on it alone, so the precount of all serves any choice of whole ones. */
async function scoreOnce(
  classifier: Fingerprinted,
  scope: Subcorpus,
  ids: number[],
  notify?: Notify,
): Promise<Corrected[]> {
  const { fingerprint, corrections, reading, classes } = classifier;
  if (!fingerprint || corrections || scope.hasLabels || !scope.parts.every(({ wholeDocuments }) => wholeDocuments))
    return score(classifier, scope, notify);
  const { store, key } = selectSubcorpus(scope.store, { language: scope.language });
  const metadata = ['subject', ...reading.metadata];
  const { stored, keep } = precountOf<{ ids: Int32Array; all: Float64Array }>(
    { store, key, metadata },
    { name: 'predictions', fingerprint },
  );
  const starts = new Map(Array.from(stored?.ids ?? [], (id, row) => [id, row * classes.length]));
  if (stored && ids.every((id) => starts.has(id)))
    return ids.map((id) => ({
      probabilities: stored.all.subarray(starts.get(id), Number(starts.get(id)) + classes.length),
    }));
  const scored = await score(classifier, scope, notify);
  keep?.({
    ids: Int32Array.from(ids),
    all: Float64Array.from(scored.flatMap(({ probabilities }) => [...probabilities])),
  });
  return scored;
}

/** In corpus order. */
export async function predictDocuments(
  classifier: Fingerprinted,
  scope: Subcorpus,
  { focus = classifier.focus, notify }: { focus?: number[]; notify?: Notify } = {},
): Promise<Prediction[]> {
  const ids = scope.documentIds();
  return (await scoreOnce(classifier, scope, ids, notify)).map(({ probabilities, example }, row) => ({
    id: ids[row],
    example,
    probabilities,
    predicted: decide(probabilities, classifier),
    relevance: Math.min(
      1,
      focus.reduce((sum, k) => sum + probabilities[k], 0),
    ),
  }));
}

/** For each of some predictions, up to `most` words that drove it: where a correction did, those shared with it. */
export function explainPredictions(
  classifier: Classifier,
  scope: Subcorpus,
  predictions: Prediction[],
  most: number,
): Promise<string[][]> {
  const { corrections } = classifier;
  const places = new Map(predictions.map(({ id }, place) => [id, place]));
  const reader = new TextReader(scope, classifier.reading);
  return Trainer.run(0, async (trainer) => {
    const reasons = predictions.map((): string[] => []);
    for (const part of keepDocuments(scope, (id) => most > 0 && places.has(id)).parts) {
      const texts = reader.read([part]);
      const counts = encode(classifier.encoding, texts);
      const vectors = corrections && vectorsOf(corrections.encoding, texts);
      for (const [row, id] of texts.ids.entries()) {
        scope.store.checkpoint();
        const place = places.get(id) as number;
        const [prediction, own] = [predictions[place], Int32Array.of(row)];
        const { example, predicted } = prediction;
        reasons[place] =
          vectors && example !== undefined && corrections.y[example] === predicted
            ? strongestWords(corrections.encoding, sharedTerms(corrections, example, takeRows(vectors, own)), most)
            : await reasonsFor(classifier, takeRows(counts, own), prediction, most, trainer);
      }
    }
    return reasons;
  });
}
