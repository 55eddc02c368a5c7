import { cuesOf, END_MARKS, LEXICAL_CUE } from '../src/annotate/portuguese/cues.ts';
import { lowerDefinedTerms } from '../src/annotate/portuguese/defined-terms.ts';
import { featuresOf, type Labels } from '../src/annotate/portuguese/labels.ts';
import type { Morphology } from '../src/annotate/portuguese/morphology.ts';
import type { Sizes, Weights } from '../src/annotate/portuguese/weights.ts';
import { inCapitals } from './capitals.ts';
import { countOf, type Example } from './labels.ts';
import { Learner } from './learner.ts';
import { quantise } from './quantise.ts';
import { seeded } from './random.ts';

export interface StudentPlan {
  sizes: Sizes;
  epochs: number;
  /** How many times an epoch shows the treebank, beside the teacher's labels once. */
  goldRepeats: number;
  batchWords: number;
  dropout: number;
}

export const PLAN: StudentPlan = {
  sizes: { word: 96, state: 96, layers: 2, tag: 96, arc: 64, relation: 64 },
  epochs: 26,
  goldRepeats: 2,
  batchWords: 1500,
  dropout: 0.1,
};

export type Corpora = Record<'gold' | 'silver' | 'dev', Example<string>[]>;

const LEAST_CUE_COUNT = 2;

/** A rare word is hidden often and a common one hardly ever, so that the other cues learn to stand in for it. */
const dropoutOf = (cue: string, count: number) => (LEXICAL_CUE.test(cue) ? 0.03 + 1.5 / (2 + count) : 0.03);

/** Bosque leaves the gender and number off some articles, mostly in `à`. The network is kept from copying that. */
export function withoutBareArticles(weights: Weights): Weights {
  const isBare = (features: string) => features.includes('PronType=Art') && !/Gender.*Number/.test(features);
  const tagBiases = weights.tagBiases.map((bias, tag) => (isBare(featuresOf(weights.labels, tag)) ? -1e4 : bias));
  return { ...weights, tagBiases };
}

export async function trainStudent(
  labels: Labels,
  morphology: Morphology,
  corpora: Corpora,
  plan = PLAN,
): Promise<Weights> {
  const { gold, silver, dev } = corpora;
  const { sizes, epochs, goldRepeats, batchWords, dropout } = plan;
  const random = seeded('student');
  const types = END_MARKS.map((mark) => [mark]);
  const typeOfForm = new Map<string, number>();
  const typeOf = (form: string) => {
    if (!typeOfForm.has(form)) typeOfForm.set(form, types.push(cuesOf(form, morphology)) - 1);
    return typeOfForm.get(form) ?? 0;
  };
  const encode = (examples: Example<string>[]) =>
    examples.map((example) => ({ ...example, inputs: lowerDefinedTerms(example.inputs).map(typeOf) }));

  const [goldTypes, silverTypes, devTypes] = [gold, silver, dev].map(encode);
  const capitals = Array.from({ length: epochs }, () => encode(inCapitals([...gold, ...silver], labels, random)));
  const counts = new Map<string, number>();
  for (const [type, count] of countOf([...goldTypes, ...silverTypes, ...capitals[0]].flatMap(({ inputs }) => inputs))) {
    for (const cue of types[type]) counts.set(cue, (counts.get(cue) ?? 0) + count);
  }
  const cues = [...END_MARKS, ...[...counts].flatMap(([cue, count]) => (count >= LEAST_CUE_COUNT ? [cue] : [])).sort()];
  const rowOfCue = new Map(cues.map((cue, row) => [cue, row]));

  const student = await Learner.start<number>('student', labels, {
    types: types.map((names) => names.flatMap((cue) => rowOfCue.get(cue) ?? [])),
    cue_dropout: cues.map((cue) => (END_MARKS.includes(cue) ? 0 : dropoutOf(cue, counts.get(cue) ?? 0))),
    sizes,
    dropout,
  });
  for (let epoch = 0; epoch < epochs; epoch++) {
    const examples = [
      ...Array.from({ length: goldRepeats }, () => goldTypes).flat(),
      ...silverTypes,
      ...capitals[epoch],
    ];
    await student.fit(examples, { epoch, epochs, words: batchWords, random });
    console.error(`\nstudent on Bosque dev: ${await student.describe(devTypes)}`);
  }
  const parameters = await student.worker.call<Record<string, string>>('parameters');
  await student.worker.close();
  return withoutBareArticles({ sizes, labels, cues, ...quantise(parameters, sizes) });
}
