/**
 * A row of brackets with one gap or repetition in it, such as `A []{0,3} B` or `A B* C`, counted 32 words at a time.
 * A cursor is the place before a word. All move on together, and each stops where the row's tail first matches, which
 * is the shortest match. Those that stop together are one hit.
 */
import { SENTENCE_STARTS, TOKEN_CONTINUES } from '../../../store/format/bitmaps.ts';
import type { Segment } from '../../../store/segments/segment.ts';
import type { Pattern } from '../../cql/syntax.ts';
import type { Ranges } from '../../subcorpus/ranges.ts';
import { andInto, newBitmap } from '../bitmap.ts';
import type { Bracket } from '../bracket.ts';
import type { Nfa } from '../nfa.ts';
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

export const isWorthBitmaps = ({ head, tail }: GappedRow, part: Ranges): boolean =>
  [...head, ...tail].every((bracket) => bracket.estimate(part) * RARE > part.segment.words);

/** The carry out of the 32-bit `sum` of two numbers and a carry. */
const carryOf = (a: number, b: number, sum: number): number => ((a & b) | ((a | b) & ~sum)) >>> 31;

/**
 * Moves each cursor that stands at a word of `taken` past that word, or past its token if `inToken` is -1, and drops
 * the others and those that leave their sentence. An addition's carry runs through the rest of a token.
 */
function advance(cursors: Int32Array, taken: Int32Array, inToken: number, segment: Segment): void {
  const [starts, continues] = [segment.bitmap(SENTENCE_STARTS), segment.bitmap(TOKEN_CONTINUES)];
  for (let i = 0, top = 0, carry = 0; i < cursors.length; i++) {
    const moving = cursors[i] & taken[i];
    const moved = (moving << 1) | top;
    const inside = continues[i] & inToken;
    const sum = ((moved & inside) + inside + carry) | 0;
    cursors[i] = (sum | moved) & ~inside & ~starts[i];
    top = moving >>> 31;
    carry = carryOf(moved & inside, inside, sum);
  }
}

/** Adds every place that the cursors reach by any number of steps of `advance`, without passing one of `stops`. */
function spread(cursors: Int32Array, taken: Int32Array, stops: Int32Array, inToken: number, segment: Segment): void {
  const [starts, continues] = [segment.bitmap(SENTENCE_STARTS), segment.bitmap(TOKEN_CONTINUES)];
  for (let i = 0, carry = 0; i + 1 < cursors.length; i++) {
    const inside = continues[i] & inToken;
    const open = ((taken[i] & ~stops[i]) | inside) & ~((starts[i] >>> 1) | (starts[i + 1] << 31));
    const moving = cursors[i] & open;
    const sum = (moving + open + carry) | 0;
    cursors[i] = ((sum ^ open) | cursors[i]) & ~inside;
    carry = carryOf(moving, open, sum);
  }
}

/** Moves to `stopped` the cursors that stand at one of `stops`. */
function stop(cursors: Int32Array, stops: Int32Array, stopped: Int32Array): void {
  for (let i = 0; i < cursors.length; i++) {
    stopped[i] |= cursors[i] & stops[i];
    cursors[i] &= ~stops[i];
  }
}

/** Where the tail of each hit starts. Bits outside the part may be set too. It must not be changed. */
export function tailStarts({ head, repeated, turns, tail }: GappedRow, part: Ranges): Int32Array {
  const { segment } = part;
  const stops = rowBitmap(tail, part);
  if (head.length === 0) return stops;
  const known = new Map<Bracket, Int32Array>();
  const takenBy = (bracket: Bracket): Int32Array =>
    known.get(bracket) ?? (known.set(bracket, bracket.bitmap(part)).get(bracket) as Int32Array);
  const cursors = newBitmap(segment.words).fill(-1);
  for (const bracket of head) advance(cursors, takenBy(bracket), -isAny(bracket), segment);
  if (!repeated) return andInto(cursors, stops);
  const stopped = newBitmap(segment.words);
  // Before the first turn a cursor may stand inside a token, which `spread` does not allow for.
  for (let turn = turns === Infinity ? 1 : turns; turn > 0; turn--) {
    stop(cursors, stops, stopped);
    advance(cursors, takenBy(repeated), -isAny(repeated), segment);
  }
  if (turns === Infinity) spread(cursors, takenBy(repeated), stops, -isAny(repeated), segment);
  stop(cursors, stops, stopped);
  return stopped;
}
