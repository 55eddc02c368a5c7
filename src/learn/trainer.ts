import { fromText, parametersOf, parseOptions } from '../analyses/frame/parameters.ts';
import { UserError } from '../errors.ts';
import { type Fold, outOfFold } from './folds.ts';
import {
  type Choice,
  classSizes,
  type Examples,
  type Model,
  type Parameters,
  type Scores,
  type Training,
  takeExamples,
} from './learner.ts';
import { learnerOf } from './learners/registry.ts';
import { type Matrix, range, takeRows } from './matrix.ts';
import { Python } from './python.ts';

/** Checks a learner's parameters and fills in their defaults. Text is read as the command line would read it. */
export function parametersFor({ learner, parameters = {} }: Choice): Parameters {
  const schema = learnerOf(learner).parameters;
  const declared = parametersOf(schema);
  const given = Object.entries(parameters).map(([key, value]) => [
    key,
    typeof value === 'string'
      ? fromText(
          declared.find(({ name }) => name === key),
          [value],
        )
      : value,
  ]);
  return parseOptions(`the learner ${learner}`, schema, Object.fromEntries(given)) as Parameters;
}

/**
 * Fits and runs any learner by name. The same seed gives the same model.
 *
 * @example
 * const probabilities = await Trainer.run(1, async (trainer) =>
 *   trainer.predict(await trainer.fit({ learner: 'logistic', parameters: { c: 10 } }, examples), x),
 * );
 */
export class Trainer implements Training {
  readonly seed: number;
  readonly python = new Python();

  private constructor(seed: number) {
    this.seed = seed;
  }

  /** Python is started if a learner needs it, and lives until `work` is done. */
  static async run<T>(seed: number, work: (trainer: Trainer) => Promise<T>): Promise<T> {
    const trainer = new Trainer(seed);
    return work(trainer).finally(() => trainer.python.close());
  }

  async fit(choice: Choice, examples: Examples): Promise<Model> {
    const { x, y, classes } = examples;
    if (y.length === 0) throw new UserError('There are no examples to learn from.');
    const parameters = parametersFor(choice);
    const sizes = classSizes(examples);
    const present = range(classes).filter((k) => sizes[k] > 0);
    const compact = { x, y: y.map((label) => present.indexOf(label)), classes: present.length };
    const state = present.length > 1 ? await learnerOf(choice.learner).fit(compact, parameters, this) : null;
    return { learner: choice.learner, parameters, classes, present, state };
  }

  /** Probabilities. A class that had no examples gets 0. */
  async predict({ learner, classes, present, state }: Model, x: Matrix): Promise<Scores> {
    const known =
      present.length > 1 ? await learnerOf(learner).predict(state, x, this) : Array.from({ length: x.rows }, () => [1]);
    return known.map((row) => {
      const all = new Float64Array(classes);
      for (let i = 0; i < present.length; i++) all[present[i]] = row[i];
      return all;
    });
  }

  /** The probabilities of each row, from a model that has not seen it. */
  crossPredict(choice: Choice, examples: Examples, folds: Fold[]): Promise<Scores> {
    return outOfFold(folds, async ({ train, test }) =>
      this.predict(await this.fit(choice, takeExamples(examples, train)), takeRows(examples.x, test)),
    );
  }
}
