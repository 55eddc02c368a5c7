const Z_95 = 1.959963984540054;

export interface Balanced {
  positive: number;
  negative: number;
  /** (positive - negative) / (positive + negative). With no evidence it is null, as are the bounds. */
  score: number | null;
  low: number | null;
  high: number | null;
}

/** The 95% Wilson interval of a share. */
export function wilson(share: number, size: number): [number, number] {
  const pull = Z_95 ** 2 / size;
  const half = Z_95 * Math.sqrt((share * (1 - share)) / size + pull / (4 * size));
  return [Math.max(0, (share + pull / 2 - half) / (1 + pull)), Math.min(1, (share + pull / 2 + half) / (1 + pull))];
}

/** What the tone of banks' earnings calls shows. It stands in where there are too few clusters to tell. */
const USUAL_CORRELATION = 0.02;
/** How many pairs of neighbours that figure is worth. */
const USUAL_PAIRS = 1;
/** From this many clusters, their own spread is trusted where it is the wider. */
const MANY_CLUSTERS = 10;

interface Cluster {
  id: number;
  positive: number;
  size: number;
}

/** The chance that a case of one cluster is positive and a case of the other is not, and the same for two cases of one. */
const discordBetween = (a: Cluster, b: Cluster): number =>
  (a.positive * (b.size - b.positive) + b.positive * (a.size - a.positive)) / (2 * a.size * b.size);
const discordWithin = ({ positive, size }: Cluster): number =>
  size > 1 ? (positive * (size - positive)) / (size * (size - 1)) : 0;

export const scoreOf = ({ positive, negative }: { positive: number; negative: number }): number | null =>
  positive + negative > 0 ? (positive - negative) / (positive + negative) : null;

/** Positive and negative evidence that comes in clusters. */
export class Balance {
  positive = 0;
  negative = 0;
  private readonly clusters = new Map<number, Cluster>();
  private last?: Cluster;

  add(sign: number, cluster: number): void {
    if (this.last?.id !== cluster) {
      this.last = this.clusters.get(cluster) ?? { id: cluster, positive: 0, size: 0 };
      this.clusters.set(cluster, this.last);
    }
    const own = this.last;
    const up = sign > 0 ? 1 : 0;
    own.positive += up;
    own.size++;
    this.positive += up;
    this.negative += 1 - up;
  }

  get size(): number {
    return this.positive + this.negative;
  }

  get score(): number | null {
    return scoreOf(this);
  }

  /**
   * The correlation of signs within a cluster: how much less two cases disagree there than across neighbouring
   * clusters. As in von Neumann's successive differences, slow change along the order is not taken for noise. Nor
   * is a jump between periods, unless most neighbours are of different ones.
   */
  correlation(order: (a: number, b: number) => number, periodOf: (cluster: number) => number = () => 0): number {
    const clusters = [...this.clusters.values()].sort((a, b) => order(a.id, b.id));
    const periods = clusters.map(({ id }) => periodOf(id));
    const close = periods.reduce((count, period, i) => count + Number(period === periods[i - 1]), 0);
    const skipsJumps = 3 * close >= clusters.length - 1;
    let [within, between, weights, squares] = [0, 0, 0, 0];
    for (let i = 1; i < clusters.length; i++) {
      const [a, b] = [clusters[i - 1], clusters[i]];
      const telling = Number(a.size > 1) + Number(b.size > 1);
      if (telling === 0 || (skipsJumps && periods[i] !== periods[i - 1])) continue;
      // The inverse of the variance of a squared difference.
      const weight = (1 / a.size + 1 / b.size + 2 * USUAL_CORRELATION) ** -2;
      within += (weight * (discordWithin(a) + discordWithin(b))) / telling;
      between += weight * discordBetween(a, b);
      weights += weight;
      squares += weight ** 2;
    }
    if (between === 0) return USUAL_CORRELATION;
    const pairs = weights ** 2 / squares;
    return (pairs * Math.max(0, 1 - within / between) + USUAL_PAIRS * USUAL_CORRELATION) / (pairs + USUAL_PAIRS);
  }

  /** How many independent cases would be as informative: by Kish's design effect, or the cluster-robust variance. */
  effectiveSize(correlation: number): number {
    const { size, clusters } = this;
    if (size === 0) return 0;
    const share = this.positive / size;
    let [squares, residuals] = [0, 0];
    for (const one of clusters.values()) {
      squares += one.size ** 2;
      residuals += (one.positive - share * one.size) ** 2;
    }
    const expected = size / (1 + correlation * (squares / size - 1));
    if (clusters.size < MANY_CLUSTERS || residuals === 0) return expected;
    const variance = ((clusters.size / (clusters.size - 1)) * residuals) / size ** 2;
    return Math.min(expected, Math.max(size ** 2 / squares, (share * (1 - share)) / variance));
  }

  summary(correlation: number): Balanced {
    const { positive, negative, score, size } = this;
    const [low, high] =
      size > 0 ? wilson(positive / size, this.effectiveSize(correlation)).map((share) => 2 * share - 1) : [null, null];
    return { positive, negative, score, low, high };
  }
}
