import { instantiate } from '../../wasm.ts';
import type { Matrix } from './weights.ts';

/** An activation is a 16-bit integer that counts in steps of 1/UNIT. */
export const UNIT = 1024;

/** A state, which lies between -1 and 1, is a 7-bit integer in a byte: `zero` plus steps of 1/`unit`. */
export const STATE = { zero: 64, unit: 63 };

/** The functions of parser.as.ts. Every array is passed as its address in `memory`. */
export interface Kernel {
  memory: { buffer: ArrayBuffer };
  /** Zeroed memory that is never freed. Growing it detaches every view made before. */
  allocate(bytes: number): number;
  clear(size: number, floats: number): void;
  /** Adds `scale` times a row of 8-bit integers to the floats at `sum`. */
  accumulate(size: number, row: number, scale: number, sum: number): void;
  /** Activations at `output` = the floats at `input`, brought to mean 0 and variance 1. */
  standardise(size: number, input: number, output: number): void;
  /** Floats at `output` = a packed matrix times the activations at `input`, plus its biases. */
  multiply(matrix: number, rows: number, columns: number, input: number, output: number): void;
  /** `multiply` for `count` vectors of states that follow one another, as their outputs then do. */
  multiplyStates(matrix: number, rows: number, columns: number, input: number, count: number, output: number): void;
  /**
   * One LSTM step from the two parts of its gates (input, forget, candidate, output), of which all but the candidate
   * come halved. It overwrites `feedback`, and writes states to `state`.
   */
  step(size: number, gates: number, feedback: number, cell: number, state: number): void;
  /** Activations at `output` = max(0, a + b). */
  rectify(size: number, a: number, b: number, output: number): void;
  /** The dot product of `query` with each of `count` keys that lie `stride` bytes apart. */
  similarities(size: number, query: number, keys: number, stride: number, count: number, output: number): void;
  /**
   * The best projective tree with one root, in O(words³). `scores` is a square of side words + 1, indexed
   * [dependent][head], and `tables` has room for three such. Word w's head is written to `heads[w]`.
   */
  bestTree(words: number, scores: number, tables: number, heads: number): void;
}

export const loadKernel = (): Kernel => instantiate<Kernel>('parser');

/** The rows that `multiply` computes at a time. */
const BLOCK = 24;

/** A matrix that multiplies activations, in the kernel's memory. */
export class Layer {
  /** The rows, rounded up to whole blocks: how many floats `apply` writes. */
  readonly outputs: number;
  readonly #columns: number;
  readonly #address: number;
  readonly #kernel: Kernel;

  /** Each block of rows is laid out by pairs of columns, and its scales and biases follow it. */
  constructor(kernel: Kernel, { rows, columns, values, scales, biases }: Matrix) {
    this.outputs = Math.ceil(rows / BLOCK) * BLOCK;
    this.#columns = columns;
    this.#kernel = kernel;
    const blockBytes = BLOCK * (2 * columns + 8);
    this.#address = kernel.allocate((this.outputs / BLOCK) * blockBytes);
    const shorts = new Int16Array(kernel.memory.buffer);
    const floats = new Float32Array(kernel.memory.buffer);
    for (let row = 0; row < rows; row++) {
      const block = this.#address + Math.floor(row / BLOCK) * blockBytes;
      const lane = row % BLOCK;
      for (let column = 0; column < columns; column++) {
        shorts[block / 2 + (column & ~1) * BLOCK + 2 * lane + (column & 1)] = values[row * columns + column];
      }
      const tail = block / 4 + (BLOCK * columns) / 2 + lane;
      floats[tail] = scales[row] / UNIT;
      floats[tail + BLOCK] = biases[row];
    }
  }

  apply(input: number, output: number): void {
    this.#kernel.multiply(this.#address, this.outputs, this.#columns, input, output);
  }
}

/** The rows that `multiplyStates` computes at a time, and the columns that it sums before it takes an eighth. */
const STATE_BLOCK = 48;
const RUN = 16;

/** What a row's weights must shrink by, so that no run's sum leaves 16 bits whatever the states, even once rounded. */
function shrinkageOf(weights: Int8Array): number {
  const room = Math.floor(2 ** 15 / STATE.unit) - RUN / 2;
  let heaviest = room;
  for (let first = 0; first < weights.length; first += RUN) {
    let sum = 0;
    for (let column = first; column < first + RUN; column++) sum += Math.abs(weights[column]);
    heaviest = Math.max(heaviest, sum);
  }
  return room / heaviest;
}

/** A matrix that multiplies states, in the kernel's memory. Its columns are a multiple of RUN. */
export class StateLayer {
  /** The rows, rounded up to whole blocks: how many floats `apply` writes for each input. */
  readonly outputs: number;
  readonly #columns: number;
  readonly #address: number;
  readonly #kernel: Kernel;

  /** A block of rows has, for each run, its 16-bit starting sums and its pairs of columns. Scales and biases follow. */
  constructor(kernel: Kernel, { rows, columns, values, scales, biases }: Matrix) {
    this.outputs = Math.ceil(rows / STATE_BLOCK) * STATE_BLOCK;
    this.#columns = columns;
    this.#kernel = kernel;
    const runBytes = STATE_BLOCK * (2 + RUN);
    const blockBytes = (columns / RUN) * runBytes + STATE_BLOCK * 8;
    this.#address = kernel.allocate((this.outputs / STATE_BLOCK) * blockBytes);
    const { buffer } = kernel.memory;
    const [bytes, shorts, floats] = [new Int8Array(buffer), new Int16Array(buffer), new Float32Array(buffer)];
    for (let row = 0; row < rows; row++) {
      const lane = row % STATE_BLOCK;
      const weights = values.subarray(row * columns, (row + 1) * columns);
      const shrinkage = shrinkageOf(weights);
      let run = this.#address + Math.floor(row / STATE_BLOCK) * blockBytes;
      for (let first = 0; first < columns; first += RUN, run += runBytes) {
        // Half of the eighth's step, so that it is rounded and not cut.
        shorts[run / 2 + lane] = 4;
        for (let column = 0; column < RUN; column++) {
          const weight = Math.round(weights[first + column] * shrinkage);
          bytes[run + (2 + (column & ~1)) * STATE_BLOCK + 2 * lane + (column & 1)] = weight;
          shorts[run / 2 + lane] -= weight * STATE.zero;
        }
      }
      floats[run / 4 + lane] = (8 * scales[row]) / (STATE.unit * shrinkage);
      floats[run / 4 + lane + STATE_BLOCK] = biases[row];
    }
  }

  apply(inputs: number, count: number, outputs: number): void {
    this.#kernel.multiplyStates(this.#address, this.outputs, this.#columns, inputs, count, outputs);
  }
}
