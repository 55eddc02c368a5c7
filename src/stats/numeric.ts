/** Numerical routines that simple-statistics lacks. */

/** B(2k) / (2k)!, for the Euler-Maclaurin formula. */
const BERNOULLI = [1 / 12, -1 / 720, 1 / 30240, -1 / 1209600, 1 / 47900160];
const ASYMPTOTIC_FROM = 20;

/** The sum of (q + k)^-s over k from 0. Below s = 1 it is the continuation, so differences still give finite sums. */
export function hurwitzZeta(s: number, q: number): number {
  let sum = 0;
  let x = q;
  for (; x < ASYMPTOTIC_FROM; x++) sum += x ** -s;
  const power = x ** -s;
  sum += (power * x) / (s - 1) + power / 2;
  let term = (s * power) / x;
  for (let k = 0; k < BERNOULLI.length; k++) {
    sum += BERNOULLI[k] * term;
    term *= ((s + 2 * k + 1) * (s + 2 * k + 2)) / (x * x);
  }
  return sum;
}

/** Where a function with one minimum between `low` and `high` has it, by golden-section search. */
export function minimise(cost: (x: number) => number, low: number, high: number, tolerance = 1e-7): number {
  const golden = (Math.sqrt(5) - 1) / 2;
  let [a, b] = [low, high];
  let [left, right] = [b - golden * (b - a), a + golden * (b - a)];
  let [atLeft, atRight] = [cost(left), cost(right)];
  while (b - a > tolerance) {
    if (atLeft < atRight) {
      [b, right, atRight] = [right, left, atLeft];
      left = b - golden * (b - a);
      atLeft = cost(left);
    } else {
      [a, left, atLeft] = [left, right, atRight];
      right = a + golden * (b - a);
      atRight = cost(right);
    }
  }
  return (a + b) / 2;
}

/** About `count` whole numbers from 1 to `last`, evenly spaced on a logarithmic scale. */
export function logSpaced(last: number, count: number): number[] {
  return last < 1 ? [] : [...new Set(Array.from({ length: count }, (_, i) => Math.round(last ** (i / (count - 1)))))];
}
