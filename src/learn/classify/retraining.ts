/** Teaches a model a user's corrections. */
import { UserError } from '../../errors.ts';
import { looseKey } from '../../search/catalogue.ts';
import type { Subcorpus } from '../../search/scope.ts';
import { stratifiedSample } from '../folds.ts';
import { Trainer } from '../trainer.ts';
import { fitClassifier, readDataset } from './fitting.ts';
import { keepDocuments } from './labels.ts';
import type { Classifier } from './model-file.ts';
import { predictDocuments } from './prediction.ts';

const SURE = 0.8;
/** More would add time, and drown the user's labels. */
const MOST_PREDICTIONS = 5000;

export interface Retrained {
  classifier: Classifier;
  /** The documents that taught it by the user's label, and by the old model's. */
  labelled: number;
  predicted: number;
}

/**
 * A model keeps none of its training texts, and a few corrections alone would make a poor one. So the new model learns
 * from `labels`, by document id, and from the other documents that the old one is sure of. It is a linear SVM, which
 * is quick and heeds a single example. A label that is not one of the model's classes is passed over.
 */
export async function retrain(old: Classifier, scope: Subcorpus, labels: Map<number, string>): Promise<Retrained> {
  const { label: field, classes, focus, reading, origin } = old;
  const keys = classes.map(looseKey);
  const given = new Map(
    [...labels].map(([id, label]) => [id, keys.indexOf(looseKey(label))] as const).filter(([, k]) => k >= 0),
  );
  if (given.size === 0) throw new UserError('No document has been labelled yet. Confirm or correct some first.');
  const sure = (await predictDocuments(old, scope)).filter(
    ({ id, probabilities, predicted }) => !given.has(id) && probabilities[predicted] >= SURE,
  );
  const sample = stratifiedSample(
    { y: Int32Array.from(sure, (one) => one.predicted), classes: classes.length },
    MOST_PREDICTIONS,
    1,
  );
  const known = new Map([...Array.from(sample, (row) => [sure[row].id, sure[row].predicted] as const), ...given]);
  const taught = keepDocuments(scope, (id) => known.has(id));
  const y = Int32Array.from(taught.documentIds(), (id) => known.get(id) ?? 0);
  if (new Set(y).size < 2)
    throw new UserError('All the documents are of one class so far. Label some of another first.');
  const recipe = {
    ...origin.recipe,
    ...reading,
    learner: 'svm',
    param: [],
    search: false,
    sample: 'none' as const,
    minDocuments: 1,
    group: undefined,
    focus: focus.map((k) => classes[k]),
  };
  const data = readDataset({ field, scope: taught, unlabelled: 0, classes, y }, recipe);
  const classifier = await Trainer.run(recipe.seed, (trainer) => fitClassifier(data, recipe, trainer));
  return { classifier, labelled: y.length - sample.length, predicted: sample.length };
}
