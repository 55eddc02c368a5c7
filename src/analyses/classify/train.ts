import { z } from 'zod';
import {
  candidatesOf,
  type Dataset,
  fitClassifier,
  fitRecipe,
  foldsOf,
  readDataset,
  validate,
} from '../../learn/classify/fitting.ts';
import { readLabels } from '../../learn/classify/labels.ts';
import { checkDestination, saveClassifier } from '../../learn/classify/model-file.ts';
import type { Recipe } from '../../learn/classify/recipe.ts';
import { type Fold, stratifiedSample } from '../../learn/folds.ts';
import { range } from '../../learn/matrix.ts';
import { Trainer } from '../../learn/trainer.ts';
import { defineAnalysis } from '../frame/analysis.ts';
import { choice, text } from '../frame/options.ts';
import { documentOptions, labelOption, recipeSchema } from './options.ts';
import { confusionChart, REPORT_COLUMNS, REPORT_FORMULA, reportOn } from './report.ts';

/** Up to this many documents, a quick estimate is the full one. */
const FEW = 2000;
const QUICK_SAMPLE = 5000;

function planEstimate(data: Dataset, recipe: Recipe, quick: boolean): { folds: Fold[]; estimate: string } {
  const { y, classes } = data;
  if (!quick || y.length <= FEW) {
    const folds = foldsOf(data, range(y.length), recipe);
    return { folds, estimate: `${folds.length}-fold cross-validation` };
  }
  const [fold] = foldsOf(data, stratifiedSample({ y, classes: classes.length }, QUICK_SAMPLE, recipe.seed), recipe);
  return { folds: [fold], estimate: `${fold.test.length} documents held out from a model of ${fold.train.length}` };
}

export default defineAnalysis({
  options: z.object({
    label: labelOption,
    model: text('Where to save the model', 'file'),
    ...documentOptions,
    ...recipeSchema.shape,
    estimate: choice(
      'With over 2,000 documents, the scores come from one fold of a sample, or from every fold of all',
      ['quick', 'full'],
      'quick',
    ),
  }),
  formula: () => `scores on documents that the model of each fold did not see; ${REPORT_FORMULA}`,

  async run({ scope }, options) {
    checkDestination(options.model);
    candidatesOf(options);
    const data = readDataset(readLabels(scope, options.label), options);
    return Trainer.run(options.seed, async (trainer) => {
      const { folds, estimate } = planEstimate(data, options, options.estimate === 'quick');
      const trial = await validate(data, folds, trainer, (train) => fitRecipe(data, train.slice(), options, trainer));
      const classifier = await fitClassifier(data, recipeSchema.parse(options), trainer);
      saveClassifier(options.model, classifier);
      const { rows, summary } = reportOn(trial, classifier);
      const { learner, parameters, transform } = classifier.model;
      const features = transform?.factors.length ?? classifier.encoding.vocabulary.length;
      return {
        rows,
        summary: {
          documents: data.y.length,
          unlabelled: data.unlabelled,
          features,
          learner,
          parameters,
          estimate,
          ...summary,
        },
      };
    });
  },

  columns: REPORT_COLUMNS,
  chart: confusionChart,
});
