import { END_MARKS } from './cues.ts';
import { type Kernel, Layer, STATE, StateLayer } from './kernel.ts';
import type { Matrix, Weights } from './weights.ts';

/** The most words that the network reads at once. It bounds both memory and the cubic search for a tree. */
export const MOST_WORDS = 300;

/** How many word types keep their first-layer gates, at 3 KB each. */
export const SLOTS = 16384;

/** A matrix of gates as `step` wants it. */
function withSigmoidsHalved(matrix: Matrix, size: number): Matrix {
  const halved = (value: number, row: number) => (Math.floor(row / size) % 4 === 2 ? value : value / 2);
  return { ...matrix, scales: matrix.scales.map(halved), biases: matrix.biases.map(halved) };
}

/** Turns a sentence into one vector a word, through bidirectional LSTM layers. */
export class Encoder {
  readonly #kernel: Kernel;
  readonly #weights: Weights;
  readonly #rowOfCue = new Map<string, number>();
  readonly #firstInput: Layer;
  readonly #layers: { input?: StateLayer; forward: StateLayer; backward: StateLayer }[];
  readonly #size: number;
  readonly #at: Record<
    'slots' | 'gates' | 'states' | 'vectors' | 'sum' | 'word' | 'feedback' | 'cell' | 'zeros',
    number
  >;

  constructor(kernel: Kernel, weights: Weights) {
    const { sizes, matrices, cues } = weights;
    this.#kernel = kernel;
    this.#weights = weights;
    this.#size = sizes.state;
    for (const [row, cue] of cues.entries()) this.#rowOfCue.set(cue, row);
    const gates = (name: string) => withSigmoidsHalved(matrices[name], sizes.state);
    this.#firstInput = new Layer(kernel, gates('input0'));
    this.#layers = Array.from({ length: sizes.layers }, (_, n) => ({
      input: n > 0 ? new StateLayer(kernel, gates(`input${n}`)) : undefined,
      forward: new StateLayer(kernel, gates(`forward${n}`)),
      backward: new StateLayer(kernel, gates(`backward${n}`)),
    }));
    this.#at = {
      slots: kernel.allocate((SLOTS + END_MARKS.length) * 32 * sizes.state),
      gates: kernel.allocate((MOST_WORDS + 2) * 32 * sizes.state),
      states: kernel.allocate((MOST_WORDS + 2) * 2 * sizes.state),
      vectors: kernel.allocate(matrices.cues.values.length),
      sum: kernel.allocate(4 * sizes.word),
      word: kernel.allocate(2 * sizes.word),
      feedback: kernel.allocate(16 * sizes.state),
      cell: kernel.allocate(4 * sizes.state),
      zeros: kernel.allocate(sizes.state),
    };
    new Int8Array(kernel.memory.buffer).set(matrices.cues.values, this.#at.vectors);
    new Int8Array(kernel.memory.buffer, this.#at.zeros, sizes.state).fill(STATE.zero);
    for (const [i, mark] of END_MARKS.entries()) this.store(SLOTS + i, [mark]);
  }

  /** Puts a word type in a slot. What the first layer makes of a word is the same in any context, so it is kept. */
  store(slot: number, cues: string[]): void {
    const { scales, columns } = this.#weights.matrices.cues;
    const { sum, word, vectors } = this.#at;
    this.#kernel.clear(columns, sum);
    for (const cue of cues) {
      const row = this.#rowOfCue.get(cue);
      if (row !== undefined) this.#kernel.accumulate(columns, vectors + row * columns, scales[row], sum);
    }
    this.#kernel.standardise(columns, sum, word);
    this.#firstInput.apply(this.#at.word, this.#at.slots + slot * 32 * this.#size);
  }

  /** Reads up to MOST_WORDS stored types. */
  encode(slots: number[]): void {
    const gateBytes = 32 * this.#size;
    let gates = [SLOTS, ...slots, SLOTS + 1].map((slot) => this.#at.slots + slot * gateBytes);
    for (const [n, { input, forward, backward }] of this.#layers.entries()) {
      if (input) {
        gates = gates.map((_, place) => this.#at.gates + place * gateBytes);
        input.apply(this.vectorAt(0), gates.length, gates[0]);
      }
      // Only a later layer reads the forward state of the closing mark.
      this.#sweep(forward, n + 1 < this.#layers.length ? gates : gates.slice(0, -1), 0);
      this.#sweep(backward, gates, 1);
    }
  }

  /** The address of a word's states after `encode`. Words count from 1, and place 0 stands for the root. */
  vectorAt(place: number): number {
    return this.#at.states + place * 2 * this.#size;
  }

  #sweep(layer: StateLayer, gates: number[], direction: 0 | 1): void {
    const { feedback, cell, zeros } = this.#at;
    const size = this.#size;
    this.#kernel.clear(size, cell);
    for (let i = 0, state = zeros; i < gates.length; i++) {
      const place = direction === 0 ? i : gates.length - 1 - i;
      layer.apply(state, 1, feedback);
      state = this.vectorAt(place) + direction * size;
      this.#kernel.step(size, gates[place] + direction * 16 * size, feedback, cell, state);
    }
  }
}
