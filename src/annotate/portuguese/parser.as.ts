// The hot loops of the built-in annotator, in AssemblyScript. kernel.ts states each function's contract.
// Activations are 16-bit integers in units of 1/1024 and weights lie within ±127, so a sum of 512 products fits 32 bits.

const UNIT: f32 = 1024;
const STATE_UNIT: f32 = 63;
const STATE_ZERO: f32 = 64;
const LARGEST: f32 = 31.99;
/** Adding 1.5 * 2^23 leaves a float's rounded value in its low bits, far faster than a saturating conversion. */
const ROUNDER: f32 = 12582912;

const PAGE: usize = 65536;
let free: usize = __heap_base;

export function allocate(bytes: usize): usize {
  const address = (free + 63) & ~63;
  free = address + bytes;
  memory.grow(<i32>((free + PAGE - 1) / PAGE) - memory.size());
  return address;
}

export function clear(size: i32, floats: usize): void {
  for (let i = 0; i < size; i += 4) v128.store(floats + 4 * i, f32x4.splat(0));
}

export function accumulate(size: i32, row: usize, scale: f32, sum: usize): void {
  for (let i = 0; i < size; i += 4) {
    const values = f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(i16x8.extend_low_i8x16_s(v128.load32_zero(row + i))));
    v128.store(sum + 4 * i, f32x4.add(v128.load(sum + 4 * i), f32x4.mul(values, f32x4.splat(scale))));
  }
}

export function standardise(size: i32, input: usize, output: usize): void {
  let total: f32 = 0;
  let squares: f32 = 0;
  for (let i = 0; i < size; i++) {
    const value = load<f32>(input + 4 * i);
    total += value;
    squares += value * value;
  }
  const mean = total / <f32>size;
  const scale = f32x4.splat(1 / sqrt<f32>(squares / <f32>size - mean * mean + 1e-5));
  for (let i = 0; i < size; i += 4) {
    storeActivations(output + 2 * i, f32x4.mul(f32x4.sub(v128.load(input + 4 * i), f32x4.splat(mean)), scale));
  }
}

// Six sums at a time is the most that V8 keeps in x86 registers. With eight it spills, and runs at half the speed.
export function multiply(matrix: usize, rows: i32, columns: i32, input: usize, output: usize): void {
  const end = input + 2 * columns;
  for (let row = 0; row < rows; row += 24) {
    let a = i32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    let e = a;
    let f = a;
    let pair = input;
    do {
      const x = v128.load32_splat(pair);
      a = i32x4.add(a, i32x4.dot_i16x8_s(x, v128.load(matrix, 0)));
      b = i32x4.add(b, i32x4.dot_i16x8_s(x, v128.load(matrix, 16)));
      c = i32x4.add(c, i32x4.dot_i16x8_s(x, v128.load(matrix, 32)));
      d = i32x4.add(d, i32x4.dot_i16x8_s(x, v128.load(matrix, 48)));
      e = i32x4.add(e, i32x4.dot_i16x8_s(x, v128.load(matrix, 64)));
      f = i32x4.add(f, i32x4.dot_i16x8_s(x, v128.load(matrix, 80)));
      pair += 4;
      matrix += 96;
    } while (pair < end);
    inline.always(rescale(a, matrix, output));
    inline.always(rescale(b, matrix + 16, output + 16));
    inline.always(rescale(c, matrix + 32, output + 32));
    inline.always(rescale(d, matrix + 48, output + 48));
    inline.always(rescale(e, matrix + 64, output + 64));
    inline.always(rescale(f, matrix + 80, output + 80));
    matrix += 192;
    output += 96;
  }
}

/** Adds what two columns give to the sums of eight rows. */
function addPair(sums: v128, weights: v128, pair: v128): v128 {
  return i16x8.add(sums, i16x8.relaxed_dot_i8x16_i7x16_s(weights, pair));
}

/** Adds an eighth of a run's sums to the totals so far. */
function addRun(sums: v128, totals: usize): void {
  v128.store(totals, i16x8.add_sat_s(v128.load(totals), i16x8.shr_s(sums, 3)));
}

const TOTALS = memory.data(96, 16);

// Bytes multiply twice as fast as 16-bit integers, as long as their sums stay in 16 bits too. So 16 columns are summed
// at a time. A run's sums start at what takes the states' zero out of them, and may wrap round on the way.
export function multiplyStates(matrix: usize, rows: i32, columns: i32, input: usize, count: i32, output: usize): void {
  for (let row = 0; row < rows; row += 48, matrix += 54 * columns + 384) {
    for (let word = 0, pair = input; word < count; word++) {
      let weights = matrix;
      for (let i = 0; i < 96; i += 16) v128.store(TOTALS + i, i32x4.splat(0));
      const end = pair + columns;
      do {
        let a = v128.load(weights, 0);
        let b = v128.load(weights, 16);
        let c = v128.load(weights, 32);
        let d = v128.load(weights, 48);
        let e = v128.load(weights, 64);
        let f = v128.load(weights, 80);
        weights += 96;
        const endOfRun = pair + 16;
        do {
          const x = v128.load16_splat(pair);
          a = inline.always(addPair(a, v128.load(weights, 0), x));
          b = inline.always(addPair(b, v128.load(weights, 16), x));
          c = inline.always(addPair(c, v128.load(weights, 32), x));
          d = inline.always(addPair(d, v128.load(weights, 48), x));
          e = inline.always(addPair(e, v128.load(weights, 64), x));
          f = inline.always(addPair(f, v128.load(weights, 80), x));
          pair += 2;
          weights += 96;
        } while (pair < endOfRun);
        inline.always(addRun(a, TOTALS));
        inline.always(addRun(b, TOTALS + 16));
        inline.always(addRun(c, TOTALS + 32));
        inline.always(addRun(d, TOTALS + 48));
        inline.always(addRun(e, TOTALS + 64));
        inline.always(addRun(f, TOTALS + 80));
      } while (pair < end);
      const at = output + 4 * (word * rows + row);
      for (let i = 0; i < 192; i += 16) {
        const sums = f32x4.convert_i32x4_s(v128.load16x4_s(TOTALS + i / 2));
        v128.store(at + i, f32x4.add(f32x4.mul(sums, v128.load(weights + i)), v128.load(weights + i, 192)));
      }
    }
  }
}

function rescale(sums: v128, scales: usize, output: usize): void {
  v128.store(output, f32x4.add(f32x4.mul(f32x4.convert_i32x4_s(sums), v128.load(scales)), v128.load(scales, 96)));
}

function storeActivations(at: usize, values: v128): void {
  const rounder = f32x4.splat(ROUNDER);
  const rounded = i32x4.sub(f32x4.add(f32x4.mul(values, f32x4.splat(UNIT)), rounder), rounder);
  v128.store64_lane(at, i16x8.narrow_i32x4_s(rounded, rounded), 0);
}

// In memory, since newer versions of V8 would build each constant again in every round of a loop.
const TANH = memory.data<f32>([-3.2961, 3.2961, 21.9252, 7.909, 22.1522]);

/** x(x² + a) / (bx² + c), fitted to lie within 0.003 of tanh and to reach 1 at the bound. */
function tanh(value: v128): v128 {
  const x = f32x4.pmin(f32x4.pmax(value, v128.load32_splat(TANH, 0)), v128.load32_splat(TANH, 4));
  const square = f32x4.mul(x, x);
  const above = f32x4.mul(x, f32x4.add(square, v128.load32_splat(TANH, 8)));
  return f32x4.div(above, f32x4.add(f32x4.mul(square, v128.load32_splat(TANH, 12)), v128.load32_splat(TANH, 16)));
}

function sumAt(a: usize, b: usize, offset: usize): v128 {
  return f32x4.add(v128.load(a + offset), v128.load(b + offset));
}

// sigmoid(x) is (tanh(x / 2) + 1) / 2. Three short loops overlap their rounds better than one long one.
export function step(size: i32, gates: usize, feedback: usize, cell: usize, state: usize): void {
  const bytes: usize = 4 * size;
  const half = f32x4.splat(0.5);
  const one = f32x4.splat(1);
  const unit = f32x4.splat(STATE_UNIT / 2);
  const rounder = f32x4.splat(ROUNDER + STATE_ZERO);
  for (let i: usize = 0; i < 4 * bytes; i += 16)
    v128.store(feedback + i, inline.always(tanh(sumAt(gates, feedback, i))));
  for (let i: usize = 0; i < bytes; i += 16) {
    const forgotten = f32x4.mul(f32x4.add(v128.load(feedback + bytes + i), one), v128.load(cell + i));
    const added = f32x4.mul(f32x4.add(v128.load(feedback + i), one), v128.load(feedback + 2 * bytes + i));
    v128.store(cell + i, f32x4.mul(f32x4.add(forgotten, added), half));
  }
  for (let i: usize = 0; i < bytes; i += 16) {
    const output = f32x4.mul(f32x4.add(v128.load(feedback + 3 * bytes + i), one), unit);
    const rounded = f32x4.add(f32x4.mul(output, inline.always(tanh(v128.load(cell + i)))), rounder);
    v128.store32_lane(
      state + i / 4,
      i8x16.shuffle(rounded, rounded, 0, 4, 8, 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
      0,
    );
  }
}

export function rectify(size: i32, a: usize, b: usize, output: usize): void {
  for (let i: usize = 0; i < <usize>(4 * size); i += 16) {
    storeActivations(output + i / 2, f32x4.pmin(f32x4.pmax(sumAt(a, b, i), f32x4.splat(0)), f32x4.splat(LARGEST)));
  }
}

export function similarities(size: i32, query: usize, keys: usize, stride: i32, count: i32, output: usize): void {
  for (let key = 0; key < count; key++, keys += stride) {
    let even = f32x4.splat(0);
    let odd = even;
    for (let i: usize = 0; i < <usize>(4 * size); i += 32) {
      even = f32x4.add(even, f32x4.mul(v128.load(query + i), v128.load(keys + i)));
      odd = f32x4.add(odd, f32x4.mul(v128.load(query + i, 16), v128.load(keys + i, 16)));
    }
    const sum = f32x4.add(even, odd);
    const low = f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 1);
    store<f32>(output + 4 * key, low + f32x4.extract_lane(sum, 2) + f32x4.extract_lane(sum, 3));
  }
}

// Eisner's algorithm. Its tables are indexed [head][other end], and `completeByEnd` is the transpose of `complete`,
// so that every maximum runs along two rows.
let side: i32 = 0;
let complete: usize = 0;
let completeByEnd: usize = 0;
let incomplete: usize = 0;

function at(table: usize, row: i32, column: i32): usize {
  return table + 4 * (row * side + column);
}

function bestSum(a: usize, b: usize, count: i32): f32 {
  if (count < 4) {
    const place = 4 * placeOfBestSum(a, b, count);
    return load<f32>(a + place) + load<f32>(b + place);
  }
  const last: usize = 4 * (count - 4);
  let best = sumAt(a, b, last);
  for (let i: usize = 0; i < last; i += 16) best = f32x4.pmax(best, sumAt(a, b, i));
  best = f32x4.pmax(best, v128.shuffle<f32>(best, best, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmax(best, v128.shuffle<f32>(best, best, 1, 0, 3, 2)), 0);
}

function placeOfBestSum(a: usize, b: usize, count: i32): i32 {
  let place = 0;
  let best = load<f32>(a) + load<f32>(b);
  for (let i = 1; i < count; i++) {
    const sum = load<f32>(a + 4 * i) + load<f32>(b + 4 * i);
    if (sum > best) {
      best = sum;
      place = i;
    }
  }
  return place;
}

function setComplete(head: i32, end: i32, score: f32): void {
  store<f32>(at(complete, head, end), score);
  store<f32>(at(completeByEnd, end, head), score);
}

function traceComplete(head: i32, end: i32, heads: usize): void {
  if (head === end) return;
  const first = head < end ? head + 1 : end;
  const child = first + placeOfBestSum(at(incomplete, head, first), at(completeByEnd, end, first), abs(head - end));
  store<i32>(heads + 4 * child, head);
  const left = min(head, child);
  const right = max(head, child);
  const split = left + placeOfBestSum(at(complete, left, left), at(complete, right, left + 1), right - left);
  traceComplete(left, split, heads);
  traceComplete(right, split + 1, heads);
  traceComplete(child, end, heads);
}

export function bestTree(words: i32, scores: usize, tables: usize, heads: usize): void {
  side = words + 1;
  complete = tables;
  completeByEnd = at(complete, side, 0);
  incomplete = at(completeByEnd, side, 0);
  for (let word = 1; word <= words; word++) setComplete(word, word, 0);
  for (let width = 1; width < words; width++) {
    for (let s = 1, t = 1 + width; t <= words; s++, t++) {
      const halves = bestSum(at(complete, s, s), at(complete, t, s + 1), width);
      store<f32>(at(incomplete, s, t), halves + load<f32>(at(scores, t, s)));
      store<f32>(at(incomplete, t, s), halves + load<f32>(at(scores, s, t)));
      setComplete(t, s, bestSum(at(incomplete, t, s), at(completeByEnd, s, s), width));
      setComplete(s, t, bestSum(at(incomplete, s, s + 1), at(completeByEnd, t, s + 1), width));
    }
  }
  let root = 1;
  let best: f32 = -Infinity;
  for (let word = 1; word <= words; word++) {
    const score =
      load<f32>(at(complete, word, 1)) + load<f32>(at(complete, word, words)) + load<f32>(at(scores, word, 0));
    if (score > best) {
      best = score;
      root = word;
    }
  }
  store<i32>(heads + 4 * root, 0);
  traceComplete(root, 1, heads);
  traceComplete(root, words, heads);
}
