import { type Sentence, type Word, wordsOf } from '../../text/model.ts';
import { tokenClass } from '../../text/tokens/token-class.ts';
import type { Annotator } from '../annotator.ts';
import { joinPieces, piecesOf } from '../pieces.ts';
import { lowerDefinedTerms } from './defined-terms.ts';
import { MOST_WORDS } from './encoder.ts';
import { possibleFeatures } from './inflection.ts';
import { type Kernel, loadKernel } from './kernel.ts';
import { featuresOf, type Labels } from './labels.ts';
import { Lemmatizer } from './lemmatizer.ts';
import { type Model, readModel } from './model.ts';
import { Morphology } from './morphology.ts';
import { Network } from './network.ts';
import { Predictor, type WordType } from './predictor.ts';
import { CORRECTIONS, type Correction, standInFor } from './usage.ts';

/** Raised whenever the model or its rules change what a word gets, since documents record it. */
const VERSION = 4;

type Reading = Pick<Word, 'lemma' | 'upos' | 'features'>;

interface Facts {
  /** A web or e-mail address. Bosque has none to learn from, and UD counts them as symbols. */
  isAddress: boolean;
  hasDigit: boolean;
  correct?: Correction;
  readingOfTag: Map<number, Reading>;
}

const factsOf = (form: string): Facts => ({
  isAddress: form.includes('.') && ['url', 'email'].includes(tokenClass(form)),
  hasDigit: /\d/.test(form),
  correct: CORRECTIONS.get(form.toLowerCase()),
  readingOfTag: new Map(),
});

class PortugueseAnnotator implements Annotator {
  readonly label = `builtin ${VERSION}`;
  readonly #predictor: Predictor<Facts>;
  readonly #morphology: Morphology;
  readonly #lemmatizer: Lemmatizer;
  readonly #labels: Labels;
  readonly #features: string[];

  constructor(kernel: Kernel, { weights, morphology, lemmas }: Model) {
    this.#morphology = new Morphology(morphology);
    this.#predictor = new Predictor(new Network(kernel, weights), this.#morphology, factsOf);
    this.#lemmatizer = new Lemmatizer(this.#morphology, lemmas);
    this.#labels = weights.labels;
    this.#features = weights.labels.tags.map((_, tag) => featuresOf(weights.labels, tag));
  }

  async annotate(sentences: Sentence[]): Promise<void> {
    for (const sentence of sentences) {
      const pieces = piecesOf(wordsOf(sentence), MOST_WORDS);
      for (const piece of pieces) this.#annotatePiece(piece);
      joinPieces(pieces);
    }
  }

  async close(): Promise<void> {}

  #annotatePiece(words: Word[]): void {
    const forms = lowerDefinedTerms(words.map((word) => word.form));
    let types = this.#read(words, forms);
    const standIns = words.map((_, i) => standInFor(words, i));
    if (standIns.some(Boolean)) {
      types = this.#read(
        words,
        forms.map((form, i) => standIns[i] ?? form),
      );
      for (const [i, word] of words.entries())
        if (standIns[i]) word.lemma = this.#lemmatizer.lemmaOf(word.form, word.upos, word.features);
    }
    for (let i = 0; i < words.length; i++) types[i].facts.correct?.(words, i);
  }

  /** Gives the words what the network makes of these forms. */
  #read(words: Word[], forms: string[]): WordType<Facts>[] {
    const { tags, heads, relations, types } = this.#predictor.predict(forms);
    words.forEach((word, i) => {
      const { facts } = types[i];
      const { lemma, upos, features } = facts.readingOfTag.get(tags[i]) ?? this.#readingOf(types[i], tags[i]);
      word.upos = upos;
      word.features = features;
      word.head = heads[i];
      word.relation = this.#labels.relations[relations[i]];
      // A defined term that is a name after all has its lemma from the form as written.
      if (upos === 'PROPN' && word.form !== forms[i]) word.lemma = this.#lemmatizer.lemmaOf(word.form, upos, features);
      else word.lemma = facts.hasDigit ? word.form : lemma;
    });
    return types;
  }

  #readingOf({ form, facts }: WordType<Facts>, tag: number): Reading {
    const upos = facts.isAddress ? 'SYM' : this.#labels.upos[this.#labels.tags[tag].upos];
    const features = facts.isAddress ? '' : possibleFeatures(form.toLowerCase(), this.#features[tag], this.#morphology);
    const reading = { lemma: this.#lemmatizer.lemmaOf(form, upos, features), upos, features };
    facts.readingOfTag.set(tag, reading);
    return reading;
  }
}

/** The built-in annotator of Portuguese. It takes every sentence that it is given for Portuguese. */
export async function openPortuguese(model: Model = readModel()): Promise<Annotator> {
  return new PortugueseAnnotator(loadKernel(), model);
}
