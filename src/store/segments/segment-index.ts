import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { packagePath } from '../../package.ts';
import type { Store } from '../store.ts';
import type { Segment } from './segment.ts';
import type { Layer } from './segment-documents.ts';

/** In a smaller corpus, a query does even the longest counts in a second or two. */
export const LARGE_CORPUS = 30_000_000;

type Numbers = Uint8Array | Int32Array | Float64Array;

/**
 * Numbers that take a pass over a segment's words, and that a build therefore stores (src/indexes). They are found
 * under a digest of all that they depend on, so none goes stale. Without them a query does the pass itself.
 */
export interface SegmentIndex<T extends Numbers> {
  /** scripts/digest-rules.mjs lists the files whose rules make it. */
  name: 'formulas' | 'signs' | 'features' | 'style' | 'similarity' | 'tones' | 'counts';
  /** Tells apart those that the same rules make. */
  variant?: string;
  type: { new (buffer: ArrayBufferLike, offset: number, length: number): T; BYTES_PER_ELEMENT: number };
  /** What it depends on besides the segment and the rules. */
  inputs?(store: Store, segment: Segment): string;
  /** A segment with a document that lacks any of these gets none. */
  needs?: Layer[];
  /** A smaller corpus gets none. */
  leastWords?: number;
  /** That of each segment in turn. */
  make(store: Store, segments: Segment[]): Iterable<T>;
}

export type AnyIndex = SegmentIndex<Numbers>;

type Ruled = AnyIndex['name'] | 'precounts';
let rules: Record<Ruled, string> | undefined;

/** The digest of the source that makes it. */
export function rulesOf(name: Ruled): string {
  rules ??= JSON.parse(readFileSync(packagePath('dist/rules.json'), 'utf8')) as Record<Ruled, string>;
  return rules[name];
}

/** What the parts of one index start with, whatever their digest. */
export const prefixOf = ({ name, variant }: AnyIndex): string => `index ${name}${variant ? `, ${variant}` : ''}: `;

/** The part of the segment that holds the index. */
export function partOf(index: AnyIndex, store: Store, segment: Segment): string {
  const digest = hash('sha256', `${rulesOf(index.name)} ${index.inputs?.(store, segment) ?? ''}`, 'base64url');
  return prefixOf(index) + digest.slice(0, 16);
}

/** It must not be changed. */
export function storedIndex<T extends Numbers>(index: SegmentIndex<T>, store: Store, segment: Segment): T | undefined {
  const bytes = segment.optional(store.derived(prefixOf(index) + segment.id, () => partOf(index, store, segment)));
  return bytes && new index.type(bytes.buffer, bytes.byteOffset, bytes.length / index.type.BYTES_PER_ELEMENT);
}
