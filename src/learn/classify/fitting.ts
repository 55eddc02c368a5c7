/** Fits a recipe to labelled texts. Nothing is learnt from rows that a call is not given. */
import { UserError } from '../../errors.ts';
import { version } from '../../package.ts';
import { fieldOf, resolveField } from '../../search/catalogue.ts';
import { type Fold, stratifiedFolds } from '../folds.ts';
import type { Choice, Parameters, Scores } from '../learner.ts';
import { learnerOf } from '../learners/registry.ts';
import { range } from '../matrix.ts';
import { decide, measure } from '../metrics.ts';
import { preparing } from '../preparation.ts';
import { remember } from '../remember.ts';
import { parametersFor, type Trainer } from '../trainer.ts';
import { encode, fitEncoding } from './encoding.ts';
import { focusOf, type Labels, largestClass } from './labels.ts';
import { type Classifier, digestOf, type Fitted } from './model-file.ts';
import type { Recipe } from './recipe.ts';
import { isMetadata, type Reading, TextReader, type Texts, tokensOf } from './texts.ts';

const MAX_CANDIDATES = 1000;

export interface Dataset extends Labels {
  reading: Reading;
  texts: Texts;
  focus: number[];
  threshold?: number;
  groups?: Int32Array;
}

/** Documents with their true classes, and what a model made of them. */
export interface Trial {
  truth: Int32Array;
  probabilities: Scores;
  predicted: Int32Array;
}

export function readDataset(labels: Labels, recipe: Recipe): Dataset {
  const { scope, field, classes } = labels;
  if (classes.length < 2)
    throw new UserError(
      `Every labelled document is "${classes[0]}". Learning needs two classes or more in "${field}".`,
    );
  const metadata = recipe.metadata.map((name) => resolveField(scope.store, name));
  if (metadata.includes(field))
    throw new UserError(`"${field}" is the label, so it cannot be a feature too. Leave it out of --metadata.`);
  const focus = focusOf(labels, recipe.focus);
  const grouping = recipe.group === undefined ? undefined : fieldOf(scope.store, recipe.group);
  const reading = {
    cleaning: recipe.cleaning,
    subject: field === 'subject' ? 'none' : recipe.subject,
    metadata,
  } as const;
  const texts = new TextReader(scope, reading).read();
  // A document with no value is a group of its own.
  const groups = grouping && Int32Array.from(texts.ids, (id) => grouping.codes[id] || -id);
  return { ...labels, reading, texts, focus, threshold: recipe.threshold, groups };
}

/** Folds over some rows, which are in order. */
export function foldsOf(
  { y, classes, groups }: Dataset,
  rows: Int32Array,
  { folds: count, seed, group }: Recipe,
): Fold[] {
  const labels = { y: rows.map((row) => y[row]), classes: classes.length };
  const folds = stratifiedFolds(labels, { count, seed, groups: groups && rows.map((row) => groups[row]) });
  if (folds.length < 2)
    throw new UserError(
      group
        ? `The documents have too few values of "${group}" to make folds. Leave out --group.`
        : 'There are too few documents to make folds.',
    );
  return folds.map(({ train, test }) => ({ train: train.map((i) => rows[i]), test: test.map((i) => rows[i]) }));
}

/** Every combination of the parameters to try, checked. */
export function candidatesOf({ learner, param, search }: Recipe): Choice[] {
  const given = new Map<string, string[]>();
  for (const pair of param) {
    const [, name, value] = /^([^=]+)=(.*)$/.exec(pair) ?? [];
    if (!name) throw new UserError(`--param ${pair} lacks a value. Write name=value, such as c=10.`);
    const key = name
      .trim()
      .replace(/^./, (letter) => letter.toLowerCase())
      .replace(/[-_](.)/g, (_, letter) => letter.toUpperCase());
    given.set(key, [...(given.get(key) ?? []), value]);
  }
  let candidates: Parameters[] = [{}];
  for (const [name, values] of Object.entries({
    ...(search && learnerOf(learner).grid),
    ...Object.fromEntries(given),
  })) {
    candidates = candidates.flatMap((others) => values.map((value) => ({ ...others, [name]: value })));
    if (candidates.length > MAX_CANDIDATES)
      throw new UserError(`A search takes up to ${MAX_CANDIDATES} combinations. Give fewer values of --param.`);
  }
  return candidates.map((parameters) => ({ learner, parameters: parametersFor({ learner, parameters }) }));
}

export async function fitRecipe(data: Dataset, rows: Int32Array, recipe: Recipe, trainer: Trainer): Promise<Fitted> {
  const candidates = candidatesOf(recipe);
  let best = { choice: candidates[0], score: -Infinity };
  if (candidates.length > 1) {
    const folds = foldsOf(data, rows, recipe);
    for (const choice of candidates) {
      const { truth, probabilities, predicted } = await validate(data, folds, trainer, (train) =>
        fitChoice(data, train, recipe, choice, trainer),
      );
      const score = measure(truth, probabilities, data.focus, predicted)[recipe.rankBy];
      if (score > best.score) best = { choice, score };
    }
  }
  return fitChoice(data, rows, recipe, best.choice, trainer);
}

/** The model of all the documents. */
export async function fitClassifier(data: Dataset, recipe: Recipe, trainer: Trainer): Promise<Classifier> {
  const { field: label, classes, focus, threshold, reading, texts } = data;
  const { store } = data.scope;
  const hashes = new Map(store.documents.all().map(({ id, hash }) => [id, hash]));
  return {
    label,
    classes,
    focus,
    threshold,
    largest: largestClass(data),
    reading,
    ...(await fitRecipe(data, range(texts.ids.length), recipe, trainer)),
    seen: Float64Array.from(texts.ids, (id) => digestOf(hashes.get(id) ?? '')),
    origin: {
      recipe,
      documents: texts.ids.length,
      fingerprint: store.fingerprint,
      version,
    },
  };
}

/** Tries each fold's model on its test rows. */
export async function validate(
  data: Dataset,
  folds: Fold[],
  trainer: Trainer,
  fitOn: (train: Int32Array) => Promise<Fitted>,
): Promise<Trial> {
  const parts: Scores[] = [];
  for (const { train, test } of folds) {
    const { encoding, model } = await fitOn(train);
    parts.push(
      await trainer.predict(
        model,
        remember(encoding, 'test', () => encode(encoding, data.texts, test)),
      ),
    );
  }
  return {
    truth: Int32Array.from(
      folds.flatMap(({ test }) => [...test]),
      (row) => data.y[row],
    ),
    probabilities: parts.flat(),
    predicted: Int32Array.from(parts.flat(), (row) => decide(row, data)),
  };
}

async function fitChoice(
  data: Dataset,
  rows: Int32Array,
  recipe: Recipe,
  choice: Choice,
  trainer: Trainer,
): Promise<Fitted> {
  data.scope.store.checkpoint();
  const { lead, bigrams, bigramFreq, minDocuments, dimensions, seed } = recipe;
  const { encoding, x, texts, numbers } = remember(rows, `${lead} ${bigrams} ${bigramFreq} ${minDocuments}`, () =>
    fitEncoding(data.texts, rows, recipe),
  );
  if (x.columns === 0)
    throw new UserError('The documents have no words to learn from. Lower --min-documents, or choose other documents.');
  const vectors =
    recipe.weighting === 'word2vec'
      ? await remember(x, `vectors ${dimensions}`, () =>
          trainer.python.call<Float32Array>('word2vec', {
            tokens: tokensOf(texts, rows),
            wanted: numbers,
            dimensions,
            seed,
          }),
        )
      : undefined;
  const exempt = range(x.columns).filter((column) => isMetadata(encoding.vocabulary[column]));
  const examples = {
    x,
    y: rows.map((row) => data.y[row]),
    classes: data.classes.length,
    prepare: preparing(recipe, { exempt, vectors }),
  };
  return { encoding, model: await trainer.fit(choice, examples) };
}
