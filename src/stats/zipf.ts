import { gammaln, linearRegression } from 'simple-statistics';
import { hurwitzZeta, logSpaced, minimise } from './numeric.ts';

/** A frequency list without its words: how many types have each frequency, the highest first. Every fit runs on this. */
export type Spectrum = { frequency: number; types: number }[];

export function spectrumOf(frequencies: Iterable<number>): Spectrum {
  const types = new Map<number, number>();
  for (const frequency of frequencies) types.set(frequency, (types.get(frequency) ?? 0) + 1);
  return [...types].sort(([a], [b]) => b - a).map(([frequency, count]) => ({ frequency, types: count }));
}

const typesOf = (spectrum: Spectrum): number => spectrum.reduce((sum, { types }) => sum + types, 0);
export const tokensOf = (spectrum: Spectrum): number =>
  spectrum.reduce((sum, { frequency, types }) => sum + frequency * types, 0);
export const typesWith = (spectrum: Spectrum, frequency: number): number =>
  spectrum.find((step) => step.frequency === frequency)?.types ?? 0;

/** The frequency at each of some rising ranks. */
export function frequenciesAt(spectrum: Spectrum, ranks: number[]): number[] {
  let [step, last] = [-1, 0];
  return ranks.map((rank) => {
    while (last < rank) last += spectrum[++step].types;
    return spectrum[step].frequency;
  });
}

/** The tokens that the `ranks` most frequent types account for. */
export function coverage(spectrum: Spectrum, ranks: number): number {
  let [left, tokens] = [ranks, 0];
  for (const { frequency, types } of spectrum) {
    tokens += frequency * Math.min(left, types);
    left -= Math.min(left, types);
  }
  return tokens;
}

/** The fewest types that account for `tokens` tokens. */
export function typesCovering(spectrum: Spectrum, tokens: number): number {
  let [left, ranks] = [tokens, 0];
  for (const { frequency, types } of spectrum) {
    const taken = Math.max(0, Math.min(types, Math.ceil(left / frequency)));
    ranks += taken;
    left -= taken * frequency;
  }
  return ranks;
}

/** Least squares of ln f on ln r over every rank: f = constant / r^exponent. It needs two different frequencies. */
export function fitLeastSquares(
  spectrum: Spectrum,
): { exponent: number; constant: number; rSquared: number } | undefined {
  if (spectrum.length < 2) return undefined;
  let [n, x, y, xx, xy, yy] = [0, 0, 0, 0, 0, 0];
  for (const { frequency, types } of spectrum) {
    const lnF = Math.log(frequency);
    let lnRanks = 0;
    for (let i = 0; i < types; i++) {
      const lnR = Math.log(++n);
      lnRanks += lnR;
      xx += lnR * lnR;
    }
    x += lnRanks;
    xy += lnRanks * lnF;
    y += types * lnF;
    yy += types * lnF * lnF;
  }
  const [covariance, ofRanks, ofFrequencies] = [xy - (x * y) / n, xx - (x * x) / n, yy - (y * y) / n];
  const exponent = -covariance / ofRanks;
  return {
    exponent,
    constant: Math.exp((y + exponent * x) / n),
    rSquared: covariance ** 2 / (ofRanks * ofFrequencies),
  };
}

export interface PowerLaw {
  /** P(frequency = x) is proportional to x^-alpha from `xMin` up. */
  alpha: number;
  xMin: number;
  /** The Kolmogorov-Smirnov distance. */
  distance: number;
  /** The types at or above `xMin`. */
  tail: number;
}

const MAX_ALPHA = 6;
/** A tail needs this many different frequencies, or the best fit would be one through two or three points. */
const MIN_TAIL_STEPS = 4;

/** The discrete maximum-likelihood power law, at the `xMin` that brings it nearest the data (Clauset, Shalizi and Newman 2009). */
export function fitPowerLaw(spectrum: Spectrum): PowerLaw | undefined {
  const above = [{ types: 0, logs: 0 }];
  for (const { frequency, types } of spectrum) {
    const before = above[above.length - 1];
    above.push({ types: before.types + types, logs: before.logs + types * Math.log(frequency) });
  }
  let best: PowerLaw | undefined;
  for (let from = spectrum.length - 1; from >= MIN_TAIL_STEPS - 1; from--) {
    const xMin = spectrum[from].frequency;
    const { types: tail, logs } = above[from + 1];
    const alpha = minimise((a) => tail * Math.log(hurwitzZeta(a, xMin)) + a * logs, 1.0001, MAX_ALPHA);
    const total = hurwitzZeta(alpha, xMin);
    const toBeat = best?.distance ?? Infinity;
    let distance = 0;
    for (let step = from; step >= 0 && distance < toBeat; step--) {
      distance = Math.max(
        distance,
        Math.abs(above[step + 1].types / tail - hurwitzZeta(alpha, spectrum[step].frequency) / total),
      );
    }
    if (distance < toBeat) best = { alpha, xMin, distance, tail };
  }
  return best;
}

/** The maximum-likelihood Zipf-Mandelbrot law over the observed ranks: f = constant / (r + shift)^exponent. */
export function fitMandelbrot(spectrum: Spectrum): { exponent: number; shift: number; constant: number } | undefined {
  if (spectrum.length < 3) return undefined;
  const [types, tokens] = [typesOf(spectrum), tokensOf(spectrum)];
  const normaliser = (exponent: number, shift: number): number =>
    hurwitzZeta(exponent, 1 + shift) - hurwitzZeta(exponent, types + 1 + shift);
  const bestAt = (shift: number): { exponent: number; cost: number } => {
    let [rank, logs] = [0, 0];
    for (const { frequency, types: count } of spectrum) {
      logs +=
        frequency *
        (count === 1 ? Math.log(rank + 1 + shift) : gammaln(rank + count + 1 + shift) - gammaln(rank + 1 + shift));
      rank += count;
    }
    const cost = (exponent: number): number => exponent * logs + tokens * Math.log(normaliser(exponent, shift));
    const exponent = minimise(cost, 0.01, MAX_ALPHA);
    return { exponent, cost: cost(exponent) };
  };
  const shift = Math.expm1(minimise((x) => bestAt(Math.expm1(x)).cost, -3, 7, 1e-5));
  const { exponent } = bestAt(shift);
  return { exponent, shift, constant: tokens / normaliser(exponent, shift) };
}

/**
 * Heaps' law, types = constant · tokens^exponent, fitted over the last three powers of ten of the size. The curve is
 * the expected number of types in a random sample, so the order of the documents does not matter.
 */
export function fitHeaps(spectrum: Spectrum): { exponent: number; constant: number } | undefined {
  const tokens = tokensOf(spectrum);
  const points = logSpaced(Math.min(tokens, 1000), 30).map((step) => {
    const share = step / Math.min(tokens, 1000);
    const types = spectrum.reduce(
      (sum, { frequency, types: count }) => sum + count * (1 - (1 - share) ** frequency),
      0,
    );
    return [Math.log(share * tokens), Math.log(types)];
  });
  if (points.length < 2) return undefined;
  const { m, b } = linearRegression(points);
  return { exponent: m, constant: Math.exp(b) };
}
