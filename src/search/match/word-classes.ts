/** The words of a stratum or a part of speech, and the size of a range, from a segment's stored bitmaps. */

import {
  bitmapLength,
  SENTENCE_STARTS,
  STRATUM_BITS,
  TAG_BITS,
  TOKEN_CONTINUES,
  tagBitCount,
} from '../../store/format/bitmaps.ts';
import { STRATUM_COUNT, type Strata, stratumOf } from '../../store/format/strata.ts';
import type { Lexicon } from '../../store/lexicon/lexicon.ts';
import type { Segment } from '../../store/segments/segment.ts';
import type { Size } from '../../store/segments/segment-documents.ts';
import { andInto, newBitmap, ones, orInto, positionsIn } from './bitmap.ts';
import { BitMachine } from './rows/bit-machine.ts';

/** The words of `among`, or of all, whose code is this one in `bits` stored bitmaps from `first` on. */
function withCode(segment: Segment, first: number, bits: number, code: number, among?: Int32Array): Int32Array {
  const machine = new BitMachine(bitmapLength(segment.words), 2);
  const [kept, next] = machine.addresses;
  machine.put(kept, among ?? -1);
  for (let bit = 0; bit < bits; bit++) {
    machine.put(next, segment.bitmap(first + bit));
    machine.kernel.andShifted(machine.bytes, kept, next, 0, ((code >> bit) & 1) - 1);
  }
  const bitmap = machine.take(kept).fill(0, (segment.words >> 5) + 1);
  bitmap[segment.words >> 5] &= ~(-1 << segment.words);
  return bitmap;
}

export function strataBitmap(segment: Segment, strata: Strata): Int32Array {
  return segment.derived(`strata ${strata}`, () => {
    const bitmap = newBitmap(segment.words);
    for (let stratum = 0; stratum < STRATUM_COUNT; stratum++)
      if ((strata >> stratum) & 1) orInto(bitmap, withCode(segment, STRATUM_BITS, TAG_BITS - STRATUM_BITS, stratum));
    return bitmap;
  });
}

/** The words of the strata that have one of some tags, given by their numbers in the segment. It must not be changed. */
export function tagsBitmap(segment: Segment, tags: number[], strata: Strata): Int32Array {
  const count = segment.tags.length / 2;
  const ofTag = (tag: number): Int32Array =>
    segment.derived(`tag ${tag} ${strata}`, () =>
      withCode(segment, TAG_BITS, tagBitCount(count), tag, strataBitmap(segment, strata)),
    );
  if (tags.length === 1) return ofTag(tags[0]);
  if (2 * tags.length > count) {
    const bitmap = strataBitmap(segment, strata).slice();
    for (let tag = 0; tag < count; tag++) if (!tags.includes(tag)) andInto(bitmap, ofTag(tag), -1);
    return bitmap;
  }
  const bitmap = newBitmap(segment.words);
  for (const tag of tags) orInto(bitmap, ofTag(tag));
  return bitmap;
}

/** Where each sentence starts, and last of all where the segment ends. */
export function sentenceStartsOf(segment: Segment): Int32Array {
  return segment.derived('sentence starts', () =>
    positionsIn(segment.bitmap(SENTENCE_STARTS), { starts: Int32Array.of(0), ends: Int32Array.of(segment.words + 1) }),
  );
}

/** Adds the size of `[from, to)` in some strata. A sentence counts where it starts. */
export type Measure = (from: number, to: number, into: Size) => void;

export function measureOf(segment: Segment, strata: Strata): Measure {
  const counted = strataBitmap(segment, strata);
  const [starts, continues] = [segment.bitmap(SENTENCE_STARTS), segment.bitmap(TOKEN_CONTINUES)];
  return (from, to, into) => {
    let [words, inside, sentences] = [0, 0, 0];
    for (let i = from >> 5, last = to >> 5, mask = -1 << from; i <= last; i++, mask = -1) {
      const bits = counted[i] & (i === last ? mask & ~(-1 << to) : mask);
      words += ones(bits);
      inside += ones(bits & continues[i]);
      sentences += ones(bits & starts[i]);
    }
    into.words += words;
    into.tokens += words - inside;
    into.sentences += sentences;
  };
}

export const KINDS = 256;

/** By entry, a number for its part of speech and stratum. There is none if they are too many. */
export function kindsOf(lexicon: Lexicon): Uint8Array | undefined {
  return lexicon.derived('kinds', () => {
    const [tags, shapes] = [lexicon.column('upos'), lexicon.column('shape')];
    const [numbers, kinds] = [new Uint8Array(lexicon.strings.size), new Uint8Array(lexicon.size)];
    for (let entry = 0, count = 0; entry < kinds.length; entry++) {
      numbers[tags[entry]] ||= ++count;
      if ((count + 1) * STRATUM_COUNT > KINDS) return undefined;
      kinds[entry] = numbers[tags[entry]] * STRATUM_COUNT + stratumOf(shapes[entry]);
    }
    return kinds;
  });
}
