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

export class Morphology {
  readonly #data: MorphologyData;
  readonly #endings: Set<string>;
  readonly #firstOfStem = new Map<string, number>();
  readonly #nextOfStem: Int32Array;

  constructor(data: MorphologyData) {
    this.#data = data;
    this.#endings = new Set(data.paradigms.flatMap((paradigm) => Object.keys(paradigm.endings)));
    this.#nextOfStem = new Int32Array(data.stems.length);
    data.stems.forEach((stem, rank) => {
      this.#nextOfStem[rank] = this.#firstOfStem.get(stem) ?? -1;
      this.#firstOfStem.set(stem, rank);
    });
  }

  /** Every lemma that a lower-case form can belong to. */
  analyse(form: string): Analysis[] {
    const analyses: Analysis[] = [];
    for (let cut = Math.max(0, form.length - LONGEST_ENDING); cut <= form.length; cut++) {
      const ending = form.slice(cut);
      if (!this.#endings.has(ending)) continue;
      const stem = form.slice(0, cut);
      for (let rank = this.#firstOfStem.get(stem) ?? -1; rank >= 0; rank = this.#nextOfStem[rank]) {
        const { wordClass, lemmaEnding, endings } = this.#data.paradigms[this.#data.paradigmOfStem[rank]];
        const inflections = endings[ending];
        if (!inflections) continue;
        analyses.push({
          lemma: stem + lemmaEnding,
          wordClass,
          inflections,
          rank,
          isAttested: rank < this.#data.attested,
        });
      }
    }
    return analyses;
  }
}
