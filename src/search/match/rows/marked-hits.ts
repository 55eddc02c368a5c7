import { sentenceEnd, sentenceStart } from '../../../store/format/cell.ts';
import { BitmapHits, type Hits, type PackedHits } from '../../hits.ts';
import type { Ranges } from '../../subcorpus/ranges.ts';
import { countsBefore } from '../bitmap.ts';
import type { PatternMatcher } from '../pattern.ts';

/** Once the edges of one hit in this many have been asked for, it is cheaper to find those of all. */
const ONE_BY_ONE = 50;
const LEAST_ASKED = 1000;

/** Hits that are counted from a bit on one word of each. The automaton finds the edges of those that are asked for. */
export class MarkedHits implements Hits {
  readonly part: Ranges;
  readonly count: number;
  readonly before: Int32Array;
  readonly extra = 0;
  private readonly matcher: PatternMatcher;
  private readonly marks: Int32Array;
  private readonly marked: Hits;
  private listed?: Hits;
  private asked = 0;

  constructor(part: Ranges, marks: Int32Array, matcher: PatternMatcher) {
    this.part = part;
    this.marks = marks;
    this.matcher = matcher;
    this.marked = new BitmapHits(part, marks, 1);
    this.count = this.marked.count;
    this.before = this.marked.before;
  }

  get starts(): Int32Array {
    return this.all.starts;
  }

  get ends(): Int32Array {
    return this.all.ends;
  }

  span(index: number): [number, number] {
    if (this.listed || ++this.asked > LEAST_ASKED + this.count / ONE_BY_ONE) return this.all.span(index);
    const [at] = this.marked.span(index);
    const cells = this.part.segment.cells(at, at + 1);
    const from = sentenceStart(cells, at);
    const starts = new Int32Array(sentenceEnd(cells, at) - from).map((_, i) => from + i);
    const [, earlier] = countsBefore(this.marks, { starts: Int32Array.of(from), ends: Int32Array.of(at) });
    return this.matcher.match(this.part, { starts, cells }).span(earlier);
  }

  packed(): PackedHits {
    return { bitmap: this.marks, extra: 0 };
  }

  private get all(): Hits {
    this.listed ??= this.matcher.match(this.part);
    return this.listed;
  }
}
