import { ENTRY_SHIFT, FIRST_WORD, LAST_WORD } from '../../store/format/cell.ts';
import { isIn } from '../../store/format/strata.ts';
import type { LexiconColumn } from '../../store/lexicon/lexicon-column.ts';
import type { Postings } from '../../store/segments/postings.ts';
import type { Segment } from '../../store/segments/segment.ts';
import { allOf, type BracketSyntax, conjunctsOf, operandsOf, printTest } from '../cql/syntax.ts';
import { eachRange, type Ranges } from '../subcorpus/ranges.ts';
import type { Subcorpus } from '../subcorpus/subcorpus.ts';
import { bitmapOf, countsBefore, keepInRanges, newBitmap, positionsIn } from './bitmap.ts';
import { KINDS, kindsOf, strataBitmap, tagsBitmap } from './word-classes.ts';
import { compileWordTest, spanAttributeOf, type WordTest } from './word-test.ts';

/** Past this many values, a scan of the column beats gathering their entries from the index. */
const MAX_INDEX_BREADTH = 50_000;
/** With fewer positions than one word in this many, sorting them beats a bitmap. */
const SPARSE = 400;
const WHOLE_TOKEN = FIRST_WORD | LAST_WORD;
const [UNKNOWN, FAILS, PASSES] = [0, 1, 2];

/**
 * One `[...]` of a query, bound to a subcorpus. It covers the tests that name no label; constraint.ts has the rest.
 * It finds its words in one of four ways: the index, the bitmaps of the parts of speech, spans, or a scan of the column.
 */
export class Bracket {
  readonly syntax: BracketSyntax;
  /** Whether it takes a whole token, as `[]` and tests of `word` or `lower` do. Otherwise it takes one word. */
  readonly takesToken: boolean;
  readonly usesRelations: boolean;
  /** Whether it tests what a word has from spans, and so must be told where the word is. */
  readonly usesSpans: boolean;
  readonly access: 'index' | 'tags' | 'spans' | 'scan';
  private readonly scope: Subcorpus;
  private readonly test?: WordTest;
  private readonly shapes: LexiconColumn;
  private readonly looked = new Map<Segment, Postings>();
  private passing?: Int32Array;
  private sifted?: { part: Ranges; positions: Int32Array };
  /** By entry or, with `kinds`, by its kind. */
  private verdicts?: Uint8Array;
  private kinds?: Uint8Array;

  constructor(scope: Subcorpus, syntax: BracketSyntax) {
    this.scope = scope;
    this.syntax = syntax;
    const own = allOf(conjunctsOf(syntax.test).filter((test) => operandsOf(test).every(({ label }) => !label)));
    const attributes = operandsOf(own).map(({ attribute }) => attribute);
    this.test = own && compileWordTest(scope, own);
    this.takesToken =
      !syntax.test ||
      operandsOf(syntax.test).some(({ label, attribute }) => !label && ['word', 'lower'].includes(attribute));
    this.usesRelations = attributes.includes('deprel');
    this.usesSpans = attributes.some((attribute) => spanAttributeOf(scope, attribute));
    this.shapes = scope.store.lexicon.lazyColumn('shape');
    if (own && attributes.every((attribute) => attribute === 'upos')) this.access = 'tags';
    else if ((this.test?.breadth ?? Infinity) <= MAX_INDEX_BREADTH) this.access = 'index';
    else this.access = this.test?.bound ? 'spans' : 'scan';
  }

  toString(): string {
    return `[${printTest(this.syntax.test)}]`;
  }

  /** Whether its matches are always one word long, and exactly the words that `positions` gives. */
  get isOneWord(): boolean {
    if (this.usesRelations) return false;
    return (
      !this.takesToken ||
      (this.access === 'index' && this.entries.every((entry) => (this.shapes.at(entry) & WHOLE_TOKEN) === WHOLE_TOKEN))
    );
  }

  accepts(entry: number, relation: number, segment?: Segment, position?: number): boolean {
    if (this.usesRelations || this.usesSpans) return this.evaluate(entry, relation, segment, position);
    const { kinds } = this;
    const at = kinds ? kinds[entry] : entry;
    this.verdicts ??= new Uint8Array(kinds ? KINDS : this.scope.store.lexicon.size);
    if (this.verdicts[at] === UNKNOWN) this.verdicts[at] = this.evaluate(entry, 0) ? PASSES : FAILS;
    return this.verdicts[at] === PASSES;
  }

  /** For a caller that will ask `accepts` of many words. A test of tags then remembers an answer for each tag. */
  expectMany(): void {
    if (this.access === 'tags' && !this.verdicts) this.kinds = kindsOf(this.scope.store.lexicon);
  }

  /** About how many words of the part it finds. */
  estimate(part: Ranges): number {
    const { segment, words } = part;
    if (this.access === 'spans') return countsBefore(this.bound(segment), part)[part.starts.length];
    if (this.access === 'index') return (this.postings(segment).count * words) / segment.words;
    if (this.access === 'scan') return words;
    const count = this.tagsIn(segment).reduce((sum, tag) => sum + segment.tags[2 * tag + 1], 0);
    return (count * words) / segment.words;
  }

  isSparse(part: Ranges): boolean {
    return this.access === 'index' && this.postings(part.segment).count * SPARSE < part.segment.words;
  }

  /** The words of the part that pass, in order. With a test of `deprel` and the index, they include some that fail it. */
  positions(part: Ranges): Int32Array {
    if (!this.usesSpans) return this.candidates(part);
    if (this.sifted?.part !== part) this.sifted = { part, positions: this.sift(part) };
    return this.sifted.positions.slice();
  }

  private sift(part: Ranges): Int32Array {
    const [{ segment }, found] = [part, this.candidates(part)];
    const cells = segment.cellsAt(found);
    const relations = this.usesRelations ? segment.syntaxAt(found).relations : undefined;
    let kept = 0;
    for (const at of found)
      if (this.evaluate(cells[at] >> ENTRY_SHIFT, relations?.[at] ?? 0, segment, at)) found[kept++] = at;
    return found.subarray(0, kept);
  }

  /** The same words as a bitmap, which the caller must not change. Bits outside the part may be set too. */
  bitmap(part: Ranges): Int32Array {
    if (!this.usesSpans) return this.candidateBitmap(part);
    const bitmap = newBitmap(part.segment.words);
    for (const at of this.positions(part)) bitmap[at >> 5] |= 1 << at;
    return bitmap;
  }

  /** As `accepts`, for a caller that remembers the answers itself. */
  evaluate(entry: number, relation: number, segment?: Segment, position?: number): boolean {
    return (
      isIn(this.scope.strata, this.shapes.at(entry)) && (this.test?.holds(entry, relation, segment, position) ?? true)
    );
  }

  private bound(segment: Segment): Int32Array {
    return this.test?.bound?.(segment) ?? newBitmap(segment.words).fill(-1);
  }

  /** Where it tests spans, these include words that fail. */
  private candidates(part: Ranges): Int32Array {
    if (this.access === 'index') {
      const postings = this.postings(part.segment);
      if (postings.lists <= 1) return keepInRanges(postings.positions(), part);
      if (this.isSparse(part)) return keepInRanges(postings.positions().sort(), part);
    }
    return positionsIn(this.candidateBitmap(part), part);
  }

  private candidateBitmap(part: Ranges): Int32Array {
    const { segment } = part;
    if (this.usesSpans && this.access !== 'index') return this.bound(segment);
    if (!this.test) return strataBitmap(segment, this.scope.strata);
    if (this.access === 'tags') return tagsBitmap(segment, this.tagsIn(segment), this.scope.strata);
    if (this.access === 'index') return bitmapOf(this.postings(segment), segment.words);
    const bitmap = newBitmap(segment.words);
    eachRange(part, (cells, from, to) =>
      this.scan(cells, this.usesRelations ? segment.syntax(from, to).relations : undefined, from, to, bitmap),
    );
    return bitmap;
  }

  private scan(
    cells: Int32Array,
    relations: Uint8Array | undefined,
    from: number,
    to: number,
    bitmap: Int32Array,
  ): void {
    this.verdicts ??= new Uint8Array(this.scope.store.lexicon.size);
    const { verdicts } = this;
    for (let at = from; at < to; at++) {
      const entry = cells[at] >> ENTRY_SHIFT;
      const verdict = verdicts[entry] || (this.accepts(entry, relations ? relations[at] : 0) ? PASSES : FAILS);
      bitmap[at >> 5] |= (verdict - FAILS) << at;
    }
  }

  /** The entries that can pass, sorted. */
  private get entries(): Int32Array {
    if (!this.passing) {
      const relations = this.usesRelations ? this.scope.store.lexicon.relations.length : 1;
      const sorted = (this.test?.candidates?.() ?? new Int32Array()).sort();
      let kept = 0;
      for (let i = 0, before = -1; i < sorted.length; i++) {
        const entry = sorted[i];
        let relation = entry === before ? relations : 0;
        while (relation < relations && !this.usesSpans && !this.evaluate(entry, relation)) relation++;
        if (relation < relations) sorted[kept++] = entry;
        before = entry;
      }
      this.passing = sorted.subarray(0, kept);
    }
    return this.passing;
  }

  private postings(segment: Segment): Postings {
    const postings = this.looked.get(segment) ?? segment.postings(this.entries);
    this.looked.set(segment, postings);
    return postings;
  }

  /** The numbers of the segment's tags that pass. */
  private tagsIn({ tags }: Segment): number[] {
    return [...Array(tags.length / 2).keys()].filter((tag) => this.test?.holds(tags[2 * tag], 0));
  }
}

/** The bracket that finds the fewest words in the part. */
export function rarest(brackets: Bracket[], part: Ranges): Bracket | undefined {
  return brackets.reduce<Bracket | undefined>(
    (best, next) => (!best || next.estimate(part) < best.estimate(part) ? next : best),
    undefined,
  );
}
