import type { Matrix, Sizes, Weights } from '../src/annotate/portuguese/weights.ts';

export function matrixOf(weights: number[], columns: number, biases?: number[]): Matrix {
  const rows = weights.length / columns;
  const scales = Float32Array.from({ length: rows }, (_, row) => {
    return Math.max(1e-9, ...weights.slice(row * columns, (row + 1) * columns).map(Math.abs)) / 127;
  });
  const values = Int8Array.from(weights, (weight, i) => Math.round(weight / scales[Math.floor(i / columns)]));
  return { rows, columns, scales, values, biases: Float32Array.from(biases ?? new Array(rows).fill(0)) };
}

/** The student's parameters, as workers/student.py names and encodes them, in eight bits. */
export function quantise(encoded: Record<string, string>, sizes: Sizes): Pick<Weights, 'matrices' | 'tagBiases'> {
  const get = (name: string) => [...new Float32Array(new Uint8Array(Buffer.from(encoded[name], 'base64')).buffer)];
  const matrices: Weights['matrices'] = { cues: matrixOf(get('encoder.cues.weight'), sizes.word) };
  for (let n = 0; n < sizes.layers; n++) {
    const [forward, backward] = ['l0', 'l0_reverse'].map(
      (end) => (part: string) => get(`encoder.layers.${n}.${part}_${end}`),
    );
    const both = (part: string) => [...forward(part), ...backward(part)];
    matrices[`input${n}`] = matrixOf(both('weight_ih'), n === 0 ? sizes.word : 2 * sizes.state, both('bias_ih'));
    matrices[`forward${n}`] = matrixOf(forward('weight_hh'), sizes.state, forward('bias_hh'));
    matrices[`backward${n}`] = matrixOf(backward('weight_hh'), sizes.state, backward('bias_hh'));
  }
  const widths = { project: 2 * sizes.state, tag: sizes.tag, relation: sizes.relation };
  for (const [name, width] of Object.entries(widths)) {
    matrices[name] = matrixOf(get(`heads.${name}.weight`), width, get(`heads.${name}.bias`));
  }
  // Training scales the product of query and key. Scaling the query's rows instead leaves nothing to do at run time.
  for (let row = sizes.tag; row < sizes.tag + sizes.arc; row++) {
    matrices.project.scales[row] /= Math.sqrt(sizes.arc);
    matrices.project.biases[row] /= Math.sqrt(sizes.arc);
  }
  return { matrices, tagBiases: get('heads.tag_bias') };
}
