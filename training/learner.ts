import type { Labels } from '../src/annotate/portuguese/labels.ts';
import type { PythonWorker } from '../src/python/bridge.ts';
import { type Example, outputsOf, type Targets } from './labels.ts';
import { type Random, shuffled } from './random.ts';
import { startWorker } from './worker.ts';

const BATCHES_A_CALL = 50;
const WARM_UP = 0.05;

/** Sentences of nearly one length go together, so little is spent on padding. */
function batchesOf<Item>(items: Item[], lengthOf: (item: Item) => number, words: number): Item[][] {
  const batches: Item[][] = [[]];
  for (const item of items.toSorted((a, b) => lengthOf(a) - lengthOf(b))) {
    if (batches[batches.length - 1].length * lengthOf(item) >= words) batches.push([]);
    batches[batches.length - 1].push(item);
  }
  return batches;
}

/** A network in a PyTorch worker. The data, its order and the learning rate are decided here. */
export class Learner<Input> {
  readonly worker: PythonWorker;
  readonly #labels: Labels;

  private constructor(worker: PythonWorker, labels: Labels) {
    this.worker = worker;
    this.#labels = labels;
  }

  static async start<Input>(name: 'teacher' | 'student', labels: Labels, parameters: object): Promise<Learner<Input>> {
    const worker = await startWorker(name, { ...parameters, outputs: outputsOf(labels), seed: 1 });
    return new Learner(worker, labels);
  }

  /** One pass. The learning rate warms up and then falls to zero at the end of the last of `epochs`. */
  async fit(examples: Example<Input>[], pass: { epoch: number; epochs: number; words: number; random: Random }) {
    const { epoch, epochs, words, random } = pass;
    const batches = shuffled(
      batchesOf(shuffled(examples, random), (example) => example.inputs.length, words),
      random,
    );
    const rates = batches.map((_, i) => {
      const progress = (epoch + (i + 0.5) / batches.length) / epochs;
      return Math.min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP));
    });
    for (let i = 0; i < batches.length; i += BATCHES_A_CALL) {
      const end = i + BATCHES_A_CALL;
      const loss = await this.worker.call<number>('fit', {
        batches: batches.slice(i, end),
        rates: rates.slice(i, end),
      });
      process.stderr.write(`epoch ${epoch + 1}/${epochs}, batch ${i}/${batches.length}, loss ${loss.toFixed(3)}  \r`);
    }
  }

  async predict(sentences: Input[][]): Promise<Targets[]> {
    const batches = batchesOf([...sentences.keys()], (i) => sentences[i].length, 1000);
    const results = new Array<Targets>(sentences.length);
    for (let i = 0; i < batches.length; i += BATCHES_A_CALL) {
      const part = batches.slice(i, i + BATCHES_A_CALL);
      const inputs = part.map((batch) => batch.map((place) => sentences[place]));
      const targets = await this.worker.call<Targets[]>('predict', { batches: inputs });
      for (const [j, place] of part.flat().entries()) results[place] = targets[j];
    }
    return results;
  }

  /** A rough score to watch during training, on each word's best head. bench/annotation.ts gives the real one. */
  async describe(examples: Example<Input>[]): Promise<string> {
    const predicted = await this.predict(examples.map((example) => example.inputs));
    const uposOf = (tag: number) => this.#labels.tags[tag]?.upos;
    const share = (agree: (gold: Targets, guess: Targets, word: number) => boolean) => {
      const hits = examples.flatMap((gold, i) => gold.tags.map((_, word) => agree(gold, predicted[i], word)));
      return ((100 * hits.filter(Boolean).length) / hits.length).toFixed(2);
    };
    const upos = share((gold, guess, w) => uposOf(gold.tags[w]) === uposOf(guess.tags[w]));
    const tags = share((gold, guess, w) => gold.tags[w] === guess.tags[w]);
    const las = share((gold, guess, w) => gold.heads[w] === guess.heads[w] && gold.relations[w] === guess.relations[w]);
    return `UPOS ${upos}, whole tags ${tags}, LAS ${las}`;
  }
}
