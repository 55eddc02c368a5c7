import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cuesOf, END_MARKS } from '../../../src/annotate/portuguese/cues.ts';
import { Layer, loadKernel, STATE, StateLayer, UNIT } from '../../../src/annotate/portuguese/kernel.ts';
import { DISTANCE_BUCKETS, REACH } from '../../../src/annotate/portuguese/labels.ts';
import { readModel } from '../../../src/annotate/portuguese/model.ts';
import { Morphology } from '../../../src/annotate/portuguese/morphology.ts';
import { Network } from '../../../src/annotate/portuguese/network.ts';
import { decodeWeights, encodeWeights, type Matrix } from '../../../src/annotate/portuguese/weights.ts';
import { matrixOf } from '../../../training/quantise.ts';

const { weights, morphology: lexicon } = readModel();
const { sizes, matrices, labels } = weights;

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
const dot = (a: number[], b: number[]) => sum(a.map((value, i) => value * b[i]));
const add = (a: number[], b: number[]) => a.map((value, i) => value + b[i]);
const relu = (values: number[]) => values.map((value) => Math.max(0, value));
const sigmoid = (x: number) => 1 / (1 + Math.exp(-x));
const rowOf = ({ values, scales, columns }: Matrix, row: number) =>
  Array.from(values.subarray(row * columns, (row + 1) * columns), (value) => value * scales[row]);
const times = (matrix: Matrix, input: number[]) =>
  Array.from(matrix.biases, (bias, row) => bias + dot(rowOf(matrix, row), input));

function plainSweep(matrix: Matrix, gates: number[][]): number[][] {
  const n = sizes.state;
  let cell = new Array(n).fill(0);
  let state = cell;
  return gates.map((input) => {
    const all = add(input, times(matrix, state));
    cell = cell.map((kept, i) => sigmoid(all[n + i]) * kept + sigmoid(all[i]) * Math.tanh(all[2 * n + i]));
    state = cell.map((kept, i) => sigmoid(all[3 * n + i]) * Math.tanh(kept));
    return state;
  });
}

function plainEncode(cueLists: string[][]): number[][] {
  let vectors = [[END_MARKS[0]], ...cueLists, [END_MARKS[1]]].map((cues) => {
    const rows = cues.map((cue) => weights.cues.indexOf(cue)).filter((row) => row >= 0);
    const total = rows.map((row) => rowOf(matrices.cues, row)).reduce(add);
    const centred = total.map((value) => value - sum(total) / total.length);
    return centred.map((value) => value / Math.sqrt(dot(centred, centred) / total.length + 1e-5));
  });
  for (let n = 0; n < sizes.layers; n++) {
    const gates = vectors.map((vector) => times(matrices[`input${n}`], vector));
    const forward = plainSweep(
      matrices[`forward${n}`],
      gates.map((all) => all.slice(0, 4 * sizes.state)),
    );
    const backward = plainSweep(matrices[`backward${n}`], gates.map((all) => all.slice(4 * sizes.state)).reverse());
    vectors = forward.map((state, i) => [...state, ...backward[forward.length - 1 - i]]);
  }
  return vectors.slice(0, -1);
}

/** Every projective tree with one root, as the heads of words 1 to n. */
function* projectiveTrees(n: number): Generator<number[]> {
  function* forests(from: number, to: number, head: number): Generator<number[]> {
    if (from > to) yield [];
    for (let end = from; end <= to; end++) {
      for (const first of trees(from, end, head))
        for (const rest of forests(end + 1, to, head)) yield [...first, ...rest];
    }
  }
  function* trees(from: number, to: number, head: number): Generator<number[]> {
    for (let top = from; top <= to; top++) {
      for (const left of forests(from, top - 1, top)) {
        for (const right of forests(top + 1, to, top)) yield [...left, head, ...right];
      }
    }
  }
  yield* trees(1, n, 0);
}

test('a packed matrix multiplies like a plain one', async () => {
  const kernel = loadKernel();
  const [input, output] = [kernel.allocate(1024), kernel.allocate(1024)];
  const numbers = (length: number) =>
    fc.array(fc.integer({ min: -32767, max: 32767 }), { minLength: length, maxLength: length });
  const cases = fc
    .tuple(fc.integer({ min: 1, max: 60 }), fc.constantFrom(8, 24, 64))
    .chain(([rows, columns]) => fc.tuple(numbers(rows * columns), numbers(rows), numbers(columns)));
  fc.assert(
    fc.property(cases, ([values, biases, activations]) => {
      const matrix = matrixOf(
        values.map((value) => value / 32767),
        activations.length,
        biases.map((bias) => bias / 32767),
      );
      const layer = new Layer(kernel, matrix);
      new Int16Array(kernel.memory.buffer, input).set(activations);
      layer.apply(input, output);
      const expected = times(
        matrix,
        activations.map((value) => value / UNIT),
      );
      expect([...new Float32Array(kernel.memory.buffer, output, matrix.rows)]).toEqual(
        expected.map((value) => expect.closeTo(value, 3)),
      );
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('a matrix multiplies states like a plain one, even when every product is as large as can be', async () => {
  const kernel = loadKernel();
  const [input, output] = [kernel.allocate(1024), kernel.allocate(2048)];
  const numbers = (length: number, most: number) =>
    fc.oneof(
      fc.array(fc.integer({ min: -most, max: most }), { minLength: length, maxLength: length }),
      fc.constantFrom(-most, most).map((extreme) => new Array(length).fill(extreme)),
    );
  const cases = fc
    .tuple(fc.integer({ min: 1, max: 100 }), fc.constantFrom(16, 96, 128))
    .chain(([rows, columns]) =>
      fc.tuple(numbers(rows * columns, 127), fc.array(numbers(columns, STATE.unit), { minLength: 1, maxLength: 3 })),
    );
  fc.assert(
    fc.property(cases, ([values, vectors]) => {
      const columns = vectors[0].length;
      const matrix = matrixOf(
        values.map((value) => value / 127),
        columns,
        values.slice(0, values.length / columns),
      );
      const layer = new StateLayer(kernel, matrix);
      new Int8Array(kernel.memory.buffer, input).set(vectors.flat().map((value) => value + STATE.zero));
      layer.apply(input, vectors.length, output);
      for (const [word, vector] of vectors.entries()) {
        const found = new Float32Array(kernel.memory.buffer, output + 4 * word * layer.outputs, matrix.rows);
        const expected = times(
          matrix,
          vector.map((value) => value / STATE.unit),
        );
        // A sum that wrapped round would be off by 8 or more.
        expect(Math.max(...expected.map((value, row) => Math.abs(value - found[row])))).toBeLessThan(0.4);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('the tree found is the best of all projective trees', async () => {
  const kernel = loadKernel();
  const [scores, tables, heads] = [kernel.allocate(1024), kernel.allocate(4096), kernel.allocate(64)];
  const squares = fc.array(fc.integer({ min: -50, max: 50 }), { minLength: 64, maxLength: 64 });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 7 }), squares, (n, square) => {
      new Float32Array(kernel.memory.buffer, scores).set(square);
      kernel.bestTree(n, scores, tables, heads);
      const found = [...new Int32Array(kernel.memory.buffer, heads + 4, n)];
      const all = [...projectiveTrees(n)];
      const scoreOf = (tree: number[]) => sum(tree.map((head, i) => square[(i + 1) * (n + 1) + head]));
      expect(all.map(String)).toContain(String(found));
      expect(scoreOf(found)).toBe(Math.max(...all.map(scoreOf)));
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('the network agrees with the same computation in plain floating point', async () => {
  const kernel = loadKernel();
  const network = new Network(kernel, weights);
  const morphology = new Morphology(lexicon);
  const forms = fc.constantFrom(...'o a de que Banco lucros subiram , não 12,5 AÇÕES xyzzy-se pagar .'.split(' '));
  // Rounding may decide a near tie either way.
  const expectNearlyBest = (chosen: number, all: number[]) => expect(chosen).toBeGreaterThan(Math.max(...all) - 0.2);
  fc.assert(
    fc.property(fc.array(forms, { minLength: 1, maxLength: 6 }), (sentence) => {
      const cues = sentence.map((form) => cuesOf(form, morphology));
      for (const [slot, list] of cues.entries()) network.encoder.store(slot, list);
      const { tags, heads, relations } = network.predict([...cues.keys()]);
      const parts = plainEncode(cues).map((vector, place) => {
        const fast = new Int8Array(kernel.memory.buffer, network.encoder.vectorAt(place), vector.length);
        expect(
          Math.max(...vector.map((value, i) => Math.abs(value - (fast[i] - STATE.zero) / STATE.unit))),
        ).toBeLessThan(0.1);
        const all = times(matrices.project, vector);
        const [tag, query, key, dependent, governor] = [
          sizes.tag,
          sizes.arc,
          sizes.arc,
          sizes.relation,
          sizes.relation,
        ].map((width) => all.splice(0, width));
        return { tag, query, key, dependent, governor, distance: all };
      });
      const arc = (head: number, i: number) =>
        dot(parts[i + 1].query, parts[head].key) +
        parts[i + 1].distance[DISTANCE_BUCKETS[REACH + (head && head - i - 1)]];
      expectNearlyBest(
        sum(heads.map(arc)),
        [...projectiveTrees(heads.length)].map((tree) => sum(tree.map(arc))),
      );
      for (const [i, tag] of tags.entries()) {
        const scores = times(matrices.tag, relu(parts[i + 1].tag));
        const { upos } = labels.tags[tag];
        const tagScores = labels.tags.map((other, t) =>
          other.upos === upos
            ? weights.tagBiases[t] + sum(other.features.map((f) => scores[labels.upos.length + f]))
            : -Infinity,
        );
        expectNearlyBest(scores[upos], scores.slice(0, labels.upos.length));
        expectNearlyBest(tagScores[tag], tagScores);
        const isFree = (relation: number) => !/^(root|punct)$/.test(labels.relations[relation]);
        const relationScores = times(matrices.relation, relu(add(parts[i + 1].dependent, parts[heads[i]].governor)));
        if (isFree(relations[i]))
          expectNearlyBest(
            relationScores[relations[i]],
            relationScores.filter((_, r) => isFree(r)),
          );
      }
    }),
    { seed: 1, numRuns: 8 },
  );
});

test('weights come back from their file unchanged', () => {
  const small = { ...weights, cues: ['é'], matrices: { a: matrixOf([1, -2, 3], 3, [0.5]), b: matrixOf([4, 5], 1) } };
  expect(decodeWeights(encodeWeights(small))).toEqual(small);
});
