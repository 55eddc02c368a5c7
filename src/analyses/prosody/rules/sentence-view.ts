import { entryOf, hasHead, MAX_SENTENCE_WORDS } from '../../../store/format/cell.ts';
import type { Lexicon } from '../../../store/lexicon/lexicon.ts';
import type { Segment } from '../../../store/segments/segment.ts';
import type { WordTable } from '../word-table.ts';
import { type Phrase, type PhraseMatch, PhraseMatcher } from './phrases.ts';
import { Tag } from './roles.ts';

/** The relations that the rules tell apart, as bits. Subtypes go with their type. */
export const Relation = {
  amod: 1,
  nmod: 2,
  acl: 4,
  nsubj: 8,
  obj: 16,
  xcomp: 32,
  conj: 64,
  advmod: 128,
  case: 256,
  obl: 512,
} as const;

export const NONE = -1;

/**
 * One sentence of a segment, as the polarity rules see it. A phrase of the lexicon is one word, its head. Outside the
 * sentence, and where it was not parsed, the rules find nothing.
 */
export class SentenceView {
  from = 0;
  to = 0;
  /** How many of its words are numbers or symbols. */
  figures = 0;
  cells: Int32Array = new Int32Array();
  private heads: Int16Array = new Int16Array();
  private relations: Uint8Array = new Uint8Array();
  private readonly table: WordTable;
  private readonly lexicon: Lexicon;
  private readonly matcher: PhraseMatcher;
  private readonly relationBits: Uint16Array;
  /** By the place in the sentence. */
  private readonly classes = new Uint8Array(MAX_SENTENCE_WORDS);
  private readonly tags = new Uint8Array(MAX_SENTENCE_WORDS);
  private readonly roles = new Int32Array(MAX_SENTENCE_WORDS);
  /** The relations of each word's dependents, or of its phrase's. */
  private readonly governed = new Uint16Array(MAX_SENTENCE_WORDS);
  private phrases: PhraseMatch[] = [];
  private readonly texts = new Map<number, string>();

  constructor(table: WordTable, lexicon: Lexicon) {
    this.table = table;
    this.lexicon = lexicon;
    this.matcher = new PhraseMatcher(lexicon, table.tags);
    this.relationBits = Uint16Array.from(
      lexicon.relations,
      (name) => Relation[name.split(':')[0] as keyof typeof Relation] ?? 0,
    );
  }

  moveTo(segment: Segment, cells: Int32Array, from: number, to: number): void {
    const { heads, relations } = segment.syntax(from, to);
    const { table, classes, tags, roles } = this;
    this.cells = cells;
    this.heads = heads;
    this.relations = relations;
    this.from = from;
    this.to = to;
    this.figures = 0;
    if (this.phrases.length > 0) this.phrases = [];
    const { classes: classOf, tags: tagOf, roles: rolesOf, headed } = table;
    for (let at = from; at < to; at++) {
      const entry = entryOf(cells[at]);
      classes[at - from] = classOf[entry];
      tags[at - from] = tagOf[entry];
      roles[at - from] = rolesOf[entry];
      if (tagOf[entry] === Tag.NUM) this.figures++;
      if (headed[entry] !== 0) at = this.takePhrase(at, table.phrases[headed[entry]]);
    }
    const { governed, relationBits } = this;
    governed.fill(0, 0, to - from);
    for (let at = from; at < to; at++)
      if (hasHead(heads[at])) governed[this.term(at + heads[at]) - from] |= relationBits[relations[at]];
  }

  /** Marks the first of the phrases that stands at `at`, and returns its last word. */
  private takePhrase(at: number, phrases: Phrase[]): number {
    const { from, classes, tags, roles } = this;
    const before = this.phrases.length > 0 ? this.phrases[this.phrases.length - 1].last : from - 1;
    const match = this.matcher.find(phrases, this.cells, at, before, this.to);
    if (!match) return at;
    for (let word = match.first; word <= match.last; word++) {
      classes[word - from] = word === at ? match.phrase.polarity : 0;
      tags[word - from] = word === at ? match.phrase.tag || tags[word - from] : Tag.INSIDE;
      roles[word - from] = 0;
    }
    this.phrases.push(match);
    return match.last;
  }

  private holds(at: number): boolean {
    return at >= this.from && at < this.to;
  }

  entry(at: number): number {
    return entryOf(this.cells[at]);
  }

  /** The word as it was written, in lower case. */
  text(at: number): string {
    if (!this.holds(at)) return '';
    const entry = this.entry(at);
    if (!this.texts.has(entry)) this.texts.set(entry, this.lexicon.text('form', entry).toLowerCase());
    return this.texts.get(entry) as string;
  }

  /** The word's lemma, or the phrase that it heads. Only an acronym keeps its capitals. */
  lemma(at: number): string {
    const lemma = this.phrases.find((one) => one.at === at)?.phrase.text ?? this.lexicon.text('lemma', this.entry(at));
    return /\p{Ll}/u.test(lemma) ? lemma.toLowerCase() : lemma;
  }

  /** The head of the phrase that the word is in, or else the word. */
  term(at: number): number {
    if (this.tag(at) !== Tag.INSIDE) return at;
    return this.phrases.find(({ first, last }) => at >= first && at <= last)?.at ?? at;
  }

  next(at: number): number {
    let next = at + 1;
    while (this.tag(next) === Tag.INSIDE) next++;
    return next;
  }

  previous(at: number): number {
    let previous = at - 1;
    while (this.tag(previous) === Tag.INSIDE) previous--;
    return previous;
  }

  polarity(at: number): number {
    return this.holds(at) ? this.classes[at - this.from] : 0;
  }

  tag(at: number): number {
    return this.holds(at) ? this.tags[at - this.from] : Tag.OTHER;
  }

  /** Whether it has any of the roles. */
  is(at: number, roles: number): boolean {
    return this.holds(at) && (this.roles[at - this.from] & roles) !== 0;
  }

  /** The word's head, if it hangs from it by one of the relations. */
  head(at: number, relations: number): number {
    if (!this.holds(at) || (this.relationBits[this.relations[at]] & relations) === 0) return NONE;
    return hasHead(this.heads[at]) ? this.term(at + this.heads[at]) : NONE;
  }

  /** The first dependent by one of the relations that stands after `after`. */
  dependent(at: number, relations: number, after = NONE): number {
    const { heads, relationBits } = this;
    if (!this.holds(at) || (this.governed[at - this.from] & relations) === 0) return NONE;
    for (let other = Math.max(this.from, after + 1); other < this.to; other++) {
      if ((relationBits[this.relations[other]] & relations) === 0) continue;
      if (this.term(other + heads[other]) === at && this.term(other) !== at) return other;
    }
    return NONE;
  }

  dependents(at: number, relations: number): number[] {
    const found: number[] = [];
    for (let other = this.dependent(at, relations); other !== NONE; other = this.dependent(at, relations, other))
      found.push(other);
    return found;
  }
}
