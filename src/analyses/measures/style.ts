/** Readability and lexical diversity. A group's figures come from the sums over its documents. */
import type { Division } from '../../search/subcorpus/division.ts';
import { Diversity } from '../../stats/diversity.ts';
import type { Lexicon } from '../../store/lexicon/lexicon.ts';
import { syllablesOf } from '../../text/syllables.ts';
import { indexOfSums, type Sums, storedSums } from './document-sums.ts';
import { eachText } from './texts.ts';

export type StyleMeasure = 'sentenceLength' | 'wordLength' | 'flesch' | 'fog' | 'mattr' | 'mtld';

/** Gunning counts a word as complex from this many syllables. */
const COMPLEX = 3;

function countSyllables(lexicon: Lexicon, words: Int32Array): [syllables: number, complex: number] {
  const known = lexicon.derived('syllables', () => new Uint8Array(lexicon.strings.size));
  let [syllables, complex] = [0, 0];
  for (let at = 0; at < words.length; at++) {
    const word = words[at];
    if (known[word] === 0) known[word] = Math.min(255, syllablesOf(lexicon.strings.text(word)));
    syllables += known[word];
    complex += (COMPLEX - 1 - known[word]) >>> 31;
  }
  return [syllables, complex];
}

export const USUAL_WINDOW = 100;
const WIDTH = 7;

function sumsOf(division: Division, window: number): Sums {
  const { lexicon } = division.scope.store;
  const diversity = new Diversity(lexicon.strings.size);
  const sums = new Float64Array(WIDTH * division.names.length);
  eachText(division, (words, _, code) => {
    const row = [
      words.length,
      ...countSyllables(lexicon, words),
      diversity.typesInWindows(words, window),
      Math.max(0, words.length - window + 1),
      diversity.factors(words, 1),
      diversity.factors(words, -1),
    ];
    for (let i = 0; i < WIDTH; i++) sums[WIDTH * code + i] += row[i];
  });
  return sums;
}

export const STYLE = indexOfSums({ name: 'style', type: Float64Array }, (division) => sumsOf(division, USUAL_WINDOW));

/** Gives each measure of a group by its code. Those of a text that is too short are NaN. */
export function styleOf(division: Division, window: number): Record<StyleMeasure, (code: number) => number> {
  const sums = (window === USUAL_WINDOW && storedSums(STYLE, division)) || sumsOf(division, window);
  const [words, syllables, complex, types, windows, forward, backward] = Array.from(
    { length: WIDTH },
    (_, column) => (code: number) => sums[WIDTH * code + column],
  );
  const sentenceLength = (code: number): number => words(code) / division.sizes[code].sentences;
  const wordLength = (code: number): number => syllables(code) / words(code);
  return {
    sentenceLength,
    wordLength,
    flesch: (code) => 248.835 - 1.015 * sentenceLength(code) - 84.6 * wordLength(code),
    fog: (code) => 0.4 * (sentenceLength(code) + (100 * complex(code)) / words(code)),
    mattr: (code) => types(code) / windows(code) / window,
    mtld: (code) => (words(code) / forward(code) + words(code) / backward(code)) / 2,
  };
}
