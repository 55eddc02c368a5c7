/** How much more frequent an item is in a corpus (`a` of `c`) than in a reference (`b` of `d`). */

/** The log-likelihood above which p < 0.0001. */
export const CRITICAL_LL = 15.13;

/** `observed · ln(observed / expected)`, which is 0 for a zero count. */
export function likelihoodTerm(observed: number, expected: number): number {
  return observed > 0 ? observed * Math.log(observed / expected) : 0;
}

/** The two-term log-likelihood of Shu (2021), formula 75. */
export function logLikelihood(a: number, b: number, c: number, d: number): number {
  const rate = (a + b) / (c + d);
  return Math.max(0, 2 * (likelihoodTerm(a, c * rate) + likelihoodTerm(b, d * rate)));
}

/** The ratio of relative frequencies, with 0.5 in place of a zero count. */
function ratio(a: number, b: number, c: number, d: number): number {
  return (a || 0.5) / c / ((b || 0.5) / d);
}

export const KEYNESS = {
  ll: logLikelihood,
  ratio,
  logRatio: (a: number, b: number, c: number, d: number): number => Math.log2(ratio(a, b, c, d)),
  /** Kilgarriff's simple maths, with 1 added to each frequency per million. */
  simpleMaths: (a: number, b: number, c: number, d: number): number => ((1e6 * a) / c + 1) / ((1e6 * b) / d + 1),
  /** The Bayesian information criterion, at one degree of freedom. */
  bic: (a: number, b: number, c: number, d: number): number => logLikelihood(a, b, c, d) - Math.log(c + d),
};

export type KeynessMeasure = keyof typeof KEYNESS;
