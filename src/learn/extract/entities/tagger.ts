import type { Entity } from './bio.ts';
import { Chain } from './chain.ts';
import { Featurizer, JOINT_CUES, REACH, type TokenType, WINDOW } from './features.ts';
import type { CrfModel } from './model.ts';

/** Common tokens are back within a page, so starting afresh costs less than tracking which to evict. */
const REMEMBERED_TYPES = 50_000;

interface Scored extends TokenType {
  /** What its own cues add to each label, for each place in the window. */
  scores: Float32Array;
}

/** Finds entities with a trained model. Most cues belong to one token, and their sum is worked out once for each type. */
export class Tagger {
  private readonly model: CrfModel;
  private readonly chain: Chain;
  private readonly featurizer: Featurizer;
  private readonly rowOfCue = new Map<number, number>();
  private readonly starts: Int32Array;
  private readonly known = new Map<string, Scored>();

  constructor(model: CrfModel) {
    this.model = model;
    this.chain = new Chain(model.types);
    this.featurizer = new Featurizer(model.vocabulary);
    this.starts = new Int32Array(model.cues.length + 1);
    model.cues.forEach((cue, row) => {
      this.rowOfCue.set(cue, row);
      this.starts[row + 1] = this.starts[row] + model.sizes[row];
    });
  }

  /** @example tagger.tag(['A', 'Alfa', 'S.A.', 'informa']) // [{ type: 'ORG', start: 1, end: 3 }] */
  tag(tokens: string[]): Entity[] {
    const width = this.chain.labels;
    const types = tokens.map((token) => this.typeOf(token));
    const edge = this.typeOf('');
    const joint = this.featurizer.jointCues(types);
    const scores = new Float64Array(tokens.length * width);
    for (let token = 0, to = 0; token < tokens.length; token++, to += width) {
      for (let place = 0; place < WINDOW; place++) {
        const at = token + REACH - place;
        const own = (at >= 0 && at < types.length ? types[at] : edge).scores;
        for (let label = 0; label < width; label++) scores[to + label] += own[place * width + label];
      }
      for (let k = 0; k < JOINT_CUES; k++) this.add(joint[token * JOINT_CUES + k], scores, to);
    }
    return this.chain.best(scores, this.model.steps);
  }

  private typeOf(token: string): Scored {
    let scored = this.known.get(token);
    if (!scored) {
      const type = this.featurizer.typeOf(token);
      const sums = new Float64Array(WINDOW * this.chain.labels);
      type.cues.forEach((cues, place) => {
        for (const cue of cues) this.add(cue, sums, place * this.chain.labels);
      });
      scored = { ...type, cues: [], scores: new Float32Array(sums) };
      if (this.known.size >= REMEMBERED_TYPES) this.known.clear();
      this.known.set(token, scored);
    }
    return scored;
  }

  private add(cue: number, scores: Float64Array, to: number): void {
    const row = this.rowOfCue.get(cue);
    if (row === undefined) return;
    const { labels, weights } = this.model;
    for (let at = this.starts[row]; at < this.starts[row + 1]; at++) scores[to + labels[at]] += weights[at];
  }
}
