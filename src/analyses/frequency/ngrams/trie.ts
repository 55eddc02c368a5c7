/** An edge is its parent, its item and its child, side by side. */
const EDGE = 3;
/** The filter has this many bits for each slot of the table. */
const FILTER_BITS = 8;

/** Sequences of positive items. Nodes count from 1, and 0 is none. */
export class Trie {
  /** By item, the node of the sequences that start with it. */
  readonly roots: Int32Array;
  /** By node, 1 more than the index of the sequence that ends there. */
  readonly endingAt: Int32Array;
  private readonly edges: Int32Array;
  /** A bit for the hash of each edge. It is small enough to stay in the cache, and most look-ups end there. */
  private readonly filter: Int32Array;
  private readonly shift: number;
  private nodes = 0;

  /** First items are under `limit`. A sequence with an item that is not positive is left out. */
  constructor(sequences: ArrayLike<number>[], limit: number) {
    const items = sequences.reduce((sum, { length }) => sum + length, 0);
    const slots = 2 ** Math.ceil(Math.log2(1.2 * items + 8));
    this.roots = new Int32Array(limit);
    this.endingAt = new Int32Array(items + 1);
    this.edges = new Int32Array(EDGE * slots);
    this.filter = new Int32Array((slots * FILTER_BITS) / 32);
    this.shift = 32 - Math.log2(slots * FILTER_BITS);
    for (const [index, sequence] of sequences.entries()) {
      if (Array.prototype.some.call(sequence, (item) => item <= 0)) continue;
      this.roots[sequence[0]] ||= ++this.nodes;
      let node = this.roots[sequence[0]];
      for (let i = 1; i < sequence.length; i++) node = this.child(node, sequence[i]) || this.add(node, sequence[i]);
      this.endingAt[node] = index + 1;
    }
  }

  get isEmpty(): boolean {
    return this.nodes === 0;
  }

  child(parent: number, item: number): number {
    const hash = this.hash(parent, item);
    return (this.filter[hash >> 5] >>> hash) & 1 ? this.edges[this.placeOf(parent, item, hash) + 2] : 0;
  }

  private add(parent: number, item: number): number {
    const hash = this.hash(parent, item);
    this.filter[hash >> 5] |= 1 << hash;
    this.edges.set([parent, item, ++this.nodes], this.placeOf(parent, item, hash));
    return this.nodes;
  }

  private hash(parent: number, item: number): number {
    return (Math.imul(Math.imul(parent, -2048144789) ^ item, -1640531535) >>> this.shift) | 0;
  }

  /** Where the edge is, or the free place for it. */
  private placeOf(parent: number, item: number, hash: number): number {
    const { edges } = this;
    let at = EDGE * ((hash / FILTER_BITS) | 0);
    while (edges[at] !== 0 && (edges[at] !== parent || edges[at + 1] !== item))
      at = at + EDGE === edges.length ? 0 : at + EDGE;
    return at;
  }
}
