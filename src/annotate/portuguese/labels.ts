/** What the network can answer. A tag is a UPOS with a set of features. */
export interface Labels {
  upos: string[];
  /** Single features, such as `Number=Plur`. A tag scores the sum of its own, so rare tags learn from common ones. */
  features: string[];
  tags: { upos: number; features: number[] }[];
  relations: string[];
}

/** Heads further than this from their word all look equally far. */
export const REACH = 32;

const STEPS = [1, 2, 3, 4, 6, 10, 18];

/** The class of each offset from a word to its head, from -REACH to REACH. The class of offset 0 serves the root. */
export const DISTANCE_BUCKETS = Array.from({ length: 2 * REACH + 1 }, (_, i) => {
  const offset = i - REACH;
  return STEPS.length + Math.sign(offset) * STEPS.filter((step) => step <= Math.abs(offset)).length;
});

/** A tag's features in CoNLL-U's spelling. */
export function featuresOf(labels: Labels, tag: number): string {
  return labels.tags[tag].features.map((feature) => labels.features[feature]).join('|');
}
