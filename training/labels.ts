import { DISTANCE_BUCKETS, featuresOf, type Labels } from '../src/annotate/portuguese/labels.ts';
import { normalize } from '../src/text/clean.ts';
import type { Word } from '../src/text/model.ts';

/** A sentence's labels as places in `Labels`. */
export interface Targets {
  tags: number[];
  heads: number[];
  relations: number[];
}

export interface Example<Input> extends Targets {
  inputs: Input[];
}

/** What PyTorch leaves out of a loss. */
const IGNORED = -100;
/** A label seen less often than this is mostly a slip of annotation. */
const LEAST_COUNT = 3;

export function countOf<Item>(items: Iterable<Item>): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

const common = (items: string[]) =>
  [...countOf(items)].flatMap(([item, count]) => (count >= LEAST_COUNT ? [item] : [])).sort();

export function labelsOf(words: Word[]): Labels {
  const tags = common(words.map((word) => `${word.upos}|${word.features}`)).map((tag) =>
    tag.split('|').filter(Boolean),
  );
  const upos = [...new Set(tags.map(([first]) => first))];
  const features = [...new Set(tags.flatMap((tag) => tag.slice(1)))].sort();
  return {
    upos,
    features,
    tags: tags.map(([first, ...rest]) => ({
      upos: upos.indexOf(first),
      features: rest.map((feature) => features.indexOf(feature)),
    })),
    relations: common(words.map((word) => word.relation)),
  };
}

export function examplesOf(labels: Labels, sentences: Word[][]): Example<string>[] {
  const tags = new Map(labels.tags.map((tag, i) => [`${labels.upos[tag.upos]}|${featuresOf(labels, i)}`, i]));
  const relations = new Map(labels.relations.map((relation, i) => [relation, i]));
  return sentences.map((words) => ({
    inputs: words.map((word) => normalize(word.form)),
    tags: words.map((word) => tags.get(`${word.upos}|${word.features}`) ?? IGNORED),
    heads: words.map((word) => word.head),
    relations: words.map((word) => relations.get(word.relation) ?? IGNORED),
  }));
}

/** The labels as workers/heads.py needs them. */
export function outputsOf(labels: Labels): object {
  return {
    uposCount: labels.upos.length,
    featureCount: labels.features.length,
    relationCount: labels.relations.length,
    tagUpos: labels.tags.map((tag) => tag.upos),
    tagFeatures: labels.tags.map((tag) => tag.features),
    distanceBuckets: DISTANCE_BUCKETS,
  };
}
