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

/** Positive and negative evidence that comes in clusters. That of one cluster must come together. */
export class Balance {
  positive = 0;
  negative = 0;
  private clusters = 0;
  private cluster = -1;
  /** The current cluster's positives and size, and over all clusters the sums of their squares and product. */
  private ownPositive = 0;
  private ownSize = 0;
  private positiveSquares = 0;
  private sizeSquares = 0;
  private products = 0;

  add(sign: number, cluster: number): void {
    if (cluster !== this.cluster) {
      this.cluster = cluster;
      this.clusters++;
      this.ownPositive = this.ownSize = 0;
    }
    const up = sign > 0 ? 1 : 0;
    this.positiveSquares += up * (2 * this.ownPositive + 1);
    this.sizeSquares += 2 * this.ownSize + 1;
    this.products += this.ownPositive + up * (this.ownSize + 1);
    this.ownPositive += up;
    this.ownSize++;
    this.positive += up;
    this.negative += 1 - up;
  }

  get size(): number {
    return this.positive + this.negative;
  }

  get score(): number | null {
    return this.size > 0 ? (this.positive - this.negative) / this.size : null;
  }

  /**
   * How many independent cases would be as informative, from the cluster-robust variance of the share. It is never
   * more than the cases, nor less than if each cluster were of one sign, which is assumed where the data cannot tell.
   */
  get effectiveSize(): number {
    const { size, clusters } = this;
    const share = this.positive / size;
    const least = size ** 2 / this.sizeSquares;
    if (clusters < 2 || share === 0 || share === 1) return size > 0 ? least : 0;
    const residuals = Math.max(0, this.positiveSquares - 2 * share * this.products + share ** 2 * this.sizeSquares);
    const variance = ((clusters / (clusters - 1)) * residuals) / size ** 2;
    return Math.min(size, Math.max(least, (share * (1 - share)) / variance));
  }

  summary(): Balanced {
    const { positive, negative, score, size } = this;
    const [low, high] =
      size > 0 ? wilson(positive / size, this.effectiveSize).map((share) => 2 * share - 1) : [null, null];
    return { positive, negative, score, low, high };
  }
}
