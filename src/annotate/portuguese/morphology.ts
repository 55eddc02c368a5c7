/** MorphoBr's inflected forms, kept as stems and paradigms, which takes a hundredth of the room. */

export type WordClass = 'N' | 'A' | 'V' | 'ADV';

export interface Paradigm {
  wordClass: WordClass;
  lemmaEnding: string;
  /** What each ending can mean, in MorphoBr's spelling: `F+PL`, `PRS+3+SG`. */
  endings: Record<string, string[]>;
}

export interface MorphologyData {
  paradigms: Paradigm[];
  /** One for each lemma, those best attested in real text first. */
  stems: string[];
  paradigmOfStem: number[];
  /** How many of the lemmas are attested. The rest are rare, or only what the rules of derivation allow. */
  attested: number;
}

export interface Analysis {
  lemma: string;
  wordClass: WordClass;
  inflections: string[];
  /** Lower for a better attested lemma. */
  rank: number;
  isAttested: boolean;
}

const LONGEST_ENDING = 12;
const BUCKET_BITS = 18;

const extend = (hash: number, code: number) => Math.imul(hash + code, 0x9e3779b1);
const bucketOf = (hash: number) => hash >>> (32 - BUCKET_BITS);

/**
 * The stems lie in one string, under a chained hash table. Unlike a Map of 190,000 strings, that leaves the garbage
 * collector nothing to trace, and lets every start of a word be looked up without being cut out.
 */
export class Morphology {
  readonly #paradigms: (Omit<Paradigm, 'endings'> & { endings: Map<string, string[]> })[];
  readonly #attested: number;
  readonly #stems: string;
  readonly #firstInBucket = new Int32Array(2 ** BUCKET_BITS).fill(-1);
  /** Four numbers a stem: the next stem in its bucket, its hash, its place in `#stems` and its paradigm. */
  readonly #entries: Int32Array;

  constructor({ paradigms, attested, stems, paradigmOfStem }: MorphologyData) {
    this.#paradigms = paradigms.map((it) => ({ ...it, endings: new Map(Object.entries(it.endings)) }));
    this.#attested = attested;
    this.#stems = `${stems.join('\n')}\n`;
    const entries = new Int32Array(4 * stems.length);
    for (let rank = 0, place = 0; rank < stems.length; place += stems[rank++].length + 1) {
      let hash = 0;
      for (let i = 0; i < stems[rank].length; i++) hash = extend(hash, stems[rank].charCodeAt(i));
      entries[4 * rank] = this.#firstInBucket[bucketOf(hash)];
      entries[4 * rank + 1] = hash;
      entries[4 * rank + 2] = place;
      entries[4 * rank + 3] = paradigmOfStem[rank];
      this.#firstInBucket[bucketOf(hash)] = rank;
    }
    this.#entries = entries;
  }

  /** Every lemma that a lower-case form can belong to. */
  analyse(form: string): Analysis[] {
    const entries = this.#entries;
    const analyses: Analysis[] = [];
    for (let cut = 0, hash = 0; cut <= form.length; cut++) {
      if (cut > 0) hash = extend(hash, form.charCodeAt(cut - 1));
      if (form.length - cut > LONGEST_ENDING) continue;
      const ending = form.slice(cut);
      for (let rank = this.#firstInBucket[bucketOf(hash)]; rank >= 0; rank = entries[4 * rank]) {
        if (entries[4 * rank + 1] !== hash) continue;
        const { wordClass, lemmaEnding, endings } = this.#paradigms[entries[4 * rank + 3]];
        const inflections = endings.get(ending);
        if (!inflections) continue;
        const stem = form.slice(0, cut);
        if (!this.#stems.startsWith(`${stem}\n`, entries[4 * rank + 2])) continue;
        const isAttested = rank < this.#attested;
        analyses.push({ lemma: stem + lemmaEnding, wordClass, inflections, rank, isAttested });
      }
    }
    return analyses;
  }
}
