import { Encoder, MOST_WORDS } from './encoder.ts';
import { type Kernel, Layer, StateLayer } from './kernel.ts';
import { DISTANCE_BUCKETS, REACH } from './labels.ts';
import type { Weights } from './weights.ts';

/** For each word: its head as in CoNLL-U, and its tag and relation as places in `Labels`. */
export interface Prediction {
  tags: number[];
  heads: number[];
  relations: number[];
}

/** The tagger and parser. A sentence's result depends on nothing but that sentence. */
export class Network {
  readonly encoder: Encoder;
  readonly #kernel: Kernel;
  readonly #weights: Weights;
  readonly #project: StateLayer;
  readonly #tag: Layer;
  readonly #relation: Layer;
  readonly #at: Record<'projections' | 'hidden' | 'scores' | 'zeros' | 'arcs' | 'tables' | 'heads', number>;
  /** Where each part starts, in bytes from the start of a word's projection. */
  readonly #part: Record<'query' | 'key' | 'dependent' | 'governor' | 'distance', number>;
  /** For each UPOS, its tags one after another: a tag, its features, and -1. */
  readonly #tagsOfUpos: Int32Array[];
  readonly #punct: number;
  /** The relations open to a word that is neither the root nor punctuation. */
  readonly #wordRelations: number[];
  readonly #floats: Float32Array;

  /** The network takes the kernel for itself: nothing else may allocate in it. */
  constructor(kernel: Kernel, weights: Weights) {
    const { sizes, labels, matrices } = weights;
    this.#kernel = kernel;
    this.#weights = weights;
    this.encoder = new Encoder(kernel, weights);
    this.#project = new StateLayer(kernel, matrices.project);
    this.#tag = new Layer(kernel, matrices.tag);
    this.#relation = new Layer(kernel, matrices.relation);
    const side = MOST_WORDS + 1;
    this.#at = {
      projections: kernel.allocate(4 * side * this.#project.outputs),
      hidden: kernel.allocate(2 * Math.max(sizes.tag, sizes.relation)),
      scores: kernel.allocate(4 * Math.max(this.#tag.outputs, this.#relation.outputs)),
      zeros: kernel.allocate(4 * sizes.tag),
      arcs: kernel.allocate(4 * side * side),
      tables: kernel.allocate(12 * side * side),
      heads: kernel.allocate(4 * side),
    };
    const dependent = 4 * (sizes.tag + 2 * sizes.arc);
    this.#part = {
      query: 4 * sizes.tag,
      key: 4 * (sizes.tag + sizes.arc),
      dependent,
      governor: dependent + 4 * sizes.relation,
      distance: dependent + 8 * sizes.relation,
    };
    this.#tagsOfUpos = labels.upos.map((_, upos) =>
      Int32Array.from(labels.tags.flatMap((tag, i) => (tag.upos === upos ? [i, ...tag.features, -1] : []))),
    );
    this.#punct = labels.relations.indexOf('punct');
    this.#wordRelations = labels.relations.flatMap((name, i) => (name === 'root' || name === 'punct' ? [] : [i]));
    this.#floats = new Float32Array(kernel.memory.buffer);
  }

  /** Annotates 1 to MOST_WORDS words, given as the encoder's slots. */
  predict(slots: number[]): Prediction {
    this.encoder.encode(slots);
    this.#project.apply(this.encoder.vectorAt(0), slots.length + 1, this.#projectionAt(0));
    const tags = slots.map((_, i) => this.#bestTag(i + 1));
    const heads = this.#bestHeads(slots.length);
    return { tags, heads, relations: heads.map((head, i) => this.#bestRelation(i + 1, head, tags[i])) };
  }

  #projectionAt(place: number): number {
    return this.#at.projections + 4 * place * this.#project.outputs;
  }

  /** The best UPOS, and then the best of the feature sets that go with it. */
  #bestTag(place: number): number {
    const { sizes, labels, tagBiases } = this.#weights;
    const floats = this.#floats;
    this.#kernel.rectify(sizes.tag, this.#projectionAt(place), this.#at.zeros, this.#at.hidden);
    this.#tag.apply(this.#at.hidden, this.#at.scores);
    const uposScores = this.#at.scores / 4;
    const featureScores = uposScores + labels.upos.length;
    let upos = 0;
    for (let i = 1; i < labels.upos.length; i++) if (floats[uposScores + i] > floats[uposScores + upos]) upos = i;
    let best = 0;
    let bestScore = -Infinity;
    const tags = this.#tagsOfUpos[upos];
    for (let at = 0; at < tags.length; at++) {
      const tag = tags[at];
      let score = tagBiases[tag];
      while (tags[++at] >= 0) score += floats[featureScores + tags[at]];
      if (score > bestScore) {
        best = tag;
        bestScore = score;
      }
    }
    return best;
  }

  #bestHeads(words: number): number[] {
    const { arcs, tables, heads, projections } = this.#at;
    const { query, key, distance } = this.#part;
    const floats = this.#floats;
    const stride = 4 * this.#project.outputs;
    for (let word = 1; word <= words; word++) {
      const projection = this.#projectionAt(word);
      const row = arcs / 4 + word * (words + 1);
      const distances = (projection + distance) / 4;
      this.#kernel.similarities(
        this.#weights.sizes.arc,
        projection + query,
        projections + key,
        stride,
        words + 1,
        4 * row,
      );
      floats[row] += floats[distances + DISTANCE_BUCKETS[REACH]];
      for (let head = 1; head <= words; head++) {
        floats[row + head] +=
          floats[distances + DISTANCE_BUCKETS[Math.max(-REACH, Math.min(REACH, head - word)) + REACH]];
      }
    }
    this.#kernel.bestTree(words, arcs, tables, heads);
    return Array.from(new Int32Array(floats.buffer, heads + 4, words));
  }

  #bestRelation(place: number, head: number, tag: number): number {
    const { sizes, labels } = this.#weights;
    if (head === 0) return labels.relations.indexOf('root');
    if (labels.upos[labels.tags[tag].upos] === 'PUNCT') return this.#punct;
    const dependent = this.#projectionAt(place) + this.#part.dependent;
    this.#kernel.rectify(sizes.relation, dependent, this.#projectionAt(head) + this.#part.governor, this.#at.hidden);
    this.#relation.apply(this.#at.hidden, this.#at.scores);
    const scores = this.#at.scores / 4;
    let best = this.#wordRelations[0];
    for (const relation of this.#wordRelations) {
      if (this.#floats[scores + relation] > this.#floats[scores + best]) best = relation;
    }
    return best;
  }
}
