import { SENTENCE_STARTS } from '../../../store/format/bitmaps.ts';
import { EDGE_MASK, ENTRY_SHIFT, NEW_SENTENCE } from '../../../store/format/cell.ts';
import { prefetch } from '../../../store/prefetch.ts';
import { BitmapHits, type Hits, ListedHits } from '../../hits.ts';
import type { Ranges } from '../../subcorpus/ranges.ts';
import { type Bracket, rarest } from '../bracket.ts';
import { BitMachine } from './bit-machine.ts';

/** A longer row is left to the automaton. */
export const MAX_SEQUENCE = 32;
/** The anchors whose words are fetched from memory together. */
const AT_A_TIME = 64;

/** The rarest of the brackets that the index can find. */
export function anchorOfRow(brackets: Bracket[], part: Ranges): Bracket {
  return (
    rarest(
      brackets.filter(({ access }) => access === 'index'),
      part,
    ) ?? brackets[0]
  );
}

/** Matches a row of one-word brackets inside a sentence: from a rare one by checking its neighbours, else by bitmaps. */
export function matchSequence(brackets: Bracket[], part: Ranges): Hits {
  const anchor = anchorOfRow(brackets, part);
  if (!anchor.isSparse(part)) return new BitmapHits(part, rowBitmap(brackets, part), brackets.length);
  const starts = brackets.length === 1 ? anchor.positions(part) : fromAnchor(brackets, anchor, part);
  return new ListedHits(part, starts, starts, brackets.length);
}

function fromAnchor(brackets: Bracket[], anchor: Bracket, part: Ranges): Int32Array {
  const positions = anchor.positions(part);
  const cells = part.segment.cellsAt(positions);
  const offset = brackets.indexOf(anchor);
  let kept = 0;
  for (let i = 0; i < positions.length; i++) {
    if (i % AT_A_TIME === 0) prefetch(cells, positions, i, Math.min(positions.length, i + AT_A_TIME));
    const start = positions[i] - offset;
    let matched = start < 0 ? 0 : 1;
    while (matched > 0 && matched < brackets.length && (cells[start + matched] & EDGE_MASK) !== NEW_SENTENCE) matched++;
    if (matched < brackets.length) continue;
    let at = start + matched - 1;
    while (at >= start && brackets[at - start].accepts(cells[at] >> ENTRY_SHIFT, 0, part.segment, at)) at--;
    if (at < start) positions[kept++] = start;
  }
  return positions.subarray(0, kept);
}

/** Where the row starts. It must not be changed. */
export function rowBitmap(brackets: Bracket[], part: Ranges): Int32Array {
  if (brackets.length === 1) return brackets[0].bitmap(part);
  const bitmaps = brackets.map((bracket) => bracket.bitmap(part));
  const machine = new BitMachine(bitmaps[0].length, 3);
  const { kernel, bytes } = machine;
  const [starts, next, sentences] = machine.addresses;
  machine.put(starts, bitmaps[0]);
  machine.put(sentences, part.segment.bitmap(SENTENCE_STARTS));
  for (let i = 1; i < bitmaps.length; i++) {
    machine.put(next, bitmaps[i]);
    kernel.andShifted(bytes, starts, next, i, 0);
    kernel.andShifted(bytes, starts, sentences, i, -1);
  }
  return machine.take(starts);
}
