/**
 * A row of brackets with one gap or repetition in it, such as `A []{0,3} B` or `A B* C`, counted on bitmaps.
 * A cursor is the place before a word. All move on together, and each stops where the row's tail first matches, which
 * is the shortest match. Those that stop together are one hit.
 */
import { SENTENCE_STARTS, TOKEN_CONTINUES } from '../../../store/format/bitmaps.ts';
import type { Segment } from '../../../store/segments/segment.ts';
import type { Pattern } from '../../cql/syntax.ts';
import type { Ranges } from '../../subcorpus/ranges.ts';
import type { Bracket } from '../bracket.ts';
import type { Nfa } from '../nfa.ts';
import { BitMachine } from './bit-machine.ts';
import { MAX_SEQUENCE, rowBitmap } from './sequence.ts';

/** Each bracket takes one word or, but in the tail, is `[]`. */
export interface GappedRow {
  head: Bracket[];
  /** Taken up to `turns` more times between head and tail. */
  repeated?: Bracket;
  turns: number;
  tail: Bracket[];
}

/** With a bracket rarer than one word in this many, the automaton reads less. */
const RARE = 1500;

const isAny = ({ syntax }: Bracket): boolean => !syntax.test;
const tokenMask = (bracket: Bracket): number => (isAny(bracket) ? -1 : 0);

/** The pattern as such a row, if it is one. */
export function gappedRowOf({ pattern, brackets }: Nfa): GappedRow | undefined {
  if (!brackets.every((bracket) => isAny(bracket) || (bracket.isOneWord && !bracket.usesSpans))) return undefined;
  const row: GappedRow = { head: [], turns: 0, tail: [] };
  for (const item of pattern.kind === 'sequence' ? pattern.items : [pattern]) {
    const {
      item: inner,
      min,
      max,
    }: { item: Pattern; min: number; max: number } = item.kind === 'repeat' ? item : { item, min: 1, max: 1 };
    const bracket = brackets.find(({ syntax }) => syntax === inner);
    if (!bracket || (max === Infinity ? min : max) > MAX_SEQUENCE) return undefined;
    row.tail.push(...Array<Bracket>(min).fill(bracket));
    if (max === min && !isAny(bracket)) continue;
    if (row.repeated) return undefined;
    row.head.push(...row.tail.splice(0));
    if (max > min) Object.assign(row, { repeated: bracket, turns: max - min });
  }
  return row.tail.length > 0 && row.tail.length <= MAX_SEQUENCE ? row : undefined;
}

/** Whether a token may be too long for the kernel. Only annotated input can say so of one. */
const hasLongToken = (segment: Segment): boolean =>
  segment.derived('long token', () => Uint8Array.of(Number(segment.bitmap(TOKEN_CONTINUES).includes(-1))))[0] === 1;

export const isWorthBitmaps = ({ head, tail }: GappedRow, part: Ranges): boolean =>
  [...head, ...tail].every((bracket) => bracket.estimate(part) * RARE > part.segment.words) &&
  !hasLongToken(part.segment);

/** Where the tail of each hit starts. Bits outside the part may be set too. It must not be changed. */
export function tailStarts({ head, repeated, turns, tail }: GappedRow, part: Ranges): Int32Array {
  const { segment } = part;
  const tails = rowBitmap(tail, part);
  if (head.length === 0) return tails;
  // Finding a bracket's words may use a machine too, so that comes first.
  const words = new Map(Array.from(new Set(head.concat(repeated ?? [])), (one) => [one, one.bitmap(part)]));
  const machine = new BitMachine(tails.length, 6);
  const { kernel, bytes } = machine;
  const [cursors, stopped, stops, taken, starts, continues] = machine.addresses;
  machine.put(cursors, -1);
  machine.put(stopped, 0);
  machine.put(stops, tails);
  machine.put(starts, segment.bitmap(SENTENCE_STARTS));
  machine.put(continues, segment.bitmap(TOKEN_CONTINUES));
  for (const bracket of head) {
    machine.put(taken, words.get(bracket) as Int32Array);
    kernel.advance(bytes, cursors, taken, starts, continues, tokenMask(bracket));
  }
  if (repeated) {
    machine.put(taken, words.get(repeated) as Int32Array);
    // Before the first turn a cursor may stand inside a token.
    for (let turn = turns === Infinity ? 1 : turns; turn > 0; turn--) {
      kernel.stop(bytes, cursors, stops, stopped);
      kernel.advance(bytes, cursors, taken, starts, continues, tokenMask(repeated));
    }
    if (turns === Infinity) kernel.spread(bytes, cursors, taken, stops, starts, continues, tokenMask(repeated));
  }
  kernel.stop(bytes, cursors, stops, stopped);
  return machine.take(stopped);
}
