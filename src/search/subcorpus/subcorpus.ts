import { UserError } from '../../messages/errors.ts';
import { messages } from '../../messages/messages.ts';
import { entryOf, UNPARSED } from '../../store/format/cell.ts';
import { type LanguageChoice, type Strata, strataOf } from '../../store/format/strata.ts';
import type { Layer, Size } from '../../store/segments/segment-documents.ts';
import type { Attribute, Grouping, Tally } from '../../store/segments/tally.ts';
import type { Store } from '../../store/store.ts';
import type { Pooling } from '../../store/team.ts';
import { type Ranges, runMeasure } from './ranges.ts';

/** To tell that a language has no trees. */
const ENOUGH_WORDS = 100_000;

export interface SubcorpusSize extends Size {
  documents: number;
}

/** The part of a corpus that a query or a count runs over. select.ts makes one from filters. */
export class Subcorpus {
  readonly store: Store;
  /** Words of other languages lie inside the ranges too, and are told apart by their lexicon entries. */
  readonly language: LanguageChoice;
  /** Whether speakers' labels count. They too lie inside the ranges either way. */
  readonly hasLabels: boolean;
  readonly strata: Strata;
  /** In corpus order, without the segments of which it takes nothing. */
  readonly parts: Ranges[];
  /** Names all of the corpus, or a group of it, for its precounts. It depends on these fields of the metadata too. */
  key?: string;
  metadata?: string[];
  /** Filters that named a value that no document has. */
  unmatched: string[] = [];
  /** Whether it was cut down to prose with no filter asking for that. */
  isProse = false;
  /** Whether it is known to hold all the prose of each of its documents, and nothing else. */
  isAllProse = false;
  /** Whether it is known to be all the prose of the corpus, less repeats and replaced filings. */
  isAllDistinctProse = false;
  /** Sentences left out because they came before. */
  repeatedSentences = 0;
  /** The frequencies of its items and entries, which counts.ts keeps here. */
  readonly tallies = new Map<Attribute, Tally>();
  readonly spareTallies: Tally[] = [];
  entryCounts?: Int32Array;
  /** Its size and its documents' annotators, once they are known. */
  measured?: SubcorpusSize;
  annotators?: string;
  private readonly present = new Set<Layer>();

  constructor(store: Store, language: LanguageChoice, parts: Ranges[], hasLabels = false) {
    this.hasLabels = hasLabels;
    this.strata = strataOf(language, hasLabels);
    this.store = store;
    this.language = language;
    this.parts = parts.filter(({ words }) => words > 0);
  }

  get size(): SubcorpusSize {
    this.measured ??= this.sizesBy(1, () => undefined)[0];
    return this.measured;
  }

  /** The size of each of some groups, given the group of each run. */
  sizesBy(groups: number, codesOf: (part: Ranges) => Int32Array | undefined): SubcorpusSize[] {
    const sizes = Array.from({ length: groups }, () => ({ documents: 0, sentences: 0, tokens: 0, words: 0 }));
    const lastDocuments = new Int32Array(groups);
    for (const part of this.parts) {
      const [codes, { ids }, measure] = [codesOf(part), part.segment.documents, runMeasure(part, this)];
      for (let run = 0; run < part.slots.length; run++) {
        const code = codes ? codes[run] : 0;
        if (lastDocuments[code] !== ids[part.slots[run]]) sizes[code].documents++;
        lastDocuments[code] = ids[part.slots[run]];
        measure(run, sizes[code]);
      }
    }
    return sizes;
  }

  /** Some of its words, counted in the same way. */
  with(parts: Ranges[]): Subcorpus {
    return Object.assign(new Subcorpus(this.store, this.language, parts, this.hasLabels), { isProse: this.isProse });
  }

  /** For one of many groups, once its turn is over. Its tallies must not be read again, since `heir` may fill them anew. */
  dropCounts(heir?: Subcorpus): void {
    heir?.spareTallies.push(...this.tallies.values(), ...this.spareTallies.splice(0));
    this.tallies.clear();
    this.entryCounts = undefined;
  }

  /** What each lexicon entry counts as here. */
  grouping(by: Attribute): Grouping {
    return this.store.lexicon.grouping(by, this.strata);
  }

  /** In corpus order. */
  documentIds(): number[] {
    const ids: number[] = [];
    for (const { segment, slots } of this.parts)
      for (let run = 0; run < slots.length; run++)
        if (run === 0 || slots[run] !== slots[run - 1]) ids.push(segment.documents.ids[slots[run]]);
    return ids;
  }

  /**
   * Visits the parts, and gives a cancelled query the chance to stop between them. With a pooling, the threads of the
   * team deal them out.
   */
  *walk<T>(pooling?: Pooling<T>): Generator<Ranges> {
    const { parts, store } = this;
    if (pooling) for (const index of store.team.tasks(parts.length, pooling)) yield parts[index];
    else
      for (const part of parts) {
        store.checkpoint();
        yield part;
      }
  }

  /** How many documents lack a layer of annotation. */
  lacking(layer: Layer): number {
    if (this.present.has(layer)) return 0;
    let lacking = 0;
    for (const { segment, slots } of this.parts) {
      if (segment.documents.allHave(layer)) continue;
      for (let run = 0; run < slots.length; run++) {
        if (slots[run] === slots[run - 1] || segment.documents.has(slots[run], layer)) continue;
        // An annotator parses no table, so a document of tables alone lacks nothing that it could have.
        const annotator = layer === 'syntax' && this.store.documents.get(segment.documents.ids[slots[run]])?.annotator;
        if (!annotator || annotator === 'none' || annotator === 'input') lacking++;
      }
    }
    if (lacking === 0) this.present.add(layer);
    return lacking;
  }

  /** Refuses to count an annotation that some documents lack, since the counts would be too low with no sign of it. */
  require(layer: Layer): void {
    const lacking = this.lacking(layer);
    if (lacking > 0)
      throw new UserError(messages.annotationLacking({ layer, lacking, documents: this.size.documents }));
    if (layer === 'syntax' && this.language === 'en' && this.isMostlyUnparsed())
      throw new UserError(messages.noTreesInEnglish());
  }

  /** A document has the layer if any of its sentences has a tree, and in English our annotators only hang every word from the verb as `dep`. */
  private isMostlyUnparsed(): boolean {
    const counted = this.grouping('lower');
    const unknown = this.store.lexicon.relations.indexOf('dep');
    let [words, unparsed] = [0, 0];
    for (const { segment, starts, ends } of this.parts) {
      for (let run = 0; run < starts.length && words < ENOUGH_WORDS; run++) {
        const [cells, { heads, relations }] = [
          segment.cells(starts[run], ends[run]),
          segment.syntax(starts[run], ends[run]),
        ];
        for (let at = starts[run]; at < ends[run]; at++) {
          if (counted[entryOf(cells[at])] === 0) continue;
          words++;
          if (heads[at] === UNPARSED || relations[at] === unknown) unparsed++;
        }
      }
    }
    return 2 * unparsed > words;
  }
}
