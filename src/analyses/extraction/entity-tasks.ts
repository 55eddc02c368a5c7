import { z } from 'zod';
import { UserError } from '../../errors.ts';
import { readText } from '../../ingest/text-file.ts';
import { readBio } from '../../learn/extract/entities/bio.ts';
import { compareRatios } from '../../learn/extract/entities/experiment.ts';
import { ENTITY_MODELS, FILINGS_MODEL } from '../../learn/extract/entities/model.ts';
import { Templates } from '../../learn/extract/entities/templates.ts';
import { evaluateModel, trainModel } from '../../learn/extract/entities/training.ts';
import { readVocabulary } from '../../learn/extract/entities/vocabulary.ts';
import { seeded } from '../../stats/random.ts';
import { count, text } from '../frame/options.ts';
import { defineTask, modelOption, savedModelOption, seedOption } from './task.ts';

const MAX_RATIO = 50;

const file = text('Tagged sentences: a token and its BIO tag on each line', 'file');
const epochs = count('Passes over the sentences', 6, 1, 1000);
const templates = text('Templates of synthetic sentences', 'file');

const readTemplates = async (path: string): Promise<Templates> => new Templates(await readText(path), path);

export const train = defineTask(
  'entities train',
  z.object({
    file,
    model: savedModelOption,
    dev: text('Other tagged sentences, to choose the best pass by', 'file').optional(),
    templates: templates.optional(),
    ratio: z
      .number()
      .min(0)
      .max(MAX_RATIO)
      .default(1.5)
      .describe('With templates, the synthetic sentences for each real one'),
    epochs,
    seed: seedOption,
  }),
  async (options, note) => {
    const { seed } = options;
    ENTITY_MODELS.checkDestination(options.model);
    const real = await readBio(options.file);
    const dev = options.dev === undefined ? undefined : await readBio(options.dev);
    const source = options.templates === undefined ? undefined : await readTemplates(options.templates);
    const synthetic = source?.generate(Math.round(options.ratio * real.length), seeded(seed), real) ?? [];
    const onEpoch = (epoch: number, microF1?: number): void =>
      note(
        `Pass ${epoch} of ${options.epochs}${microF1 === undefined ? '' : `: micro-F1 ${microF1.toFixed(3)} on ${options.dev}`}`,
      );
    const plan = { vocabulary: readVocabulary(), epochs: options.epochs, seed, dev, onEpoch };
    const { model, epoch, scores } = trainModel([...real, ...synthetic], plan);
    ENTITY_MODELS.save(options.model, model);
    const { rows, summary } = scores ?? evaluateModel(model, real);
    const scoredOn = scores ? 'the development sentences' : 'the training sentences, which flatters it';
    return { rows, summary: { ...summary, scoredOn, sentences: real.length, synthetic: synthetic.length, epoch } };
  },
);

export const evaluate = defineTask(
  'entities evaluate',
  z.object({
    file,
    model: modelOption.optional().describe('A model that "train" saved; by default the one for filings'),
  }),
  async (options, note) => {
    const { model, fingerprint } = ENTITY_MODELS.load(options.model ?? FILINGS_MODEL);
    const sentences = await readBio(options.file);
    const { rows, summary } = evaluateModel(model, sentences);
    const unknown = rows.map(({ type }) => type).filter((type) => !model.types.includes(type));
    if (unknown.length > 0)
      note(`The model does not know ${unknown.join(', ')}. Its types are: ${model.types.join(', ')}.`);
    return { rows, summary: { ...summary, sentences: sentences.length, model: fingerprint } };
  },
);

export const experiment = defineTask(
  'entities experiment',
  z.object({
    file,
    templates,
    ratios: text('Synthetic sentences for each real one, parted by commas', 'list').default('0,1.5,3,6'),
    seeds: count('How many seeds to repeat each ratio with', 3, 1, 100),
    sample: count('Train on this many real sentences; 0 takes all', 0),
    epochs,
  }),
  async (options, note) => {
    const ratios = options.ratios
      .split(/[,;\s]+/)
      .filter(Boolean)
      .map(Number);
    if (ratios.length === 0 || !ratios.every((ratio) => ratio >= 0 && ratio <= MAX_RATIO))
      throw new UserError(`"${options.ratios}" is no list of ratios from 0 to ${MAX_RATIO}. Write it as 0,1.5,3.`);
    const rows = compareRatios(await readBio(options.file), {
      ...options,
      ratios,
      seeds: Array.from({ length: options.seeds }, (_, i) => i + 1),
      templates: await readTemplates(options.templates),
      vocabulary: readVocabulary(),
      onRun: (ratio, seed, microF1) => note(`Ratio ${ratio}, seed ${seed}: micro-F1 ${microF1.toFixed(3)}`),
    });
    const [best] = rows.toSorted((a, b) => b.microF1 - a.microF1);
    return { rows, summary: { bestRatio: best.ratio, microF1: best.microF1 } };
  },
);
