import { ENTRY_SHIFT, hasHead, sentenceEnd, sentenceStart } from '../../store/format/cell.ts';
import { prefetch } from '../../store/prefetch.ts';
import type { Segment } from '../../store/segments/segment.ts';

/** The words whose sentences are fetched from memory together. */
const AT_A_TIME = 64;

/** Relations as bits. Those 32 apart share one. */
export const relationBits = (passing: boolean[]): number =>
  passing.reduce((bits, passes, relation) => bits | (Number(passes) << relation), 0);

/** Words that many dependency patterns are tried at, with what rules most of those out without a look at the sentence. */
export class Anchors {
  readonly positions: Int32Array;
  readonly entries: Int32Array;
  /** The relation of each, and the bits of those of its dependents. */
  readonly relations: Uint8Array;
  readonly dependents: Int32Array;

  constructor(segment: Segment, positions: Int32Array) {
    const [cells, { heads, relations }] = [segment.cellsAt(positions), segment.syntaxAt(positions)];
    this.positions = positions;
    this.entries = new Int32Array(positions.length);
    this.relations = new Uint8Array(positions.length);
    this.dependents = new Int32Array(positions.length);
    for (let i = 0; i < positions.length; i++) {
      if (i % AT_A_TIME === 0) {
        const to = Math.min(positions.length, i + AT_A_TIME);
        for (const offset of [-16, 0, 16]) prefetch(cells, positions, i, to, offset);
        for (const offset of [-16, 16]) prefetch(heads, positions, i, to, offset);
        prefetch(relations, positions, i, to);
      }
      const word = positions[i];
      this.entries[i] = cells[word] >> ENTRY_SHIFT;
      this.relations[i] = relations[word];
      for (let at = sentenceStart(cells, word), end = sentenceEnd(cells, word); at < end; at++)
        if (at + heads[at] === word && hasHead(heads[at])) this.dependents[i] |= 1 << relations[at];
    }
  }
}
