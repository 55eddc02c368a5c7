/** Dependency arcs between content words, as the contexts that a thesaurus compares. */
import { UserError } from '../../messages/errors.ts';
import { messages } from '../../messages/messages.ts';
import type { Subcorpus } from '../../search/subcorpus/subcorpus.ts';
import { entryOf, hasHead } from '../../store/format/cell.ts';
import type { Syntax } from '../../store/format/word-columns.ts';
import { IntList } from '../../store/int-list.ts';

export const CONTENT_TAGS = ['NOUN', 'PROPN', 'VERB', 'ADJ', 'ADV'];
const RELATIONS = /^(amod|nmod|obj|nsubj|obl|advmod|conj|acl|xcomp)(:|$)/;

/** An end of an arc: its word's lemma, and its context. That is twice the relation's number, plus 1 for the head, and the other end's lemma. */
export const [WORD, RELATION, OTHER, END] = [0, 1, 2, 3];

const [TAG_BITS, TAG_MASK] = [3, 7];

/** By entry, 0 or a content word's lemma above the number of its tag, from 1. */
function codesOf({ store: { lexicon }, strata }: Subcorpus): Int32Array {
  return lexicon.derived(`content words ${strata}`, () => {
    const [tags, lemmas] = [lexicon.column('upos'), lexicon.grouping('lemma', strata)];
    const [numbers, codes] = [new Uint8Array(lexicon.strings.size), new Int32Array(lexicon.size)];
    for (const tag of lexicon.values('upos'))
      numbers[tag] = CONTENT_TAGS.indexOf(lexicon.strings.text(tag).toUpperCase()) + 1;
    for (let entry = 0; entry < codes.length; entry++)
      if (numbers[tags[entry]] > 0 && lemmas[entry] > 0)
        codes[entry] = (lemmas[entry] << TAG_BITS) | numbers[tags[entry]];
    return codes;
  });
}

/** Lists the ends that are of one part of speech. Each look-up has a loop of its own, with no branch to mispredict. */
export class ArcEnds {
  readonly upos: string;
  private readonly codes: Int32Array;
  /** The number of its part of speech in the codes. */
  private readonly wanted: number;
  /** By relation id, 1 if it makes contexts, and its number among those that do. */
  private readonly telling: Uint8Array;
  private readonly numbers: Uint8Array;
  private readonly relationCount: number;
  private readonly dependents = new IntList();
  private readonly ends = new IntList();

  constructor(scope: Subcorpus, upos: string) {
    const { lexicon } = scope.store;
    this.codes = codesOf(scope);
    this.wanted = CONTENT_TAGS.indexOf(upos.toUpperCase()) + 1;
    this.telling = Uint8Array.from(lexicon.relations, (name) => Number(RELATIONS.test(name)));
    let count = 0;
    this.numbers = this.telling.map((isTelling) => (isTelling ? count++ : 0));
    this.relationCount = 2 * count;
    this.upos = upos;
    if (this.relationCount * lexicon.strings.size >= 2 ** 31)
      throw new UserError(messages.tooManyContexts({ relations: count }));
  }

  /** A context as one number, which rises with the lemma and then with the relation. */
  context(relation: number, lemma: number): number {
    return lemma * this.relationCount + relation;
  }

  lemmaOf(context: number): number {
    return Math.floor(context / this.relationCount);
  }

  relationOf(context: number): number {
    return context % this.relationCount;
  }

  /** Those of the dependents in `[from, to)`. The array is used again by the next call. */
  in(cells: Int32Array, { heads, relations }: Syntax, from: number, to: number): Int32Array {
    const { codes, telling, numbers, wanted } = this;
    const dependents = this.dependents.reserve(to - from + 1);
    let count = 0;
    for (let at = from; at < to; at++) {
      dependents[count] = at;
      count += telling[relations[at]];
    }
    const ends = this.ends.reserve(END * (2 * count + 1));
    let next = 0;
    for (let i = 0; i < count; i++) {
      const at = dependents[i];
      if (!hasHead(heads[at])) continue;
      const dependent = codes[entryOf(cells[at])];
      const head = codes[entryOf(cells[at + heads[at]])];
      const isContent = (-dependent & -head) >>> 31;
      ends[next + WORD] = dependent >> TAG_BITS;
      ends[next + RELATION] = 2 * numbers[relations[at]];
      ends[next + OTHER] = head >> TAG_BITS;
      next += END * (isContent & ((((dependent & TAG_MASK) ^ wanted) - 1) >>> 31));
      ends[next + WORD] = head >> TAG_BITS;
      ends[next + RELATION] = 2 * numbers[relations[at]] + 1;
      ends[next + OTHER] = dependent >> TAG_BITS;
      next += END * (isContent & ((((head & TAG_MASK) ^ wanted) - 1) >>> 31));
    }
    return ends.subarray(0, next);
  }
}
