import type { Labels } from './labels.ts';

/** Row r stands for `scales[r] * values[r * columns + c]`, and a layer adds `biases[r]` to its output r. */
export interface Matrix {
  rows: number;
  columns: number;
  values: Int8Array;
  scales: Float32Array;
  biases: Float32Array;
}

/** The widths of the network's layers, each a multiple of 8, and `state` of 48 too. */
export interface Sizes {
  word: number;
  /** Of one direction of an LSTM layer. */
  state: number;
  layers: number;
  tag: number;
  arc: number;
  relation: number;
}

export interface Weights {
  sizes: Sizes;
  labels: Labels;
  /** The names of the rows of the matrix `cues`. */
  cues: string[];
  tagBiases: number[];
  /**
   * `cues`; for each LSTM layer n, `input<n>` (the gates of both directions), `forward<n>` and `backward<n>`;
   * `project` (the parts of `Heads` in training/workers/heads.py); `tag`; `relation`.
   */
  matrices: Record<string, Matrix>;
}

/** The length of a JSON header, the header, and then each matrix's scales, biases and values. */
export function encodeWeights({ matrices, ...rest }: Weights): Buffer {
  const shapes = Object.entries(matrices).map(([name, { rows, columns }]) => [name, rows, columns]);
  const header = Buffer.from(JSON.stringify({ ...rest, shapes }));
  const arrays = Object.values(matrices).flatMap(({ scales, biases, values }) => [scales, biases, values]);
  const parts = [Uint32Array.of(header.length), header, ...arrays];
  return Buffer.concat(parts.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength)));
}

export function decodeWeights(file: Buffer): Weights {
  let offset = 4 + file.readUInt32LE();
  const { shapes, ...rest } = JSON.parse(file.toString('utf8', 4, offset));
  const take = (bytes: number) => {
    offset += bytes;
    return new Uint8Array(file.subarray(offset - bytes, offset)).buffer;
  };
  const matrices: Record<string, Matrix> = {};
  for (const [name, rows, columns] of shapes) {
    const scales = new Float32Array(take(4 * rows));
    const biases = new Float32Array(take(4 * rows));
    matrices[name] = { rows, columns, scales, biases, values: new Int8Array(take(rows * columns)) };
  }
  return { ...rest, matrices };
}
